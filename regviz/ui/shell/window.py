"""The main window: the workbench with its menu bar, following the scene and answering the desktop."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from regviz.document.document import Document
from regviz.document.edits.term_edits import has_choices
from regviz.ui.panels import clicker
from regviz.ui.panels.widgets import enter_typed_value
from regviz.ui.results import latest_fits
from regviz.ui.shell.fading import Fading
from regviz.ui.shell.focus import in_reading_order
from regviz.ui.shell.label_field import LabelField
from regviz.ui.shell.menus import MENUS, every_item
from regviz.ui.shell.preloading import Preloading
from regviz.ui.shell.remote import Remote
from regviz.ui.shell.workbench import Workbench
from regviz.ui.state.commands import bind_keys, fill_menu


class Window(Workbench):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._is_leaving_unasked = False
        for title, items in MENUS.items():
            menu = self.menuBar().addMenu(title)
            menu.addAction("")  # macOS leaves out a menu that is empty
            menu.aboutToShow.connect(lambda menu=menu, items=items: fill_menu(menu, items(self)))
        bind_keys(self, every_item(self))
        buttons = (*self.stage.buttons, *self.presenting.buttons, self.predictors_button, self.set_ups_button)
        self.fading = Fading(self, self.looks.motion, buttons)
        self.label_field = LabelField.of(self.stage.canvas.plot)
        self.remote = Remote(self)
        self.loading = Preloading(self, self.context)
        self.setAcceptDrops(True)
        self.context.editor.typing_wanted.connect(self._enter_typed_value)
        self.context.changed.connect(self._follow)
        self.context.dragged.connect(partial(latest_fits, self.context))
        self.context.refresh()
        self.stage.setFocus()

    def _follow(self) -> None:
        state, is_presenting = self.context.editor.state, self.looks.is_presenting
        self.stage.follow_descent()
        self.stage.has_cards = has_panels = not is_presenting and not self.stage.grown
        has_strip = (is_presenting or state.document.is_lesson) and bool(self.strip.names)
        for panel, is_shown in (
            (self.top_bar, has_panels),
            (self.panel, has_panels),
            (self.strip, has_strip),
        ):
            panel.setVisible(is_shown)
            if is_shown:
                panel.follow()
        self.stage.follow()
        self.fading.follow(is_presenting)
        self.presenting.follow()
        self.show_button.setVisible(not is_presenting)
        scene = self.context.scene
        self.predictors_button.setVisible(
            has_choices(scene.data) or (has_panels and scene.workspace == "overfitting")
        )
        if has_panels:
            pane = self.stage.attended
            is_asked = pane.underMouse() or (pane.plot.hasFocus() and pane is not self.stage.canvas)
            self.panel.show_hint((pane.plot.view.hint or pane.plot.view.tip) if is_asked else "")
        self.notice.place(self._room_for_news())
        self.setWindowTitle(f"{state.origin.name.replace('[*]', '[*][*]')}[*] – regviz")
        if state.modified != self.isWindowModified():
            self.setWindowModified(state.modified)

    def _room_for_news(self) -> QRect:
        """Under the first plot's title and buttons."""
        pane, px = self.stage.grown or self.stage.canvas, self.context.theme.px
        width = min(max(pane.width() - px(200), px(480)), self.stage.width() - 8)
        corner = pane.mapTo(self._body, QPoint(4, pane.header.sizeHint().height()))
        return QRect(corner, QSize(width, self._body.height() - corner.y()))

    def _enter_typed_value(self) -> None:
        enter_typed_value(self)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order = in_reading_order(self._body)
        focused = self.focusWidget()
        following: QWidget = plot if (plot := self.stage.attended.plot).isVisible() else self.stage
        if focused in order:
            following = order[(order.index(focused) + (1 if forwards else -1)) % len(order)]
        elif order and focused is self.stage:  # on a page of words
            following = order[0]
        is_a_step = focused in order or focused is self.stage
        following.setFocus(Qt.FocusReason.TabFocusReason if is_a_step else Qt.FocusReason.OtherFocusReason)
        self.remote.was_tabbed_to = is_a_step
        self.fading.wake()
        if self.panel.isAncestorOf(following):
            self.panel.ensureWidgetVisible(following)
        self.context.invalidate()
        return True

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
        scene = self.context.scene
        has_descent = scene.shows("descent") and not scene.narration.words_only
        if event.key() == Qt.Key.Key_Space and self.looks.is_presenting and not has_descent:
            clicker.forward(self.context)
        elif event.key() == Qt.Key.Key_Space:
            self.play_or_pause()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.stage.caption.go_on()
        elif event.key() == Qt.Key.Key_Escape and self.stage.grown:
            self.stage.toggle_grown(None)
        elif event.key() == Qt.Key.Key_Escape and self.looks.is_presenting:
            self.presenting.toggle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.looks.follow()
        self.context.invalidate()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _accept_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_copy(event)
        if event.isAccepted():
            self.files.take(event.mimeData())

    def close_unsaved(self) -> None:
        self._is_leaving_unasked = True
        self.quitting.close_unasked()

    def _asks_about_changes_in_present(self) -> bool:
        """Otherwise “Save” on the way out would save a stray click too."""
        editor = self.context.editor
        state = next((each for each in editor.history.unsaved if each.in_question), None)
        if state is None or self._is_leaving_unasked:
            return False
        editor.return_to(state.origin)
        self.presenting.curtain.hide()
        self.presenting.keeping.once_answered("quitting", self.close)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self._asks_about_changes_in_present() and self.quitting.may_close())
        if event.isAccepted():
            self.presenting.remember_size()
            self.stop(forget_unsaved=True)

    def stop(self, *, forget_unsaved: bool) -> None:
        self.loading.stop()
        self.exports.cancel()
        self.context.stop()
        self.recovery.close(forget=forget_unsaved)


def _accept_copy(event: QDropEvent) -> None:
    """Never a move, after which the source would delete its file or its cells."""
    content, copy = event.mimeData(), Qt.DropAction.CopyAction
    event.setDropAction(copy)
    event.setAccepted(event.dropAction() == copy and (content.hasUrls() or content.hasText()))
