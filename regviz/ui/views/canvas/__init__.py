"""The canvas: the points, and every curve through them. A layer turns a CanvasState into calls."""

from regviz.core.data import Data
from regviz.core.projection import is_adjusted, splitting
from regviz.ui.drawing import Axis, Call, Picture, Sketch
from regviz.ui.views.canvas import (
    bands,
    curves,
    descent,
    folds,
    hand,
    ideas,
    names,
    points,
    residuals,
    samples,
)
from regviz.ui.views.canvas.handling import Handling
from regviz.ui.views.canvas.state import CanvasState, at_each_level
from regviz.ui.views.scales import canvas_x_axis

# Back to front. Layers that change together are cached together.
_CACHED = (
    (at_each_level(samples.cloud), samples.traces, ideas.bias),
    (
        *map(at_each_level, (bands.quantiles, bands.least_squares, bands.delta)),
        bands.intervals,
        ideas.sums,
        residuals.squares,
        residuals.sticks,
    ),
    (
        curves.truth,
        at_each_level(curves.ghost),
        curves.groups,
        folds.fold,
        at_each_level(samples.average),
        curves.exact_fits,
    ),
    (
        residuals.pulls,
        points.points,
        curves.level_stretches,
        curves.knots,
        names.names,
        hand.line,
        bands.prediction_at,
    ),
)
_LIVE = (
    at_each_level(descent.descending),
    descent.batch,
    at_each_level(descent.hovered_line),
    samples.probe,
    points.highlighted,
)


class Canvas(Handling):
    title = "Data and fits"
    tip = "The points, and each model's curve through them."
    hint = "Click to add a point. Drag one to move it; right-click to remove it. Scroll to zoom."
    holds_axes = False  # they are the scene's, and only a pan moves them

    def picture(self) -> Picture:
        canvas = CanvasState(self.context)
        scene, data = canvas.scene, canvas.scene.data
        cached = [tuple(call for layer in layers for call in layer(canvas)) for layers in _CACHED]
        live = tuple(call for layer in _LIVE for call in layer(canvas))
        # Remarks go first in the cached layer that has the labels, so that these keep clear of them.
        remarks = tuple(canvas.remarks)
        cached[2] = (Call(Sketch.keep_clear_of, remarks), *cached[2])
        cached[3] = (Call(Sketch.remarks, remarks), *cached[3])
        y = Axis(*scene.axes[2:], data.y_name + ("" if scene.predicted else _held(data, scene.against)))
        return Picture(
            canvas_x_axis(scene),
            y,
            tuple(cached),
            live,
            tuple(canvas.legend),
            description=" ".join([f"{len(data):,} points.", *remarks]),
            ends=tuple(canvas.ends),
        )


def _held(data: Data, against: int) -> str:
    if not is_adjusted(data, against):
        return ""
    categories = set(data.predictors) & set(data.levels) - {against, splitting(data, against)}
    return ", other predictors held fixed" if categories else ", other predictors at their means"
