"""Each document's unsaved work, kept on disk as it changes and offered at the next start."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from regviz.document.document import Document
from regviz.document.history import Origin, State
from regviz.document.io.atomic import remove_abandoned_drafts
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from regviz.ui.io.home import home
from regviz.ui.io.recovery_copy import RecoveryCopy, recovery_copies
from regviz.ui.panels.notice import Notice
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

_DELAY_MS = 300
_POINTS_A_MS = 200  # large sets are written less often
_KEY = "autosave"


class Recovery(QObject):
    def __init__(self, parent: QObject, context: Context, notice: Notice) -> None:
        super().__init__(parent)
        self._context, self._notice, self._folder = context, notice, home()
        self._copies: dict[Origin, RecoveryCopy] = {}
        self._written: dict[Origin, object] = {}  # the version of the document that each copy holds
        self._offered: list[RecoveryCopy] = []  # held so that no other window offers the same work
        self._has_failed = self._is_closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        context.editor.changed.connect(self._schedule)

    def offer(self) -> None:
        """The newest work that no open window owns."""
        remove_abandoned_drafts(self._folder)
        for time, copy in recovery_copies(self._folder):
            if copy.claim():
                self._offered.append(copy)
                subject = f" on “{origin.name}”" if (origin := copy.origin()) else ""
                offers = {"Restore": partial(self._restore, copy), "Discard": partial(self._discard, copy)}
                self._notice.ask(f"Unsaved work{subject} from {time.day} {time:%B, %H:%M} was kept.", offers)
                return

    def keep(self) -> None:
        """Bring the copies up to date, one at a time, on a worker."""
        workers = self._context.workers
        if self._is_closed:
            return
        if workers.is_pending(_KEY) or self._context.editor.gesture:
            self._schedule()
        elif state := next(iter(self._outdated()), None):
            job = Call(self._copy_of(state).write, state)
            workers.one_off(Queue.FILE, _KEY, job, partial(self._hear, state.origin, _version(state)))
        else:
            self._remove_all_but(self._context.editor.history.unsaved)

    def keep_now(self) -> None:
        """On this thread, for when the program may be ended at any moment."""
        if self._is_closed:
            return
        self._context.editor.finish_typing()
        self._context.workers.cancel(_KEY)
        if self._has_failed:
            self._written.clear()
        for state in self._outdated():
            try:
                finish(self._copy_of(state).write(state))
            except InputError as error:
                self._report(str(error))
        self._schedule()

    def close(self, *, forget: bool) -> None:
        """Call once the workers have stopped."""
        if self._is_closed:
            return
        if not forget:
            self.keep_now()
        self._remove_all_but([] if forget else self._context.editor.history.unsaved)
        for copy in (*self._copies.values(), *self._offered):
            copy.release()
        self._timer.stop()
        self._is_closed = True

    def _outdated(self) -> list[State]:
        unsaved = self._context.editor.history.unsaved
        return [state for state in unsaved if self._written.get(state.origin) != _version(state)]

    def _copy_of(self, state: State) -> RecoveryCopy:
        if state.origin not in self._copies:
            self._copies[state.origin] = RecoveryCopy.new(self._folder)
        self._written.pop(state.origin, None)
        return self._copies[state.origin]

    def _remove_all_but(self, unsaved: list[State]) -> None:
        for origin in self._copies.keys() - {state.origin for state in unsaved}:
            self._copies.pop(origin).remove()
            self._written.pop(origin, None)

    def _restore(self, copy: RecoveryCopy) -> None:
        from regviz.document.io import storage

        def hear(outcome: Outcome[Document]) -> None:
            if not outcome.finished:
                return
            if outcome.value:
                # The copy becomes this document's own, so there is no moment without one.
                origin = copy.origin() or Origin("Recovered")
                self._copies[origin] = copy
                self._context.editor.open(outcome.value, origin, unsaved=True)
            self.offer()
            if outcome.problem:
                self._notice.tell(outcome.problem, {"Discard": copy.remove}, is_bad=True)

        self._context.workers.one_off(Queue.FILE, "restore", Call(storage.load, copy.path), hear)

    def _discard(self, copy: RecoveryCopy) -> None:
        copy.remove()
        self.offer()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS + len(self._context.scene.data) // _POINTS_A_MS)

    def _hear(self, origin: Origin, version: object, outcome: Outcome[None]) -> None:
        if outcome.finished:
            self._written[origin] = version  # even if it failed: the next edit tries again
            self._report(outcome.problem)
            self._schedule()

    def _report(self, problem: str) -> None:
        if problem and not self._has_failed:
            self._notice.warn(f"Unsaved work cannot be kept safe from a crash. {problem}")
        self._has_failed = bool(problem)


def _version(state: State) -> object:
    """A save changes what the copy's note should say."""
    return state.revision, state.origin.path, state.origin.fingerprint
