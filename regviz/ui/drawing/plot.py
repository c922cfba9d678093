"""The widget that shows a view's picture, and repaints only the layers that changed."""

import html
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QToolTip, QWidget

from regviz.ui.drawing import chrome
from regviz.ui.drawing.backend import GraphicsView, TickLabels
from regviz.ui.drawing.picture import CachedLayer, Frame, Picture
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.drawing.view import ARROWS, REACH, Pointer, View
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.style.theme import Theme

_KEPT_LAYERS = 4


class _LayerItem(QGraphicsItem):
    def __init__(self, theme: Theme, *, kept: bool) -> None:
        super().__init__()
        self._content: tuple[Theme, Frame, CachedLayer] = theme, Frame(QRectF()), ()
        self._rect = QRectF()
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache if kept else self.CacheMode.NoCache)

    def put(self, theme: Theme, frame: Frame, layer: CachedLayer) -> None:
        if (theme, frame, layer) != self._content:
            if frame.rect != self._rect:
                self.prepareGeometryChange()
                self.setCacheMode(self.cacheMode())  # empties the cache, of which Qt would keep a stale part
            self._content, self._rect = (theme, frame, layer), frame.rect
            self.setVisible(bool(layer))
            self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *_: Any, **__: Any) -> None:
        self.draw(painter, exporting=False)

    def draw(self, painter: QPainter, *, exporting: bool) -> None:
        theme, frame, layer = self._content
        painter.save()
        try:
            painter.setClipRect(frame.rect, Qt.ClipOperation.IntersectClip)
            sketch = Sketch(painter, theme, frame, exporting=exporting)
            for call in layer:
                call.function(sketch, *call.arguments)
        finally:
            painter.restore()


class Plot(GraphicsView):  # type: ignore[misc]
    def __init__(self, parent: QWidget, context: Context, view: View) -> None:
        super().__init__(parent, background=None)
        self.context, self.view = context, view
        self.picture = Picture()
        self.frame = Frame(QRectF(0, 0, 1, 1))
        self._heading = self._gutter = 0.0
        self._dressed: tuple[Theme, chrome.Layout] | None = None
        self._pressed = Qt.MouseButton.NoButton
        self._has_key_focus = False
        self._axes = TickLabels("left"), TickLabels("bottom")
        kept = [True] * (_KEPT_LAYERS + 1) + [False]
        self._layers = [_LayerItem(context.theme, kept=each) for each in kept]
        for item in (*self._axes, *self._layers):
            self.addItem(item)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAcceptDrops(False)
        self.set_view(view)
        context.frame.connect(self._show_picture)
        context.editor.gesture_began.connect(self._hold_still)

    def set_view(self, view: View) -> None:
        self.view, self._pressed = view, Qt.MouseButton.NoButton
        self.setAccessibleName(view.title)

    def compose(self, message: str = "") -> None:
        self.view.width, self.view.height = (
            side / self.context.theme.scale for side in (self.width(), self.height())
        )
        with self.context.asking_for(self.view):
            picture, before = Picture(message=message) if message else self.view.picture(), self.picture
        if self.context.editor.gesture and self.view.holds_axes and picture.x and before.x:
            picture = replace(picture, x=before.x, y=before.y)
        self.picture = self.view.shown = picture

    def _hold_still(self) -> None:
        if self.isVisible() and not self.picture.message:
            self.view.hold_still()

    def draw_into(self, painter: QPainter) -> None:
        """As shapes and text, for export."""
        self._show_picture()
        for axis in self._axes:
            if axis.isVisible():
                axis.draw_into(painter)
        for layer in self._layers:
            layer.draw(painter, exporting=True)

    def _show_picture(self) -> None:
        if not self.isVisible():
            return
        picture, theme, width, height = self.picture, self.context.theme, self.width(), self.height()
        heading = chrome.heading_height(theme, width, picture.legend, picture.note)
        # A note that wraps differently must not move the axes in mid-drag.
        self._heading = self._heading if self.context.editor.gesture else heading
        self._gutter = (
            self._gutter if self.context.editor.gesture else chrome.gutter_width(theme, width, picture.ends)
        )
        layout = chrome.lay_out(theme, width, height, self._heading, picture.x, picture.y, self._gutter)
        self.frame = layout.frame
        layers = [*picture.cached, *[()] * (_KEPT_LAYERS - len(picture.cached))]
        surround = [Call(chrome.draw_heading, picture.legend, picture.note)] if heading else []
        if picture.x:
            layers[0] = (Call(chrome.draw_grid, layout), *layers[0])
            surround.append(Call(chrome.draw_axis_labels, layout.frame))
            surround += [Call(chrome.draw_ends, layout.frame, picture.ends)] * bool(picture.ends)
        if picture.message:
            surround.append(Call(chrome.draw_message, picture.message))
        if self._has_key_focus:
            surround.append(Call(_draw_focus))
        live = (
            picture.live
            if picture.progress is None
            else (*picture.live, Call(chrome.draw_progress, picture.progress))
        )
        self._layers[0].put(theme, Frame(QRectF(0, 0, width, height)), tuple(surround))
        for item, layer in zip(self._layers[1:], (*layers, live), strict=True):
            item.put(theme, layout.frame, layer)
        if (theme, layout) != self._dressed:
            self._dressed = theme, layout
            self._dress(theme, layout)
        description = picture.message or picture.description or picture.note or self.view.tip
        if description != self.accessibleDescription():
            self.setAccessibleDescription(description)

    def _dress(self, theme: Theme, layout: chrome.Layout) -> None:
        self.setBackground(theme.paper)
        rect, frame = layout.frame.rect, layout.frame
        left = QRectF(0, rect.top(), rect.left(), rect.height())
        below = QRectF(rect.left(), rect.bottom(), rect.width(), self.height() - rect.bottom())
        sides = (left, frame.y, layout.y_ticks), (below, frame.x, layout.x_ticks)
        for labels, (place, axis, ticks) in zip(self._axes, sides, strict=True):
            labels.setVisible(self.picture.x is not None)
            shares = [(float(axis.share(value)), text) for value, text in ticks]
            labels.dress(theme, theme.font(chrome.SMALL), place, shares)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self._show_picture()
            self.context.invalidate()

    def _pointer(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        return Pointer(self.frame, event.position(), self.context.theme.px(REACH), self._pressed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed == Qt.MouseButton.NoButton or event.buttons() == event.button():
            self._pressed = event.button()
            if not self.picture.message:
                self.view.press(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():  # a dialog can take the release away
            self._pressed = Qt.MouseButton.NoButton
        if self.picture.message:
            return
        if self._pressed == Qt.MouseButton.NoButton:
            self.viewport().setCursor(self.view.hover(self._pointer(event)) or Qt.CursorShape.ArrowCursor)
        else:
            self.view.drag(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._pressed:
            pointer, self._pressed = self._pointer(event), Qt.MouseButton.NoButton
            self.view.release(pointer)
            self.context.editor.end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.view.wheel(self._pointer(event), event.angleDelta().y() / 120)

    def leaveEvent(self, event: QEvent) -> None:
        self.view.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if self.picture.message:
            event.ignore()
        elif direction := ARROWS.get(Qt.Key(event.key())):
            self.view.arrow(*(part * (5 if shift else 1) for part in direction))
        elif not self.view.key(event.key(), shift):
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._has_key_focus = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._show_picture()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._has_key_focus = False
        self.context.invalidate()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = self.view.tooltip(Pointer(self.frame, event.pos().toPointF(), 0))
            QToolTip.showText(event.globalPos(), text and f"<p>{html.escape(text)}</p>", self)
            return True
        return bool(super().viewportEvent(event))


def _draw_focus(sketch: Sketch) -> None:
    sketch.painter.setPen(sketch.pen(sketch.theme.accent, 2))
    sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
    sketch.painter.drawRect(sketch.rect.adjusted(1, 1, -1, -1))
