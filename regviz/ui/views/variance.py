"""Expected error, split into bias², variance and noise."""

import numpy as np

from regviz.core.simulation.bias_variance import Decomposition
from regviz.support.numbers import number_text
from regviz.ui.calls import Call
from regviz.ui.drawing.picture import Axis, Key, Picture
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.drawing.view import waiting
from regviz.ui.results.studies import decomposition_by
from regviz.ui.views.sweeps import BySetting


class PartsByDegree(BySetting):
    title = "Bias² and variance by degree"
    tip = "Expected error = bias² + variance + noise. Simple models have bias; flexible ones have variance."

    def picture(self) -> Picture:
        theme, outcome = self.context.theme, decomposition_by(self.context, self.by)
        if (parts := outcome.value) is None:
            return waiting(outcome)
        x, present = self.setting_axis(parts.degrees, parts.lams)
        stack = [
            (Key(name, colour), values)
            for name, colour, values in (
                ("noise", theme.border, parts.noise),
                ("variance", theme.colour(5), parts.variance),
                ("bias²", theme.colour(1), parts.bias2),
            )
            if values is not None
        ]
        totals = np.sum([values.ravel() for _, values in stack], axis=0)
        totals = totals[np.isfinite(totals)]
        if not len(totals):
            return Picture(message=parts.note or "Working…", progress=outcome.progress)
        # One wild model must not flatten the rest.
        top = 1.1 * min(
            totals.max(), max(totals[0], totals[-1] * (self.by == "lam"), 4 * float(np.median(totals)))
        )
        y = Axis(0.0, float(top) or 1.0, "variance" if parts.bootstrap else "expected error")
        sheet = (Call(_draw_stack, self._places, tuple(stack)),)
        legend = tuple(key for key, _ in reversed(stack))
        return Picture(
            x, y, ((present,), sheet), legend=legend, note=self._note(parts), progress=outcome.progress
        )

    def _note(self, parts: Decomposition) -> str:
        if parts.bias2 is None or parts.noise is None or parts.error is None:
            return parts.note
        present = getattr(self.context.scene.model, self.by)
        if present not in self._places:
            return parts.note
        index = self._places.index(present)
        values = [each.ravel()[index] for each in (parts.bias2, parts.variance, parts.noise, parts.error)]
        if not np.isfinite(values).all():
            return parts.note
        return "At the points' own x: {} + {} + {} = {}".format(*(number_text(value, 3) for value in values))


class PartsByLambda(PartsByDegree):
    title = "Bias² and variance by λ"
    tip = "λ trades variance for bias."
    by = "lam"


def _draw_stack(sketch: Sketch, places: tuple[float, ...], stack: tuple[tuple[Key, np.ndarray], ...]) -> None:
    across, _ = sketch.pixels(places, 0.0)
    half = 0.36 * (np.diff(across).min() if len(places) > 1 else sketch.rect.width() / 2)
    base = np.zeros(len(places))
    for key, values in stack:
        top = base + values.ravel()
        sketch.boxes_px(
            across - half,
            sketch.pixels(places, top)[1],
            across + half,
            sketch.pixels(places, base)[1],
            key.colour,
        )
        base = top
