"""Long computations as generators, so that a caller can show progress, rest, or drop them."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Progress(Generic[T]):
    """How far a task is, from 0 to 1. ``snapshot`` builds the result so far, and only when asked."""

    share: float
    snapshot: Callable[[], T] | None = None


Task: TypeAlias = Generator[Progress[T], None, T]


def finish(task: Task[T]) -> T:
    """Run a task to its end."""
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: T = end.value
            return result


def without_snapshots(task: Task[T]) -> Generator[Progress[Any], None, T]:
    """A task as one stage of another, whose result is of another kind."""
    while True:
        try:
            yield Progress(next(task).share)
        except StopIteration as end:
            result: T = end.value
            return result
