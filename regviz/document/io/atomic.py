"""Writing a file so that a full disk or a kill leaves the old one whole."""

import os
import re
import shutil
import socket
import sys
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regviz.support.errors import InputError
from regviz.support.files import why_refused

# A draft's name says who is writing it, so that one left by a kill can be told from one in use.
_DRAFT = re.compile(r"\.regviz-(?P<machine>[0-9a-f]{8})-(?P<process>[0-9]{1,9})-[0-9a-f]{32}\.part")
_MACHINE = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
_ABANDONED_SECONDS = 3600


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to. It takes the place of ``path`` only if the block finishes."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".regviz-{_MACHINE}-{os.getpid()}-{uuid.uuid4().hex}.part")
    remove_abandoned_drafts(target.parent)
    try:
        # Renaming over a read-only file would succeed.
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        draft.touch()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path.name} was not saved: {why_refused(error)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def remove_abandoned_drafts(folder: Path) -> None:
    """Those whose writer has ended or, where that cannot be known, has not touched them for an hour."""
    with suppress(OSError):
        for path in folder.glob(".regviz-*.part"):
            if name := _DRAFT.fullmatch(path.name):
                with suppress(OSError):
                    has_ended = name["machine"] == _MACHINE and _has_ended(int(name["process"]))
                    if has_ended or time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                        path.unlink()


def _has_ended(process: int) -> bool:
    if sys.platform != "win32":  # where os.kill has no harmless signal
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
