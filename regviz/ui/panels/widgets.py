"""Small widgets that the panels share."""

import html
from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QToolButton,
    QWidget,
)

from regviz.ui.panels.accessible_slider import AccessibleSlider
from regviz.ui.state.commands import Command, Item, fill_menu
from regviz.ui.state.context import Context
from regviz.ui.style.icons import icon
from regviz.ui.style.theme import HANDLE_WIDTH

Background = Literal["panel", "paper", "bar", "foot", "rule", "tabs", "notice"]


def explain(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    # As a paragraph it wraps, and whatever a user wrote stays text.
    widget.setToolTip(f"<p>{html.escape(tip)}</p>")


def show_if(widget: QWidget, is_wanted: bool) -> bool:
    """Returns ``is_wanted``. A widget that is already as wanted is left alone."""
    if is_wanted == widget.isHidden():
        widget.setVisible(is_wanted)
    return is_wanted


def keep_room_when_hidden(widget: QWidget, keeps: bool = True) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keeps)
    widget.setSizePolicy(policy)


def plain_label(text: str = "", style: str = "", *, wraps: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    label.setObjectName(style)
    return label


def menu_text(text: str) -> str:
    """Qt takes & for a mnemonic and a tab for a shortcut."""
    return " ".join(text.replace("&", "&&").split())


def ticked(text: str, is_on: bool, run: Callable[[], object], tip: str = "") -> Command:
    return Command(menu_text(text), run, tip=tip, is_on=lambda: is_on)


def row(
    parent: QWidget | None,
    *items: QWidget | QBoxLayout | None,
    margins: tuple[int, int] = (0, 0),
    spacing: int = 4,
) -> QBoxLayout:
    """None stands for the slack."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, parent)
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def column(
    parent: QWidget | None,
    *items: QWidget | QBoxLayout | None,
    margins: tuple[int, int] = (0, 0),
    spacing: int = 4,
) -> QBoxLayout:
    layout = row(parent, *items, margins=margins, spacing=spacing)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def enter_typed_value(window: QWidget) -> None:
    """A field and a table's cell both enter their text as they lose the keyboard."""
    field = window.focusWidget()
    if isinstance(field, QLineEdit) and field.hasFocus() and field.isModified():
        holder = field.parentWidget()
        field.clearFocus()
        (holder if holder and field.isHidden() else field).setFocus()  # a cell's editor has closed


class Pane(QWidget):
    """A widget with one of the style sheet's backgrounds."""

    def __init__(self, parent: QWidget | None, style: Background = "panel") -> None:
        super().__init__(parent)
        self.setObjectName(style)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


class Tool(QToolButton):
    """A flat button. A click leaves the keyboard's focus where it was, so Space still plays."""

    def __init__(
        self, context: Context, name: str, tip: str, act: Callable[[], object] | None = None, symbol: str = ""
    ) -> None:
        super().__init__()
        self._context, self._symbol = context, symbol
        self.setText(menu_text(name))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        explain(self, name, tip)
        if act:
            self.clicked.connect(lambda: act())
        if symbol:
            self._dress()
            context.themed.connect(self._dress)

    def set_symbol(self, symbol: str) -> None:
        if symbol != self._symbol:
            self._symbol = symbol
            self._dress()

    def with_menu(self, items: Callable[[], Iterable[Item]]) -> "Tool":
        """The menu is filled each time it opens."""
        menu = QMenu(self)
        menu.aboutToShow.connect(lambda: fill_menu(menu, items()))
        # Qt misses the pointer leaving while the menu is up, and the button would stay lit.
        menu.aboutToHide.connect(lambda: self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
        self.setMenu(menu)
        self.setProperty("hasMenu", True)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return self

    def _icon_colour(self) -> str:
        return self._context.theme.faint

    def _dress(self) -> None:
        theme = self._context.theme
        self.setIcon(icon(self._symbol, self._icon_colour()))
        self.setIconSize(QSize(theme.px(16), theme.px(16)))


class Field(QLineEdit):
    """Once its text is accepted, undo and the other keys belong to the window again."""

    _was_tabbed_to = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was_tabbed_to = event.reason() == Qt.FocusReason.TabFocusReason
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        is_history = isinstance(event, QKeyEvent) and any(
            event.matches(key) for key in (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        )
        if is_history and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.isModified() and not self.hasSelectedText():
            event.ignore()
        else:
            super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._was_tabbed_to:
            self.window().setFocus()


class Menu(QComboBox):
    """Scrolling the panel must not change a setting on the way."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setMaxVisibleItems(20)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Track(AccessibleSlider):
    """A slider whose handle jumps to the pointer."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.sliderReleased.connect(context.invalidate)  # to settle on the scene's own value

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            handle = self.context.theme.px(HANDLE_WIDTH)
            place = round(event.position().x() - handle / 2)
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), place, self.width() - handle))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)  # the release will go elsewhere

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def show_position(self, position: int, last: int) -> None:
        if not self.isSliderDown() and (position, last) != (self.value(), self.maximum()):
            self.blockSignals(True)
            self.setMaximum(last)
            self.setValue(position)
            self.blockSignals(False)
