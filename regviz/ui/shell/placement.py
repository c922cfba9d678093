"""Keeping the window and its dialogs within the part of the screen that they may use."""

from PySide6.QtCore import QByteArray, QChildEvent, QEvent, QMargins, QObject, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from regviz.ui.io.home import settings

_SMALLEST = QSize(800, 500)
_ROOMY = QSize(1280, 720)
_SHARE = 0.9  # of a screen that has more room than that
_FRAME = QMargins(4, 32, 4, 8)  # an allowance, since a frame has no size until it is shown


class Placement(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.setMinimumSize(_SMALLEST)
        window.resize(_ROOMY)
        geometry = settings().value("geometry")
        self._is_remembered = isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)

    def remember(self) -> None:
        settings().setValue("geometry", self._window.saveGeometry())

    def show(self) -> None:
        """At its remembered size, or else on most of a large screen and the whole of a small one."""
        if not self._is_remembered:
            place = QRect(self._room.topLeft(), (self._room.size() * _SHARE).expandedTo(_ROOMY))
            place.moveCenter(self._room.center())
            self._window.setGeometry(place)
            if not self._holds(self._window):
                self._window.setWindowState(Qt.WindowState.WindowMaximized)
        self._fit()
        self._window.show()
        self._window.installEventFilter(self)
        # A screen shrinks to match a projector that is plugged in.
        for screen in QGuiApplication.screens():
            screen.availableGeometryChanged.connect(self._fit)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished():
            dialog = event.child()
            if isinstance(dialog, QDialog) and not self._holds(dialog):
                dialog.resize(dialog.size().boundedTo(self._room.size()))
        return False

    @property
    def _room(self) -> QRect:
        return self._window.screen().availableGeometry().marginsRemoved(_FRAME)

    def _holds(self, widget: QWidget) -> bool:
        return widget.size().boundedTo(self._room.size()) == widget.size()

    def _fit(self) -> None:
        window, room = self._window, self._room
        window.setMinimumSize(_SMALLEST.boundedTo(room.size()))
        if window.isFullScreen() or (window.isMaximized() and window.isVisible()):
            return
        size, corner = window.size().boundedTo(room.size()), window.geometry().topLeft()
        left = max(room.left(), min(corner.x(), room.right() + 1 - size.width()))
        top = max(room.top(), min(corner.y(), room.bottom() + 1 - size.height()))
        state = window.windowState()
        window.setGeometry(left, top, size.width(), size.height())
        window.setWindowState(state)  # which setting the geometry clears
