"""A scene's title, caption and answer, and the way to the next scene."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.document import Document
from regviz.ui.panels.widgets import Tool, column, plain_label, row
from regviz.ui.state.context import Context

_LONGEST_SHOWN = 400
_MARGINS = (12, 3)
_MOST_LINES_KEPT = 4  # one very long caption must not take the room of every scene's plots


class Caption(QWidget):
    def __init__(self, parent: QWidget, context: Context, has_buttons: bool) -> None:
        super().__init__(parent)
        self._context, editor = context, context.editor
        self.title, self.place = plain_label(style="headline"), plain_label(style="quiet")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text, self.answer = (
            plain_label(style="caption", wraps=True),
            plain_label(style="answer", wraps=True),
        )
        for label in (self.text, self.answer):
            label.setMinimumWidth(1)
        reset = partial(editor.edit_document, "reset the scene", Document.reset)
        self.reset = Tool(context, "Reset the scene", "Put this scene back as it was (R).", reset, "reset")
        self.back = Tool(
            context,
            "Previous scene",
            "Previous scene (Page Up).",
            partial(editor.navigate, Document.back),
            "back",
        )
        self.forward = Tool(
            context,
            "Next scene",
            "The answer, or the next scene (Page Down).",
            partial(editor.navigate, Document.forward),
            "forward",
        )
        top = row(None, self.title, self.reset, self.back, self.place, self.forward)
        top.setStretch(0, 1)
        self._words = QWidget(self)
        column(self._words, self.text, self.answer, None, spacing=0)
        column(self, top, self._words, margins=_MARGINS, spacing=1)
        self._has_buttons = has_buttons
        for tool in (self.back, self.forward):
            tool.setVisible(has_buttons)

    def follow(self, width: int) -> None:
        document = self._context.editor.document
        narration = document.scene.narration
        self.reset.setVisible(self._has_buttons and document.is_lesson)
        self.title.setText(" ".join(narration.title.split()))
        self.place.setText(f"{document.current + 1} / {len(document.scenes)}")
        self.text.setText(narration.caption[:_LONGEST_SHOWN])
        self.text.setVisible(bool(narration.caption))
        self.answer.setText(
            "Page Down shows the answer." if document.asking else narration.answer[:_LONGEST_SHOWN]
        )
        self.answer.setVisible(bool(narration.answer))
        self._words.setMinimumHeight(self._kept_height(width) if self._context.theme.is_slide else 0)

    def _kept_height(self, width: int) -> int:
        """Room for the wordiest scene, so that the plots start at one height all through a lesson."""
        self.text.ensurePolished()
        font, room = self.text.font(), width - 2 * _MARGINS[0]
        tallest = max(
            _height(font, room, scene.narration.caption) + _height(font, room, scene.narration.answer)
            for scene in self._context.editor.document.scenes
        )
        most = _MOST_LINES_KEPT * self.text.fontMetrics().lineSpacing()
        return min(tallest, most) + self._context.theme.px(6)


@lru_cache(maxsize=512)
def _height(font: QFont, width: int, text: str) -> int:
    box = QFontMetrics(font).boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text[:_LONGEST_SHOWN])
    return box.height() if text else 0
