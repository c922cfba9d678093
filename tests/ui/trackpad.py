"""Two fingers, over the middle of a widget."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication


def scroll(widget, left, up):
    place, held = QPointF(widget.rect().center()), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    event = QWheelEvent(place, place, QPoint(), QPoint(left, up), *held, Qt.ScrollPhase.ScrollUpdate, False)
    QApplication.sendEvent(widget, event)


def pinch(widget, growth):
    place, device = QPointF(widget.rect().center()), QPointingDevice.primaryPointingDevice()
    kind = Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(
        widget, QNativeGestureEvent(kind, device, 2, place, place, place, growth, QPointF())
    )
