"""`regviz render`: a picture of a table, a document or a lesson, with no display."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from regviz.document.document import Document
from regviz.document.io.atomic import write_atomically
from regviz.support.errors import InputError
from regviz.ui.io.pages import PictureRequest, Steps, default_size, picture_steps
from regviz.ui.shell.application import application
from regviz.ui.style.theme import LIGHT

_SIDES = (200, 8000)
_GIF_PIXELS = 1920 * 1080
_POLL_MS = 2


def render(
    document: Document,
    source: str,
    output: Path,
    scene: int | None,
    view: str | None,
    size: tuple[int, int] | None,
    *,
    answers: bool = True,
) -> None:
    if scene is not None and not 1 <= scene <= len(document.scenes):
        raise InputError(f"--scene must be from 1 to {len(document.scenes)} for {source}.")
    size = size or default_size(output.suffix)
    if not _SIDES[0] <= min(size) <= max(size) <= _SIDES[1] or max(size) > 8 * min(size):
        raise InputError(
            "Each side of --size must be from {} to {} pixels, and at most 8 times the other.".format(*_SIDES)
        )
    if output.suffix.lower() == ".gif" and size[0] * size[1] > _GIF_PIXELS:
        raise InputError("A GIF can be at most 1920x1080.")
    current = document.current if scene is None else scene - 1
    document = replace(document, current=current, answered=answers, title=document.title or Path(source).stem)
    is_handout = scene is None and document.is_lesson and output.suffix.lower() == ".pdf"
    start_without_display()
    steps = picture_steps(PictureRequest(document, LIGHT, view, size, every_scene=is_handout), output.suffix)
    write_atomically(output, wait_for(steps))


def start_without_display() -> None:
    if sys.platform == "linux":  # elsewhere there is always a display, and Qt finds no fonts without it
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()


def wait_for(steps: Steps) -> bytes:
    loop = QEventLoop()
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return bytes(end.value)
        QTimer.singleShot(_POLL_MS, loop.quit)
        loop.exec()
