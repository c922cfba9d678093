"""All that regviz takes from pyqtgraph: marker shapes, and arrays as Qt's shapes."""

from typing import Any

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtGui import QPainterPath, QPolygonF

from regviz.support.arrays import Array

SHAPES: dict[str, QPainterPath] = Symbols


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
