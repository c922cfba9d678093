"""Drawing in a plot's own units. It all ends as plain shapes in pixels, so screen, SVG and PDF agree."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from regviz.support.arrays import Array
from regviz.ui.drawing import geometry
from regviz.ui.drawing.backend import polygon, primitives
from regviz.ui.drawing.markers import Marker
from regviz.ui.drawing.picture import Frame
from regviz.ui.style.theme import CURVE_WIDTH, POINT_SIZE, Theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_STAMP_FROM = 40
_HAIRLINES_FROM = 250  # thin lines, which on a dense screen would otherwise be two pixels wide and slow
_PLACES_TRIED = 10
_MOST_HEAD = 0.6  # of an arrow's length


def see_through(colour: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


class Sketch:
    """Widths and sizes are in pixels at scale 1. Methods that end in ``_px`` take pixels for places too."""

    def __init__(self, painter: QPainter, theme: Theme, frame: Frame, *, exporting: bool = False) -> None:
        self.painter, self.theme, self.frame, self.rect = painter, theme, frame, frame.rect
        self.exporting = exporting
        self._taken: list[QRectF] = []
        self._avoided: tuple[Array, Array] | None = None
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pixels(self, x: Any, y: Any) -> tuple[Array, Array]:
        across, down = self.frame.pixels(np.atleast_1d(x), np.atleast_1d(y))
        if across.shape != down.shape:
            across, down = np.broadcast_arrays(across, down)
        return across, down

    def pen(self, colour: str | QColor, width: float, dash: tuple[float, ...] = ()) -> QPen:
        pen = QPen(QColor(colour), width * self.theme.scale)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dash:
            pen.setDashPattern(list(dash))
        return pen

    def hairline(self, colour: str | QColor) -> QPen:
        """One pixel at any scale: Qt draws these several times faster than wider lines."""
        return QPen(QColor(colour), 1.0 if self.exporting else 0.0)

    def line(
        self, x: Any, y: Any, colour: str | QColor, width: float = CURVE_WIDTH, dash: tuple[float, ...] = ()
    ) -> None:
        self.line_px(*self.pixels(x, y), self.pen(colour, width, dash))

    def line_px(self, across: Array, down: Array, pen: QPen) -> None:
        if len(across) > 1:
            self.painter.strokePath(geometry.curve(across, down, self.rect), pen)

    def trail(self, x: Any, y: Any, colour: str | QColor, width: float) -> None:
        self.trail_px(*self.pixels(x, y), colour, width)

    def trail_px(self, across: Array, down: Array, colour: str | QColor, width: float) -> None:
        """A solid line that may cross itself often, which is slow to draw as one shape."""
        pen = self.pen(colour, width)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.segments_px(across[:-1], down[:-1], across[1:], down[1:], pen)

    def segments(self, x0: Any, y0: Any, x1: Any, y1: Any, colour: str | QColor, width: float = 1.5) -> None:
        self.segments_px(*self.pixels(x0, y0), *self.pixels(x1, y1), self.pen(colour, width))

    def segments_px(self, x0: Array, y0: Array, x1: Array, y1: Array, pen: QPen) -> None:
        visible = geometry.cut(x0, y0, x1, y1, self.rect)
        if len(visible):
            if len(visible) > _HAIRLINES_FROM and 0 < pen.widthF() <= 1.01 and not self.exporting:
                pen = self.hairline(pen.color())
            lines = primitives(QLineF, visible)
            self.painter.setPen(pen)
            self.painter.drawLines(*lines.drawargs())

    def horizontal(
        self, y: float, colour: str | QColor, width: float = 1.5, dash: tuple[float, ...] = ()
    ) -> None:
        across = np.array([self.rect.left(), self.rect.right()])
        self.line_px(across, self.pixels(across, y)[1], self.pen(colour, width, dash))

    def vertical(
        self, x: float, colour: str | QColor, width: float = 1.5, dash: tuple[float, ...] = ()
    ) -> None:
        down = np.array([self.rect.top(), self.rect.bottom()])
        self.line_px(self.pixels(x, down)[0], down, self.pen(colour, width, dash))

    def band(self, x: Array, lower: Any, upper: Any, colour: str) -> None:
        across, down = self.pixels(np.append(x, x[::-1]), np.append(lower, upper[::-1]))
        reach = 100 * self.rect.height()
        self.fill_px(across, np.clip(np.nan_to_num(down), -reach, reach), colour)

    def fill_px(self, across: Array, down: Array, colour: str | QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon(polygon(across, down))

    def boxes_px(
        self, x0: Array, y0: Array, x1: Array, y1: Array, fill: str | QColor, edge: QPen | None = None
    ) -> None:
        left, right, top, bottom = geometry.bounds(self.rect)
        x0, x1, y0, y1 = (
            x0.clip(left, right),
            x1.clip(left, right),
            y0.clip(top, bottom),
            y1.clip(top, bottom),
        )
        rows = np.column_stack([np.minimum(x0, x1), np.minimum(y0, y1), abs(x1 - x0), abs(y1 - y0)])
        rows = rows[np.isfinite(rows).all(axis=1)]
        if len(rows):
            boxes = primitives(QRectF, rows)
            self.painter.setPen(edge or Qt.PenStyle.NoPen)
            self.painter.setBrush(QColor(fill))
            self.painter.drawRects(*boxes.drawargs())

    def markers(
        self, x: Any, y: Any, colour: str, shape: str = "o", size: float = POINT_SIZE, *, hollow: bool = False
    ) -> None:
        self.markers_px(*self.pixels(x, y), colour, shape, size, hollow=hollow)

    def markers_px(
        self, across: Array, down: Array, colour: str, shape: str, size: float, *, hollow: bool = False
    ) -> None:
        scale, paper = self.theme.scale, self.theme.paper
        if hollow:
            self.mark_px(across, down, Marker(shape, size * scale, paper, colour, min(2.0, size / 4) * scale))
        else:
            self.mark_px(
                across, down, Marker(shape, size * scale, colour, paper if size > 6 else None, scale)
            )

    def rings(self, x: Any, y: Any, colour: str, size: float = 2 * POINT_SIZE, width: float = 3.0) -> None:
        self.mark_px(
            *self.pixels(x, y), Marker("o", size * self.theme.scale, None, colour, width * self.theme.scale)
        )

    def mark_px(self, across: Array, down: Array, marker: Marker) -> None:
        visible = geometry.inside(across, down, self.rect)
        across, down = across[visible], down[visible]
        draw = marker.draw if self.exporting or len(across) < _STAMP_FROM else marker.stamp
        draw(self.painter, across, down)

    def arrow_px(self, x0: float, y0: float, x1: float, y1: float, colour: str, width: float = 2.5) -> None:
        length = math.hypot(x1 - x0, y1 - y0)
        if not 1 < length < math.inf:
            return
        head = min(_MOST_HEAD * length, 4 * width * self.theme.scale)
        dx, dy = (x1 - x0) / length * head, (y1 - y0) / length * head
        self.line_px(np.array([x0, x1 - dx]), np.array([y0, y1 - dy]), self.pen(colour, width))
        if self.rect.contains(x1, y1):
            across = np.array([x1, x1 - dx - dy / 2, x1 - dx + dy / 2])
            self.fill_px(across, np.array([y1, y1 - dy + dx / 2, y1 - dy - dx / 2]), colour)

    def label(self, x: Any, y: Any, text: str, colour: str, **options: Any) -> None:
        across, down = self.pixels(x, y)
        self.label_px(float(across[0]), float(down[0]), text, colour, **options)

    def label_px(
        self,
        across: float,
        down: float,
        text: str,
        colour: str,
        *,
        side: tuple[float, float] = (0, -1),
        size: float = 1.0,
        bold: bool = False,
        backed: bool = True,
        optional: bool = False,
    ) -> None:
        """Text beside a place, moved into view and clear of earlier labels. An optional one gives way."""
        if not (math.isfinite(across) and math.isfinite(down)):
            return
        metrics, room, gap = self.metrics(size, bold), self.rect, self.theme.px(5)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width() - 2 * gap)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + gap, metrics.height())
        down += side[1] * (box.height() / 2 + gap)
        reach = side[0] * (box.width() / 2 + gap)
        if optional:
            box.moveCenter(QPointF(across + reach, down))
            places: Iterable[QRectF] = [box]
        else:
            sides = (reach, -reach) if self._avoided and reach else (reach,)
            places = _places(box, room, [across + each for each in sides], down, side[1])
        free = (each for each in places if room.contains(each) and not any(map(each.intersects, self._taken)))
        if nearest := list(islice(free, _PLACES_TRIED if self._avoided else 1)):
            place = next((each for each in nearest if not self._covers_a_point(each)), nearest[0])
            self._taken.append(place)
            if backed:
                self.backing(place)
            self.text(place, text, self.theme.legible(colour), CENTRE, size=size, bold=bold)

    def avoid(self, x: Array, y: Array) -> None:
        """Later labels keep off these points where they can."""
        self.avoid_px(*self.pixels(x, y))

    def avoid_px(self, across: Array, down: Array) -> None:
        if self._avoided:
            across, down = np.append(self._avoided[0], across), np.append(self._avoided[1], down)
        self._avoided = across, down

    def _covers_a_point(self, place: QRectF) -> bool:
        if self._avoided is None:
            return False
        (across, down), centre, margin = self._avoided, place.center(), self.theme.px(3)
        is_level = abs(down - centre.y()) < place.height() / 2 + margin
        return bool((is_level & (abs(across - centre.x()) < place.width() / 2 + margin)).any())

    def backing(self, place: QRectF) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(see_through(self.theme.paper, 0.85)))
        self.painter.drawRoundedRect(place, 3, 3)

    def text(
        self,
        place: QRectF,
        text: str,
        colour: str | QColor,
        align: Qt.AlignmentFlag = LEFT,
        *,
        size: float = 1.0,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        self.painter.setFont(self.theme.font(size, bold=bold))
        self.painter.setPen(QColor(colour))
        flags = int(align) | int(Qt.TextFlag.TextDontClip) | (int(Qt.TextFlag.TextWordWrap) if wrap else 0)
        self.painter.drawText(place, flags, text)

    def metrics(self, size: float = 1.0, bold: bool = False) -> QFontMetricsF:
        return font_metrics(self.theme, size, bold)

    def wrapped(self, text: str, width: float, size: float = 1.0, bold: bool = False) -> QRectF:
        return wrapped(self.theme, text, width, size, bold)


def _places(box: QRectF, room: QRectF, middles: list[float], down: float, side: float) -> Iterator[QRectF]:
    """Where a label could go, nearest first: further out on its own side, and then on the other."""
    lefts = [
        max(room.left() + 2, min(each - box.width() / 2, room.right() - box.width() - 2)) for each in middles
    ]
    top = max(room.top() + 2, min(down - box.height() / 2, room.bottom() - box.height() - 2))
    step = math.copysign(box.height() + 1, side or -1) / 2
    for shift in (0, 1, 2, 3, -2, -3, -4, *range(4, 17), *range(-5, -17, -1)):
        for left in lefts:
            yield QRectF(QPointF(left, top + shift * step), box.size())


def wrapped(theme: Theme, text: str, width: float, size: float = 1.0, bold: bool = False) -> QRectF:
    """The room that text takes when wrapped to this width."""
    room = QRectF(0, 0, width, 1e4)
    return font_metrics(theme, size, bold).boundingRect(room, int(Qt.TextFlag.TextWordWrap), text)


def font_metrics(theme: Theme, size: float = 1.0, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(theme.font(size, bold=bold))
