"""All that regviz takes from pyqtgraph: a view, tick labels, marker shapes, and arrays as Qt's shapes."""

from typing import Any

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF

from regviz.support.arrays import Array
from regviz.ui.style.theme import Theme

GraphicsView: Any = pg.GraphicsView  # its scene is always as large as it is, in pixels
SHAPES: dict[str, QPainterPath] = Symbols


class TickLabels(pg.AxisItem):  # type: ignore[misc]
    """An edge of a plot, and the numbers along it."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.setRange(0, 1)

    def dress(self, theme: Theme, font: QFont, place: QRectF, ticks: list[tuple[float, str]]) -> None:
        """Each tick is at a share of the way along."""
        if self.orientation == "left":
            self.setWidth(place.width())
        else:
            self.setHeight(place.height())
        self.setStyle(tickFont=font, tickLength=0, tickTextOffset=theme.px(4))
        self.style.update(hideOverlappingLabels=theme.px(14), textFillLimits=[])
        if self.pen().color() != QColor(theme.border):
            self.setPen(theme.border)
            self.setTextPen(theme.faint)
        self.setTicks([ticks])
        self.setCacheMode(self.cacheMode())
        self.setGeometry(place)

    def draw_into(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.pos())
        painter.setFont(self.style["tickFont"])
        self.drawPicture(painter, *self.generateDrawSpecs(painter))
        painter.restore()


def polygon(x: Array, y: Array) -> QPolygonF:
    result: QPolygonF = pg.functions.create_qpolygonf(len(x))
    corners = pg.functions.ndarray_from_qpolygonf(result)
    corners[:, 0], corners[:, 1] = x, y
    return result


def joined(x: Array, y: Array, connect: Any = "all") -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(x, y, connect=connect, finiteCheck=False)
    return path


def primitives(kind: type, rows: Array) -> Any:
    """Rows of numbers as a C array of Qt's lines, rectangles or fragments. Keep it until it is drawn."""
    array = pg.Qt.internals.PrimitiveArray(kind, rows.shape[1])
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array
