"""Which plots are painted in a frame. In a drag the main one always is, and the rest take turns."""

import time
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

from regviz.ui.state.context import Context

_BUDGET_SECONDS = 0.006  # for painting, in a frame that must also compute
_FRAME_SECONDS = 0.012  # paints closer together than this are in one frame of the screen
_STILL_SECONDS = 0.05  # a hand that has not moved for this long has stopped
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
        self._editor, self._workers = context.editor, context.workers
        self._plots: list[Paced] = []  # on show
        self._waiting: list[Paced] = []  # longest first
        self._read: dict[Paced, float] = {}  # when each last read the scene
        self._resting: list[Paced] = []  # previewed since the hand last moved
        self._turn_began = self._moved = 0.0
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(self.flush)
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._take_turns)
        context.editor.changed.connect(self._follow)

    @staticmethod
    def of(context: Context) -> "Pacer":
        return context.findChild(Pacer) or Pacer(context)

    def attend(self, plot: Paced, is_shown: bool) -> None:
        self._plots = [each for each in self._plots if each is not plot] + [plot] * is_shown
        self._waiting = [each for each in self._waiting if each is not plot or is_shown]
        self._resting = [each for each in self._resting if each is not plot]
        self._read.pop(plot, None)

    def may_sit_out(self, plot: Paced, seconds: float) -> bool:
        """While the hand outruns the results, a plot that does not lead reads the scene only so often."""
        now = time.perf_counter()
        is_outrun = self._workers.is_rushed and now - self._moved < _STILL_SECONDS
        if is_outrun and not self._leads(plot) and now - self._read.get(plot, 0.0) < seconds:
            return True
        self._read[plot] = now
        return False

    def rest(self, plot: Paced) -> None:
        """A previewed plot is not painted twice in a frame: it waits for the hand to move on, or to stop."""
        self._waiting = [each for each in self._waiting if each is not plot]
        self._resting.append(plot)
        self._catch_up.start()

    def ask(self, plot: Paced) -> None:
        """For a plot that has changed."""
        if plot in self._resting:
            return
        if self._leads(plot):
            plot.flush()
        else:
            self._waiting += [plot] * (plot not in self._waiting)
            self._turn.start()

    def flush(self) -> None:
        plots, self._waiting, self._resting = self._waiting + self._resting, [], []
        for plot in plots:
            plot.flush()

    def _leads(self, plot: Paced) -> bool:
        """In a drag, only the plot under the hand and the largest."""
        largest = max(self._plots, key=lambda each: each.width() * each.height(), default=None)
        return not self._editor.gesture or plot.is_held or plot is largest

    def _follow(self) -> None:
        self._moved = time.perf_counter()
        if not self._editor.gesture:
            self.flush()
        self._waiting += [plot for plot in self._resting if plot not in self._waiting]
        self._resting = []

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
