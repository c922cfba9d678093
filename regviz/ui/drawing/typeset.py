"""Sets formulas in the window's own face, as text and lines, so that they scale and export as plots do."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontMetricsF

from regviz.explain.notation import (
    Accent,
    Fenced,
    Formula,
    Fraction,
    Gap,
    Grid,
    Line,
    Number,
    Root,
    Scripts,
    Sheet,
    Small,
    Sum,
    Words,
)
from regviz.ui.drawing import boxes
from regviz.ui.drawing.boxes import ASCENT, DESCENT, Box, Glyphs, draw_box, in_a_row, placed
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.style.theme import Theme

_SIZES = (3.0, 2.6, 2.3, 2.0, 1.8, 1.6, 1.45, 1.3, 1.15, 1.07, 1.0, 0.93)
_LAST_RESORTS = (0.86, 0.78, 0.7, 0.6, 0.5)
_ROOMY = 1.3  # a sheet set larger than this has room to stand in the middle
_LEAST = 0.3  # however deep the scripts go
MARGIN = 12
_LEADING = 0.5  # in ems
_SCRIPT, _SMALL, _REMARK = 0.72, 0.8, 0.9
_TOKEN = re.compile(
    r"(?P<low>[₀-₉ᵢⱼ]+)(?P<over>[²³])?|(?P<high>[⁰¹²³⁴-⁹⁻ᵀᵗ]+)|(?P<word>[a-z]{3,})"
    r"|(?P<letter>[A-Za-zα-ωŷŝ]\u0302?)|(?P<dots>[⋮⋯⋱])|[^A-Za-zα-ωŷŝ₀-₉ᵢⱼ⁰¹²³⁴-⁹⁻ᵀᵗ⋮⋯⋱]+"
)


@lru_cache(maxsize=256)
def _face(
    theme: Theme, size: float, is_italic: bool = False, is_bold: bool = False
) -> tuple[QFont, QFontMetricsF]:
    # With no least size, so that a script stays smaller than its letter.
    font = QFont(replace(theme, least_font=0).font(size, bold=is_bold))
    font.setItalic(is_italic)
    return font, QFontMetricsF(font)


def _em(theme: Theme, size: float) -> float:
    return _face(theme, size)[0].pixelSize()


def _text(theme: Theme, size: float, text: str, is_italic: bool = False, is_bold: bool = False) -> Box:
    (font, metrics), em, ink = _face(theme, size, is_italic, is_bold), _em(theme, size), text.strip(" ")
    # SVG drops the spaces at the ends of a text, so they become a place instead.
    indent = metrics.horizontalAdvance(" ") * (len(text) - len(text.lstrip(" ")))
    glyphs = (Glyphs(indent, 0.0, ink, font),) if ink else ()
    return Box(metrics.horizontalAdvance(text) + 0.04 * em * is_italic, ASCENT * em, DESCENT * em, glyphs)


def _mathematics(theme: Theme, size: float, text: str) -> Box:
    """Letters lean, names of functions do not, and Unicode's small letters become real scripts."""
    parts, em = [], _em(theme, size)
    for token in _TOKEN.finditer(text):
        if token["dots"]:
            parts.append(boxes.dots(em, token["dots"]))
        elif token["low"] or token["high"]:
            scripts = [
                (0.0, shift * em, _mathematics(theme, size * _SCRIPT, unicodedata.normalize("NFKC", script)))
                for script, shift in ((token["low"], 0.22), (token["over"] or token["high"], -0.34))
                if script
            ]
            parts.append(placed(scripts, max(box.width for _, _, box in scripts) + 0.04 * em))
        else:
            parts.append(_text(theme, size, token[0], bool(token["letter"])))
    return in_a_row(parts)


@lru_cache(maxsize=2048)
def typeset(theme: Theme, size: float, formula: Formula) -> Box:
    """Remembered, so that a frame sets only the numbers that changed."""
    em = _em(theme, size)
    match formula:
        case str():
            return _mathematics(theme, size, formula)
        case Words(text, is_italic, is_bold):
            return _text(theme, size, text, is_italic, is_bold)
        case Gap(ems):
            return Box(ems * em)
        case Scripts(base, below, above, are_limits):
            small = (typeset(theme, max(size * _SCRIPT, _LEAST), each) for each in (below, above))
            return (boxes.limits if are_limits else boxes.scripts)(em, typeset(theme, size, base), *small)
        case Accent(base, mark):
            return boxes.accented(em, typeset(theme, size, base), mark)
        case Root(body):
            return boxes.root(em, typeset(theme, size, body))
        case Fenced(left, body, right):
            return boxes.fenced(em, left, typeset(theme, size, body), right)
        case Small(body):
            return typeset(theme, max(size * _SMALL, _LEAST), body)
        case Number():  # a power of ten must not make its row taller
            return replace(_mathematics(theme, size, formula.text), ascent=ASCENT * em)
        case Fraction(above, below):
            return boxes.fraction(em, typeset(theme, size, above), typeset(theme, size, below))
        case Sum(index):
            return boxes.sigma(em, typeset(theme, size * _SCRIPT, index))
        case Grid(rows, kind):
            return boxes.grid(em, [[typeset(theme, size, cell) for cell in row] for row in rows], kind)
    return in_a_row(typeset(theme, size, part) for part in formula)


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
        pieces, first = [typeset(theme, own, part) for part in line.parts], 0
        while first < len(pieces):
            # A row that goes on with “= …” hangs under the first.
            part = line.parts[first]
            indent = 0.55 * em if isinstance(part, tuple) and part[:1] == (" = ",) else 0.0
            end, x = first + 1, indent + pieces[first].width
            while end < len(pieces) and (x + pieces[end].width <= width or not pieces[end].width):
                x, end = x + pieces[end].width, end + 1
            y += max(box.ascent for box in pieces[first:end])
            rows.append(_Row(number, slice(first, end), own, indent, y))
            y += max(box.descent for box in pieces[first:end]) + em * (0.15 if is_remark else 0.3)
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
            pieces = [typeset(theme, row.size, sheet[row.line].parts[row.parts]) for row in rows]
            lines = [
                (sheet[row.line], placed([(row.indent, row.baseline, box)], row.indent + box.width))
                for row, box in zip(rows, pieces, strict=True)
            ]
            if not lines:
                break
            if all(box.width <= width for _, box in lines):
                return lines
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
        draw_box(painter, box, room.topLeft(), inks[line.tone])
