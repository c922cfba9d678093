"""The shapes that formulas are built of: boxes of letters and lines, and the ways to join them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

# In ems. Fractions and brackets are centred on the axis, where a minus sign lies.
ASCENT, DESCENT, _AXIS = 0.82, 0.26, 0.32
# The upper half of each left bracket: ems across, a share of the half's height, and ems further down.
_BRACKETS = {
    "[]": ((0.34, 0, 0), (0.12, 0, 0), (0.12, 1, 0)),
    "()": tuple((0.38 - 0.26 * math.sin(step * math.pi / 16), (step / 8) ** 1.4, 0) for step in range(9)),
    "{}": ((0.5, 0, 0), (0.36, 0, 0.05), (0.3, 0, 0.2), (0.3, 1, -0.2), (0.24, 1, -0.06), (0.08, 1, 0)),
    "|": ((0.2, 0, 0), (0.2, 1, 0)),
    "⟨⟩": ((0.38, 0, 0), (0.1, 1, 0)),
}
# Across from −1 to 1, and up from 0 to 1.
_ACCENTS = {
    "hat": ((-1, 0), (0, 1), (1, 0)),
    "bar": ((-1, 0.2), (1, 0.2)),
    "tilde": ((-1, 0.1), (-0.7, 0.6), (-0.35, 0.7), (0.35, 0.2), (0.7, 0.3), (1, 0.8)),
    "arrow": ((-1, 0.5), (1, 0.5), (0.6, 1), (1, 0.5), (0.6, 0)),
    "dot": ((-0.1, 0.3), (0.1, 0.3)),
}


class Glyphs(NamedTuple):
    x: float
    y: float  # of the baseline, downwards
    text: str
    font: QFont


Stroke = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Box:
    """In pixels, from the left end of its baseline."""

    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0
    glyphs: tuple[Glyphs, ...] = ()
    strokes: tuple[Stroke, ...] = ()

    @property
    def height(self) -> float:
        return self.ascent + self.descent


def placed(boxes: Iterable[tuple[float, float, Box]], width: float, *strokes: Stroke) -> Box:
    parts = list(boxes)
    return Box(
        width,
        max((box.ascent - y for _, y, box in parts), default=0.0),
        max((box.descent + y for _, y, box in parts), default=0.0),
        tuple(Glyphs(g.x + x, g.y + y, g.text, g.font) for x, y, box in parts for g in box.glyphs),
        (*strokes, *(tuple((a + x, b + y) for a, b in each) for x, y, box in parts for each in box.strokes)),
    )


def in_a_row(boxes: Iterable[Box]) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x += box.width
    return placed(parts, x)


def dots(em: float, kind: str) -> Box:
    """Drawn, since few faces have them."""
    across, down = 0.27 * em * (kind != "⋮"), 0.27 * em * (kind != "⋯")
    places = [(across * (step + 1) + 0.1 * em, down * step - _AXIS * em) for step in (-1, 0, 1)]
    strokes = tuple(((x, y), (x + 0.04 * em, y)) for x, y in places)
    return Box(2 * across + 0.25 * em, ASCENT * em, DESCENT * em, (), strokes)


def fraction(em: float, above: Box, below: Box) -> Box:
    width, axis = max(above.width, below.width) + 0.4 * em, -_AXIS * em
    parts = [
        ((width - above.width) / 2, axis - 0.06 * em - above.descent, above),
        ((width - below.width) / 2, axis + 0.14 * em + below.ascent, below),
    ]
    return placed(parts, width, ((0.1 * em, axis), (width - 0.1 * em, axis)))


def sigma(em: float, index: Box) -> Box:
    """The sign is drawn, so that it is as light as the letters around it."""
    left, right, top, bottom = 0.12 * em, 0.98 * em, -1.0 * em, 0.36 * em
    sign = (right, top + 0.16 * em), (right, top), (left, top), (0.62 * em, -_AXIS * em), (left, bottom)
    drawn = Box(0.0, 1.05 * em, bottom, (), ((*sign, (right, bottom), (right, bottom - 0.16 * em)),))
    below = ((left + right - index.width) / 2, bottom + 0.1 * em + index.ascent, index)
    return placed([(0.0, 0.0, drawn), below], 1.25 * em) if index.width else replace(drawn, width=1.1 * em)


def grid(em: float, cells: Sequence[Sequence[Box]], kind: str) -> Box:
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    heights = [(max(cell.ascent for cell in row), max(cell.descent for cell in row)) for row in cells]
    tall = sum(map(sum, heights)) + 0.18 * em * (len(cells) - 1)
    y = -heights[0][0] if len(cells) == 1 else -_AXIS * em - tall / 2
    parts, gap = [], 0.8 * em * (kind != "aligned")
    for row, (ascent, descent) in zip(cells, heights, strict=True):
        x = 0.0
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            share = {"matrix": 0.5, "centred": 0.5, "aligned": 1 - index % 2}.get(kind, 0)
            parts.append((x + (width - cell.width) * share, y + ascent, cell))
            x += width + gap
        y += ascent + descent + 0.18 * em
    bare = placed(parts, x - gap)
    if kind == "matrix":
        return fenced(em, "[", bare, "]")
    return fenced(em, "{", bare, "") if kind == "cases" else bare


def fenced(em: float, left: str, body: Box, right: str) -> Box:
    top, bottom = -body.ascent - 0.06 * em, body.descent + 0.06 * em
    boxes = _bracket(em, left, top, bottom), body, _bracket(em, right, top, bottom)
    return in_a_row(boxes)


def _bracket(em: float, sign: str, top: float, bottom: float) -> Box:
    if sign == "‖":
        return in_a_row([replace(bar := _bracket(em, "|", top, bottom), width=0.18 * em), bar])
    pair = next((pair for pair in _BRACKETS if sign and sign in pair), None)
    if pair is None:
        return Box()
    width, middle = (0.7 if pair == "{}" else 0.42) * em, (top + bottom) / 2
    upper = [
        (x * em if sign == pair[0] else width - x * em, top + share * (middle - top) + down * em)
        for x, share, down in _BRACKETS[pair]
    ]
    stroke = (*upper, *((x, 2 * middle - y) for x, y in reversed(upper[:-1])))
    return Box(width, 0.1 * em - top, bottom + 0.1 * em, (), (stroke,))


def scripts(em: float, base: Box, below: Box, above: Box) -> Box:
    low = max(0.22 * em, base.descent - 0.15 * em) + 0.06 * em * bool(above.width)
    high = max(0.36 * em, base.ascent - 0.55 * em) + 0.04 * em * bool(below.width)
    parts = [(base.width, y, box) for y, box in ((low, below), (-high, above)) if box.width]
    return placed([(0.0, 0.0, base), *parts], base.width + max(below.width, above.width) + 0.04 * em)


def limits(em: float, base: Box, below: Box, above: Box) -> Box:
    width = max(base.width, below.width, above.width)
    rows = (
        (0.0, base),
        (base.descent + 0.05 * em + below.ascent, below),
        (-base.ascent - above.descent, above),
    )
    return placed([((width - box.width) / 2, y, box) for y, box in rows if box.width], width)


def accented(em: float, base: Box, mark: str) -> Box:
    if mark == "under":
        y = base.descent + 0.18 * em
        line = (0.0, y - 0.14 * em), (0.0, y), (base.width, y), (base.width, y - 0.14 * em)
        return replace(placed([(0.0, 0.0, base)], base.width, line), descent=y + 0.08 * em)
    tops = [each.y + QFontMetricsF(each.font).tightBoundingRect(each.text).top() for each in base.glyphs]
    y = min([*tops, *(y for stroke in base.strokes for _, y in stroke)], default=0.0) - 0.13 * em
    is_leaning = any(each.font.italic() for each in base.glyphs)
    middle, half = base.width / 2 + 0.07 * em * is_leaning, max(0.17 * em, base.width / 2 - 0.12 * em)
    stroke = tuple((middle + x * half, y - up * 0.15 * em) for x, up in _ACCENTS[mark])
    return replace(placed([(0.0, 0.0, base)], base.width, stroke), ascent=max(base.ascent, 0.2 * em - y))


def root(em: float, body: Box) -> Box:
    top, foot, width = -body.ascent - 0.1 * em, body.descent - 0.08 * em, body.width + 0.8 * em
    sign = (0.05 * em, foot - 0.42 * em), (0.18 * em, foot - 0.5 * em), (0.38 * em, foot), (0.62 * em, top)
    whole = placed([(0.7 * em, 0.0, body)], width, (*sign, (width, top)))
    return replace(whole, ascent=0.08 * em - top)


def draw_box(painter: QPainter, box: Box, origin: QPointF, colour: QColor) -> None:
    """``origin`` is the left end of its baseline."""
    em = max((each.font.pixelSize() for each in box.glyphs), default=0)
    cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(colour, max(1.0, 0.065 * em), Qt.PenStyle.SolidLine, cap, join))
    for x, y, text, font in box.glyphs:
        painter.setFont(font)
        painter.drawText(origin + QPointF(x, y), text)
    for stroke in box.strokes:
        painter.drawPolyline([origin + QPointF(x, y) for x, y in stroke])
