"""The bar across the top: data, undo, workspaces, Present."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from regviz.document.layers import WORKSPACES
from regviz.ui.panels.scene_menus import data_sets
from regviz.ui.panels.widgets import Pane, Tool, row
from regviz.ui.state.context import Context


def go_to_workspace(context: Context, name: str) -> None:
    context.editor.end_gesture()
    context.editor.look(partial(replace, workspace=name))


class TopBar(Pane):
    def __init__(self, parent: QWidget, context: Context, present: Callable[[], None]) -> None:
        super().__init__(parent)
        self._context, editor = context, context.editor
        self.data = Tool(context, "Data set", "Start from a ready-made set, or from no points.")
        self.data.with_menu(partial(data_sets, context))
        self.undo = Tool(context, "Undo", "Undo the last edit.", editor.undo, "undo")
        self.redo = Tool(context, "Redo", "Redo what was undone.", editor.redo, "redo")
        self.tabs = {
            name: Tool(
                context,
                each.title,
                f"The {each.title} workspace ({number}).",
                partial(go_to_workspace, context, name),
            )
            for number, (name, each) in enumerate(WORKSPACES.items(), 1)
        }
        for tab in self.tabs.values():
            tab.setObjectName("tab")
            tab.setCheckable(True)
        self.present = Tool(context, "Present", "Full screen, with large text (F5).", present, "play")
        self.present.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        row(
            self,
            self.data,
            self.undo,
            self.redo,
            None,
            *self.tabs.values(),
            None,
            self.present,
            margins=(8, 4),
        )

    def follow(self) -> None:
        history = self._context.editor.history
        self.undo.setEnabled(bool(history.past))
        self.redo.setEnabled(bool(history.future))
        for name, tab in self.tabs.items():
            tab.setChecked(name == self._context.scene.workspace)
