"""Unsaved work, kept on disk as it changes and offered at the next start."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from regviz.document import storage
from regviz.document.document import Document
from regviz.document.history import State
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from regviz.ui.calls import Call
from regviz.ui.context import Context
from regviz.ui.home import home
from regviz.ui.panels.notice import Notice
from regviz.ui.runner import Outcome
from regviz.ui.workers import Lane

_DELAY_MS = 300
_POINTS_A_MS = 200  # large sets are written less often
_SLOT = "autosave"


def _lock(path: Path) -> QLockFile:
    """Held for as long as a window owns the file. Qt sees through a lock whose process is gone."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock


class Recovery(QObject):
    def __init__(self, parent: QObject, context: Context, notice: Notice) -> None:
        super().__init__(parent)
        self._context, self._notice = context, notice
        self.path = home() / f"unsaved-{uuid.uuid4().hex}.regviz"
        self._lock = _lock(self.path)
        self._offered: QLockFile | None = None  # held only so that no other window offers the same work
        self._kept: State | None = None
        self._has_failed = self._is_closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)
        context.editor.changed.connect(self._schedule)

    def offer(self) -> None:
        """The newest work that no open window owns."""
        self._offered = None
        for modified, path in sorted(self._left_behind(), reverse=True):
            if (lock := _lock(path)).tryLock(0):
                self._offered = lock
                offers = {"Restore": partial(self._restore, path), "Discard": partial(self._discard, path)}
                self._notice.ask(f"Unsaved work from {modified:%d %B, %H:%M} was kept.", offers)
                return

    def close(self, *, forget: bool) -> None:
        """Call once the workers have stopped."""
        if self._is_closed:
            return
        self._timer.stop()
        state = self._context.editor.state
        if state.modified and not forget:
            with suppress(InputError):
                finish(storage.save(state.document, self.path))
        elif not self._holds_other_work(state):
            _remove(self.path)
        self._lock.unlock()
        self._offered, self._is_closed = None, True

    def _holds_other_work(self, state: State) -> bool:
        """Unsaved work that another document has displaced. Nobody has been asked about it."""
        kept = self._kept
        if kept is None or kept.origin is state.origin:
            return False
        past = self._context.editor.history.past
        return next((each.modified for each in reversed(past) if each.origin is kept.origin), False)

    def _left_behind(self) -> Iterator[tuple[datetime, Path]]:
        for path in self.path.parent.glob("unsaved-*.regviz"):
            with suppress(OSError):
                yield datetime.fromtimestamp(path.stat().st_mtime), path

    def _restore(self, path: Path) -> None:
        def hear(outcome: Outcome[Document]) -> None:
            if outcome.value:
                self._context.editor.open(outcome.value, "Recovered", None, unsaved=True)
                # The old file becomes this window's own, so there is no moment without a copy.
                self._own_the_file()
                with suppress(OSError):
                    path.replace(self.path)
                self.offer()
            elif outcome.finished:
                self._notice.tell(outcome.problem, {"Discard": partial(self._discard, path)}, is_bad=True)

        self._context.workers.perform(Lane.FILE, "restore", Call(storage.load, path), hear)

    def _discard(self, path: Path) -> None:
        _remove(path)
        self.offer()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS + len(self._context.scene.data) // _POINTS_A_MS)

    def _keep(self) -> None:
        state, workers, kept = self._context.editor.state, self._context.workers, self._kept
        if workers.is_pending(_SLOT) or self._context.editor.gesture:
            self._schedule()
        elif state.modified and not (kept and kept.revision is state.revision):
            self._kept = state
            self._own_the_file()
            workers.perform(Lane.FILE, _SLOT, Call(storage.save, state.document, self.path), self._hear)
        elif kept and not state.modified and not self._holds_other_work(state):
            self._kept = None
            _remove(self.path)

    def _own_the_file(self) -> None:
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _hear(self, outcome: Outcome[None]) -> None:
        if not outcome.finished:
            return
        if outcome.problem and not self._has_failed:
            self._notice.warn(f"Unsaved work cannot be kept safe from a crash. {outcome.problem}")
        self._has_failed = bool(outcome.problem)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
