"""Which plots are painted in a frame. In a drag the main one always is, and the rest take turns."""

import time
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

from regviz.ui.state.context import Context
from regviz.ui.state.workers import Queue

_BUDGET_SECONDS = 0.006  # for painting, in a frame that must also compute
_FRAME_SECONDS = 0.012  # paints closer together than this are in one frame of the screen
_FIT_SECONDS = 0.028  # while fits come this often, painting without one would only hold it up
_SIDE_SECONDS = 0.024
_CATCH_UP_MS = 24  # once the hand rests


class Paced(Protocol):
    cost: float  # seconds, of its last paint

    @property
    def is_held(self) -> bool: ...

    def width(self) -> int: ...

    def height(self) -> int: ...

    def flush(self) -> None: ...


class Pacer(QObject):
    """One for each context."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._editor, self._workers, self._frame = context.editor, context.workers, context.frame
        self._plots: list[Paced] = []  # on show
        self._waiting: list[Paced] = []  # longest first
        self._read: dict[Paced, float] = {}  # when each last read the scene
        self._turn_began = self._fit_shown = 0.0
        self._has_new_fit = False
        self._hurry = QTimer(self, singleShot=True, interval=0)
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._hurry.timeout.connect(self._show_fit)
        self._catch_up.timeout.connect(self.flush)
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._take_turns)
        context.editor.changed.connect(self._follow)
        context.workers.arrived.connect(self._note_arrival)
        context.changed.connect(self._note_reading)

    @staticmethod
    def of(context: Context) -> "Pacer":
        return context.findChild(Pacer) or Pacer(context)

    def attend(self, plot: Paced, is_shown: bool) -> None:
        self._plots = [each for each in self._plots if each is not plot] + [plot] * is_shown
        self._waiting = [each for each in self._waiting if each is not plot or is_shown]
        self._read.pop(plot, None)

    def may_sit_out(self, plot: Paced) -> bool:
        """Once the hand outruns the side plots, they read the scene only every other frame."""
        now = time.perf_counter()
        if (
            self._workers.is_rushed
            and not self._leads(plot)
            and now - self._read.get(plot, 0.0) < _SIDE_SECONDS
        ):
            return True
        self._read[plot] = now
        return False

    def ask(self, plot: Paced) -> None:
        """For a plot that has changed."""
        is_early = self._awaits_fit and time.perf_counter() - self._fit_shown < _FIT_SECONDS
        if self._leads(plot) and not is_early:
            plot.flush()
            return
        self._waiting += [plot] * (plot not in self._waiting)
        if not is_early:
            self._turn.start()
        elif not self._catch_up.isActive():
            self._catch_up.start()

    def flush(self) -> None:
        while self._waiting:
            self._waiting.pop().flush()

    @property
    def _awaits_fit(self) -> bool:
        is_rushed = self._workers.is_rushed and self._editor.gesture is not None
        return is_rushed and not self._has_new_fit and self._workers.is_busy(Queue.FIT)

    def _leads(self, plot: Paced) -> bool:
        """In a drag, only the plot under the hand and the largest."""
        largest = max(self._plots, key=lambda each: each.width() * each.height(), default=None)
        return not self._editor.gesture or plot.is_held or plot is largest

    def _follow(self) -> None:
        if not self._editor.gesture:
            self.flush()

    def _note_arrival(self, queue: Queue) -> None:
        self._has_new_fit |= queue is Queue.FIT and self._workers.is_rushed

    def _note_reading(self) -> None:
        if self._has_new_fit and not self._hurry.isActive():
            self._hurry.start()

    def _show_fit(self) -> None:
        """As soon as it has been read, without waiting for what depends on it."""
        self._frame.emit()
        self._has_new_fit, self._fit_shown = False, time.perf_counter()
        self._take_turns()

    def _take_turns(self) -> None:
        for plot in [each for each in self._waiting if self._leads(each)]:
            self._waiting.remove(plot)
            plot.flush()
        if self._waiting and (now := time.perf_counter()) - self._turn_began >= _FRAME_SECONDS:
            self._turn_began, spent = now, sum(each.cost for each in self._plots if self._leads(each))
            while True:
                plot = self._waiting.pop(0)
                plot.flush()
                spent += plot.cost
                if not self._waiting or spent + self._waiting[0].cost > _BUDGET_SECONDS:
                    break
        if self._waiting:
            self._catch_up.start()
