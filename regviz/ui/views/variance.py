"""Expected error, split into bias², variance and noise."""

import numpy as np
from PySide6.QtCore import QRectF

from regviz.core.simulation.bias_variance import Decomposition
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Key, Picture, Sketch
from regviz.ui.drawing.chrome import SMALL
from regviz.ui.drawing.sketch import CENTRE
from regviz.ui.results import decomposition_by
from regviz.ui.state.runner import Outcome
from regviz.ui.state.secrecy import UNTOLD, is_asking
from regviz.ui.views.by_setting import BySetting, model_colour

_SUM = "Bias² {} + variance {} + noise {} = {}"


class PartsByDegree(BySetting[Decomposition]):
    title = "Bias² and variance by degree"
    tip = "Expected error = bias² + variance + noise, averaged across the range of x."

    def ask(self) -> Outcome[Decomposition]:
        return decomposition_by(self.context, self.by)

    def plot(self, parts: Decomposition, places: tuple[float, ...], progress: float | None) -> Picture:
        theme = self.context.theme
        stack = [
            (Key(name, colour), values)
            for name, colour, values in (
                ("noise", theme.border, parts.noise),
                ("variance", model_colour(self.context), parts.variance),
                ("bias²", theme.glow, parts.bias2),
            )
            if values is not None
        ]
        totals = np.sum([values.ravel() for _, values in stack], axis=0)
        if not (known := totals[np.isfinite(totals)]).size:
            return Picture(message=parts.note or "Working…", progress=progress)
        # One wild model must not flatten the rest, so its bar is cut short and carries its number.
        stiffest = known[-1 if self.by == "lam" else 0]
        tame = known[known <= (25 * known.min() if parts.bias2 is None else max(6 * known.min(), stiffest))]
        top = tame.max() * (1.1 if len(tame) == len(known) else 1.4)
        y = Axis(0.0, float(top) or 1.0, "variance" if parts.bias2 is None else "expected error")
        calls = (Call(_draw_stack, places, tuple(stack)),)
        legend = tuple(key for key, _ in reversed(stack))
        return Picture(y=y, cached=(calls,), legend=legend, note=self._note(parts, places))

    def _note(self, parts: Decomposition, places: tuple[float, ...]) -> str:
        if parts.bias2 is None or parts.noise is None or parts.error is None:
            return parts.note
        if is_asking(self.context):
            return _SUM.format(*[UNTOLD] * 4)
        if self.present not in places:
            return parts.note
        index = places.index(self.present)
        values = [each.ravel()[index] for each in (parts.bias2, parts.variance, parts.noise, parts.error)]
        if not np.isfinite(values).all():
            return parts.note
        return _SUM.format(*map(number_text, values))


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
    for middle, total in zip(
        across[base > sketch.frame.y.high], base[base > sketch.frame.y.high], strict=True
    ):
        _draw_cut(sketch, float(middle), half, float(total))


def _draw_cut(sketch: Sketch, middle: float, half: float, total: float) -> None:
    """A break near the top of a bar that runs off the plot, and its true height below that."""
    theme, painter, top = sketch.theme, sketch.painter, sketch.rect.top() + sketch.theme.px(10)
    size = min(SMALL, max(0.6, 2 * half / sketch.metrics(bold=True).capHeight() / 1.1))
    slant = np.array([1.0, -1.0])
    sketch.line_px(middle - (half + 1) * slant, top + theme.px(3) * slant, sketch.pen(theme.paper, 4))
    painter.save()
    painter.translate(middle, top + theme.px(10))
    painter.rotate(-90)
    text, metrics = number_text(total, 3), sketch.metrics(size, bold=True)
    length = metrics.horizontalAdvance(text)
    place = QRectF(-length - 2, -metrics.capHeight() / 2 - 2, length + 4, metrics.capHeight() + 4)
    sketch.backing(place)
    sketch.text(place, text, theme.ink, CENTRE, size=size, bold=True)
    painter.restore()
