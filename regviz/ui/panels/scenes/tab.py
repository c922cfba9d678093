"""The side panel's Scenes tab: the lesson's title, its scenes, and buttons to add and remove them."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from regviz.ui.panels.scenes.commands import SceneCommands
from regviz.ui.panels.scenes.scene_list import SceneList
from regviz.ui.panels.widgets import Field, Tool, column, explain, row
from regviz.ui.state.commands import Command, key_text
from regviz.ui.state.context import Context


class _Title(Field):
    """A long one is cut short until it is edited."""

    def __init__(self, context: Context) -> None:
        super().__init__(placeholderText="Untitled lesson")
        self._editor = context.editor
        self.setObjectName("value")
        self.editingFinished.connect(self._rename)

    def follow(self) -> None:
        title = self._editor.document.title
        explain(self, "The lesson's title", f"{title or 'The lesson has no title'} (click to rename)")
        if not self.hasFocus():
            title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, self.width() - 8)
        if not self.isModified() and self.text() != title:
            self.setText(title)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.follow()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # its own menu copies the whole title
            self.follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.follow()

    def _rename(self) -> None:
        if self.isModified():
            title = self.text().strip()
            self.setModified(False)
            self._editor.edit_document("rename the lesson", lambda document: replace(document, title=title))


class ScenesTab(QWidget):
    def __init__(self, context: Context, commands: SceneCommands) -> None:
        super().__init__()
        self._context = context
        self.title = _Title(context)
        self.list = SceneList(self, context, commands)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # after a button, Delete still means the scene
        self.setFocusProxy(self.list)
        self._commands: dict[Tool, Command] = {}
        self.add = self._button(commands.add, "link", text="+ Scene")
        self.add_words = self._button(commands.add_words, "link", text="+ Words")
        self.duplicate = self._button(commands.duplicate, "aside", symbol="duplicate")
        self.delete = self._button(commands.delete, "aside", symbol="delete")
        buttons = row(
            None, self.add, self.add_words, None, self.duplicate, self.delete, margins=(7, 6), spacing=0
        )
        column(self, row(None, self.title, margins=(9, 6)), self.list, buttons, spacing=0)

    def follow(self) -> None:
        self.title.follow()
        self.list.follow()
        for button, command in self._commands.items():
            button.setEnabled(not command.is_possible or command.is_possible())

    def _button(self, command: Command, style: str, *, text: str = "", symbol: str = "") -> Tool:
        keys = "".join(f" ({key_text(each)})" for each in command.shortcuts)
        button = Tool(self._context, command.name, f"{command.tip[:-1]}{keys}.", command.run, symbol)
        button.setObjectName(style)
        button.setText(text)
        self._commands[button] = command
        return button
