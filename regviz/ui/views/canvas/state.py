"""What the canvas's layers draw from, and where they leave their remarks."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any, TypeAlias, TypeVar

import numpy as np

from regviz.core.data import Role
from regviz.core.fit import Fit
from regviz.core.projection import Projection, is_adjusted, plain
from regviz.document.scene import Entry
from regviz.support.arrays import Array, ignore_float_errors
from regviz.ui.drawing import Call, Key, Sketch
from regviz.ui.drawing.picture import EndLabel
from regviz.ui.results import latest_fits
from regviz.ui.state.panel_context import PanelContext
from regviz.ui.state.scope import Scope
from regviz.ui.state.secrecy import hides_selection
from regviz.ui.style.theme import CURVE_WIDTH

Calls: TypeAlias = Iterator[Call]
T = TypeVar("T")

_PIXELS_A_CORNER = 3
_PLACES_SAMPLED = 111  # along a curve, to find where it ends and whether it lies on another
_MOST_AVOIDED = 300


class CanvasState:
    def __init__(self, context: Scope) -> None:
        self.context, self.scene, self.theme = context, context.scene, context.theme
        self.whole = _whole(context)
        self.is_panel = self.whole is not context
        self.is_of_a_model = self.is_panel and self.whole.scene.split == "models"
        self.hides_selection = hides_selection(context) and not self.is_of_a_model  # there each is selected
        self.fits = latest_fits(context)
        self.selected = self.fits.of(self.scene.entry) if self.fits else None
        self.points = shown_points(context)
        self.remarks: list[str] = []
        self.message = ""  # why there are no points to be seen
        self.legend: list[Key] = []
        self.ends: list[EndLabel] = []
        # How the selected model's curves lie on the canvas. Against the prediction there are none to draw.
        self.axis = self.fits.projection if self.fits and self.fits.projection.along is not None else None

    def own(self, results: list[tuple[Entry, T]]) -> list[tuple[Entry, T]]:
        """Those of the models that are drawn here."""
        return [each for each in results if not self.is_of_a_model or each[0] is self.scene.entry]


def _whole(context: Scope) -> Scope:
    """The window's, of which a panel's is a part."""
    return context.whole if isinstance(context, PanelContext) else context


def at_each_level(layer: Callable[[CanvasState], Calls]) -> Callable[[CanvasState], Calls]:
    """Repeats a layer that draws one curve of the selected model. Only the first level has words."""

    def repeated(canvas: CanvasState) -> Calls:
        if canvas.axis is None or canvas.axis.by is None:
            yield from layer(canvas)
            return
        for index, level in enumerate(canvas.axis.levels.values()):
            part = copy(canvas)
            part.axis = level
            if index:
                part.remarks, part.legend, part.ends = [], [], []
            with canvas.context.asking_for((layer, index)):
                calls = tuple(layer(part))
            yield from (Call(_draw_wordless, call) if index else call for call in calls)

    return repeated


class _Wordless(Sketch):
    def label_px(self, *_: Any, **__: Any) -> None: ...


def _draw_wordless(sketch: Sketch, call: Call) -> None:
    wordless = _Wordless(sketch.painter, sketch.theme, sketch.frame, exporting=sketch.exporting)
    call.function(wordless, *call.arguments)


def shown_points(context: Scope) -> Projection | None:
    """Unless a predictor is held or a panel has data of its own, the points do not wait for the fit."""
    scene = context.scene
    is_whole = scene.data is _whole(context).scene.data
    if is_whole and not (scene.predicted or is_adjusted(scene.data, scene.against)):
        return plain(scene.data, scene.against)
    fits = latest_fits(context)
    return fits.projection if fits else None


def span(sketch: Sketch) -> Array:
    """Places across the view, close enough for a smooth curve."""
    count = int(sketch.rect.width() / _PIXELS_A_CORNER) + 2
    return np.linspace(sketch.frame.x.low, sketch.frame.x.high, count)


def draw_fit(
    sketch: Sketch,
    fit: Fit,
    axis: Projection,
    colour: str,
    width: float = CURVE_WIDTH,
    dash: tuple[float, ...] = (),
) -> None:
    x = span(sketch)
    sketch.line(x, fit.predict(axis.inputs(x)), colour, width, dash)


def label_places(canvas: CanvasState) -> Array:
    return np.linspace(*canvas.scene.axes[:2], _PLACES_SAMPLED)


@ignore_float_errors
def label_ends(canvas: CanvasState, curves: list[tuple[Fit, Projection, str, str]]) -> None:
    """Each fit's text and colour. Curves that coincide share a label."""
    x, (bottom, top) = label_places(canvas), canvas.scene.axes[2:]
    bunches: list[tuple[Array, list[tuple[str, str]]]] = []
    for fit, axis, text, colour in curves:
        y = fit.predict(axis.inputs(x))
        same = (names for other, names in bunches if not (abs(y - other) > (top - bottom) / 400).any())
        if names := next(same, None):
            names.append((text, colour))
        else:
            bunches.append((y, [(text, colour)]))
    for y, names in bunches:
        texts, colours = (list(dict.fromkeys(each)) for each in zip(*names, strict=True))
        text = " = ".join(texts) if len(texts) < 3 else f"{texts[0]} and {len(texts) - 1} more"
        colour = colours[0] if len(colours) == 1 else canvas.theme.ink
        canvas.ends.append(EndLabel.of(text, colour, x, y, bottom, top))


def avoid_points(sketch: Sketch, shown: Projection, roles: tuple[Role, ...] = (Role.TRAINING,)) -> None:
    """Only those with these roles: a sealed point must leave no trace."""
    rows = np.flatnonzero((shown.data.roles[:_MOST_AVOIDED, None] == np.array(roles)).any(axis=1))
    sketch.avoid(shown.x[rows], shown.y[rows])
