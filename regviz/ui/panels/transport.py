"""Playing the descent, and stepping through the folds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from regviz.document.edits.view_edits import stepped_fold
from regviz.support.numbers import number_text
from regviz.ui.panels.widgets import Menu, Pane, Tool, Track, explain, plain_label, row
from regviz.ui.results import latest_race, present_fold
from regviz.ui.state.context import Context
from regviz.ui.state.playback import position_of, step_at

_POSITIONS = 1000
_SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
_ENDINGS = {
    "converged": "Converged",
    "target_reached": "Target reached",
    "diverged": "Diverged",
    "step_limit": "Step limit",
}


class Transport(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context, playback = context, context.playback
        self.restart = Tool(context, "Restart", "Back to the start (Home).", playback.restart, "restart")
        self.back = Tool(
            context, "Step back", "One step back (comma).", partial(playback.step_by, -1), "back"
        )
        self.play = Tool(context, "Play or pause", "Play or pause (Space).", playback.toggle, "play")
        self.forward = Tool(
            context, "Step", "One step on (full stop).", partial(playback.step_by, 1), "forward"
        )
        self.end = Tool(context, "Jump to the end", "Jump to the end (End).", playback.jump_to_end, "end")
        self.scrubber = Track(context)
        self.scrubber.setSingleStep(_POSITIONS // 50)
        self.scrubber.valueChanged.connect(self._scrub)
        explain(self.scrubber, "Step", "Drag to any step of the descent.")
        self.speed = Menu()
        self.speed.addItems(list(_SPEEDS))
        self.speed.setCurrentText("1×")
        self.speed.currentTextChanged.connect(self._set_speed)
        explain(self.speed, "Speed", "How fast the descent plays.")
        self.status = plain_label()
        tools = (self.restart, self.back, self.play, self.forward, self.end)
        row(self, *tools, self.scrubber, self.speed, self.status, margins=(8, 3), spacing=6).setStretch(
            len(tools), 1
        )

    def follow(self) -> None:
        context, playback, race = self._context, self._context.playback, latest_race(self._context)
        step, length = playback.step, playback.length
        self.play.set_symbol("pause" if playback.is_playing else "play")
        self.scrubber.show_position(round(_POSITIONS * position_of(step, length)), _POSITIONS)
        run = race.runs.get(context.scene.entry.colour) if race else None
        parts = [f"step {step:,} of {length:,}"]
        if run and race and len(race.runs) == 1:  # a race's runs each have their row of scores
            parts.append(f"J = {number_text(run.objectives[min(step, run.steps)])}")
            if step >= run.steps and run.status in _ENDINGS:
                parts.append(_ENDINGS[run.status])
            elif run.decays:
                parts.append(f"α = {number_text(run.rate(step), 2)}")
        self.status.setFixedSize(context.theme.px(390), context.theme.px(22))
        self.status.setText(" · ".join(parts) if race else "Nothing to descend")
        self.setEnabled(race is not None)

    def _scrub(self, position: int) -> None:
        playback = self._context.playback
        step = step_at(position / _POSITIONS, playback.length)
        if step == playback.step and not self.scrubber.isSliderDown():
            step += 1 if position / _POSITIONS > position_of(step, playback.length) else -1
        playback.go_to(step)

    def _set_speed(self, text: str) -> None:
        self._context.playback.speed = _SPEEDS[text]


def step_fold(context: Context, offset: int) -> None:
    context.editor.look(partial(stepped_fold, offset=offset))


class FoldStepper(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context, self.status = context, plain_label()
        self.back = Tool(
            context, "Previous fold", "The previous fold (comma).", partial(step_fold, context, -1), "back"
        )
        self.forward = Tool(
            context, "Next fold", "The next fold (full stop).", partial(step_fold, context, 1), "forward"
        )
        row(self, self.back, self.forward, self.status, None, margins=(8, 3), spacing=6)

    def follow(self) -> None:
        fold = present_fold(self._context).value
        self.status.setText(
            f"fold {fold.number + 1:,} of {fold.count:,}" if fold else "This fold cannot be fitted"
        )
