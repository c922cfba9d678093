"""One step of the descent up close: its arithmetic, and its slope."""

import numpy as np

from regviz.analysis.race import Slice
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Picture, Sketch, View
from regviz.ui.drawing.table import draw_paragraphs
from regviz.ui.results import parameter_slice, step_detail, why_no_race
from regviz.ui.style.theme import DASHED


class StepView(View):
    hint = "Step with the comma and full stop keys."

    def arrow(self, right: int, up: int) -> None:
        self.context.playback.step_by(right)


class Arithmetic(StepView):
    title = "This step's arithmetic"
    tip = "The update rule, with the present step's numbers filled in."

    def picture(self) -> Picture:
        detail, theme = step_detail(self.context), self.context.theme
        if detail is None:
            return Picture(message=why_no_race(self.context))
        run, rule = detail.run, OPTIMIZERS[detail.run.descent.optimizer].rule
        loss, rate = number_text(run.objectives[detail.step]), number_text(detail.arithmetic.rate)
        lines = [(f"Step {detail.step:,}:  J = {loss},  α = {rate}", theme.faint, False)]
        for line in detail.arithmetic.lines:
            lines.append((line, theme.accent if line in rule else theme.ink, line in rule))
        spoken = ". ".join(line for line, _, _ in lines)
        return Picture(live=(Call(draw_paragraphs, tuple(lines), False),), description=spoken)


class Tangent(StepView):
    title = "One parameter and its tangent"
    tip = "J along one weight with the others held still. The step goes against the tangent's slope."

    def picture(self) -> Picture:
        cut = parameter_slice(self.context)
        if cut is None:
            return Picture(message=why_no_race(self.context))
        features, theta = cut.detail.run.features, cut.held
        name = features.symbols[cut.parameter]
        note = {
            1: "",
            2: f"The cut at {features.symbols[cut.parameter - 1]} = {number_text(theta[cut.parameter - 1])}.",
        }.get(features.size, "The others are held at this step's values.")
        x = Axis(
            cut.places[0],
            cut.places[-1],
            name + (" (scaled)" if features.model.scaling == "standard" else ""),
        )
        top = cut.ceiling if 0 < cut.ceiling < 1e300 else 1.0
        colour = self.context.theme.colour(self.context.scene.entry.colour)
        return Picture(
            x, Axis(-0.04 * top, top, f"J({name})"), live=(Call(_draw_slice, cut, colour),), note=note
        )


def _draw_slice(sketch: Sketch, cut: Slice, colour: str) -> None:
    arithmetic, theme = cut.detail.arithmetic, sketch.theme
    here, slope = arithmetic.theta[cut.parameter], arithmetic.gradient[cut.parameter]
    loss, ends = cut.value, cut.places[[0, -1]]
    sketch.line(cut.places, cut.values, theme.faint)
    with np.errstate(all="ignore"):
        sketch.line(ends, loss + slope * (ends - here), theme.colour(1), 2.5, DASHED)
    if arithmetic.next_theta is not None and cut.next_value is not None:
        there = arithmetic.next_theta[cut.parameter]
        across, down = sketch.pixels([here, there], loss)
        sketch.arrow_px(across[0], down[0], across[1], down[1], colour)
        sketch.segments(there, loss, there, cut.next_value, colour)
        sketch.markers(there, cut.next_value, colour, size=11, hollow=True)
    sketch.markers(here, loss, colour, size=13)
    sketch.label(
        here,
        loss,
        f"slope {number_text(slope)}",
        theme.colour(1),
        side=(0.7 * np.sign(-slope), -1.4),
        bold=True,
    )
