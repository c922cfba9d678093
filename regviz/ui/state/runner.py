"""The worker thread. Each key has one job, and only the newest waiting job for a key survives."""

import threading
import time
from collections.abc import Generator, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task
from regviz.ui.state.calls import Call

T = TypeVar("T")

# A superseded job may run this long: dropping it at once would show nothing at all during a drag.
GRACE_SECONDS = 0.1
REPORT_SECONDS = 0.1
_LONGEST_REST_SECONDS = 0.02
_EAGER_SECONDS = 0.3


@dataclass(frozen=True, eq=False)
class Outcome(Generic[T]):
    job: Call | None = None
    value: T | None = None
    problem: str = ""
    share: float = 0.0
    finished: bool = False
    is_pending: bool = False  # a later outcome is on its way

    @property
    def progress(self) -> float | None:
        """For a progress bar: None unless the job is slow and under way."""
        return None if self.finished or self.job is None else self.share


class Traffic:
    """Python runs one thread at a time, so the workers give way to the window."""

    def __init__(self) -> None:
        self.is_moving = False  # something is being dragged or played
        self.is_adjusting = False  # and not merely played
        self.window_is_free = threading.Event()
        self.window_is_free.set()
        self.fit_is_read = threading.Event()  # cleared in a drag, from asking for a fit until it is read
        self.fit_is_read.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within the block, each worker that is not eager waits when it ends its present step."""
        was_free = self.window_is_free.is_set()
        self.window_is_free.clear()
        try:
            yield
        finally:
            if was_free:
                self.window_is_free.set()


@dataclass
class _Work:
    job: Call
    task: Task[Any]
    started: float
    reported: float


def _as_task(job: Call) -> Task[Any]:
    result = job.function(*job.arguments)
    return (yield from result) if isinstance(result, Generator) else result


class Runner(QThread):
    delivered = Signal(object, object)
    crashed = Signal(object)

    def __init__(self, parent: QObject, traffic: Traffic, rest_ratio: float) -> None:
        super().__init__(parent)
        self._rest_ratio = rest_ratio
        self._traffic = traffic
        self._news = threading.Condition()
        self._waiting: dict[Hashable, Call | None] = {}
        self._working: dict[Hashable, _Work] = {}

    def submit(self, key: Hashable, job: Call | None) -> None:
        """None cancels the key's job."""
        with self._news:
            self._waiting[key] = job
            self._news.notify()
        if not self.isRunning():
            self.start()

    def stop(self) -> None:
        with self._news:
            self.requestInterruption()
            self._news.notify()
        self.wait()

    def run(self) -> None:
        while self._take_jobs():
            for key in list(self._working):
                if self._rest_ratio:
                    self._traffic.fit_is_read.wait(_LONGEST_REST_SECONDS)
                if gives_way := not self._is_eager(self._working[key]):
                    self._traffic.window_is_free.wait(_LONGEST_REST_SECONDS)
                started = time.perf_counter()
                self._advance(key)
                if key in self._working and gives_way and self._traffic.is_moving:
                    self._rest(time.perf_counter() - started)
        self._working.clear()

    def _is_eager(self, work: _Work) -> bool:
        """A job that may yet end within a scene's transition is slowed by nothing but a drag."""
        return not self._traffic.is_adjusting and time.perf_counter() - work.started <= _EAGER_SECONDS

    def _rest(self, worked: float) -> None:
        """A long job stands aside for part of every frame, unless another arrives."""
        with self._news:
            self._news.wait(min(self._rest_ratio * worked, _LONGEST_REST_SECONDS))

    def _take_jobs(self) -> bool:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._working or self.isInterruptionRequested())
            now = time.perf_counter()
            for key, job in list(self._waiting.items()):
                work = self._working.get(key)
                if job is None:
                    self._working.pop(key, None)
                elif work is None or work.reported - work.started >= GRACE_SECONDS:
                    self._working[key] = _Work(job, _as_task(job), now, now)
                else:
                    continue
                del self._waiting[key]
            return not self.isInterruptionRequested()

    def _advance(self, key: Hashable) -> None:
        work = self._working[key]
        try:
            self._report(key, work, next(work.task))
            return
        except StopIteration as end:
            outcome = Outcome(work.job, end.value, share=1.0, finished=True)
        except InputError as error:
            outcome = Outcome(work.job, problem=str(error), share=1.0, finished=True)
        except Exception as error:
            self.crashed.emit(error)
            outcome = Outcome(work.job, problem="This could not be computed.", share=1.0, finished=True)
        del self._working[key]
        self.delivered.emit(key, outcome)

    def _report(self, key: Hashable, work: _Work, progress: Progress[Any]) -> None:
        if time.perf_counter() - work.reported >= REPORT_SECONDS:
            value = progress.snapshot() if progress.snapshot else None
            self.delivered.emit(key, Outcome(work.job, value, share=progress.share))
            work.reported = time.perf_counter()
