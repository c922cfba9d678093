"""Opening the window, and keeping it open whatever goes wrong."""

import gc
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.edits.view_edits import fit_axes
from regviz.document.io.sources import locate
from regviz.document.layers import WINDOW_LAYERS
from regviz.document.openings import empty_scene, opening_scene
from regviz.document.scene import Entry, Scene
from regviz.support.errors import InputError
from regviz.ui.io.home import home
from regviz.ui.shell.application import application, has_display
from regviz.ui.shell.signals import signals_deferred
from regviz.ui.shell.window import Window
from regviz.version import VERSION

_LONGEST_LOG_BYTES = 1_000_000


def run(source: str | None = None) -> int:
    path = None if source is None else locate(source)
    return _run(empty_scene() if path else opening_scene(), path)


def show(data: Data, model: Model) -> None:
    from regviz.ui.shell.blas import thread_limits

    with thread_limits(1):  # the caller gets its own limit back
        _run(fit_axes(Scene(data, (Entry(model),), layers=WINDOW_LAYERS)), None)


def _run(scene: Scene, path: Path | None) -> int:
    if threading.current_thread() is not threading.main_thread():
        raise InputError("The window can only be opened from the program's main thread.")
    if not has_display():
        raise InputError(
            "There is no display to open the window on. `regviz render` and `regviz fit` need none."
        )
    with _interpreter_restored(), signals_deferred(app := application()):
        window = Window(Document((scene,)))
        sys.excepthook = lambda _kind, error, _trace: report(window, error)
        window.context.workers.crashed.connect(partial(report, window))
        app.commitDataRequest.connect(window.recovery.keep_now)  # the user is logging out
        window.placement.show()
        window.recovery.offer()
        if path:
            window.files.open(path)
        gc.freeze()
        try:
            return app.exec()
        finally:
            window.stop(forget_unsaved=False)
            window.hide()
            window.deleteLater()


@contextmanager
def _interpreter_restored() -> Iterator[None]:
    """``regviz.show`` returns to a program that has its own settings."""
    with ExitStack() as undo:
        undo.callback(setattr, sys, "excepthook", sys.excepthook)
        undo.callback(sys.setswitchinterval, sys.getswitchinterval())
        undo.callback(gc.unfreeze)
        if gc.isenabled():
            undo.callback(gc.enable)
        yield


def report(window: Window, error: BaseException) -> None:
    """An unexpected error goes to the log and to the window. The document is a value, so it is unharmed."""
    log = home() / "errors.log"
    with suppress(OSError):
        if log.exists() and log.stat().st_size > _LONGEST_LOG_BYTES:
            log.replace(log.with_suffix(".old"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} regviz {VERSION}\n")
            traceback.print_exception(error, file=file)
    cause = f"{type(error).__name__}: {str(error)[:120]}"
    news = f"Something went wrong ({cause}). Your points are safe. Details are in {log}."
    if news != window.notice.news:
        window.notice.warn(news)
