"""Writing a file so that a full disk or a kill leaves the old one whole."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regviz.support.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to. It takes the place of ``path`` only if the block finishes."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        # Renaming over a read-only file would succeed.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        draft.touch()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path.name} was not saved: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
