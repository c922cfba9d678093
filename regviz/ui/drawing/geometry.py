"""Arrays of pixels as Qt's shapes. Lines are cut to the plot first: dashing a wild curve takes seconds."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from regviz.support.arrays import Array
from regviz.ui.drawing.backend import joined

_OVERHANG = 20


def bounds(rect: QRectF) -> tuple[float, float, float, float]:
    return (
        rect.left() - _OVERHANG,
        rect.right() + _OVERHANG,
        rect.top() - _OVERHANG,
        rect.bottom() + _OVERHANG,
    )


def inside(x: Array, y: Array, rect: QRectF) -> Any:
    left, right, top, bottom = bounds(rect)
    return (x >= left) & (x <= right) & (y >= top) & (y <= bottom)


def cut(x0: Array, y0: Array, x1: Array, y1: Array, rect: QRectF) -> Array:
    """The part of each segment that is in view, as rows of (x0, y0, x1, y1)."""
    left, right, top, bottom = bounds(rect)
    dx, dy = x1 - x0, y1 - y0
    with np.errstate(all="ignore"):
        at_left, at_right, at_top, at_bottom = (
            (left - x0) / dx,
            (right - x0) / dx,
            (top - y0) / dy,
            (bottom - y0) / dy,
        )
        enter = np.maximum(np.maximum(np.minimum(at_left, at_right), np.minimum(at_top, at_bottom)), 0)
        leave = np.minimum(np.minimum(np.maximum(at_left, at_right), np.maximum(at_top, at_bottom)), 1)
        ends = np.column_stack([x0 + enter * dx, y0 + enter * dy, x0 + leave * dx, y0 + leave * dy])
    return np.asarray(ends[enter <= leave])


def curve(x: Array, y: Array, rect: QRectF) -> QPainterPath:
    """The line through these pixels, broken where it leaves the view or is undefined."""
    if len(x) > 2 and _is_straight(x, y):
        x, y = x[[0, -1]], y[[0, -1]]
    if inside(x, y, rect).all():
        return joined(x, y)
    pieces = cut(x[:-1], y[:-1], x[1:], y[1:], rect)
    if not len(pieces):
        return QPainterPath()
    starts_anew = np.append(True, np.abs(pieces[1:, :2] - pieces[:-1, 2:]).sum(axis=1) > 0.01)
    needed = np.column_stack([starts_anew, np.ones(len(pieces), bool)]).ravel()
    goes_on = np.column_stack([starts_anew, np.append(~starts_anew[1:], False)]).ravel()
    corners = pieces.reshape(-1, 2)[needed]
    return joined(corners[:, 0], corners[:, 1], goes_on[needed])


def _is_straight(x: Array, y: Array) -> bool:
    """In even steps. Qt strokes one long piece much sooner than many short ones."""
    share = np.arange(len(x)) / (len(x) - 1)
    return all(abs(each[0] + share * (each[-1] - each[0]) - each).max() < 0.01 for each in (y, x))
