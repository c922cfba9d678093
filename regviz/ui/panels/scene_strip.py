"""The side panel's Scenes tab: the lesson's title, its scenes, and buttons to add and remove them."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from regviz.ui.panels.scene_commands import SceneCommands
from regviz.ui.panels.scene_list import SceneList
from regviz.ui.panels.widgets import Field, Tool, column, explain, row
from regviz.ui.state.commands import Command, key_text
from regviz.ui.state.context import Context


class SceneStrip(QWidget):
    def __init__(self, context: Context, commands: SceneCommands) -> None:
        super().__init__()
        self._context = context
        self.title = Field(placeholderText="Untitled lesson")
        self.title.setObjectName("value")
        explain(self.title, "The lesson's title", "The lesson's title. Click to change it.")
        self.title.editingFinished.connect(self._rename)
        self.list = SceneList(self, context, commands)
        self._commands: dict[Tool, Command] = {}
        self.add = self._button(commands.add, "link", text="+ Scene")
        self.add_words = self._button(commands.add_words, "link", text="+ Words")
        self.duplicate = self._button(commands.duplicate, "aside", text="Copy")
        self.delete = self._button(commands.delete, "compact", symbol="close")
        buttons = row(
            None, self.add, self.add_words, None, self.duplicate, self.delete, margins=(7, 6), spacing=0
        )
        column(self, row(None, self.title, margins=(9, 6)), self.list, buttons, spacing=0)

    def follow(self) -> None:
        title = self._context.editor.document.title
        if not self.title.isModified() and self.title.text() != title:
            self.title.setText(title)
            self.title.setCursorPosition(0)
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

    def _rename(self) -> None:
        if self.title.isModified():
            title = self.title.text().strip()
            self.title.setModified(False)
            self.title.setCursorPosition(0)
            self._context.editor.edit_document("rename the lesson", lambda each: replace(each, title=title))
