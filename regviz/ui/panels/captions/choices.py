"""A question's choices, and the class's guess."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from regviz.document.document import Document
from regviz.document.scene import MAX_CHOICES
from regviz.explain.markup import Paragraph, Span, Text
from regviz.ui.drawing.prose import Block, lay_out
from regviz.ui.panels.widgets import explain
from regviz.ui.state.context import Context
from regviz.ui.style.theme import RADIUS, Theme

Words = tuple[Paragraph, ...]

_PADDING = (9, 2)
_GAP = 8


def after(lead: Sequence[Span], words: Words) -> Words:
    """On their first line."""
    if words and words[0].kind == "plain":
        return (Paragraph((*lead, *words[0].spans)), *words[1:])
    return (Paragraph(tuple(lead)), *words)


def numbered(choices: Sequence[Words]) -> list[Words]:
    return [after([Text(f"{number})  ", is_bold=True)], each) for number, each in enumerate(choices, 1)]


def _block(theme: Theme, size: float, room: int, words: Words) -> Block:
    return lay_out(theme, size, room - 2 * theme.px(_PADDING[0]), words)


def chip_size(theme: Theme, size: float, room: int, words: Words) -> QSize:
    block, (across, down) = _block(theme, size, room, words), map(theme.px, _PADDING)
    return QSize(math.ceil(block.width) + 2 * across, math.ceil(block.height) + 2 * down)


def chip_places(theme: Theme, size: float, room: int, choices: Sequence[Words]) -> list[QRect]:
    """In a row, or as many rows as they need."""
    found: list[QRect] = []
    x = y = 0
    for chip in (chip_size(theme, size, room, each) for each in choices):
        if x and x + chip.width() > room:
            x, y = 0, max(each.bottom() for each in found) + theme.px(_GAP) // 2
        found.append(QRect(x, y, chip.width(), chip.height()))
        x += chip.width() + theme.px(_GAP)
    return found


class Chip(QAbstractButton):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context, self.block, self._is_marked = context, Block(), False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_words(self, theme: Theme, size: float, room: int, words: Words, *, is_marked: bool) -> None:
        block = _block(theme, size, room, words)
        if (block, is_marked) != (self.block, self._is_marked):
            self.block, self._is_marked = block, is_marked
            explain(
                self, block.text, "The class's guess stays beside the answer. Its number key picks it too."
            )
            self.update()

    def draw_into(self, painter: QPainter) -> None:
        theme = self._context.theme
        is_lit = self._is_marked or self.hasFocus() or (self.underMouse() and self.isEnabled())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.accent if is_lit else theme.border), 1.5))
        painter.setBrush(QColor(theme.wash if self._is_marked else theme.paper))
        painter.drawRoundedRect(
            QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.px(RADIUS), theme.px(RADIUS)
        )
        self.block.draw(painter, QPointF(*map(theme.px, _PADDING)), QColor(theme.ink))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw_into(painter)


def choice_chips(parent: QWidget, context: Context) -> list[Chip]:
    chips = [Chip(parent, context) for _ in range(MAX_CHOICES)]
    for index, chip in enumerate(chips):
        guess = partial(Document.guessing, choice=index)
        chip.clicked.connect(lambda _=False, guess=guess: context.editor.navigate(guess))
    return chips
