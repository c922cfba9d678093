"""The bar across the top: data, undo, workspaces, set-ups, Present."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from regviz.document.layers import WORKSPACES
from regviz.document.openings import has_opening_data, opening_scene
from regviz.ui.panels.scene_menus import data_sets
from regviz.ui.panels.widgets import Pane, Tool, row
from regviz.ui.state.commands import Item
from regviz.ui.state.context import Context


def go_to_workspace(context: Context, name: str) -> None:
    """Until the user has edited, opened or saved anything, each workspace brings its own data."""
    editor = context.editor
    editor.finish_typing()
    editor.end_gesture()
    is_untouched = not (editor.history.past or editor.state.modified or editor.state.origin.path)
    if is_untouched and name != context.scene.workspace and has_opening_data(context.scene):
        editor.look(lambda _: opening_scene(name))
    else:
        editor.look(partial(replace, workspace=name))


class TopBar(Pane):
    def __init__(
        self,
        parent: QWidget,
        context: Context,
        present: Callable[[], None],
        set_ups: Callable[[], Iterable[Item]],
    ) -> None:
        super().__init__(parent, "bar")
        self._context, editor = context, context.editor
        self.data = Tool(context, "Data set", "Start from a ready-made set, or from no points.")
        self.data.with_menu(partial(data_sets, context))
        self.set_ups = Tool(context, "Set-ups", "Textbook demonstrations, ready to show.").with_menu(set_ups)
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
        self.present = Tool(context, "Present", "Full screen, from this scene (Shift+F5).", present)
        self.present.setObjectName("primary")
        for tool in (self.data, self.set_ups):
            tool.setObjectName("strong")
        left, tabs, right = QWidget(self), Pane(self, "tabs"), QWidget(self)
        row(left, self.data, self.set_ups, self.undo, self.redo, None, spacing=2)
        row(tabs, *self.tabs.values(), margins=(2, 2), spacing=0)
        row(right, None, self.present)
        line = row(self, left, tabs, right)
        line.setContentsMargins(7, 0, 12, 6)
        line.setStretch(0, 1)
        line.setStretch(2, 1)

    def follow(self) -> None:
        history = self._context.editor.history
        for tool, steps in ((self.undo, history.past), (self.redo, history.future)):
            tool.setEnabled(bool(steps))
            tool.setVisible(bool(history.past or history.future))
        for name, tab in self.tabs.items():
            tab.setChecked(name == self._context.scene.workspace)
