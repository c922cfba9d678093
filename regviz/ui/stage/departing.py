"""The last picture of a pane that has been hidden, which fades as it leaves."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class Departure(QWidget):
    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane.parentWidget())
        self._picture, self._start, self._opacity = pane.grab(), pane.geometry(), 1.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(self._start)
        self.show()

    def advance(self, progress: float, edge: int | None) -> None:
        """Towards that edge on the right, or else where it stands."""
        self._opacity = 1 - progress
        distance = 0 if edge is None else edge - self._start.left()
        self.setGeometry(self._start.translated(round(progress * distance), 0))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(0, 0, self._picture)
