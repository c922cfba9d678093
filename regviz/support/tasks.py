"""Long computations as generators, so that a caller can show progress, rest, or drop them."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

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
