"""The keys that a remote sends. They are heard before any shortcut, and before whatever has the focus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from regviz.document.document import Document
from regviz.document.scene import MAX_CHOICES
from regviz.ui.drawing.plot import Plot
from regviz.ui.panels import clicker
from regviz.ui.panels.widgets import Field
from regviz.ui.shell.workbench import Workbench
from regviz.ui.state.context import Context
from regviz.ui.views.canvas.pinning import Pinning

Key, Modifier = Qt.Key, Qt.KeyboardModifier
Act = Callable[[], object]

_SIDEWAYS: dict[int, Callable[[Context], None]] = {
    Key.Key_Right: clicker.forward,
    Key.Key_Left: clicker.back,
}
_TURNS = _SIDEWAYS | {Key.Key_Down: clicker.forward, Key.Key_Up: clicker.back}
_NEVER_REPEATED = {Key.Key_PageDown, Key.Key_PageUp, Key.Key_F5, Key.Key_Escape}
_REPEATED_ONLY_IN_TEXT = {Key.Key_Space, Key.Key_L, Key.Key_W}
_MODIFIER_KEYS = {Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta}
_HEARD = {QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease}


class Remote(QObject):
    def __init__(self, window: Workbench) -> None:
        super().__init__(window)
        self._window, self._context, self._editor = window, window.context, window.context.editor
        self.was_tabbed_to = False  # the widget with the focus
        self._spent: int | None = None  # a key that has done its work, and may still be held
        self._released: tuple[int, int] | None = None  # the last key to be, and when
        self._page = self._editor.state.origin, self._editor.document.current
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # A filter on the whole application would put Python in the way of every event.
        application.focusChanged.connect(self._follow_focus)
        self._editor.changed.connect(self._follow_page)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self.was_tabbed_to = False
        if new and new.window() is self._window:
            new.installEventFilter(self)

    def _follow_page(self) -> None:
        """A point that was chosen in one scene must not take the arrows in the next."""
        if self._page != (page := (self._editor.state.origin, self._editor.document.current)):
            self._page = page
            self._context.select(chosen=None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _HEARD or not isinstance(event, QKeyEvent):
            return False
        focused = self._window.focusWidget() or self._window
        if watched is not focused:
            return False
        key, stamp = event.key(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = (key, stamp) if stamp else None
            return False
        # X11 repeats a key as a release and a press at one instant, and Qt often fails to pair them.
        if not (event.isAutoRepeat() or self._released == (key, stamp)):
            self._spent = None
        elif key in {self._spent, *_NEVER_REPEATED} or (
            key in _REPEATED_ONLY_IN_TEXT and not _takes_text(focused)
        ):
            event.accept()
            return True
        act = self._act(event, focused)
        if act is None:
            return False
        event.accept()  # an accepted override comes again as a press, and sets off no shortcut
        if event.type() == QEvent.Type.KeyPress:
            self._spent = key
            act()
        return True

    def _act(self, event: QKeyEvent, focused: QWidget) -> Act | None:
        key, presenting, document = event.key(), self._window.presenting, self._editor.document
        held = event.modifiers() & ~Modifier.KeypadModifier
        if presenting.curtain.isVisible():
            return None if key in _MODIFIER_KEYS else presenting.curtain.hide
        if key in _TURNS and not held and self._turns_the_page(key, focused):
            return partial(_TURNS[key], self._context)
        if _takes_text(focused):
            return None
        if presenting.glass.in_hand == "pen" and event.matches(QKeySequence.StandardKey.Undo):
            return presenting.glass.take_back_a_stroke
        if held & ~Modifier.ShiftModifier:  # some keyboards need Shift for a digit or a full stop
            return None
        if key in (Key.Key_B, Key.Key_Period) and self._editor.is_presenting:
            return presenting.blank
        if key == Key.Key_Escape and presenting.glass.in_hand:
            return partial(presenting.glass.take, None)
        if 0 <= key - Key.Key_1 < MAX_CHOICES and document.asking and document.scene.narration.choices:
            return partial(self._editor.navigate, partial(Document.guessing, choice=key - Key.Key_1))
        return None

    def _turns_the_page(self, key: int, focused: QWidget) -> bool:
        if self._editor.is_presenting:
            # A stray click in a slider's number must not leave the remote dead.
            return not _takes_text(focused) or (isinstance(focused, Field) and not focused.isModified())
        view = self._window.stage.canvas.plot.view
        has_pin = isinstance(view, Pinning) and view.chosen_pin is not None
        is_chosen = self.was_tabbed_to or has_pin or self._context.selection.chosen is not None
        is_free = focused in (self._window, self._window.stage) or isinstance(focused, Plot | QAbstractButton)
        is_staged = self._editor.document.is_lesson or self._context.scene.narration.controls is not None
        return key in _SIDEWAYS and is_staged and is_free and not is_chosen


def _takes_text(widget: QWidget) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit) and not widget.isReadOnly()
