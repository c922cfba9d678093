"""One document's unsaved work in the user's folder: the document, a note of its origin, and a lock."""

import json
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from regviz.document.history import Origin, State
from regviz.document.io.atomic import write_atomically
from regviz.support.tasks import Task


class RecoveryCopy:
    def __init__(self, path: Path) -> None:
        self.path, self._note = path, path.with_suffix(".json")
        # Held for as long as a window owns the copy. Qt sees through a lock whose process is gone.
        self._lock = QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)

    @classmethod
    def new(cls, folder: Path) -> "RecoveryCopy":
        copy = cls(folder / f"unsaved-{uuid.uuid4().hex}.regviz")
        copy.claim()
        return copy

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, state: State) -> Task[None]:
        from regviz.document.io import storage

        origin = state.origin
        path = origin.path and str(origin.path)
        note = {"name": origin.name, "path": path, "fingerprint": origin.fingerprint}
        yield from storage.save(state.document, self.path)
        write_atomically(self._note, json.dumps(note).encode())

    def origin(self) -> Origin | None:
        """None if the note is missing or damaged, which takes nothing from the document."""
        note: Any = None
        with suppress(OSError, ValueError):
            note = json.loads(self._note.read_bytes())
        match note:
            case {
                "name": str(name),
                "path": str() | None as path,
                "fingerprint": str() | None as fingerprint,
            }:
                return Origin(name, Path(path) if path else None, fingerprint)
        return None

    def remove(self) -> None:
        for path in (self._note, self.path):
            with suppress(OSError):
                path.unlink()
        self.release()


def recovery_copies(folder: Path) -> list[tuple[datetime, RecoveryCopy]]:
    """With the time of each, newest first."""
    found = []
    for path in folder.glob("unsaved-*.regviz"):
        with suppress(OSError):
            found.append((datetime.fromtimestamp(path.stat().st_mtime), path))
    return [(time, RecoveryCopy(path)) for time, path in sorted(found, reverse=True)]
