"""Marker shapes, drawn one by one or stamped from a pixmap."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QTransform

from regviz.support.arrays import Array
from regviz.ui.drawing.backend import SHAPES, primitives

# So that every shape looks about as heavy as the circle.
_ENLARGED = {"d": 1.35, "t": 1.15, "t1": 1.15, "star": 1.45, "s": 0.9, "p": 1.15, "h": 1.1, "x": 1.2}


@dataclass(frozen=True)
class Marker:
    shape: str
    size: float
    fill: str | None
    edge: str | None = None
    edge_width: float = 1.0

    def draw(self, painter: QPainter, across: Array, down: Array) -> None:
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(self.edge), self.edge_width) if self.edge else Qt.PenStyle.NoPen)
        outline = _outline(self.shape, self.size)
        for x, y in zip(across.tolist(), down.tolist(), strict=True):
            painter.drawPath(outline.translated(x, y))

    def stamp(self, painter: QPainter, across: Array, down: Array) -> None:
        ratio = painter.device().devicePixelRatioF()
        pixmap = _pixmap(self, ratio)
        # On whole pixels of the device and at its scale, each stamp is a plain copy.
        device = painter.deviceTransform()
        rows = np.empty((len(across), 10))
        rows[:, 0] = np.round(across * device.m11() + device.dx())
        rows[:, 1] = np.round(down * device.m22() + device.dy())
        rows[:, 2:] = (0, 0, pixmap.width(), pixmap.height(), 1, 1, 0, 1)
        fragments = primitives(QPainter.PixmapFragment, rows)
        painter.save()
        painter.setWorldTransform(device.inverted()[0], True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        first, count = fragments.drawargs()
        painter.drawPixmapFragments(first, count, pixmap)
        painter.restore()


@lru_cache(maxsize=128)
def _outline(shape: str, size: float) -> QPainterPath:
    size *= _ENLARGED.get(shape, 1.0)
    return QTransform.fromScale(size, size).map(SHAPES[shape])


@lru_cache(maxsize=128)
def _pixmap(marker: Marker, ratio: float) -> QPixmap:
    side = 2 * math.ceil((marker.size * _ENLARGED.get(marker.shape, 1.0) + marker.edge_width + 1) * ratio / 2)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        middle = np.array([side / ratio / 2])
        marker.draw(painter, middle, middle)
    return pixmap
