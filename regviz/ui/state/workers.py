"""The window's side of the workers: ask for a result, and get the latest that there is."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from regviz.ui.state.calls import Call
from regviz.ui.state.runner import Outcome, Runner, Traffic


class Queue(Enum):
    """A thread each, so that nothing slow stands in front of the fit."""

    FIT = auto()
    PLOT = auto()
    STUDY = auto()
    FILE = auto()


# Seconds of rest for each second of work, while something is being dragged or played.
_REST_RATIOS = {Queue.FIT: 0.0, Queue.PLOT: 1.0, Queue.STUDY: 3.0, Queue.FILE: 1.0}
_NEWS_KEPT_MS = 20  # a little over a frame


@dataclass(eq=False)
class Request:
    """A series of jobs, each superseding the last. Keys that ask for an equal job share one."""

    name: str
    queue: Queue
    outcome: Outcome[Any]
    job: Call | None = None
    hear: Callable[[Outcome[Any]], None] | None = None  # of a one-off


class Workers(QObject):
    """A key is a name and a scope. Nothing that is asked in one scope supersedes what another asked for."""

    arrived = Signal(Queue)
    crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.traffic = Traffic()
        self.requests: dict[tuple[str, Hashable], Request] = {}
        self._runners = {queue: Runner(self, self.traffic, _REST_RATIOS[queue]) for queue in Queue}
        self._wanted: set[tuple[str, Hashable]] = set()
        self._stopped = self._spares_all = False
        # In this drag the hand has outrun the results, so frames wait only for the fit.
        self.is_rushed = False
        self._news = QTimer(self, singleShot=True, interval=_NEWS_KEPT_MS)
        self._news.timeout.connect(lambda: self.arrived.emit(Queue.PLOT))
        for runner in self._runners.values():
            runner.delivered.connect(self._receive)
            runner.crashed.connect(self.crashed)

    def ask(self, queue: Queue, name: str, scope: Hashable, job: Call) -> Outcome[Any]:
        """The key's latest outcome, which may be that of an earlier job."""
        key = name, scope
        request = self.requests.get(key)
        if not (self._stopped or (request and request.job == job)):
            if equal := next((r for r in self.requests.values() if r.job == job and not r.hear), None):
                self.requests[key] = equal
            elif request and all(self.requests.get(other) is not request for other in self._wanted - {key}):
                self._submit(key, request, job)
            else:
                self._submit(key, Request(name, queue, self.latest(*key)), job)
        return self.latest(*key)

    def latest(self, name: str, scope: Hashable) -> Outcome[Any]:
        self._wanted.add((name, scope))
        return request.outcome if (request := self.requests.get((name, scope))) else Outcome()

    def one_off(self, queue: Queue, name: str, job: Call, hear: Callable[[Outcome[Any]], None]) -> None:
        """Do something once. ``hear`` is told of its progress and its end."""
        if not self._stopped:
            request = self.requests.get((name, None)) or Request(name, queue, Outcome())
            request.hear = hear
            self._submit((name, None), request, job)

    def cancel(self, name: str, scope: Hashable = None) -> None:
        if (request := self.requests.pop((name, scope), None)) and request not in self.requests.values():
            self._runners[request.queue].submit(request, None)

    @contextmanager
    def cancel_unrequested(self) -> Iterator[None]:
        """Whatever is not asked for within the block is no longer on show, and is dropped."""
        self._wanted.clear()
        self._spares_all = False
        self._news.stop()
        self.is_rushed &= self.traffic.is_moving
        yield
        for key in () if self._spares_all else self.requests.keys() - self._wanted:
            if not self.requests[key].hear:
                self.cancel(*key)
        if self.is_rushed and self.is_busy(Queue.FIT):
            self.traffic.fit_is_read.clear()
        else:
            self.traffic.fit_is_read.set()

    def spare_all(self) -> None:
        """A view is sitting this refresh out. It still wants what it asked for, and another refresh soon."""
        self._spares_all = True
        self._news.start()

    def is_pending(self, name: str) -> bool:
        return any(each.outcome.is_pending for each in self.requests.values() if each.name == name)

    def is_busy(self, *queues: Queue) -> bool:
        return (self._news.isActive() and not queues) or any(
            each.outcome.is_pending for each in self.requests.values() if each.queue in (queues or Queue)
        )

    def stop(self) -> None:
        self._stopped = True
        self.requests.clear()
        self._news.stop()
        self.traffic.fit_is_read.set()
        for runner in self._runners.values():
            runner.stop()

    def _submit(self, key: tuple[str, Hashable], request: Request, job: Call) -> None:
        if request.queue is Queue.FIT and self.traffic.is_moving:
            self.is_rushed |= self.is_busy(Queue.FIT, Queue.PLOT, Queue.STUDY)
            if self.is_rushed:
                self.traffic.fit_is_read.clear()
        self.requests[key] = request
        request.job, request.outcome = job, replace(request.outcome, is_pending=True)
        self._runners[request.queue].submit(request, job)

    def _receive(self, request: Request, outcome: Outcome[Any]) -> None:
        if request not in self.requests.values():
            return
        is_latest = outcome.job is request.job
        if not request.hear:
            value = request.outcome.value if outcome.value is None and not outcome.finished else outcome.value
            request.outcome = replace(outcome, value=value, is_pending=not (is_latest and outcome.finished))
            if request.queue is Queue.FIT or not self.is_rushed:
                self.arrived.emit(request.queue)
            elif not self._news.isActive():  # the hand's next move will most likely read it
                self._news.start()
        elif is_latest:
            if outcome.finished:
                del self.requests[request.name, None]
            request.hear(outcome)
