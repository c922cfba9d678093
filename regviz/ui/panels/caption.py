"""A scene's title, caption and answer, and the way to the next scene."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.document import Document
from regviz.ui.panels.widgets import Tool, column, plain_label, row
from regviz.ui.state.context import Context

_LONGEST_SHOWN = 400


class Caption(QWidget):
    def __init__(self, parent: QWidget, context: Context, has_buttons: bool) -> None:
        super().__init__(parent)
        self._context, editor = context, context.editor
        self.title, self.place = plain_label(style="title"), plain_label(style="quiet")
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
        column(self, top, self.text, self.answer, margins=(12, 3), spacing=1)
        self._has_buttons = has_buttons
        for tool in (self.back, self.forward):
            tool.setVisible(has_buttons)

    def follow(self) -> None:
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
