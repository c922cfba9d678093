"""The window's side of the workers: ask for a result, and get the latest that there is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from typing import Any, ParamSpec, TypeVar, overload

from PySide6.QtCore import QObject, Signal

from regviz.support.tasks import Task
from regviz.ui.state.calls import Call
from regviz.ui.state.runner import Outcome, Runner, Traffic

P = ParamSpec("P")
T = TypeVar("T")


class Lane(Enum):
    """A thread each, so that nothing slow stands in front of the fit."""

    FIT = auto()
    PLOT = auto()
    STUDY = auto()
    FILE = auto()


_PROMPT = (Lane.FIT, Lane.PLOT)
# Seconds of rest for each second of work, while something is being dragged or played.
_REST_RATIOS = {Lane.FIT: 0.0, Lane.PLOT: 1.0, Lane.STUDY: 3.0, Lane.FILE: 1.0}


class Workers(QObject):
    arrived = Signal(Lane)
    crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.traffic = Traffic()
        self._runners = {lane: Runner(self, self.traffic, _REST_RATIOS[lane]) for lane in Lane}
        self._asked: dict[str, tuple[Lane, Call]] = {}
        self._outcomes: dict[str, Outcome[Any]] = {}
        self._errands: dict[str, Callable[[Outcome[Any]], None]] = {}
        self._wanted: set[str] = set()
        self._stopped = False
        for runner in self._runners.values():
            runner.delivered.connect(self._receive)
            runner.crashed.connect(self.crashed)

    @overload
    def ask(
        self, lane: Lane, slot: str, job: Callable[P, Task[T]], *a: P.args, **k: P.kwargs
    ) -> Outcome[T]: ...
    @overload
    def ask(self, lane: Lane, slot: str, job: Callable[P, T], *a: P.args, **k: P.kwargs) -> Outcome[T]: ...
    def ask(self, lane: Lane, slot: str, job: Callable[..., Any], *a: Any, **k: Any) -> Outcome[Any]:
        """The slot's latest outcome, which may be that of an earlier job."""
        call = Call(job, *a)
        if self._asked.get(slot) != (lane, call) and not self._stopped:
            self._asked[slot] = lane, call
            self._runners[lane].submit(slot, call)
        return self.latest(slot)

    def latest(self, slot: str) -> Outcome[Any]:
        self._wanted.add(slot)
        return self._outcomes.get(slot) or Outcome()

    def perform(self, lane: Lane, slot: str, job: Call, hear: Callable[[Outcome[Any]], None]) -> None:
        """Do something once. ``hear`` is told of its progress and its end."""
        if not self._stopped:
            self._asked[slot] = lane, job
            self._errands[slot] = hear
            self._runners[lane].submit(slot, job)

    def cancel(self, slot: str) -> None:
        if slot in self._asked:
            self._runners[self._asked.pop(slot)[0]].submit(slot, None)
        self._outcomes.pop(slot, None)
        self._errands.pop(slot, None)

    @contextmanager
    def roll_call(self) -> Iterator[None]:
        """Whatever is not asked for within the block is no longer on show, and is dropped."""
        self._wanted.clear()
        yield
        for slot in self._asked.keys() - self._wanted - self._errands.keys():
            self.cancel(slot)

    def is_pending(self, slot: str) -> bool:
        if slot not in self._asked:
            return False
        outcome = self._outcomes.get(slot)
        return not (outcome and outcome.finished and outcome.job is self._asked[slot][1])

    def is_busy(self, *lanes: Lane) -> bool:
        return any(
            self.is_pending(slot) for slot, (lane, _) in self._asked.items() if lane in (lanes or Lane)
        )

    @property
    def is_prompt_work_pending(self) -> bool:
        return self.is_busy(*_PROMPT)

    def stop(self) -> None:
        self._stopped = True
        self._asked.clear()
        self._errands.clear()
        for runner in self._runners.values():
            runner.stop()

    def _receive(self, slot: str, outcome: Outcome[Any]) -> None:
        if slot in self._errands:
            if outcome.job is self._asked[slot][1]:
                hear = self._errands[slot]
                if outcome.finished:
                    del self._errands[slot], self._asked[slot]
                hear(outcome)
        elif slot in self._asked:
            if outcome.value is None and not outcome.finished:
                outcome = replace(outcome, value=self.latest(slot).value)
            self._outcomes[slot] = outcome
            self.arrived.emit(self._asked[slot][0])
