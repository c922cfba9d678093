"""Loss against step."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.race import Race
from regviz.core.descent.run import Run
from regviz.support.arrays import Array, Indices
from regviz.ui.drawing import Axis, Call, EndLabel, Picture, Pointer, Sketch, see_through
from regviz.ui.results import race_outcome, racing
from regviz.ui.state.secrecy import shows_best
from regviz.ui.style.theme import DASHED
from regviz.ui.views.paths import Track, draw_heads, steps_to_come, steps_to_draw, tracks_of
from regviz.ui.views.scales import linear_axis, log_axis
from regviz.ui.views.stepping import StepView, no_descent
from regviz.ui.views.surface_notes import loss_name

_LOG_STEPS_FROM = 500
_LOG_LOSS_FROM = 30
_HEADROOM_IF_DIVERGED = 30
_ARRIVED = ("converged", "target_reached")


class History(StepView):
    title = "Loss against step"
    tip = "The loss J after each update. The dashed level is the least that it can be."
    hint = "Click or drag to go to a step."
    from_minimum = False

    def picture(self) -> Picture:
        context, outcome = self.context, race_outcome(self.context)
        race, runs = outcome.value, racing(context)
        if race is None or not runs:
            return no_descent(context)
        theme, best, tracks = context.theme, race.fitted.fit.objective, tracks_of(context, race)
        base, (x, y) = best * self.from_minimum, _axes(race, self.from_minimum)
        ends = [EndLabel(each.label, each.colour, _end(each, base, y)) for each in tracks if each.label]
        floor: tuple[Call, ...] = ()
        if shows_best(context) and not self.from_minimum:
            floor = (Call(Sketch.horizontal, best, theme.faint, 1.5, DASHED),)
            ends.append(EndLabel("least", theme.faint, best))
        # The run that ends soonest is on top, where no longer one can hide it.
        order = sorted(tracks, key=lambda each: (each.shape is not None, -each.run.steps))
        live = (*(Call(_draw, each, base) for each in order), Call(_draw_heads, tracks, base))
        return Picture(x, y, (floor,) * bool(floor), live, progress=outcome.progress, ends=tuple(ends))

    def press(self, pointer: Pointer) -> None:
        if pointer.is_inside and pointer.button == Qt.MouseButton.LeftButton:
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        self.context.playback.go_to(round(pointer.place[0]))


class Gap(History):
    title = "Loss above the minimum"
    tip = "J less the least that it can be, on a log scale. It shows chatter that the plain loss hides."
    from_minimum = True


@lru_cache(maxsize=2)
def _axes(race: Race, from_minimum: bool) -> tuple[Axis, Axis]:
    runs, length = (*race.runs.values(), *race.crowd), max(race.length, 1)
    x = Axis(-0.02 * length, 1.03 * length, "step", "whole")
    if length > _LOG_STEPS_FROM:
        x = Axis(1, 1.3 * length, "step (log scale)", "log", has_zero=True)
    highs = [
        min(
            run.objectives.max(),
            _HEADROOM_IF_DIVERGED * run.objectives[0] if run.status == "diverged" else np.inf,
        )
        for run in runs
    ]
    high, low = float(max(highs)), min(float(run.objectives.min()) for run in runs)
    best, model = race.fitted.fit.objective, race.fitted.model
    if from_minimum:
        return x, log_axis(
            loss_name(model, "J − least"),
            np.array([low - best, max(low - best, 1e-10 * high), high - best]),
            decades=20,
            floor=0.5e-10 * high,
        )
    least = max(best if best > low / 1e3 else low, 1e-12 * high)
    if high > _LOG_LOSS_FROM * least > 0:
        return x, log_axis(
            loss_name(model, is_log=True),
            np.array([min(low, best), least, high]),
            decades=20,
            floor=least / 2,
        )
    return x, linear_axis(loss_name(model), [0.0, high])


def _end(track: Track, base: float, axis: Axis) -> float:
    """The height at which what is drawn of a run ends."""
    loss = track.run.objectives[-1 if track.shows_rest else track.step] - base
    return float(min(loss, axis.high))


def _draw(sketch: Sketch, track: Track, base: float) -> None:
    run, colour, steps, rest = track.run, track.colour, steps_to_draw(track.step), steps_to_come(track)
    losses = run.objectives[steps] - base
    if track.shape is None:
        sketch.trail(steps, losses, see_through(colour, 0.5), 1.3)
        return
    if len(rest):
        sketch.trail(rest, run.objectives[rest] - base, see_through(colour, 0.28), 1.6)
    sketch.trail(steps, losses, colour, 2.5)


def _draw_heads(sketch: Sketch, tracks: tuple[Track, ...], base: float) -> None:
    top = sketch.frame.y.at(0.97)

    def place(run: Run, steps: Indices) -> tuple[Array, Array]:
        """A diverging run's head waits where it left the plot."""
        if run.status == "diverged" and run.objectives[steps[0]] - base > top:
            steps = np.argmax(run.objectives - base > top, keepdims=True)
        return sketch.pixels(steps, np.minimum(run.objectives[steps] - base, top))

    draw_heads(sketch, tracks, place, 11)
    # A race is won by the fewest steps, which an axis of thousands cannot show.
    for track in sorted(tracks, key=lambda each: each.run.steps):
        if track.label and track.step == track.run.steps and track.run.status in (*_ARRIVED, "diverged"):
            across, down = place(track.run, np.array([track.step]))
            is_alone = sum(each.run.status in _ARRIVED for each in tracks if each.label) == 1
            text = (
                f"{track.step:,}" + " steps" * is_alone if track.run.status in _ARRIVED else track.run.status
            )
            sketch.label_px(across[0], down[0], text, track.colour, side=(0, 1.5), size=0.92, bold=True)
