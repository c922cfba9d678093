"""The main window. It puts the parts together and holds no data of its own."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QSlider, QWidget

from regviz.document.datasets import first_scene
from regviz.document.document import Document
from regviz.document.edits import data_edits
from regviz.document.history import Origin
from regviz.ui.io.exports import Exports
from regviz.ui.io.files import Files
from regviz.ui.io.recovery import Recovery
from regviz.ui.io.saving import Saving
from regviz.ui.panels.axes_dialog import AxesDialog
from regviz.ui.panels.help import about_box, shortcut_sheet
from regviz.ui.panels.notice import Notice
from regviz.ui.panels.scenes_dialog import ScenesDialog
from regviz.ui.panels.side_panel import SidePanel
from regviz.ui.panels.strip import Strip
from regviz.ui.panels.top_bar import TopBar
from regviz.ui.panels.widgets import Tool, column, enter_typed_value, row
from regviz.ui.shell import scene_menus
from regviz.ui.shell.focus import in_reading_order
from regviz.ui.shell.looks import Looks, remembered_theme
from regviz.ui.shell.menus import MENUS, every_item
from regviz.ui.shell.placement import Placement
from regviz.ui.shell.quitting import Quitting
from regviz.ui.stage.layout import Stage
from regviz.ui.state.commands import Item, bind_keys, fill_menu, key_text, with_keys
from regviz.ui.state.context import Context


class Window(QMainWindow):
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
        self.scenes_dialog: ScenesDialog | None = None
        for title, items in MENUS.items():
            menu = self.menuBar().addMenu(title)
            menu.addAction("")  # macOS leaves out a menu that is empty
            menu.aboutToShow.connect(partial(lambda menu, items: fill_menu(menu, items(self)), menu, items))
        bind_keys(self, every_item(self))
        self.setAcceptDrops(True)
        self.placement = Placement(self)
        context.editor.typing_wanted.connect(self._enter_typed_value)
        context.changed.connect(self._follow)
        context.refresh()
        self.stage.canvas.plot.setFocus()

    def _build(self) -> None:
        self._body = body = QWidget(self)
        context = self.context
        self.top_bar = TopBar(body, context, self._filler(scene_menus.data_sets), self.toggle_presenting)
        self.panel = SidePanel(
            body, context, self._filler(scene_menus.comparisons), self._filler(scene_menus.test_points)
        )
        self.stage = Stage(body, context)
        self.strip = Strip(body, context)
        self._leave = Tool(context, "Leave Present", "Leave Present (Esc).", self.toggle_presenting)
        self.notice = Notice(body, context)
        self.show_button = Tool(context, "Show", "What is drawn.").with_menu(self._filler(scene_menus.layers))
        self.predictors_button = Tool(context, "Predictors", "Which columns are used, and which is plotted.")
        self.predictors_button.with_menu(self._filler(scene_menus.predictors))
        fit = Tool(
            context,
            "Fit the view",
            "Fit the view to the data (F).",
            partial(context.editor.look, data_edits.fit_axes),
            "frame",
        )
        self._canvas_tools = (
            self.show_button,
            Tool(context, "Axes", "Type the ranges of the axes.", self.ask_axes),
            fit,
        )
        self.stage.canvas.add_tools(self.predictors_button, *self._canvas_tools, self._leave)
        middle = row(None, self.panel, self.stage, spacing=0)
        middle.setStretch(1, 1)
        column(body, self.top_bar, middle, self.strip, self.notice, spacing=0).setStretch(1, 1)
        self.setCentralWidget(body)
        # A click on a button or on nothing gives the keys back to the canvas.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.stage.canvas.plot)

    def _filler(self, items: Callable[[Context], Sequence[Item]]) -> Callable[[QMenu], None]:
        return lambda menu: fill_menu(menu, items(self.context))

    def _follow(self) -> None:
        state, is_presenting = self.context.editor.state, self.looks.is_presenting
        self.stage.follow()
        has_panels = not is_presenting and not self.stage.grown
        has_strip = is_presenting and bool(self.strip.names)
        for panel, is_shown in (
            (self.top_bar, has_panels),
            (self.panel, has_panels),
            (self.strip, has_strip),
        ):
            panel.setVisible(is_shown)
            if is_shown:
                panel.follow()
        self._leave.setVisible(is_presenting)
        for tool in self._canvas_tools:
            tool.setVisible(not is_presenting)
        scene = self.context.scene
        self.predictors_button.setVisible(
            len(scene.data.x_names) > 1 or (has_panels and scene.workspace == "overfitting")
        )
        self.notice.show_hint(
            None if is_presenting else self.stage.attended.plot.view.hint or self.stage.attended.plot.view.tip
        )
        self.setWindowTitle(f"{state.origin.name.replace('[*]', '[*][*]')}[*] – regviz")
        if state.modified != self.isWindowModified():
            self.setWindowModified(state.modified)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order = in_reading_order(self._body)
        focused = self.focusWidget()
        following: QWidget = self.stage.attended.plot
        if focused in order:
            following = order[(order.index(focused) + (1 if forwards else -1)) % len(order)]
        following.setFocus(
            Qt.FocusReason.TabFocusReason if focused in order else Qt.FocusReason.OtherFocusReason
        )
        if self.panel.isAncestorOf(following):
            self.panel.ensureWidgetVisible(following)
        self.context.invalidate()
        return True

    def start_afresh(self) -> None:
        self.files.show(Document((data_edits.clear(first_scene()),)), Origin())

    def play_or_pause(self) -> None:
        if self.context.scene.shows("descent"):
            self.context.playback.toggle()

    def _enter_typed_value(self) -> None:
        enter_typed_value(self)

    def _remember_size(self) -> None:
        if not self.looks.is_presenting:
            self.placement.remember()

    def toggle_presenting(self) -> None:
        self._remember_size()
        self.looks.is_presenting = is_presenting = not self.looks.is_presenting
        self.menuBar().setVisible(not is_presenting)
        self.setWindowState(
            self.windowState() ^ Qt.WindowState.WindowFullScreen
            if self.isFullScreen() != is_presenting
            else self.windowState()
        )
        self.stage.canvas.plot.setFocus()
        self.looks.follow()
        self.context.invalidate()

    def add_scene(self) -> None:
        self.context.editor.finish_typing()
        if self.context.editor.edit_document("add a scene", Document.adding_scene):
            self.notice.tell(
                f"Added as scene {self.context.editor.document.current + 1}.",
                {"Give it a caption…": self.edit_scenes},
            )

    def edit_scenes(self) -> None:
        self.scenes_dialog = self.scenes_dialog or ScenesDialog(self, self.context)
        self.scenes_dialog.show()
        self.scenes_dialog.raise_()

    def ask_axes(self) -> None:
        _show_once(AxesDialog(self, self.context))

    def show_shortcuts(self) -> None:
        keyed = [(key_text(each.shortcuts[0]), each.name) for each in with_keys(every_item(self))]
        _show_once(shortcut_sheet(self, self.context.theme, [*keyed, ("Space", "Play or pause")]))

    def show_about(self) -> None:
        _show_once(about_box(self, self.context.theme))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowBlocked, QEvent.Type.WindowDeactivate):
            self._let_go()
            self.recovery.keep()  # the user may be leaving to log out
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.context.workers.traffic.held():  # the whole window is painted within this one event
            return super().event(event)

    def _let_go(self) -> None:
        """The release of a drag will go to another window."""
        self.context.editor.end_gesture()
        for slider in self.findChildren(QSlider):
            slider.setSliderDown(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """These are not shortcuts, so that a focused button or field gets them first."""
        if event.key() == Qt.Key.Key_Space:
            self.play_or_pause()
        elif event.key() == Qt.Key.Key_Escape and self.stage.grown:
            self.stage.toggle_grown(None)
        elif event.key() == Qt.Key.Key_Escape and self.looks.is_presenting:
            self.toggle_presenting()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.looks.follow()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take(event.mimeData())

    def close_unsaved(self) -> None:
        self.quitting.close_unasked()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.quitting.may_close())
        if event.isAccepted():
            self._remember_size()
            self.stop(forget_unsaved=True)

    def stop(self, *, forget_unsaved: bool) -> None:
        self.exports.cancel()
        self.context.stop()
        self.recovery.close(forget=forget_unsaved)


def _show_once(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
