"""What lies over a slide: the laser's dot, the pen's ink, and the blank screen."""

from collections.abc import Hashable
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from regviz.ui.drawing.sheet import blank
from regviz.ui.drawing.sketch import see_through
from regviz.ui.state.context import Context

Instrument = Literal["laser", "pen"]
Stroke = list[QPointF]  # in shares of the slide, which may change size

_INK_WIDTH = 3.0
_DOT, _HALO = 5.5, 11.0  # radii


class Glass(QWidget):
    """With the laser or the pen in hand it takes the mouse, so nothing beneath can be changed."""

    changed = Signal()

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.in_hand: Instrument | None = None
        self._ink: dict[Hashable, list[Stroke]] = {}
        self._page: Hashable = None
        self._dot: QPointF | None = None
        self._is_writing = False
        # The page's ink is painted once, so a descent that plays beneath pays only for a copy.
        self._cached: QPixmap | None = None
        self._cached_for: object = None
        self._inked = QRect()
        self.setMouseTracking(True)
        self.hide()

    @property
    def strokes(self) -> list[Stroke]:
        return self._ink.setdefault(self._page, [])

    def take(self, instrument: Instrument | None) -> None:
        """Or put it down, if it is in hand."""
        self._context.editor.end_gesture()
        self._context.select(lit=None, theta=None)
        self.in_hand = None if instrument == self.in_hand else instrument
        self._dot = QPointF(self.mapFromGlobal(QCursor.pos())) if self.in_hand == "laser" else None
        self.setCursor(Qt.CursorShape.BlankCursor if self._dot else Qt.CursorShape.CrossCursor)
        self._show()

    def turn_to(self, page: Hashable) -> None:
        if page != self._page:
            self._page = page
            self._show()

    def erase(self) -> None:
        self.strokes.clear()
        self._show()

    def take_back_a_stroke(self) -> None:
        del self.strokes[-1:]
        self._show()

    def put_away(self) -> None:
        self._ink.clear()
        self.take(None)

    def _show(self) -> None:
        self._cached, self._is_writing = None, False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, self.in_hand is None)
        self.setVisible(bool(self.in_hand or self.strokes))
        self.update()
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.in_hand == "pen" and event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append([])
            self._is_writing = True
            self._write(event.position())
            self.changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._is_writing &= bool(event.buttons() & Qt.MouseButton.LeftButton)
        if self._is_writing:
            self._write(event.position())
        elif self.in_hand == "laser":
            self._move_dot(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_writing = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        self._move_dot(None)

    def _move_dot(self, place: QPointF | None) -> None:
        for each in (self._dot, place):
            if each is not None:
                self.update(self._around(each, each, _HALO))
        self._dot = place

    def _write(self, place: QPointF) -> None:
        pixmap, stroke = self._pixmap(), self.strokes[-1]
        stroke.append(QPointF(place.x() / self.width(), place.y() / self.height()))
        self.update(self._draw_stroke(pixmap, stroke[-2:]))

    def _pixmap(self) -> QPixmap:
        wanted = self.size(), self.devicePixelRatioF(), self._context.theme
        if self._cached is None or self._cached_for != wanted:
            self._cached, self._cached_for = blank(*wanted[:2], QColor(Qt.GlobalColor.transparent)), wanted
            self._inked = QRect()
            for stroke in self.strokes:
                self._draw_stroke(self._cached, stroke)
        return self._cached

    def _draw_stroke(self, pixmap: QPixmap, stroke: Stroke) -> QRect:
        """Returns the part that it covers."""
        theme, covered = self._context.theme, QRect()
        places = [QPointF(each.x() * self.width(), each.y() * self.height()) for each in stroke]
        pen = QPen(QColor(theme.warning), _INK_WIDTH * theme.scale)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            for start, end in zip(places, places[1:] or places, strict=False):
                painter.drawLine(start, end + QPointF(0.01, 0))  # a line of no length leaves no dot
                covered |= self._around(start, end, _INK_WIDTH)
        self._inked |= covered
        return covered

    def _around(self, one: QPointF, other: QPointF, margin: float) -> QRect:
        reach = self._context.theme.px(margin) + 2
        return QRectF(one, other).normalized().adjusted(-reach, -reach, reach, reach).toAlignedRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._context.theme
        with QPainter(self) as painter:
            if self.strokes:
                pixmap = self._pixmap()
                painter.setClipRect(self._inked)
                painter.drawPixmap(0, 0, pixmap)
                painter.setClipping(False)
            if self._dot is not None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                red = QColor.fromHsvF(QColor(theme.warning).hueF(), 0.95, 1.0).name()
                for radius, colour in ((_HALO, see_through(red, 0.25)), (_DOT, red)):
                    painter.setBrush(QColor(colour))
                    painter.drawEllipse(self._dot, radius * theme.scale, radius * theme.scale)


class Curtain(QWidget):
    """The blank screen. The click that ends it goes no further."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)
