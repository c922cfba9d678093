"""The widget that shows a view's picture, and gives the view its pointer and keys."""

import html
import math
import re
import sys
import time
from collections.abc import Hashable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from regviz.ui.drawing.easing import Glide
from regviz.ui.drawing.motion import Motion
from regviz.ui.drawing.pacing import Pacer
from regviz.ui.drawing.picture import Frame, Picture
from regviz.ui.drawing.sheet import Backdrop, Margins, Sheet, paint_layers, sheet_of
from regviz.ui.drawing.view import ARROWS, REACH, ZOOM_A_NOTCH, Pointer, View
from regviz.ui.state.context import Context

_PAN_A_NOTCH = 0.05  # of the view
# Windows counts a thread's time in ticks as long as a frame.
_work_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Plot(QWidget):
    def __init__(self, parent: QWidget, context: Context, view: View) -> None:
        super().__init__(parent)
        self.context, self.view = context, view
        self.picture = Picture()
        self.cost = 0.0
        self.growth = QSize(0, 0)  # what its gliding pane has yet to gain
        self._margins = Margins()
        self._margins_for: tuple[Hashable, Hashable] = None, None
        self._sheet = sheet_of(self.picture, context.theme, self._final_size, self._margins, has_focus=False)
        self._laid_out: tuple[Picture, object] | None = None
        self.painted: Sheet | None = None
        self._backdrop, self._stale = Backdrop(), QRegion()
        self._glide: Glide | None = None
        self._motion, self._pacer = Motion.of(context), Pacer.of(context)
        self._pressed, self._pressed_panel = Qt.MouseButton.NoButton, 0
        self._has_key_focus = self._is_fading_in = self._is_outdated = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.set_view(view)
        context.frame.connect(self._show_picture)
        context.refitted.connect(self._ask_ahead)
        context.previewed.connect(self._preview)
        context.editor.gesture_began.connect(self._hold_still)
        self._motion.began.connect(self._begin_glide)
        self._motion.moved.connect(self._glide_on)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """One for each panel."""
        return tuple(layout.frame for layout in self._sheet.layouts)

    @property
    def frame(self) -> Frame:
        return self.frames[0]

    @property
    def _final_size(self) -> QSize:
        return self.size() + self.growth

    @property
    def is_held(self) -> bool:
        return self._pressed != Qt.MouseButton.NoButton

    def set_view(self, view: View) -> None:
        self.view, self._pressed = view, Qt.MouseButton.NoButton
        self.setAccessibleName(view.title)

    def compose(self, message: str = "") -> None:
        if any(self.view.shown.cached) and self._pacer.may_sit_out(self, self.view.beat):
            self.context.workers.spare_all()
            return
        self.view.width, self.view.height = (
            side / self.context.theme.scale for side in (self._final_size.width(), self._final_size.height())
        )
        with self.context.asking_for(self.view):
            picture = Picture(message=message) if message else self.view.picture()
        if self.view.holds_axes and picture.x and picture.y:
            x, y = self.view.held(picture.x, picture.y)
            picture = replace(picture, x=x, y=y)
        self.picture = self.view.shown = picture
        if self._is_outdated:  # what it showed before it was hidden must not be painted again
            self._is_outdated = False
            self._show_picture()

    @property
    def _is_previewed(self) -> bool:
        return self.view.is_previewed and self.isVisible() and not self.picture.message

    def _ask_ahead(self) -> None:
        if self._is_previewed:
            with self.context.asking_for(self.view):
                self.view.ask_ahead()

    def _preview(self) -> None:
        if self._is_previewed:
            self.compose()
            self._lay_out()
            self.flush()
            self._pacer.rest(self)

    def _hold_still(self) -> None:
        if self.isVisible() and not self.picture.message:
            self.view.hold_still()

    def draw_into(self, painter: QPainter) -> None:
        """As shapes and text, for export. It is never caught half-way through easing."""
        self._show_picture()
        paint_layers(painter, self._sheet.theme, self._sheet.layers, exporting=True)

    def _show_picture(self) -> None:
        if self.isVisible() and self._lay_out():
            self._pacer.ask(self)

    def _lay_out(self) -> bool:
        """Whether anything has changed."""
        picture, before = self.picture, self._sheet
        state = self.context.theme, self._final_size, self._has_key_focus, self.context.editor.gesture
        if self._laid_out and self._laid_out[0] is picture and self._laid_out[1] == state:
            return False
        self._laid_out = picture, state
        self._fit_margins()
        self._sheet = sheet_of(
            picture, self.context.theme, self._final_size, self._margins, has_focus=self._has_key_focus
        )
        if len(self._sheet.layouts) != len(before.layouts) and self.painted and not self._glide:
            self._motion.begin()
        self._stale += (changes := self._sheet.changes_from(before))
        description = picture.message or picture.description or picture.note or self.view.tip
        if description != self.accessibleDescription():
            self.setAccessibleDescription(description)
        return not changes.isEmpty()

    def _fit_margins(self) -> None:
        """Words that change in a drag, and numbers that change in playback, must not move the axes."""
        picture, context = self.picture, self.context
        parts = picture.panels or (picture,)
        shape = context.theme, self._final_size, self.view, picture.x is None, len(parts)
        words = [picture.note, *(key.text for key in picture.legend)]
        words += [end.text for part in parts for end in part.ends]
        wording = re.sub(r"[\d.,−]+", "0", "\n".join(words))
        last_shape, last_wording = self._margins_for
        is_running = context.playback.is_playing or context.is_passing
        is_moving = context.editor.gesture or (is_running and wording == last_wording)
        if not (is_moving and shape == last_shape):
            self._margins = Margins.of(picture, context.theme, self._final_size)
            self._margins_for = shape, wording

    def flush(self) -> None:
        """Have what changed painted."""
        self.update(self._stale)
        self._stale = QRegion()

    @property
    def _is_seen(self) -> bool:
        return self.isVisible() and not self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)

    def _begin_glide(self) -> None:
        self._glide = Glide(self.painted) if self.painted and self._is_seen else None
        self._is_fading_in = False

    def _glide_on(self) -> None:
        if self._glide or self._is_fading_in:
            if self._motion.progress == 1:
                self._glide, self._is_fading_in = None, False
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        started = _work_clock()
        with QPainter(self) as painter:
            if not self.growth.isNull():
                painter.fillRect(self.rect(), self._sheet.theme.paper)
            if self._glide and self._glide.goes_anywhere(self._sheet, self._motion.only_settings_move):
                self._glide.paint(painter, self._sheet, self._motion.progress)
            else:
                is_dragging = self.context.is_adjusting
                self._backdrop.paint(painter, self._sheet, event.region(), is_dragging=is_dragging)
            if self._is_fading_in:
                painter.setOpacity(1 - self._motion.progress)
                painter.fillRect(self.rect(), self._sheet.theme.paper)
        self.painted, self.cost = self._sheet, _work_clock() - started

    def showEvent(self, event: QShowEvent) -> None:
        self._pacer.attend(self, True)
        self._is_fading_in = self._is_seen and self._motion.progress < 1
        self._show_picture()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pacer.attend(self, False)
        self.painted = self._glide = None
        self._is_outdated = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_picture()
        if self.growth.isNull() or self._motion.progress == 0:
            self.context.invalidate()

    def _panel_at(self, position: QPointF) -> int:
        """The nearest."""
        gaps = [position - frame.rect.center() for frame in self.frames]
        return min(range(len(gaps)), key=lambda index: gaps[index].manhattanLength())

    def _pointer(self, event: QSinglePointEvent) -> Pointer:
        position, reach = event.position(), self.context.theme.px(REACH)
        panel = min(self._pressed_panel, len(self.frames) - 1) if self.is_held else self._panel_at(position)
        return Pointer(self.frames[panel], position, reach, self._pressed, panel)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.is_held or event.buttons() == event.button():
            self._motion.finish()
            self._pressed, self._pressed_panel = event.button(), self._panel_at(event.position())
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
            self.setCursor(self.view.hover(self._pointer(event)) or Qt.CursorShape.ArrowCursor)
        else:
            self.view.drag(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._pressed:
            pointer, self._pressed = self._pointer(event), Qt.MouseButton.NoButton
            self.view.release(pointer)
            self.context.editor.end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:
        left, up = event.angleDelta().x() / 120, event.angleDelta().y() / 120
        if abs(left) > abs(up):  # fingers never move quite straight
            self.view.pan(-left * _PAN_A_NOTCH)
        elif up:
            self.view.wheel(self._pointer(event), up)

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

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            panel = self._panel_at(position := event.pos().toPointF())
            text = self.view.tooltip(Pointer(self.frames[panel], position, 0, panel=panel))
            QToolTip.showText(event.globalPos(), text and f"<p>{html.escape(text)}</p>", self)
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            if (spread := 1 + event.value()) > 0:
                self.view.wheel(self._pointer(event), -math.log(spread, ZOOM_A_NOTCH))
            return True
        return super().event(event)
