"""What the canvas's layers draw from, and where they leave their remarks."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from regviz.core.data import Array
from regviz.core.fitting import Fit
from regviz.ui.calls import Call
from regviz.ui.context import Context
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.results.fits import latest_fits
from regviz.ui.results.projection import Projection, plain
from regviz.ui.theme import CURVE_WIDTH

Calls: TypeAlias = Iterator[Call]

_PIXELS_A_CORNER = 3
_MOST_AVOIDED = 300


class Paper:
    def __init__(self, context: Context) -> None:
        self.context, self.scene, self.theme = context, context.scene, context.theme
        self.fits = latest_fits(context)
        self.selected = self.fits.of(self.scene.entry) if self.fits else None
        self.points = shown_points(context)
        self.remarks: list[str] = []
        self.legend: list[Key] = []

    @property
    def axis(self) -> Projection | None:
        """How curves lie on the canvas, unless it shows predictions, where there are none to draw."""
        return self.fits.projection if self.fits and self.fits.projection.along is not None else None


def shown_points(context: Context) -> Projection | None:
    """With one predictor, the points do not wait for the fit."""
    scene = context.scene
    if len(scene.data.predictors) == 1 and not scene.predicted:
        return plain(scene.data)
    fits = latest_fits(context)
    return fits.projection if fits else None


def span(sketch: Sketch, is_straight: bool = False) -> Array:
    """Places across the view, close enough for a smooth curve."""
    count = 2 if is_straight else int(sketch.rect.width() / _PIXELS_A_CORNER) + 2
    return np.linspace(sketch.frame.x.low, sketch.frame.x.high, count)


def suits(fit: Fit, axis: Projection) -> bool:
    """For a moment after the predictors change, a fit and the axis can come from different columns."""
    return len(fit.features.predictors) == len(axis.means)


def draw_fit(
    sketch: Sketch,
    fit: Fit,
    axis: Projection,
    colour: str,
    width: float = CURVE_WIDTH,
    dash: tuple[float, ...] = (),
) -> None:
    if suits(fit, axis):
        x = span(sketch, fit.model.degree <= 1)
        sketch.line(x, fit.predict(axis.inputs(x)), colour, width, dash)


def label_fits(sketch: Sketch, axis: Projection, named: tuple[tuple[Fit, str, str], ...]) -> None:
    """Each fit with its text and colour, near the right edge."""
    x = label_places(sketch, 0.97)
    label_curves(
        sketch, axis, x, [(fit.predict(axis.inputs(x)), *rest) for fit, *rest in named if suits(fit, axis)]
    )


def label_places(sketch: Sketch, at: float) -> Array:
    return np.asarray(sketch.frame.x.at(np.linspace(0.02, at, 40)))


def label_curves(
    sketch: Sketch, axis: Projection, x: Array, curves: list[Any], *, below: bool = False
) -> None:
    """Beside the last part of each curve that is in view, in the order that the curves lie in."""
    if len(axis.x) <= _MOST_AVOIDED:
        sketch.avoid(axis.x, axis.y)
    ends = []
    for y, text, colour in curves:
        in_view = np.flatnonzero((y > sketch.frame.y.at(0.03)) & (y < sketch.frame.y.at(0.95)))
        if len(in_view):
            ends.append((y[in_view[-1]], x[in_view[-1]], text, colour))
    ends.sort()
    lower = len(ends) if below else len(ends) // 2
    # From the middle outwards, so that a label that has to give way moves away from the rest.
    for side, group in ((1, reversed(ends[:lower])), (-1, ends[lower:])):
        for height, place, text, colour in group:
            sketch.label(place, height, text, colour, side=(-0.9, side), bold=True)
