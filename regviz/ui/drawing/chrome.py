"""What surrounds a plot: margins, grid, axis labels, legend and note."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from regviz.ui.drawing.picture import Axis, EndLabel, Frame, Key
from regviz.ui.drawing.sketch import CENTRE, Sketch, wrapped
from regviz.ui.drawing.ticks import Ticks, ticks
from regviz.ui.style.theme import Theme

SMALL = 0.92  # tick labels, legends and notes
_SWATCH = 24
_EDGE = 10


@dataclass(frozen=True)
class Layout:
    frame: Frame
    x_ticks: Ticks = ()
    y_ticks: Ticks = ()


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
    metrics = QFontMetricsF(theme.font(SMALL))
    line, top = metrics.height(), math.ceil(heading) + theme.px(7)
    tall = max(math.floor(height - top - 2 * line - theme.px(9)), 10)
    y_ticks = ticks(y, min(8, int(tall / (2 * line))))
    widest = max(map(metrics.horizontalAdvance, ("−0.5", *(text for _, text in y_ticks))))
    left = math.ceil(line + widest) + theme.px(15)
    wide = max(width - left - max(gutter, theme.px(14)), 10)
    for most in range(min(10, int(wide / (2.2 * line))), -1, -1):
        x_ticks = ticks(x, most)
        if sum(metrics.horizontalAdvance(text) + 1.4 * line for _, text in x_ticks) <= wide:
            break
    return Layout(Frame(QRectF(left, top, wide, tall), x, y), x_ticks, y_ticks)


def draw_grid(sketch: Sketch, layout: Layout) -> None:
    rect = sketch.rect
    across = np.floor(sketch.pixels([place for place, _ in layout.x_ticks], sketch.frame.y.low)[0]) + 0.5
    down = np.floor(sketch.pixels(sketch.frame.x.low, [place for place, _ in layout.y_ticks])[1]) + 0.5
    pen = sketch.hairline(sketch.theme.grid)
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, sketch.exporting)
    sketch.segments_px(across, 0 * across + rect.top(), across, 0 * across + rect.bottom(), pen)
    sketch.segments_px(0 * down + rect.left(), down, 0 * down + rect.right(), down, pen)
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_axis_labels(sketch: Sketch, frame: Frame) -> None:
    metrics, plot, whole, faint = sketch.metrics(), frame.rect, sketch.rect, sketch.theme.faint
    line, elide = metrics.height(), Qt.TextElideMode.ElideRight
    below = QRectF(plot.left(), whole.bottom() - line - 2, plot.width(), line)
    sketch.text(below, metrics.elidedText(frame.x.label, elide, plot.width()), faint, CENTRE)
    sketch.painter.save()
    sketch.painter.translate(sketch.theme.px(5), plot.center().y())
    sketch.painter.rotate(-90)
    room = 2 * min(plot.center().y(), whole.bottom() - plot.center().y())
    sketch.text(
        QRectF(-room / 2, 0, room, line), metrics.elidedText(frame.y.label, elide, room), faint, CENTRE
    )
    sketch.painter.restore()


def gutter_width(theme: Theme, width: float, ends: tuple[EndLabel, ...]) -> float:
    metrics = QFontMetricsF(theme.font(bold=True))
    widest = max((metrics.horizontalAdvance(end.text) + theme.px(12) for end in ends), default=0.0)
    return min(widest, width / 3)


def draw_ends(sketch: Sketch, frame: Frame, ends: tuple[EndLabel, ...]) -> None:
    """In the order of their curves, pushed apart. Those for which there is no room are left out."""
    rect, metrics = frame.rect, sketch.metrics(bold=True)
    line, left = metrics.height(), rect.right() + sketch.theme.px(7)
    shown = sorted(
        (end for end in ends[: int(rect.height() // line)] if not math.isnan(end.y)), key=lambda end: -end.y
    )
    tops = _spread([float(frame.pixels(frame.x.high, end.y)[1]) - line / 2 for end in shown], line, rect)
    for end, top in zip(shown, tops, strict=True):
        place = QRectF(left, top, sketch.rect.right() - left, line)
        text = metrics.elidedText(end.text, Qt.TextElideMode.ElideRight, place.width())
        sketch.text(place, text, sketch.theme.legible(end.colour), bold=True)


def _spread(wanted: list[float], gap: float, rect: QRectF) -> list[float]:
    """The nearest places that keep that gap. With the gaps taken out, this is isotonic regression."""
    blocks: list[list[float]] = []
    for index, top in enumerate(wanted):
        blocks.append([min(max(top, rect.top()), rect.bottom() - gap) - index * gap])
        while len(blocks) > 1 and np.mean(blocks[-2]) > np.mean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    bases = [
        min(max(float(np.mean(each)), rect.top()), rect.bottom() - len(wanted) * gap)
        for each in blocks
        for _ in each
    ]
    return [base + index * gap for index, base in enumerate(bases)]


def _legend_places(theme: Theme, width: float, legend: tuple[Key, ...]) -> list[QRectF]:
    metrics, edge = QFontMetricsF(theme.font(SMALL)), theme.px(_EDGE)
    places, left, top = [], float(edge), 0.0
    for key in legend:
        needed = theme.px(_SWATCH + 4) + metrics.horizontalAdvance(key.text)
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
        sketch.text(place.adjusted(theme.px(_SWATCH + 4), 0, 0, 0), key.text, theme.ink, size=SMALL)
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
        sketch.line_px(ends, np.repeat(middle, 2), sketch.pen(key.colour, 2.5, key.dash))
    if key.marker:
        shape = key.marker.removeprefix("hollow ")
        sketch.markers_px(centre, middle, key.colour, shape, 9, hollow=shape != key.marker)
    elif key.dash is None:
        sketch.boxes_px(centre - px(8), middle - px(5), centre + px(8), middle + px(5), key.colour)


def draw_message(sketch: Sketch, message: str) -> None:
    margin = sketch.theme.px(24)
    sketch.text(
        sketch.rect.adjusted(margin, 0, -margin, 0), message, sketch.theme.faint, CENTRE, size=1.05, wrap=True
    )


def draw_progress(sketch: Sketch, share: float) -> None:
    rect, theme = sketch.rect, sketch.theme
    sketch.painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), theme.px(3)), theme.border)
    sketch.painter.fillRect(QRectF(rect.left(), rect.top(), rect.width() * share, theme.px(3)), theme.accent)
