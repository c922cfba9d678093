"""The parts of the main window, and what its menus and buttons do with them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from regviz.document.document import Document
from regviz.document.history import Origin
from regviz.document.layers import WORKSPACES
from regviz.document.openings import empty_scene
from regviz.document.scene import Scene
from regviz.ui.io.exports import Exports
from regviz.ui.io.files import Files
from regviz.ui.io.recovery import Recovery
from regviz.ui.io.saving import Saving
from regviz.ui.io.thumbnails import Thumbnails
from regviz.ui.panels import clicker, scene_menus
from regviz.ui.panels.controls.strip import Strip
from regviz.ui.panels.notice import Notice
from regviz.ui.panels.scenes.commands import SceneCommands
from regviz.ui.panels.scenes.tab import ScenesTab
from regviz.ui.panels.side_panel import SidePanel
from regviz.ui.panels.top_bar import TopBar
from regviz.ui.panels.widgets import Tool, column, menu_text, row
from regviz.ui.shell.invitation import Invitation
from regviz.ui.shell.looks import Looks, remembered_theme
from regviz.ui.shell.placement import Placement
from regviz.ui.shell.presenting import Presenting
from regviz.ui.shell.quitting import Quitting
from regviz.ui.stage.layout import Stage
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context


class Workbench(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.context = context = Context(self, document, remembered_theme())
        self.looks = Looks(self, context)
        self._build()
        self.files = Files(self, context, self.notice)
        self.saving = Saving(context.editor, self.notice, self.files)
        self.exports = Exports(self, context, self.notice, self.files)
        self.recovery = Recovery(self, context, self.notice)
        self.quitting = Quitting(self, context.editor, self.saving, self.exports)
        self.stage.caption.lesson_wanted.connect(self.files.open)
        self.placement = Placement(self)
        self.presenting = Presenting(self, context, self.looks, self.stage, self.notice, self.placement)

    def _build(self) -> None:
        self._body = body = QWidget(self)
        context = self.context
        self.top_bar = TopBar(body, context, lambda: self.presenting.toggle(), self.set_ups)
        self.stage = Stage(body, context)
        self.strip = Strip(body, context)
        self.notice = Notice(body, context)
        self.scene_commands = SceneCommands(context, self.notice, self.stage.edit_words)
        self.panel = SidePanel(body, context, ScenesTab(context, self.scene_commands))
        self.thumbnails = Thumbnails(self, context, self.panel.scenes.list)
        self.show_button = Tool(context, "Show", "What is drawn.").with_menu(
            lambda: [*scene_menus.layers(context), None, *self.framing()]
        )
        self.predictors_button = Tool(context, "Predictors", "Which columns are used, and which is plotted.")
        self.predictors_button.with_menu(partial(scene_menus.predictors, context))
        switch = scene_menus.layer_switch(context, "panels")
        self.panels_button = Tool(context, switch.text, switch.tip, switch.run)
        self.panels_button.setCheckable(True)
        context.changed.connect(self._follow_tools)
        self.set_ups_button = Tool(context, "Set-ups", "Go on to another demonstration.").with_menu(
            self.set_ups
        )
        tools = self.panels_button, self.predictors_button, self.show_button, self.set_ups_button
        for tool in tools:
            tool.setObjectName("aside")
        self.reveal_button = Tool(
            context, "Reveal", "The remote does the same (Page Down).", partial(clicker.reveal, context)
        )
        self.reveal_button.setObjectName("link")
        self.stage.canvas.add_tools(self.reveal_button, *tools)
        self.invitation = Invitation(self.stage.canvas.plot)
        middle = row(None, self.panel, self.stage, spacing=0)
        middle.setStretch(1, 1)
        column(body, self.top_bar, middle, spacing=0).setStretch(1, 1)
        self.stage.add_foot(self.strip)
        self.setCentralWidget(body)
        # A click on a button or on nothing gives the keys back to the canvas.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.stage)

    def _follow_tools(self) -> None:
        scene = self.context.scene
        self.panels_button.setVisible(scene.possible_split is not None and not self.looks.is_presenting)
        self.panels_button.setChecked(scene.shows("panels"))
        self.set_ups_button.setVisible(
            self.looks.is_presenting and not self.context.editor.document.is_lesson
        )
        reveal = clicker.next_reveal(self.context)
        self.reveal_button.setVisible(reveal is not None)
        if reveal:
            self.reveal_button.setText(f"{reveal.title} ›")
            self.reveal_button.setAccessibleName(reveal.title)

    def start_afresh(self) -> None:
        self.files.show(Document((empty_scene(),)), Origin())

    def framing(self) -> list[Item]:
        return [
            Command("&Fit the view to the data", self.context.fit_view, ("F",)),
            Command("&Axis ranges…", self.ask_axes),
        ]

    def set_ups(self) -> list[Item]:
        """The present workspace's, and the others' in a submenu each."""
        from regviz.document.setups import SET_UPS

        def choices(workspace: str) -> list[Item]:
            return [
                Command(menu_text(name), partial(self._set_up, name, each.build), tip=each.tip)
                for name, each in SET_UPS[workspace].items()
            ]

        here = self.context.scene.workspace
        others = [
            Submenu(menu_text(f"For {each.title}"), partial(choices, name))
            for name, each in WORKSPACES.items()
            if name != here
        ]
        return [*choices(here), None, *others]

    def _set_up(self, name: str, build: Callable[[], Scene]) -> None:
        """It becomes a lesson's present scene. Otherwise it is a new document, with nothing yet to save."""
        editor = self.context.editor
        if editor.document.is_lesson:
            editor.edit(f"set up {name}", lambda scene: replace(build(), narration=scene.narration))
        else:
            self.files.show(Document((build(),)), Origin(name))

    def play_or_pause(self) -> None:
        if self.context.scene.shows("descent"):
            self.context.playback.toggle()

    def show_gallery(self) -> None:
        from regviz.ui.panels.dialogs.gallery import gallery

        show_once(gallery(self, self.context.theme, self.files.open))

    def ask_axes(self) -> None:
        from regviz.ui.panels.dialogs.axes import AxesDialog

        show_once(AxesDialog(self, self.context))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # closed, and not merely minimised
            self.thumbnails.stop()


def show_once(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
