"""A document and its file, which another program or window may change at any time."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from regviz.document.history import Origin, State
from regviz.document.io import storage
from regviz.document.io.atomic import remove_abandoned_drafts
from regviz.document.lessons import is_bundled
from regviz.support.tasks import Task


def open_document(path: Path) -> Task[Any]:
    """The document and its origin. A bundled lesson gets no path, so that saving asks for one."""
    remove_abandoned_drafts(path.parent)
    fingerprint = _fingerprint(path)  # first, so that a change during the reading counts as a change
    document = yield from storage.load(path)
    if is_bundled(path):
        return document, Origin(document.title)
    return document, Origin(path.name, path.absolute(), fingerprint)


def save_document(state: State, path: Path, may_replace: bool) -> Task[Any]:
    """Whether it was saved. Unless ``may_replace``, a file that others have changed is left alone."""
    if not may_replace and _fingerprint(path) not in (None, state.origin.fingerprint):
        return False
    yield from storage.save(state.document, path)
    # Here, since a second save may start before the window hears that this one has ended.
    state.origin.fingerprint = _fingerprint(path)
    return True


def _fingerprint(path: Path) -> str | None:
    """Of the content: syncing changes a file's time alone, and a memory stick rounds it to two seconds."""
    with suppress(OSError):
        if path.stat().st_size > storage.MAX_BYTES:
            return "too large"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return None
