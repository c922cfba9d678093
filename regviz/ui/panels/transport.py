"""Playing the descent, and stepping through the folds."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.analysis.race import Race
from regviz.core.losses import LOSSES
from regviz.document.edits.view_edits import stepped_fold
from regviz.document.labels import model_labels
from regviz.support.numbers import number_text
from regviz.ui.panels.accessible_slider import Reading
from regviz.ui.panels.widgets import Pane, Tool, Track, explain, plain_label, row
from regviz.ui.results import latest_race, present_fold
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context
from regviz.ui.state.playback import Playback, position_of, step_at
from regviz.ui.state.secrecy import hides_selection, is_asking, shows_best

_POSITIONS = 1000
_MARGINS = (14, 3)
_SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
_ENDINGS = {
    "converged": "Converged",
    "target_reached": "Target reached",
    "diverged": "Diverged",
    "step_limit": "Step limit",
}
_LOSS_NAMES = {"mean": "Loss J", "half-mean": "Half-mean loss J", "sum": "Summed loss J"}
_TROUBLES = {"crawling", "oscillating", "diverged", "stuck", "unfinished"}


def playing(playback: Playback) -> list[Item]:
    def speed(text: str, factor: float) -> Command:
        return Command(
            text, partial(setattr, playback, "speed", factor), is_on=lambda: playback.speed == factor
        )

    return [
        Command("Restart the descent", playback.restart, ("Home",)),
        Command("Jump to its end", playback.jump_to_end, ("End",)),
        Submenu("Speed", lambda: [speed(*each) for each in _SPEEDS.items()]),
    ]


class _PlayButton(Tool):
    def _icon_colour(self) -> str:
        return self._context.theme.paper


class Transport(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "foot")
        self._context, playback = context, context.playback
        self.back = Tool(
            context, "Step back", "One step back (Shift+S).", partial(playback.step_by, -1), "back"
        )
        self.play = _PlayButton(context, "Play or pause", "Play or pause (Space).", playback.toggle, "play")
        self.play.setObjectName("play")
        self.forward = Tool(context, "Step", "One step on (S).", partial(playback.step_by, 1), "forward")
        self.scrubber = Track(context)
        self.scrubber.setSingleStep(_POSITIONS // 50)
        self.scrubber.valueChanged.connect(self._scrub)
        self.scrubber.sliderPressed.connect(lambda: playback.go_to(playback.step))  # even before it moves
        explain(self.scrubber, "Step", "Drag to any step of the descent.")
        self.steps = Tool(context, "Playback", "Restart, jump to the end, or change the speed.")
        self.steps.with_menu(partial(playing, playback)).setObjectName("steps")
        self.status = plain_label(style="quiet", wraps=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._line = line = row(
            self,
            self.back,
            self.play,
            self.forward,
            self.scrubber,
            self.steps,
            self.status,
            margins=_MARGINS,
            spacing=8,
        )
        line.setStretch(3, 1)
        line.setStretch(5, 1)

    def follow(self) -> None:
        context, playback, race = self._context, self._context.playback, latest_race(self._context)
        step, length, px = playback.step, playback.length, context.theme.px
        self.setFixedHeight(max(px(42), 2 * self.status.fontMetrics().lineSpacing() + 2 * _MARGINS[1]))
        self._line.setStretchFactor(self.status, 2 if context.theme.is_slide else 1)
        self.play.setFixedSize(px(30), px(30))
        self.play.set_symbol("pause" if playback.is_playing else "play")
        self.scrubber.show_position(round(_POSITIONS * position_of(step, length)), _POSITIONS)
        self.steps.setText(f"Step {step:,} of {length:,}")
        self.scrubber.read_as(Reading(self.steps.text(), step, lambda at: step_at(at / _POSITIONS, length)))
        if not self.scrubber.isSliderDown():  # as wide as it will need, so that the scrubber holds still
            widest = "0" * len(f"{max(length, 100):,}")
            self.steps.setFixedWidth(
                self.steps.fontMetrics().horizontalAdvance(f"Step {widest} of {widest}") + px(26)
            )
        self.status.setText(self._status(race, step) if race else "Nothing to descend")
        self.setEnabled(race is not None)

    def _status(self, race: Race, step: int) -> str:
        """Of the selected model's descent. It says what went wrong, unless a table or a caption does."""
        scene = self._context.scene
        run, diagnosis = race.runs.get(scene.entry.colour), race.diagnoses.get(scene.entry.colour)
        if run is None or diagnosis is None or hides_selection(self._context):
            return ""
        model, value = race.fitted.model, run.objectives[min(step, run.steps)]
        loss = f"{_LOSS_NAMES[model.reduction]} = {number_text(value)}"
        if run.schedule.decay:
            loss = f"α = {number_text(run.rate(min(step, run.steps)), 3)} · {loss}"
        whose = f"{model_labels(scene.models)[scene.entry.colour]} · " * (len(race.runs) > 1)
        whose = whose or "The bold run · " * bool(race.crowd)
        has_caption = bool(scene.narration.caption)
        if step < run.steps or run.status not in _ENDINGS or is_asking(self._context):
            least = number_text(run.optimum if run.optimum > run.tolerance else 0.0)
            return whose + loss + f"; the least is {least}" * shows_best(self._context)
        if has_caption and run.status == "step_limit":  # the lesson stopped it there on purpose
            return whose + loss
        may_be_local = not LOSSES[model.loss].convex
        needs_words = diagnosis.word in _TROUBLES or may_be_local
        has_room = not (self._context.theme.is_slide and len(race.runs) > 1)
        if needs_words and has_room and not scene.shows("scores") and not has_caption:
            return whose + diagnosis.sentence
        return f"{whose}{_ENDINGS[run.status]} · {loss}"

    def _scrub(self, position: int) -> None:
        playback = self._context.playback
        step = step_at(position / _POSITIONS, playback.length)
        if step == playback.step and not self.scrubber.isSliderDown():
            step += 1 if position / _POSITIONS > position_of(step, playback.length) else -1
        playback.go_to(step)


def step_fold(context: Context, offset: int) -> None:
    context.editor.look(partial(stepped_fold, offset=offset))


class FoldStepper(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "foot")
        self._context, self.status = context, plain_label(style="heading")
        self.back = Tool(
            context, "Previous fold", "The previous fold (Shift+S).", partial(step_fold, context, -1), "back"
        )
        self.forward = Tool(
            context, "Next fold", "The next fold (S).", partial(step_fold, context, 1), "forward"
        )
        row(self, self.back, self.forward, self.status, None, margins=(14, 8), spacing=6)

    def follow(self) -> None:
        fold = present_fold(self._context).value
        self.status.setText(
            f"fold {fold.number + 1:,} of {fold.count:,}" if fold else "This fold cannot be fitted"
        )
