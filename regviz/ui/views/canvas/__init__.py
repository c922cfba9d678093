"""The canvas: the points, and every curve through them. A layer turns a CanvasState into calls."""

from dataclasses import replace

from regviz.core.data import Data
from regviz.core.projection import is_adjusted, splitting
from regviz.ui.drawing import Axis, Call, Picture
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
from regviz.ui.views.canvas.panels import error_bars, panels_of, scores, share_words
from regviz.ui.views.canvas.pinning import Pinning
from regviz.ui.views.canvas.pins import draw_pins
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
        points.test_points,
        at_each_level(samples.average),
        curves.truth,
        at_each_level(curves.ghost),
        curves.groups,
        folds.fold,
        curves.exact_fits,
    ),
    (
        points.points,
        residuals.pulls,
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


class Canvas(Pinning):
    title = "Data and fits"
    tip = "The points, and each model's curve through them."
    hint = "Click to add a point. Drag one to move it; right-click to remove it; M mutes it. Scroll to zoom."
    holds_axes = False  # they are the scene's, and only a pan moves them
    is_previewed = True

    def picture(self) -> Picture:
        scene, data = self.context.scene, self.context.scene.data
        self.panels = panels_of(self.context)
        x = canvas_x_axis(scene)
        y = Axis(*scene.axes[2:], data.y_name + ("" if scene.predicted else _held(data, scene.against)))
        count = " ".join(
            [f"{len(data):,} points.", *(f"Label: {pin.text}." for pin in scene.pins if pin.text)]
        )
        if self.panels:
            return replace(self._side_by_side(count), x=x, y=y)
        canvas = CanvasState(self.context)
        return replace(
            self._pinned(_layers(canvas), 0),
            x=x,
            y=y,
            legend=tuple(canvas.legend),
            note=_note(canvas.remarks),
            description=" ".join(filter(None, [count, canvas.message, *canvas.remarks])),
            ends=tuple(canvas.ends),
        )

    def _side_by_side(self, count: str) -> Picture:
        scene = self.context.scene
        canvases = [CanvasState(panel.context) for panel in self.panels]
        lacks = Picture(message=f"This model does not use {scene.data.x_names[scene.against]}.")
        drawn = [
            self._pinned(_layers(each), index)
            if scene.predicted or each.scene.against == scene.against
            else lacks
            for index, each in enumerate(canvases)
        ]
        legend, remarks = share_words(canvases)
        notes = [[*scores(canvas), *canvas.remarks] for canvas in canvases]
        outlined = self._outlined()
        parts = tuple(
            replace(
                part,
                title=panel.title,
                note="\n".join(note),
                bar=bar,
                is_selected=panel.model == outlined,
            )
            for panel, part, note, bar in zip(self.panels, drawn, notes, error_bars(canvases), strict=True)
        )
        told = [
            f"{panel.title.text}: {'; '.join(note)}" for panel, note in zip(self.panels, notes, strict=True)
        ]
        description = " ".join([count, *remarks, *told]).replace("\t", " ")
        return Picture(legend=tuple(legend), note=" ".join(remarks), description=description, panels=parts)

    def _outlined(self) -> int:
        """The model whose panel is outlined, or -1. A class would take any outline for the answer."""
        document, narration = self.editor.document, self.context.scene.narration
        models = [panel.model for panel in self.panels if panel.model is not None]
        if document.asking:
            return -1
        if narration.correct is not None and len(narration.choices) == len(models):
            return models[narration.correct]
        # On a slide, the outline only says which model the controls act on.
        is_idle = self.context.theme.is_slide and (document.is_lesson or narration.controls == ())
        return -1 if is_idle else self.context.scene.selected

    def _pinned(self, picture: Picture, panel: int) -> Picture:
        pins = self.pins_in(panel)
        return (
            replace(picture, live=(*picture.live, Call(draw_pins, pins, self.chosen_pin)))
            if pins
            else picture
        )


def _layers(canvas: CanvasState) -> Picture:
    cached = tuple(tuple(call for layer in layers for call in layer(canvas)) for layers in _CACHED)
    return Picture(cached=cached, live=tuple(call for layer in _LIVE for call in layer(canvas)))


def _note(remarks: list[str]) -> str:
    """A line is kept for them, so that one can come and go, even in a drag, while the axes stay put."""
    return " ".join(remarks) or " "


def _held(data: Data, against: int) -> str:
    if not is_adjusted(data, against):
        return ""
    categories = set(data.predictors) & set(data.levels) - {against, splitting(data, against)}
    return ", other predictors held fixed" if categories else ", other predictors at their means"
