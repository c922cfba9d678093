"""The line that a student fits by hand."""

import numpy as np

from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.document.scene import Scene
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Sketch
from regviz.ui.results import hand_score, has_hand
from regviz.ui.style.theme import HAND
from regviz.ui.views.canvas.state import Calls, CanvasState, avoid_points, span

_HANDLES_AT = np.array([0.15, 0.85])


@ignore_float_errors
def handles(scene: Scene) -> tuple[Array, Array]:
    (left, right, bottom, top), (intercept, slope) = scene.axes, scene.hand_line
    ends = np.array([left, right])
    if slope:
        # On the part of the line that is in view, however steep it is.
        crossings = np.sort((np.array([bottom, top]) - intercept) / slope).clip(left, right)
        ends = crossings if crossings[0] < crossings[1] else ends
    x = ends[0] + _HANDLES_AT * (ends[1] - ends[0])
    return x, intercept + slope * x


def line(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if not has_hand(canvas.context):
        if scene.shows("hand"):
            canvas.remarks.append("Fitting by hand needs one predictor along the canvas.")
        return
    if score := hand_score(canvas.context):
        remark = f"Your line's {LOSSES[scene.model.loss].title} loss is {number_text(score.loss)}."
        best = f" The best line's is {number_text(score.best_loss)}." if scene.shows("fits") else ""
        canvas.remarks.append(remark + best)
    x, y = handles(scene)
    yield Call(_draw, scene.hand_line, tuple(x), tuple(y), canvas.points)


@ignore_float_errors
def _draw(
    sketch: Sketch,
    line: tuple[float, float],
    x: tuple[float, ...],
    y: tuple[float, ...],
    shown: Projection | None,
) -> None:
    colour, ends = sketch.theme.colour(HAND), span(sketch)
    sketch.line(ends, line[0] + line[1] * ends, colour, 3.5)
    sketch.markers(x, y, colour, "s", 17, hollow=True)
    if shown:
        avoid_points(sketch, shown)
    sketch.label(x[0], y[0], "your line", colour, side=(0, 1.6), bold=True)
