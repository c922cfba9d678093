"""Playback is an index into a stored path: from the clock while playing, and from the scene while paused."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from regviz.document.between import same_points
from regviz.document.scene import Scene
from regviz.ui.state.editor import Editor

FRAME_MS = 16
_LONGEST_PLAY_SECONDS = 5.0
_SLOWEST_STEP_SECONDS = 0.3
# Steps pass evenly up to about here and ever faster beyond, so the early moves of a long run can be seen.
_EVEN_STEPS = 20


def step_at(position: float, length: int) -> int:
    return round(_EVEN_STEPS * math.expm1(position * math.log1p(length / _EVEN_STEPS)))


def position_of(step: int, length: int) -> float:
    return math.log1p(step / _EVEN_STEPS) / math.log1p(length / _EVEN_STEPS) if length else 1.0


class Playback(QObject):
    ticked = Signal()

    def __init__(self, parent: QObject, editor: Editor, passing: Callable[[], Scene | None]) -> None:
        """``passing`` gives the scene on screen, while that is between two of the document's."""
        super().__init__(parent)
        self._editor, self._passing = editor, passing
        self.length = 0
        self.speed = 1.0
        self._position = 0.0
        self._racers: object = None
        self._subject: object = None
        self._page, self._data = editor.document.current, editor.document.scene.data
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def step(self) -> int:
        paused_at = (self._passing() or self._editor.document.scene).paused_at
        return self.reached if paused_at is None else min(paused_at, self.length)

    @property
    def reached(self) -> int:
        """The step that was last on show, whatever the scene has since become."""
        return step_at(self._position, self.length)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def follow(self, length: int | None) -> None:
        """Keep up with the descent on show, if any: another descent plays from its start."""
        document = self._editor.document
        scene = document.shown
        racers = tuple((entry.model.canonical, entry.descent) for entry in scene.racers)
        subject = scene.shows("starts"), scene.generator, scene.data.y_name, length is None
        is_passing = self._passing() is not None
        has_other_points = document.current != self._page and not same_points(scene.data, self._data)
        # Between two scenes the path is seen to change with the settings, so it is not played again.
        if subject != self._subject or has_other_points or (racers != self._racers and not is_passing):
            # While a setting is dragged the whole path follows it, and it plays on release.
            self._position, self._subject = (1.0, None) if self._editor.gesture else (0.0, subject)
        self._racers, self._page, self._data = racers, document.current, scene.data
        self.length = length or 0
        if scene.paused_at is not None:  # a next scene that plays goes on from here
            self._position = position_of(self.step, self.length)
        if length is None or scene.paused_at is not None or self._position >= 1 or is_passing:
            self._timer.stop()
        elif not self.is_playing:
            self._last_tick = time.perf_counter()
            self._timer.start()

    def toggle(self) -> None:
        if self.is_playing:
            self.go_to(self.step)
        else:
            self._play_from(position_of(self.step, self.length) if self.step < self.length else 0.0)

    def restart(self) -> None:
        """A paused descent stays paused."""
        if self._editor.document.scene.paused_at is None:
            self._play_from(0.0)
        else:
            self.go_to(0)

    def jump_to_end(self) -> None:
        self._play_from(1.0)

    def step_by(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def go_to(self, step: int) -> None:
        self._editor.look(lambda scene: replace(scene, paused_at=max(0, min(step, self.length))))

    def stop(self) -> None:
        self._timer.stop()

    def _play_from(self, position: float) -> None:
        self._position = position
        self._editor.look(lambda scene: replace(scene, paused_at=None))

    def _tick(self) -> None:
        now = time.perf_counter()
        seconds = min(_LONGEST_PLAY_SECONDS, _SLOWEST_STEP_SECONDS * (self.length + 1)) / self.speed
        before = self.step
        self._position = min(1.0, self._position + (now - self._last_tick) / seconds)
        self._last_tick = now
        if self.step != before or self._position >= 1:
            self.ticked.emit()
