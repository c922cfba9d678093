"""In Present, buttons fade while the mouse is still."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QTimer, QVariantAnimation
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from regviz.ui.drawing.motion import DURATION_MS, Motion

_STILL_MS = 2000


class Fading(QObject):
    def __init__(self, window: QWidget, motion: Motion, buttons: Sequence[QWidget]) -> None:
        super().__init__(window)
        self._window, self._motion, self._buttons = window, motion, buttons
        self._is_on = False
        self._effects = [QGraphicsOpacityEffect(button) for button in buttons]
        for button, effect in zip(buttons, self._effects, strict=True):
            button.setGraphicsEffect(effect)
        self.stillness = QTimer(self, singleShot=True, interval=_STILL_MS)
        self.stillness.timeout.connect(self._fade)
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(1.0)
        self._clock.setEndValue(0.0)
        self._clock.setDuration(DURATION_MS)
        self._clock.valueChanged.connect(self._show)
        self._show(1.0)

    def follow(self, is_on: bool) -> None:
        if is_on != self._is_on and (handle := self._window.windowHandle()):
            self._is_on = is_on
            # The system's window hears of every move, whichever widget it is over.
            (handle.installEventFilter if is_on else handle.removeEventFilter)(self)
            self.wake()

    def wake(self) -> None:
        self._clock.stop()
        self._show(1.0)
        if self._is_on:
            self.stillness.start()
        else:
            self.stillness.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress):
            self.wake()
        return False

    def _fade(self) -> None:
        if any(button.hasFocus() or button.underMouse() for button in self._buttons):
            self.stillness.start()
        elif self._motion.is_on:
            self._clock.start()
        else:
            self._show(0.0)

    def _show(self, opacity: float) -> None:
        for effect in self._effects:
            effect.setOpacity(opacity)
            effect.setEnabled(opacity < 1)
