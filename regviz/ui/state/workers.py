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


class Queue(Enum):
    """A thread each, so that nothing slow stands in front of the fit."""

    FIT = auto()
    PLOT = auto()
    STUDY = auto()
    FILE = auto()


_PROMPT = (Queue.FIT, Queue.PLOT)
# Seconds of rest for each second of work, while something is being dragged or played.
_REST_RATIOS = {Queue.FIT: 0.0, Queue.PLOT: 1.0, Queue.STUDY: 3.0, Queue.FILE: 1.0}


class Workers(QObject):
    arrived = Signal(Queue)
    crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.traffic = Traffic()
        self._runners = {queue: Runner(self, self.traffic, _REST_RATIOS[queue]) for queue in Queue}
        self._asked: dict[str, tuple[Queue, Call]] = {}
        self._outcomes: dict[str, Outcome[Any]] = {}
        self._one_offs: dict[str, Callable[[Outcome[Any]], None]] = {}
        self._wanted: set[str] = set()
        self._stopped = False
        for runner in self._runners.values():
            runner.delivered.connect(self._receive)
            runner.crashed.connect(self.crashed)

    @overload
    def ask(
        self, queue: Queue, key: str, job: Callable[P, Task[T]], *a: P.args, **k: P.kwargs
    ) -> Outcome[T]: ...
    @overload
    def ask(self, queue: Queue, key: str, job: Callable[P, T], *a: P.args, **k: P.kwargs) -> Outcome[T]: ...
    def ask(self, queue: Queue, key: str, job: Callable[..., Any], *a: Any, **k: Any) -> Outcome[Any]:
        """The key's latest outcome, which may be that of an earlier job."""
        call = Call(job, *a)
        if self._asked.get(key) != (queue, call) and not self._stopped:
            self._asked[key] = queue, call
            self._runners[queue].submit(key, call)
        return self.latest(key)

    def latest(self, key: str) -> Outcome[Any]:
        self._wanted.add(key)
        return self._outcomes.get(key) or Outcome()

    def one_off(self, queue: Queue, key: str, job: Call, hear: Callable[[Outcome[Any]], None]) -> None:
        """Do something once. ``hear`` is told of its progress and its end."""
        if not self._stopped:
            self._asked[key] = queue, job
            self._one_offs[key] = hear
            self._runners[queue].submit(key, job)

    def cancel(self, key: str) -> None:
        if key in self._asked:
            self._runners[self._asked.pop(key)[0]].submit(key, None)
        self._outcomes.pop(key, None)
        self._one_offs.pop(key, None)

    @contextmanager
    def cancel_unrequested(self) -> Iterator[None]:
        """Whatever is not asked for within the block is no longer on show, and is dropped."""
        self._wanted.clear()
        yield
        for key in self._asked.keys() - self._wanted - self._one_offs.keys():
            self.cancel(key)

    def is_pending(self, key: str) -> bool:
        if key not in self._asked:
            return False
        outcome = self._outcomes.get(key)
        return not (outcome and outcome.finished and outcome.job is self._asked[key][1])

    def is_busy(self, *queues: Queue) -> bool:
        return any(
            self.is_pending(key) for key, (queue, _) in self._asked.items() if queue in (queues or Queue)
        )

    @property
    def is_prompt_work_pending(self) -> bool:
        return self.is_busy(*_PROMPT)

    def stop(self) -> None:
        self._stopped = True
        self._asked.clear()
        self._one_offs.clear()
        for runner in self._runners.values():
            runner.stop()

    def _receive(self, key: str, outcome: Outcome[Any]) -> None:
        if key in self._one_offs:
            if outcome.job is self._asked[key][1]:
                hear = self._one_offs[key]
                if outcome.finished:
                    del self._one_offs[key], self._asked[key]
                hear(outcome)
        elif key in self._asked:
            if outcome.value is None and not outcome.finished:
                outcome = replace(outcome, value=self.latest(key).value)
            self._outcomes[key] = outcome
            self.arrived.emit(self._asked[key][0])
