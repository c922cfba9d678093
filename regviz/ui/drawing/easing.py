"""The frames between two sheets. Points, curves and axes glide, and everything else dissolves."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from regviz.support.arrays import Array
from regviz.ui.drawing import chrome
from regviz.ui.drawing.markers import Marker
from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sheet import Layer, Sheet, blank, paint_layers
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.state.calls import Call

_MOST_GLIDING_SEGMENTS = 1000
_REACH = 3  # plots' heights. A wild curve would otherwise arrive only in the last frame
_CLEAR = QColor(Qt.GlobalColor.transparent)


def _mix(start: Any, end: Any, progress: float) -> Any:
    return start + progress * (end - start)


@dataclass(frozen=True)
class _Between(Frame):
    """Puts each value part of the way from where one frame has it to where another does."""

    ends: tuple[Frame, ...] = ()
    progress: float = 0.0

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        (x0, y0), (x1, y1) = (each.pixels(x, y) for each in self.ends)
        return _mix(x0, x1, self.progress), _mix(y0, y1, self.progress)


def _between(start: Frame, end: Frame, progress: float, axes_of: Frame) -> Frame:
    corners = (np.array([r.left(), r.top(), r.width(), r.height()]) for r in (start.rect, end.rect))
    rect = QRectF(*_mix(next(corners), next(corners), progress).tolist())
    return _Between(rect, axes_of.x, axes_of.y, (start, end), progress)


@dataclass(frozen=True, eq=False)
class _Shape:
    look: Marker | QPen
    places: Array  # in pixels: rows of x and y, with two more for the far ends of segments

    @property
    def identity(self) -> Hashable:
        look = self.look
        if isinstance(look, Marker):
            return look.shape, look.fill, look.edge
        return len(self.places), look.color().rgba(), tuple(look.dashPattern())

    def towards(self, other: "_Shape", progress: float) -> "_Shape":
        count = max(self.places.shape[1], other.places.shape[1])
        is_alike = self.places.shape == other.places.shape
        start, end = (each.places if is_alike else each._resampled(count) for each in (self, other))
        look = other.look
        if isinstance(look, Marker) and isinstance(self.look, Marker):
            look = replace(look, size=round(2 * _mix(self.look.size, look.size, progress)) / 2)
        return _Shape(look, _mix(start, end, progress))

    def _resampled(self, count: int) -> Array:
        """A curve gets more corners. Points are paired from left to right, and split or merge."""
        own = self.places.shape[1]
        at = np.linspace(0, own - 1, count)
        if isinstance(self.look, QPen) and len(self.places) == 2:
            return np.array([np.interp(at, np.arange(own), row) for row in self.places])
        return np.asarray(self.places[:, np.argsort(self.places[0])[np.round(at).astype(int)]])

    def draw(self, sketch: Sketch, opacity: float) -> None:
        sketch.painter.setOpacity(opacity)
        x, y, *far = self.places
        if isinstance(self.look, Marker):
            sketch.mark_px(x, y, self.look)
        elif far:
            sketch.segments_px(x, y, far[0], far[1], self.look)
        else:
            sketch.line_px(x, y, self.look)


class _Collector(Sketch):
    """Sets aside what can glide, and paints the rest."""

    shapes: list[_Shape]

    def _collect(self, look: Marker | QPen, *rows: Array) -> None:
        reach, middle = _REACH * self.rect.height(), self.rect.center().y()
        places = np.array(np.broadcast_arrays(*rows), dtype=float)
        places[1::2] = places[1::2].clip(middle - reach, middle + reach)
        if places.size:
            self.shapes.append(_Shape(look, places))

    def line_px(self, across: Array, down: Array, pen: QPen) -> None:
        self._collect(pen, across, down)

    def mark_px(self, across: Array, down: Array, marker: Marker) -> None:
        self._collect(marker, across, down)

    def segments_px(self, x0: Array, y0: Array, x1: Array, y1: Array, pen: QPen) -> None:
        if len(x0) <= _MOST_GLIDING_SEGMENTS:
            self._collect(pen, x0, y0, x1, y1)
        else:
            super().segments_px(x0, y0, x1, y1, pen)


class _Snapshot:
    """A sheet taken apart: the shapes of each panel, and a pixmap of all else but its axes and live layer."""

    def __init__(self, sheet: Sheet, size: QSize, ratio: float) -> None:
        self.made_of = sheet.cached, sheet.words, size, ratio
        self.rest = blank(size, ratio, _CLEAR)
        self.shapes: list[list[_Shape]] = [[] for _ in sheet.layouts]
        with QPainter(self.rest) as painter:
            for layer in (*sheet.cached, *sheet.words):
                if layer.panel is None or not sheet.axes.calls:
                    paint_layers(painter, sheet.theme, [layer])
                else:
                    collector = _Collector(painter, sheet.theme, layer.frame)
                    collector.shapes = self.shapes[layer.panel]
                    layer.paint(collector)


class Glide:
    """From one sheet to whichever is the latest, since results go on arriving meanwhile."""

    def __init__(self, start: Sheet) -> None:
        self._start = start
        self._snapshots: tuple[_Snapshot, _Snapshot] | None = None

    def goes_anywhere(self, end: Sheet, only_if_resized: bool = False) -> bool:
        if only_if_resized:
            return end.size != self._start.size
        return not end.changes_from(self._start).isEmpty()

    def paint(self, painter: QPainter, end: Sheet, progress: float) -> None:
        start, ratio = self._start, painter.device().devicePixelRatioF()
        size = self._room(end)
        old, new = self._snapshots or (None, None)
        if old is None or old.made_of[2:] != (size, ratio):
            old = _Snapshot(start, size, ratio)
        if new is None or new.made_of != (end.cached, end.words, size, ratio):
            new = _Snapshot(end, size, ratio)
        self._snapshots = old, new
        # Where the number of panels changes, the last one splits or the others merge into it.
        pairs = [
            (min(index, len(start.layouts) - 1), min(index, len(end.layouts) - 1))
            for index in range(max(len(start.layouts), len(end.layouts)))
        ]
        painter.fillRect(QRectF(QPointF(), size), QColor(end.theme.paper))
        for first, last in pairs:
            self._paint_axes(painter, end, first, last, progress)
        painter.setOpacity(1.0)
        blend = old.rest.copy()
        with QPainter(blend) as mixer:  # a weighted mean, so that what both have stays solid
            mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            mixer.setOpacity(progress)
            mixer.drawPixmap(0, 0, new.rest)
        painter.drawPixmap(0, 0, blend)
        for first, last in pairs:
            shapes = _shapes_between(old.shapes[first], new.shapes[last], progress)
            frames = self._frames(end, first, last, progress)
            calls = tuple(Call(shape.draw, opacity) for shape, opacity in shapes)
            paint_layers(painter, end.theme, [Layer(frames[bool(end.axes.calls)], calls)])
            for layer, frame, opacity in zip(
                (start.live[first], end.live[last]), frames, (1 - progress, progress), strict=True
            ):
                painter.setOpacity(opacity)
                paint_layers(painter, end.theme, [replace(layer, frame=frame)])
            painter.setOpacity(1.0)

    def _room(self, end: Sheet) -> QSize:
        """The pane may be gliding from one size to the other."""
        return end.size.expandedTo(self._start.size)

    def _frames(self, end: Sheet, first: int, last: int, progress: float) -> tuple[Frame, Frame]:
        """In which to paint the old sheet's things, and the new one's."""
        old, new = self._start.layouts[first].frame, end.layouts[last].frame
        if not (self._start.axes.calls and end.axes.calls):
            return old, new
        return _between(old, new, progress, old), _between(old, new, progress, new)

    def _paint_axes(self, painter: QPainter, end: Sheet, first: int, last: int, progress: float) -> None:
        sides = (self._start, first, 1 - progress), (end, last, progress)
        if self._start.axes == end.axes:
            sides = (self._start, first, 0.0), (end, last, 1.0)
        for (sheet, index, opacity), frame in zip(
            sides, self._frames(end, first, last, progress), strict=True
        ):
            if sheet.axes.calls and opacity:
                layout = replace(sheet.layouts[index], frame=frame)
                painter.setOpacity(opacity)
                calls = Call(chrome.draw_grid, layout), Call(chrome.draw_numbers, layout)
                paint_layers(painter, end.theme, [Layer(Frame(QRectF(QPointF(), self._room(end))), calls)])


def _shapes_between(old: list[_Shape], new: list[_Shape], progress: float) -> Iterator[tuple[_Shape, float]]:
    """Each with its opacity. Shapes that look alike are paired in order, and those left over fade."""
    alike: dict[Hashable, list[_Shape]] = defaultdict(list)
    for shape in old:
        alike[shape.identity].append(shape)
    partners = [found.pop(0) if (found := alike[shape.identity]) else None for shape in new]
    yield from ((shape, 1 - progress) for shapes in alike.values() for shape in shapes)
    for shape, partner in zip(new, partners, strict=True):
        yield (partner.towards(shape, progress), 1.0) if partner else (shape, progress)
