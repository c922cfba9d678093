"""When the plots ease from one picture to the next, and the switch that turns that off."""

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from regviz.document.history import State
from regviz.ui.drawing.clock import eased_clock
from regviz.ui.drawing.journey import Journey
from regviz.ui.state.context import Context

DURATION_MS = 300


class Motion(QObject):
    """One for each context, so that all its plots move together."""

    began = Signal()
    moved = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.is_on = QGuiApplication.platformName() != "offscreen"  # where nobody is watching
        self.has_audience = False  # a page for export is never between two scenes
        self.progress = 1.0
        self.only_settings_move = False  # the plots then need no easing: each frame is a true picture
        self.journey = Journey(self, context)
        self.journey.arrived.connect(self.begin)  # the axes make room for the last labels
        self.clock = eased_clock(self, DURATION_MS)
        self.clock.valueChanged.connect(self._move)
        self.clock.finished.connect(self.journey.set_out)
        self._context, self._editor, self._before = context, context.editor, context.editor.state
        self._editor.changed.connect(self._follow)
        self._editor.gesture_began.connect(self.finish)

    @staticmethod
    def of(context: Context) -> "Motion":
        return context.findChild(Motion) or Motion(context)

    def begin(self, *, only_settings_move: bool = False) -> None:
        if self.is_on and not self._editor.gesture:
            self.clock.stop()
            self.progress, self.only_settings_move = 0.0, only_settings_move
            self.began.emit()
            self.clock.start()

    def finish(self) -> None:
        self.journey.stop()
        if self.progress < 1:
            self.clock.stop()
            self._move(1.0)

    def _move(self, progress: float) -> None:
        self.progress = progress
        self.moved.emit()

    def _follow(self) -> None:
        before, self._before = self._before, self._editor.state
        start = self.journey.place or before.document.shown
        self.journey.stop()
        if self._editor.gesture or not _is_a_new_sight(before, self._before):
            return
        # Whatever else differs is eased first, and then the settings move.
        travels = self.is_on and self.has_audience and _is_a_page_turn(before, self._before)
        self.begin(only_settings_move=travels and self.journey.plan(start, self._context.scene))
        if self.only_settings_move:
            self.journey.set_out()


def _is_a_page_turn(before: State, now: State) -> bool:
    """Not from an open question, whose settings may be its answer."""
    old, new = before.document, now.document
    return before.origin is now.origin and old.current != new.current and not old.asking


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
