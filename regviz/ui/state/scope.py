"""What it takes to draw a scene. The window's context is one such scope, and each panel has its own."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, overload

from regviz.document.scene import Scene
from regviz.support.arrays import Array
from regviz.support.tasks import Task
from regviz.ui.state.calls import Call
from regviz.ui.state.editor import Editor
from regviz.ui.state.playback import Playback
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue, Workers
from regviz.ui.style.theme import Theme

Ts = TypeVarTuple("Ts")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Selection:
    """What the pointer or the keyboard is on. It is never saved."""

    lit: int | None = None  # a row of the data
    chosen: int | None = None
    theta: Array | None = None  # a place on the loss surface
    parameters: Hashable = None  # what that θ means

    @property
    def row(self) -> int | None:
        """The point that a key acts on."""
        return self.chosen if self.lit is None else self.lit


class Scope:
    editor: Editor
    playback: Playback
    workers: Workers
    theme: Theme
    selection: Selection
    answers: dict[object, Any] | None  # during a refresh
    _asker: object
    _subject: Hashable  # results for one subject are never given for another

    @property
    def scene(self) -> Scene:
        raise NotImplementedError

    @overload
    def ask(self, queue: Queue, name: str, job: Callable[[*Ts], Task[T]], *arguments: *Ts) -> Outcome[T]: ...
    @overload
    def ask(self, queue: Queue, name: str, job: Callable[[*Ts], T], *arguments: *Ts) -> Outcome[T]: ...
    def ask(self, queue: Queue, name: str, job: Callable[[*Ts], Any], *arguments: *Ts) -> Outcome[Any]:
        """The latest outcome under this name, for this view and these inputs. It may be an earlier job's."""
        return self.workers.ask(queue, name, (self._asker, self._subject), Call(job, *arguments))

    def latest(self, name: str) -> Outcome[Any]:
        return self.workers.latest(name, (self._asker, self._subject))

    @contextmanager
    def asking_for(self, view: object) -> Iterator[None]:
        """Within the block, names are that view's own. With None they are the whole scene's."""
        before, self._asker = self._asker, view
        try:
            yield
        finally:
            self._asker = before


def once_a_refresh(ask: Callable[[Scope], T]) -> Callable[[Scope], T]:
    """For a question that many views put. Its answer cannot change within one refresh."""

    @wraps(ask)
    def remembering(context: Scope) -> T:
        answers = {} if context.answers is None else context.answers
        if ask not in answers:
            with context.asking_for(None):
                answers[ask] = ask(context)
        answer: T = answers[ask]
        return answer

    return remembering
