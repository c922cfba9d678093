"""Sets formulas in the window's own face, as text and lines, so that they scale and export as plots do."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from regviz.explain.notation import Formula, Fraction, Grid, Line, Number, Sheet, Sum, Words
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.style.theme import Theme

_SIZES = (3.0, 2.6, 2.3, 2.0, 1.8, 1.6, 1.45, 1.3, 1.15, 1.07, 1.0, 0.93)
_LAST_RESORTS = (0.86, 0.78, 0.7, 0.6, 0.5)
_ROOMY = 1.3  # a sheet set larger than this has room to stand in the middle
MARGIN = 12
# In ems. Fractions and brackets are centred on the axis, where a minus sign lies.
_ASCENT, _DESCENT, _AXIS, _LEADING = 0.82, 0.26, 0.32, 0.5
_SCRIPT, _REMARK = 0.72, 0.9
_TOKEN = re.compile(
    r"(?P<low>[₀-₉ᵢⱼ]+)(?P<over>[²³])?|(?P<high>[⁰¹²³⁴-⁹⁻ᵀᵗ]+)|(?P<word>[a-z]{3,})"
    r"|(?P<letter>[A-Za-zα-ωŷŝ]\u0302?)|(?P<dots>[⋮⋯⋱])|[^A-Za-zα-ωŷŝ₀-₉ᵢⱼ⁰¹²³⁴-⁹⁻ᵀᵗ⋮⋯⋱]+"
)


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


def _placed(boxes: Iterable[tuple[float, float, Box]], width: float, *strokes: Stroke) -> Box:
    parts = list(boxes)
    return Box(
        width,
        max((box.ascent - y for _, y, box in parts), default=0.0),
        max((box.descent + y for _, y, box in parts), default=0.0),
        tuple(Glyphs(g.x + x, g.y + y, g.text, g.font) for x, y, box in parts for g in box.glyphs),
        (*strokes, *(tuple((a + x, b + y) for a, b in each) for x, y, box in parts for each in box.strokes)),
    )


def _in_a_row(boxes: Iterable[Box]) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x += box.width
    return _placed(parts, x)


@lru_cache(maxsize=256)
def _face(theme: Theme, size: float, is_italic: bool = False) -> tuple[QFont, QFontMetricsF]:
    font = QFont(replace(theme, least_font=0).font(size))  # a script stays smaller than its letter
    font.setItalic(is_italic)
    return font, QFontMetricsF(font)


def _em(theme: Theme, size: float) -> float:
    return _face(theme, size)[0].pixelSize()


def _text(theme: Theme, size: float, text: str, is_italic: bool = False) -> Box:
    (font, metrics), em, ink = _face(theme, size, is_italic), _em(theme, size), text.strip(" ")
    # SVG drops the spaces at the ends of a text, so they become a place instead.
    indent = metrics.horizontalAdvance(" ") * (len(text) - len(text.lstrip(" ")))
    glyphs = (Glyphs(indent, 0.0, ink, font),) if ink else ()
    return Box(metrics.horizontalAdvance(text) + 0.04 * em * is_italic, _ASCENT * em, _DESCENT * em, glyphs)


def _mathematics(theme: Theme, size: float, text: str) -> Box:
    """Letters lean, names of functions do not, and Unicode's small letters become real scripts."""
    boxes, em = [], _em(theme, size)
    for token in _TOKEN.finditer(text):
        if token["dots"]:
            boxes.append(_dots(em, token["dots"]))
        elif token["low"] or token["high"]:
            scripts = [
                (0.0, shift * em, _mathematics(theme, size * _SCRIPT, unicodedata.normalize("NFKC", script)))
                for script, shift in ((token["low"], 0.22), (token["over"] or token["high"], -0.34))
                if script
            ]
            boxes.append(_placed(scripts, max(box.width for _, _, box in scripts) + 0.04 * em))
        else:
            boxes.append(_text(theme, size, token[0], bool(token["letter"])))
    return _in_a_row(boxes)


def _dots(em: float, kind: str) -> Box:
    """Drawn, since few faces have them."""
    across, down = 0.27 * em * (kind != "⋮"), 0.27 * em * (kind != "⋯")
    places = [(across * (step + 1) + 0.1 * em, down * step - _AXIS * em) for step in (-1, 0, 1)]
    strokes = tuple(((x, y), (x + 0.04 * em, y)) for x, y in places)
    return Box(2 * across + 0.25 * em, _ASCENT * em, _DESCENT * em, (), strokes)


def _fraction(em: float, above: Box, below: Box) -> Box:
    width, axis = max(above.width, below.width) + 0.4 * em, -_AXIS * em
    parts = [
        ((width - above.width) / 2, axis - 0.06 * em - above.descent, above),
        ((width - below.width) / 2, axis + 0.14 * em + below.ascent, below),
    ]
    return _placed(parts, width, ((0.1 * em, axis), (width - 0.1 * em, axis)))


def _sum(em: float, index: Box) -> Box:
    """The sign is drawn, so that it is as light as the letters around it."""
    left, right, top, bottom = 0.12 * em, 0.98 * em, -1.0 * em, 0.36 * em
    sign = (right, top + 0.16 * em), (right, top), (left, top), (0.62 * em, -_AXIS * em), (left, bottom)
    sigma = Box(0.0, 1.05 * em, bottom, (), ((*sign, (right, bottom), (right, bottom - 0.16 * em)),))
    below = ((left + right - index.width) / 2, bottom + 0.1 * em + index.ascent, index)
    return _placed([(0.0, 0.0, sigma), below], 1.25 * em)


def _grid(em: float, cells: Sequence[Sequence[Box]], kind: str) -> Box:
    widths = [max(cell.width for cell in column) for column in zip(*cells, strict=True)]
    heights = [(max(cell.ascent for cell in row), max(cell.descent for cell in row)) for row in cells]
    tall = sum(map(sum, heights)) + 0.18 * em * (len(cells) - 1)
    top = -heights[0][0] if len(cells) == 1 else -_AXIS * em - tall / 2
    parts, y, inset, gap = [], top, (0.7 if kind == "cases" else 0.42) * em, 0.8 * em
    for row, (ascent, descent) in zip(cells, heights, strict=True):
        x = inset
        for cell, width in zip(row, widths, strict=True):
            parts.append((x + (width - cell.width) / 2 * (kind == "matrix"), y + ascent, cell))
            x += width + gap
        y += ascent + descent + 0.18 * em
    width, top, bottom = x - gap + inset * (kind == "matrix"), top - 0.06 * em, top + tall + 0.06 * em
    edge, lip, middle = 0.12 * em, 0.34 * em, (top + bottom) / 2
    if kind == "cases":
        half = ((0.5, 0.0), (0.36, 0.05), (0.3, 0.2))
        upper = [*((a * em, top + b * em) for a, b in half), (0.3 * em, middle - 0.2 * em)]
        upper += [(0.24 * em, middle - 0.06 * em), (0.08 * em, middle)]
        fences = [tuple(upper), tuple((a, 2 * middle - b) for a, b in upper)]
    else:
        left = (lip, top), (edge, top), (edge, bottom), (lip, bottom)
        fences = [left, tuple((width - a, b) for a, b in left)]
    return replace(_placed(parts, width, *fences), ascent=0.1 * em - top, descent=bottom + 0.1 * em)


@lru_cache(maxsize=2048)
def typeset(theme: Theme, size: float, formula: Formula) -> Box:
    """Remembered, so that a frame sets only the numbers that changed."""
    em = _em(theme, size)
    match formula:
        case str():
            return _mathematics(theme, size, formula)
        case Words(text):
            return _text(theme, size, text)
        case Number():  # a power of ten must not make its row taller
            return replace(_mathematics(theme, size, formula.text), ascent=_ASCENT * em)
        case Fraction(above, below):
            return _fraction(em, typeset(theme, size, above), typeset(theme, size, below))
        case Sum(index):
            return _sum(em, typeset(theme, size * _SCRIPT, index))
        case Grid(rows, kind):
            return _grid(em, [[typeset(theme, size, cell) for cell in row] for row in rows], kind)
    return _in_a_row(typeset(theme, size, part) for part in formula)


def _typical(formula: Formula, in_matrix: bool = False) -> Formula:
    """With a usual number in place of each, so that the layout holds still while they change."""
    match formula:
        case Number(value, is_factor):
            is_short = in_matrix and abs(value) < 100 and abs(value - round(value)) < 1e-9
            return Number(-44 if is_short else -0.4444, is_factor)
        case Words(text):
            return Words(re.sub(r"\d", "4", text))
        case Fraction(above, below):
            return Fraction(_typical(above), _typical(below))
        case Grid(rows, kind):
            return Grid(tuple(tuple(_typical(cell, True) for cell in row) for row in rows), kind)
        case tuple():
            return tuple(map(_typical, formula))
    return formula


class _Row(NamedTuple):
    line: int
    parts: slice
    size: float
    indent: float
    baseline: float


@lru_cache(maxsize=256)
def _arranged(
    theme: Theme, width: float, height: float, sheet: Sheet, sizes: tuple[float, ...]
) -> tuple[_Row, ...]:
    """At the largest of the sizes that fits, or nothing."""
    best: tuple[_Row, ...] = ()
    for size in reversed(sizes):
        rows, wide, tall = _broken(theme, width, sheet, size)
        if wide > width or tall > height:
            break
        inset = (width - wide) / 2 * (size > _ROOMY)
        best = tuple(row._replace(indent=row.indent + inset) for row in rows)
    return best


def _broken(theme: Theme, width: float, sheet: Sheet, size: float) -> tuple[tuple[_Row, ...], float, float]:
    """The rows, and the width and height that they take."""
    rows, wide, y, em = [], 0.0, 0.0, _em(theme, size)
    for number, line in enumerate(sheet):
        is_remark = line.tone == "remark"
        own = (
            max(min(size, _SIZES[-1]), size**0.6 * _REMARK, min(size, theme.least_size))
            if is_remark
            else size
        )
        boxes, first = [typeset(theme, own, part) for part in line.parts], 0
        while first < len(boxes):
            # A row that goes on with “= …” hangs under the first.
            part = line.parts[first]
            indent = 0.55 * em if isinstance(part, tuple) and part[:1] == (" = ",) else 0.0
            end, x = first + 1, indent + boxes[first].width
            while end < len(boxes) and (x + boxes[end].width <= width or not boxes[end].width):
                x, end = x + boxes[end].width, end + 1
            y += max(box.ascent for box in boxes[first:end])
            rows.append(_Row(number, slice(first, end), own, indent, y))
            y += max(box.descent for box in boxes[first:end]) + em * (0.15 if is_remark else 0.3)
            wide, first = max(wide, x), end
        y += 0.25 * em
    return tuple(rows), wide, y - _LEADING * em


def set_sheet(theme: Theme, width: float, height: float, sheets: Sequence[Sheet]) -> list[tuple[Line, Box]]:
    """The rows of the first sheet that can be read in this room, as large as will fit."""
    legible = tuple(max(size, theme.least_size) for size in _SIZES)
    for sheet, sizes in (*((each, legible) for each in sheets), (sheets[-1], _LAST_RESORTS)):
        typical = tuple(Line(tuple(map(_typical, line.parts)), line.tone) for line in sheet)
        for measured in (typical, sheet):  # unusually long numbers need a layout of their own
            rows = _arranged(theme, width, height, measured, sizes)
            boxes = [typeset(theme, row.size, sheet[row.line].parts[row.parts]) for row in rows]
            placed = [
                (sheet[row.line], _placed([(row.indent, row.baseline, box)], row.indent + box.width))
                for row, box in zip(rows, boxes, strict=True)
            ]
            if not placed:
                break
            if all(box.width <= width for _, box in placed):
                return placed
    return []


def draw_sheet(sketch: Sketch, sheets: tuple[Sheet, ...], colour: str) -> None:
    """The main line is in the model's colour."""
    theme, painter, margin = sketch.theme, sketch.painter, sketch.theme.px(MARGIN)
    room = sketch.rect.adjusted(margin, margin / 2, -margin, -margin / 2)
    rows = set_sheet(theme, room.width(), room.height(), sheets)
    if not rows:
        sketch.text(room, "Enlarge this plot.", theme.faint)
    inks = {"plain": QColor(theme.ink), "main": theme.legible(colour), "remark": QColor(theme.faint)}
    for line, box in rows:
        em = max((each.font.pixelSize() for each in box.glyphs), default=0)
        pen = sketch.pen(inks[line.tone], max(1.0, 0.065 * em / theme.scale))
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for x, y, text, font in box.glyphs:
            painter.setFont(font)
            painter.drawText(QPointF(room.left() + x, room.top() + y), text)
        for stroke in box.strokes:
            painter.drawPolyline([QPointF(room.left() + x, room.top() + y) for x, y in stroke])
