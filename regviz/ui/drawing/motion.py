"""When the plots ease from one picture to the next, and the switch that turns that off."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation, Signal
from PySide6.QtGui import QGuiApplication

from regviz.document.history import State
from regviz.ui.state.context import Context

DURATION_MS = 300


class Motion(QObject):
    """One for each context, so that all its plots move together."""

    began = Signal()
    moved = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.is_on = QGuiApplication.platformName() != "offscreen"  # where nobody is watching
        self.progress = 1.0
        self.clock = QVariantAnimation(self)
        self.clock.setStartValue(0.0)
        self.clock.setEndValue(1.0)
        self.clock.setDuration(DURATION_MS)
        self.clock.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.clock.valueChanged.connect(self._move)
        self._editor, self._before = context.editor, context.editor.state
        self._editor.changed.connect(self._follow)
        self._editor.gesture_began.connect(self.finish)

    @staticmethod
    def of(context: Context) -> "Motion":
        return context.findChild(Motion) or Motion(context)

    def begin(self) -> None:
        if self.is_on and not self._editor.gesture:
            self.clock.stop()
            self.progress = 0.0
            self.began.emit()
            self.clock.start()

    def finish(self) -> None:
        if self.progress < 1:
            self.clock.stop()
            self._move(1.0)

    def _move(self, progress: float) -> None:
        self.progress = progress
        self.moved.emit()

    def _follow(self) -> None:
        before, self._before = self._before, self._editor.state
        if not self._editor.gesture and _is_a_new_sight(before, self._before):
            self.begin()


def _is_a_new_sight(before: State, now: State) -> bool:
    """Another scene, workspace or data set, or an answer revealed. An edit to one point is none of these."""
    old, new = (
        (each.origin, each.document.current, each.document.answered, each.document.scene.workspace)
        for each in (before, now)
    )
    if old != new:
        return True
    first, second = before.document.scene, now.document.scene
    if first.data is second.data:
        return False
    if len(first.data) != len(second.data):
        return abs(len(first.data) - len(second.data)) > 1 or first.axes != second.axes
    return int(np.count_nonzero(first.data.y != second.data.y)) > 1
