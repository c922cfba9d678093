"""From one scene to its neighbour by way of the scenes in between. The document has already arrived."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from regviz.analysis.samples import probe_place
from regviz.document.between import between, has_between
from regviz.document.scene import Scene
from regviz.ui.drawing.clock import eased_clock
from regviz.ui.state.context import Context
from regviz.ui.state.workers import Queue

JOURNEY_MS = 900
_SLOWEST_FIT_SECONDS = 0.2  # with slower fits it would be a few jerks, and only delay the scene's own


class Journey(QObject):
    arrived = Signal()  # by itself, and not because it was stopped

    def __init__(self, parent: QObject, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self._ends: tuple[Scene, Scene] | None = None
        self.place: Scene | None = None
        self._asked = 0.0
        self.clock = eased_clock(self, JOURNEY_MS)
        self.clock.valueChanged.connect(self._move)

    def plan(self, start: Scene, end: Scene) -> bool:
        """If there is a way, shows ``end`` with the settings of ``start``. True if only they differ."""
        if start.paused_at is None and end.paused_at is not None:
            start = replace(start, paused_at=self._context.playback.reached)
        start, end = map(_with_probe_placed, (start, end))
        if not has_between(start, end):
            return False
        self._ends = start, end
        self._show(first := between(start, end, 0.0))
        return replace(first, narration=start.narration, pins=start.pins, data=start.data) == start

    def set_out(self) -> None:
        if self._ends and self.clock.state() == QVariantAnimation.State.Stopped:
            self._asked = time.perf_counter()
            self.clock.start()

    def stop(self) -> None:
        self.clock.stop()
        if self._ends:
            self._ends = None
            self._show(None)

    def _move(self, share: float) -> None:
        if not self._ends:
            return
        # One fit at a time, so that the curves keep up with the numbers.
        is_fitting = self._context.workers.is_busy(Queue.FIT)
        if share >= 1 or (is_fitting and time.perf_counter() - self._asked > _SLOWEST_FIT_SECONDS):
            self.stop()
            self.arrived.emit()
        elif not is_fitting:
            self._asked = time.perf_counter()
            self._show(between(*self._ends, share))

    def _show(self, place: Scene | None) -> None:
        self.place = place
        self._context.pass_through(place)


def _with_probe_placed(scene: Scene) -> Scene:
    return replace(scene, study=replace(scene.study, probe=probe_place(scene))) if scene.has_probe else scene
