"""What surrounds a plot: margins, grid, ticks, axis labels, legend and note."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from regviz.ui.drawing.picture import Axis, Frame, Key
from regviz.ui.drawing.sketch import CENTRE, RIGHT, Sketch, font_metrics, wrapped
from regviz.ui.drawing.ticks import Ticks, ticks
from regviz.ui.style.theme import Theme

SMALL = 0.92  # tick labels, axis labels, legends and notes
_SWATCH = 24
_EDGE = 10
_TICK_GAP = 6


@dataclass(frozen=True)
class Layout:
    frame: Frame
    x_ticks: Ticks = ()
    y_ticks: Ticks = ()
    numbers_y: bool = True  # a panel shares those of the first in its row
    has_x_title: bool = False  # between a panel's numbers and its note


@lru_cache(maxsize=32)
def heading_height(theme: Theme, width: float, legend: tuple[Key, ...], note: str) -> float:
    places = _legend_places(theme, width, legend)
    legend_height = places[-1].bottom() if places else 0.0
    return legend_height + (
        wrapped(theme, note, width - 2 * theme.px(_EDGE), SMALL).height() if note else 0.0
    )


@lru_cache(maxsize=32)
def lay_out(
    theme: Theme,
    width: float,
    height: float,
    heading: float,
    x: Axis | None,
    y: Axis | None,
    gutter: float = 0.0,
) -> Layout:
    if x is None or y is None:
        return Layout(Frame(QRectF(0, heading, max(width, 1), max(height - heading, 1))))
    line = font_metrics(theme, SMALL).height()
    top = math.ceil(heading + line * (1.6 if is_symbol(y) else 0.5))
    tall = max(math.floor(height - top - foot_height(theme, x)), 10)
    y_ticks = ticks_up(theme, y, tall)
    left = left_margin(theme, y, y_ticks)
    wide = max(width - left - max(gutter, right_margin(theme, x)), 10)
    return Layout(Frame(QRectF(left, top, wide, tall), x, y), ticks_across(theme, x, wide), y_ticks)


def is_symbol(axis: Axis) -> bool:
    """A name such as x stands at the end of its axis's numbers, and needs no line of its own."""
    return len(axis.label) == 1


def foot_height(theme: Theme, x: Axis) -> float:
    lines = 1 if is_symbol(x) else 2
    return lines * font_metrics(theme, SMALL).height() + theme.px(10)


def left_margin(theme: Theme, y: Axis, y_ticks: Ticks) -> int:
    metrics = font_metrics(theme, SMALL)
    widest = max(map(metrics.horizontalAdvance, ("−0.5", *(text for _, text in y_ticks))))
    return math.ceil(widest + metrics.height() * (not is_symbol(y))) + theme.px(15)


def right_margin(theme: Theme, x: Axis) -> int:
    return theme.px(30 if is_symbol(x) else 14)


def ticks_up(theme: Theme, y: Axis, tall: float) -> Ticks:
    line = font_metrics(theme, SMALL).height()
    return ticks(y, min(7, max(int(tall / (2.4 * line)), min(3, int(tall / (1.5 * line))))))


def ticks_across(theme: Theme, x: Axis, wide: float) -> Ticks:
    metrics = font_metrics(theme, SMALL)
    line = metrics.height()
    for most in range(min(12 if x.kind == "whole" else 8, int(wide / (1.8 * line))), -1, -1):
        found = ticks(x, most)
        if sum(metrics.horizontalAdvance(text) + 1.4 * line for _, text in found) <= wide:
            break
    return found


def draw_grid(sketch: Sketch, layout: Layout) -> None:
    frame, rect = layout.frame, layout.frame.rect
    across, down = (np.floor(each) + 0.5 for each in _tick_places(layout))
    across, down = across[np.isfinite(across)], down[np.isfinite(down)]
    pen = sketch.hairline(sketch.theme.grid)
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, sketch.exporting)
    sketch.segments_px(across, 0 * across + rect.top(), across, 0 * across + rect.bottom(), pen)
    sketch.segments_px(0 * down + rect.left(), down, 0 * down + rect.right(), down, pen)
    if frame.y.low == 0:  # bars and histograms stand on it
        floor = np.full(2, math.floor(rect.bottom()) + 0.5)
        sketch.line_px(np.array([rect.left(), rect.right()]), floor, sketch.hairline(sketch.theme.border))
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _tick_places(layout: Layout) -> tuple[np.ndarray, np.ndarray]:
    """In pixels, with NaN for those beyond the plot."""
    rect = layout.frame.rect.adjusted(-1, -1, 1, 1)
    across, down = layout.frame.pixels(*([at for at, _ in each] for each in (layout.x_ticks, layout.y_ticks)))
    return (
        np.where((across >= rect.left()) & (across <= rect.right()), across, np.nan),
        np.where((down >= rect.top()) & (down <= rect.bottom()), down, np.nan),
    )


def draw_numbers(sketch: Sketch, layout: Layout) -> None:
    """Along both axes. One that would touch the last is left out."""
    metrics, rect, faint = sketch.metrics(SMALL), layout.frame.rect, sketch.theme.faint
    line, gap, (across, down) = metrics.height(), sketch.theme.px(_TICK_GAP), _tick_places(layout)
    taken = -math.inf
    numbers = (each for each in zip(across.tolist(), layout.x_ticks, strict=True) if not math.isnan(each[0]))
    for middle, (_, text) in sorted(numbers):  # an axis may fall
        width = metrics.horizontalAdvance(text)
        reach = 0 if layout.numbers_y else gap  # into the space between two panels
        left = min(middle - width / 2, rect.right() + 1.5 * gap - width)
        left = max(left, rect.left() - reach if reach else 0.0)
        if left > taken + gap:
            sketch.text(QRectF(left, rect.bottom() + gap * 0.7, width, line), text, faint, CENTRE, size=SMALL)
            taken = left + width
    taken = math.inf
    for middle, (_, text) in zip(down.tolist(), layout.y_ticks * layout.numbers_y, strict=False):
        if middle + line <= taken:
            sketch.text(QRectF(0, middle - line / 2, rect.left() - gap, line), text, faint, RIGHT, size=SMALL)
            taken = middle


def draw_axis_labels(sketch: Sketch, frame: Frame) -> None:
    theme, metrics, plot, whole = sketch.theme, sketch.metrics(SMALL), frame.rect, sketch.rect
    line, elide, gap = metrics.height(), Qt.TextElideMode.ElideRight, theme.px(_TICK_GAP)
    if is_symbol(frame.x):
        place = QRectF(plot.right() + 2 * gap, plot.bottom() + gap * 0.7, line, line)
    else:
        room = 2 * min(plot.center().x(), whole.right() - plot.center().x())
        room = whole.width() if metrics.horizontalAdvance(frame.x.label) > room else room
        place = QRectF(0, plot.bottom() + line + theme.px(6), room, line)
        place.moveLeft(min(plot.center().x() - room / 2, whole.right() - room))
    sketch.text(
        place, metrics.elidedText(frame.x.label, elide, place.width()), theme.faint, CENTRE, size=SMALL
    )
    if is_symbol(frame.y):
        place = QRectF(0, plot.top() - 1.55 * line, plot.left() - gap, line)
        sketch.text(place, frame.y.label, theme.faint, RIGHT, size=SMALL)
        return
    room = whole.bottom() - plot.top()
    text = metrics.elidedText(frame.y.label, elide, room)
    length = metrics.horizontalAdvance(text)
    sketch.painter.save()
    sketch.painter.translate(theme.px(5), max(plot.center().y(), plot.top() + length / 2))
    sketch.painter.rotate(-90)
    sketch.text(QRectF(-length / 2, 0, length, line), text, theme.faint, CENTRE, size=SMALL)
    sketch.painter.restore()


def _legend_places(theme: Theme, width: float, legend: tuple[Key, ...]) -> list[QRectF]:
    metrics, edge = font_metrics(theme, SMALL), theme.px(_EDGE)
    places, left, top = [], float(edge), 0.0
    for key in legend:
        needed = min(theme.px(_SWATCH + 4) + metrics.horizontalAdvance(key.text) + 1, width - 2 * edge)
        if left > edge and left + needed > width - edge:
            left, top = edge, top + metrics.height() + 1
        places.append(QRectF(left, top, needed, metrics.height() + 1))
        left += needed + theme.px(11)
    return places


def draw_heading(sketch: Sketch, legend: tuple[Key, ...], note: str) -> None:
    theme, width = sketch.theme, sketch.rect.width()
    places = _legend_places(theme, width, legend)
    for key, place in zip(legend, places, strict=True):
        draw_swatch(sketch, key, place)
        words = place.adjusted(theme.px(_SWATCH + 4), 0, 0, 0)
        text = sketch.metrics(SMALL).elidedText(key.text, Qt.TextElideMode.ElideRight, words.width())
        sketch.text(words, text, theme.faint, size=SMALL)
    if note:
        below = QRectF(
            theme.px(_EDGE), places[-1].bottom() if places else 0, width - 2 * theme.px(_EDGE), 1e4
        )
        sketch.text(below, note, theme.faint, Qt.AlignmentFlag.AlignTop, size=SMALL, wrap=True)


def draw_swatch(sketch: Sketch, key: Key, place: QRectF) -> None:
    """At the left end of the place."""
    px, middle = sketch.theme.px, np.array([place.center().y()])
    centre = np.array([place.left() + px(_SWATCH) / 2])
    if key.dash is not None:
        ends = centre + np.array([-0.5, 0.5]) * px(_SWATCH)
        sketch.line_px(ends, np.repeat(middle, 2), sketch.pen(key.colour, key.width, key.dash))
    if key.marker:
        sketch.markers_px(centre, middle, key.colour, key.shape, 9, hollow=key.is_hollow)
    elif key.dash is None:
        sketch.boxes_px(centre - px(8), middle - px(5), centre + px(8), middle + px(5), key.colour)


def draw_message(sketch: Sketch, message: str) -> None:
    margin = min(sketch.theme.px(24), sketch.rect.width() / 20)
    place = sketch.rect.adjusted(margin, 0, -margin, 0)
    fitting = (
        s for s in (1.05, SMALL) if sketch.wrapped(message, place.width(), s).height() <= place.height()
    )
    sketch.text(place, message, sketch.theme.faint, CENTRE, size=next(fitting, 0.8), wrap=True)


def draw_outline(sketch: Sketch, colour: str, radius: float) -> None:
    sketch.painter.setPen(sketch.pen(colour, 2))
    sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
    inset, radius = sketch.theme.scale, sketch.theme.px(radius)
    sketch.painter.drawRoundedRect(sketch.rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_progress(sketch: Sketch, share: float) -> None:
    rect, theme = sketch.rect, sketch.theme
    sketch.painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), theme.px(3)), theme.border)
    sketch.painter.fillRect(QRectF(rect.left(), rect.top(), rect.width() * share, theme.px(3)), theme.accent)
