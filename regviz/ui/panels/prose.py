"""A widget for words with emphasis and formulas."""

import math

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.explain.markup import Paragraph, parse
from regviz.ui.drawing.prose import Block, lay_out
from regviz.ui.style.theme import LIGHT, Theme


class Prose(QWidget):
    """Its height follows its width."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._shown: tuple[Theme, float, tuple[Paragraph, ...], str] = LIGHT, 1.0, (), ""
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def block(self) -> Block:
        return self._block(self.width())

    @property
    def font_pixels(self) -> int:
        return self._shown[0].font(self._shown[1]).pixelSize()

    def show_text(self, theme: Theme, text: str, size: float = 1.0) -> None:
        self.show_paragraphs(theme, parse(text), size)

    def show_paragraphs(
        self, theme: Theme, paragraphs: tuple[Paragraph, ...], size: float = 1.0, ink: str = ""
    ) -> None:
        if (shown := (theme, size, paragraphs, ink)) != self._shown:
            before, self._shown = self.block.height, shown
            self.setAccessibleName(self.block.text)
            if self.block.height != before:
                self.updateGeometry()
            self.update()

    def _block(self, width: int) -> Block:
        theme, size, paragraphs, _ = self._shown
        return lay_out(theme, size, width, paragraphs)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._block(width).height)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def draw_into(self, painter: QPainter) -> None:
        theme, *_, ink = self._shown
        self.block.draw(painter, QPointF(), QColor(ink or theme.ink))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw_into(painter)
