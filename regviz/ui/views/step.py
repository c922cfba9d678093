"""One step of the descent up close: its arithmetic, and its slope."""

import numpy as np

from regviz.analysis.fits import Fitted
from regviz.analysis.tangent import Cut, cut_along
from regviz.core.descent.run import Run
from regviz.core.surface.plane import axis_symbols
from regviz.explain.notation import Sheet
from regviz.explain.step import step_sheets
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Picture, Sketch, see_through, waiting
from regviz.ui.results import selected_run
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import is_asking, told_score
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import DASHED
from regviz.ui.views.formulas import typeset_picture
from regviz.ui.views.stepping import StepView, no_descent


class Arithmetic(StepView):
    title = "This step's arithmetic"
    weight = 12
    tip = "The update rule, with the present step's numbers filled in."

    def picture(self) -> Picture:
        if (found := selected_run(self.context)) is None:
            return no_descent(self.context)
        return typeset_picture(self.context, self.context.ask(Queue.PLOT, "arithmetic", _sheets, *found))


def _sheets(fitted: Fitted, run: Run, step: int) -> tuple[Sheet, ...]:
    return step_sheets(fitted.objective, run, step)


class Tangent(StepView):
    title = "One parameter and its tangent"
    weight = 16
    tip = "J along one weight. Each step goes against the tangent's slope, by α times that slope."

    def picture(self) -> Picture:
        context, plane = self.context, self.context.scene.plane
        if (found := selected_run(context)) is None:
            return no_descent(context)
        size = found[1].features.size
        parameter = min(plane[1] if plane and size > 2 else 1, size - 1)
        outcome = context.ask(Queue.PLOT, "cut", _cut, *found, parameter)
        if (cut := outcome.value) is None:
            return waiting(outcome)
        features, work = cut.run.features, cut.arithmetic
        name, note = axis_symbols(features)[cut.parameter], _note(context, cut)
        x = Axis(cut.places[0], cut.places[-1], name + " (scaled)" * (features.model.scaling == "standard"))
        spoken = (
            f"At step {cut.step:,}, {name} = {number_text(work.theta[cut.parameter])}, "
            f"J = {number_text(cut.run.objectives[cut.step])} "
            f"and the slope is {number_text(work.gradient[cut.parameter])}. {note}"
        )
        return Picture(
            x,
            Axis(*cut.heights, f"J({name})"),
            ((Call(Sketch.line, cut.places, cut.values, context.theme.faint, 2.5),),),
            (
                Call(
                    _draw_step, cut, context.theme.colour(context.scene.entry.colour), not is_asking(context)
                ),
            ),
            note=note,
            description=spoken,
            subject=cut,
        )


def _cut(fitted: Fitted, run: Run, step: int, parameter: int) -> Cut:
    return cut_along(fitted.objective, run, step, parameter)


def _note(context: Context, cut: Cut) -> str:
    run, names = cut.run, axis_symbols(cut.run.features)
    if cut.is_fixed:
        held = f"{names[0]} is held at {number_text(run.path[0, 0])}. " * run.descent.hold_intercept
        return f"{held}J is least at {names[cut.parameter]} = {told_score(context, run.best[cut.parameter])}."
    if len(names) == 2:
        return f"{names[0]} moves too, so this curve shifts. Tick “Hold b still”."
    return "The other parameters move too, so this curve shifts."


def _draw_step(sketch: Sketch, cut: Cut, colour: str, has_star: bool) -> None:
    work, theme, run = cut.arithmetic, sketch.theme, cut.run
    here, slope, loss = work.theta[cut.parameter], work.gradient[cut.parameter], run.objectives[cut.step]
    ends = cut.places[[0, -1]]
    with np.errstate(all="ignore"):
        tangent = loss + slope * (cut.places - here)
    sketch.line(ends, tangent[[0, -1]], theme.ink, 1.5, DASHED)
    if cut.is_fixed:
        sketch.trail(*cut.trace, see_through(colour, 0.45), 1.5)
        sketch.markers(*cut.trace, colour, size=7)
    if cut.is_fixed and has_star:
        sketch.markers(run.best[cut.parameter], run.optimum, theme.ink, "star", 15)
    if work.next_theta is not None and cut.next_value is not None:
        there = work.next_theta[cut.parameter]
        across, down = sketch.pixels([here, there], loss)
        sketch.arrow_px(across[0], down[0], across[1], down[1], colour)
        sketch.segments(there, loss, there, cut.next_value, colour)
        sketch.markers(there, cut.next_value, colour, size=11, hollow=True)
        sketch.avoid(np.linspace(here, there, 12), np.full(12, loss))
        sketch.avoid(np.full(12, there), np.linspace(loss, cut.next_value, 12))
    sketch.markers(here, loss, colour, size=13)
    sketch.avoid(np.tile(cut.places, 2), np.append(cut.values, tangent))
    text = f"slope {number_text(slope)}" + " on this batch" * bool(run.batches)
    # Inside the bowl, above the step's arrow.
    sketch.label(here, loss, text, theme.ink, side=(1.0 if slope < 0 else -1.0, -1.2), bold=True)
    # Between the curve's arms, where there is room.
    reached = f"now {axis_symbols(run.features)[cut.parameter]} = {number_text(here)}"
    sketch.label(ends.mean(), cut.heights[1], reached, colour, side=(0, 1), bold=True, optional=True)
