"""Which plots are painted in a frame. In a drag the main one always is, and the rest take turns."""

import time
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

from regviz.ui.state.context import Context
from regviz.ui.state.workers import Queue

_BUDGET_SECONDS = 0.007  # for painting, in a frame that must also compute
_FRAME_SECONDS = 0.012  # paints closer together than this are in one frame of the screen
_CATCH_UP_MS = 24  # once the hand rests


class Paced(Protocol):
    cost: float  # seconds, of its last paint

    @property
    def is_held(self) -> bool: ...

    def width(self) -> int: ...

    def height(self) -> int: ...

    def flush(self) -> None: ...


class Pacer(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._editor = context.editor
        self._waiting: list[Paced] = []  # longest first
        self._plots: list[Paced] = []
        self._turn_began = 0.0
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._turn.timeout.connect(self._take_turns)
        self._catch_up.timeout.connect(self.flush)
        self._workers = context.workers
        self._has_new_fit = self._is_reading_fit = False
        self._frame = QTimer(self, singleShot=True, interval=0)
        self._frame.timeout.connect(context.frame)
        self._editor.changed.connect(self._follow)
        context.workers.arrived.connect(self._note_arrival)
        context.changed.connect(self._hurry)

    @staticmethod
    def of(context: Context) -> "Pacer":
        return context.findChild(Pacer) or Pacer(context)

    def attend(self, plot: Paced, is_shown: bool) -> None:
        self._plots = [each for each in self._plots if each is not plot] + [plot] * is_shown
        self._waiting = [each for each in self._waiting if each is not plot or is_shown]

    def leads(self, plot: Paced) -> bool:
        """The plot under the hand, and the largest."""
        return not self._editor.gesture or plot.is_held or plot is self._largest

    @property
    def _largest(self) -> Paced | None:
        return max(self._plots, key=lambda each: each.width() * each.height(), default=None)

    def ask(self, plot: Paced) -> None:
        if self.leads(plot):
            plot.flush()
        else:
            self._waiting += [plot] * (plot not in self._waiting)
            self._turn.start()

    def flush(self) -> None:
        while self._waiting:
            self._waiting.pop().flush()

    def _follow(self) -> None:
        if not self._editor.gesture:
            self.flush()

    def _note_arrival(self, queue: Queue) -> None:
        self._has_new_fit |= queue is Queue.FIT

    def _hurry(self) -> None:
        """The fit is shown as soon as it has been read."""
        if self._has_new_fit and self._workers.is_rushed:
            self._frame.start()
        self._is_reading_fit, self._has_new_fit = self._has_new_fit, False

    def may_sit_out(self, plot: Paced) -> bool:
        """Whether it can leave the scene unread, since the fit is on its way and will have it read again."""
        return not (self.leads(plot) or self._is_reading_fit) and self._workers.is_busy(Queue.FIT)

    def _take_turns(self) -> None:
        if self._waiting and (now := time.monotonic()) - self._turn_began >= _FRAME_SECONDS:
            self._turn_began, spent = now, sum(each.cost for each in self._plots if self.leads(each))
            while True:
                plot = self._waiting.pop(0)
                plot.flush()
                spent += plot.cost
                if not self._waiting or spent + self._waiting[0].cost > _BUDGET_SECONDS:
                    break
        if self._waiting:
            self._catch_up.start()
