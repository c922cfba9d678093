"""Lays out a caption. Qt breaks and orders the words, and leaves a gap for each formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from regviz.explain.latex import from_latex
from regviz.explain.markup import Maths, Paragraph, Span, Text, Value
from regviz.explain.notation import written
from regviz.support.errors import InputError
from regviz.ui.drawing.boxes import Box, draw_box
from regviz.ui.drawing.typeset import typeset
from regviz.ui.style.theme import Theme

_GAP = "\N{NO-BREAK SPACE}"
# In ems.
_ABOVE, _BELOW, _INDENT = 1.0, 0.34, 1.1
_BLANK_LINE, _ROUND_A_DISPLAY, _AFTER_A_BULLET = 0.7, 0.5, 0.45
_DISPLAY_SIZE = 1.15


@dataclass(eq=False)
class Block:
    """In pixels, from its top left corner."""

    width: float = 0.0
    height: float = 0.0
    lines: list[QTextLayout] = field(default_factory=list)
    formulas: list[tuple[QPointF, Box]] = field(default_factory=list)
    text: str = ""  # for a screen reader
    problems: list[str] = field(default_factory=list)

    def draw(self, painter: QPainter, corner: QPointF, ink: QColor) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink)
        for layout in self.lines:
            layout.draw(painter, corner)
        for origin, box in self.formulas:
            draw_box(painter, box, corner + origin, ink)


@lru_cache(maxsize=256)
def lay_out(theme: Theme, size: float, width: float, paragraphs: tuple[Paragraph, ...]) -> Block:
    block, em = Block(), theme.font(size).pixelSize()
    for paragraph in paragraphs:
        parts = list(_typeset(block, theme, size, width, paragraph))
        if not parts:
            block.height += _BLANK_LINE * em
        elif paragraph.kind == "display" and isinstance(box := parts[0], Box):
            top = block.height + _ROUND_A_DISPLAY * em
            block.formulas.append((QPointF((width - box.width) / 2, top + box.ascent), box))
            block.width, block.height = width, top + box.height + _ROUND_A_DISPLAY * em
        elif paragraph.kind == "bullet":
            first = len(block.lines)
            _add_lines(block, theme, size, _INDENT * em, width, parts)
            dot = QPointF(0.1 * em, block.lines[first].lineAt(0).y() + block.lines[first].lineAt(0).ascent())
            block.formulas.append((dot, typeset(theme, size, "•")))
            block.height += _AFTER_A_BULLET * em
        else:
            _add_lines(block, theme, size, 0.0, width, parts)
        block.text += "\n"
    block.text = block.text.strip()
    return block


def _typeset(
    block: Block, theme: Theme, size: float, width: float, paragraph: Paragraph
) -> Iterator[Text | Box]:
    is_display = paragraph.kind == "display"
    for span in paragraph.spans:
        if isinstance(span, Maths):
            try:
                formula = from_latex(span.latex, is_display=is_display)
            except InputError as error:
                block.problems.append(f"{span.typed[:60]} is shown as typed: {error}.")
            else:
                own = max(size, theme.least_size) * (_DISPLAY_SIZE if is_display else 1.0)
                box = typeset(theme, own, formula)
                block.text += written(formula)
                if box.width > width:
                    box = typeset(theme, max(0.93 * own * width / box.width, 0.3), formula)
                yield box
                continue
        block.text += (text := _as_typed(span)).text
        yield text


def _as_typed(span: Span) -> Text:
    if isinstance(span, Maths):
        return Text(span.typed)
    return span.typed if isinstance(span, Value) else span


def _add_lines(
    block: Block, theme: Theme, size: float, indent: float, width: float, parts: list[Text | Box]
) -> None:
    font = theme.font(size)
    em = font.pixelSize()
    layout, gaps = _flowed(theme, font, parts)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width - indent, 1.0))
        own = {at: box for at, box in gaps.items() if 0 <= at - line.textStart() < line.textLength()}
        # A script may lean into the space between lines, so that they stay evenly spread.
        baseline = block.height + max([_ABOVE * em, *(box.ascent - 0.1 * em for box in own.values())])
        line.setPosition(QPointF(indent, baseline - line.ascent()))
        for at, box in own.items():
            edges = (line.cursorToX(at, edge)[0] for edge in (line.Edge.Leading, line.Edge.Trailing))  # type: ignore[index]
            block.formulas.append((QPointF(min(edges), baseline), box))
        block.height = baseline + max([_BELOW * em, *(box.descent - 0.1 * em for box in own.values())])
        block.width = max(block.width, indent + line.naturalTextWidth())
    layout.endLayout()
    block.lines.append(layout)


def _flowed(theme: Theme, font: QFont, parts: list[Text | Box]) -> tuple[QTextLayout, dict[int, Box]]:
    """The words in their styles, and where the formulas' gaps are."""
    text, ranges, gaps = "", [], {}
    for part in parts:
        styled, style, own = QTextLayout.FormatRange(), QTextCharFormat(), QFont(font)
        styled.start = _length(text)
        if isinstance(part, Box):
            stretch = part.width - QFontMetricsF(font).horizontalAdvance(_GAP)
            own.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, stretch)
            gaps[styled.start] = part
        else:
            own.setItalic(part.is_italic)
            own.setWeight(QFont.Weight.DemiBold if part.is_bold else QFont.Weight.Normal)
            if part.colour is not None:
                style.setForeground(theme.legible(theme.colour(part.colour)))
        style.setFont(own)
        text += _GAP if isinstance(part, Box) else part.text
        styled.length, styled.format = _length(text) - styled.start, style
        ranges.append(styled)
    layout = QTextLayout(text, font)
    option = QTextOption(Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout, gaps


def _length(text: str) -> int:
    """As Qt counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
