"""Loss against step."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.race import Race
from regviz.core.descent.run import Run
from regviz.document.labels import model_labels
from regviz.ui.drawing import Axis, Call, Key, Picture, Pointer, Sketch, see_through
from regviz.ui.results import race_outcome, racing, why_no_race
from regviz.ui.style.theme import DASHED, MARKERS
from regviz.ui.views.paths import steps_to_draw
from regviz.ui.views.scales import linear_axis, log_axis
from regviz.ui.views.step import StepView

_LOG_STEPS_FROM = 500
_LOG_LOSS_FROM = 30
_HEADROOM_IF_DIVERGED = 30


class History(StepView):
    title = "Loss against step"
    tip = "The loss J after each update. The dashed level is the least that it can be."
    hint = "Click or drag to go to a step."
    from_minimum = False

    def picture(self) -> Picture:
        context, outcome = self.context, race_outcome(self.context)
        race, runs = outcome.value, racing(context)
        if race is None or not runs:
            return Picture(message=why_no_race(context))
        theme, step = context.theme, context.playback.step
        base = race.fitted.fit.objective * self.from_minimum
        faint = see_through(theme.colour(context.scene.entry.colour), 0.5)
        live = [Call(_draw, run, base, min(step, run.steps), faint, None) for run in race.crowd]
        live += [
            Call(_draw, run, base, min(step, run.steps), theme.colour(e.colour), MARKERS[e.colour])
            for e, run in runs
        ]
        labels = model_labels(context.scene.models)
        legend = tuple(Key(labels[e.colour], theme.colour(e.colour), (), MARKERS[e.colour]) for e, _ in runs)
        # Height is scarce here, and the score table is already a legend.
        has_legend = len(runs) > 1 and not context.scene.shows("scores")
        floor = (Call(Sketch.level, race.fitted.fit.objective, theme.faint, 1.5, DASHED),)
        return Picture(
            *_axes(race, self.from_minimum),
            (floor,) * (context.scene.shows("fits") and not self.from_minimum),
            tuple(live),
            legend * has_legend,
            progress=outcome.progress,
        )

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
    best = race.fitted.fit.objective
    if from_minimum:
        return x, log_axis(
            "J − min J (log)",
            np.array([low - best, max(low - best, 1e-10 * high), high - best]),
            decades=20,
            floor=0.5e-10 * high,
        )
    least = max(best if best > low / 1e3 else low, 1e-12 * high)
    if high > _LOG_LOSS_FROM * least > 0:
        return x, log_axis(
            "loss J (log)", np.array([min(low, best), least, high]), decades=20, floor=least / 2
        )
    return x, linear_axis("loss J", [0.0, high])


def _draw(sketch: Sketch, run: Run, base: float, step: int, colour: str, shape: str | None) -> None:
    steps = steps_to_draw(step)
    losses = run.objectives[steps] - base
    sketch.trail(steps, losses, colour, 2.5 if shape else 1.3)
    if shape:
        top = sketch.frame.y.at(0.97)
        last = int(np.argmax(losses > top)) if run.status == "diverged" and losses[-1] > top else -1
        sketch.markers(steps[last], min(losses[last], top), colour, shape, 11)
