"""The real program in a process of its own, with a script in place of the user.

python -m tests.ui.scripted_run SCRIPT [ARGUMENT]
"""

import gc
import json
import os
import signal
import sys
import traceback

from PySide6.QtCore import QRect, QTimer
from PySide6.QtWidgets import QApplication, QDialog

import regviz
from regviz.analysis import fits
from regviz.cli import main
from regviz.ui.io import recovery
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.ui.driver import Driver, overtype, spare_copies, wait_until


def edit_and_wait(app):
    app.click(-1, 8)
    wait_until(spare_copies)
    print(app.scene.data.y.tolist(), flush=True)
    sys.stdin.read()


def edit_and_interrupt(app):
    app.click(-1, 8)
    signal.raise_signal(signal.SIGINT)


def edit_two_and_idle(app):
    """The second has a value half typed."""
    recovery._DELAY_MS = 1_000_000
    app.click(-1, 8)
    app.press("Ctrl+N")
    app.click(2, 5)
    overtype(app.row("lam").field, "7")
    print("ready", flush=True)


def edit_and_log_out(app):
    """The offscreen platform has no session manager, so its request is sent from here."""
    recovery._DELAY_MS = 1_000_000
    app.click(-1, 8)
    QApplication.instance().commitDataRequest.emit(None)
    os._exit(9)


def measure(app):
    """With as much as a window can be asked to hold."""
    window, outside = app.window, []
    size = {"width": window.width(), "height": window.height()}
    screen = window.screen().availableGeometry()
    app.press(*["Ctrl+="] * 3)
    app.menu("Models", "Five losses")
    words = "Many words. " * 40
    app.narrate(title=words, caption=words, answer=words)
    app.press("PgDown", "Ctrl+E")
    app.paste("a,b,c\n1,2,3\n2,3,5\n")
    for key in ("1", "3", "F5"):
        app.press(key)
        window.notice.tell(words, {"Save as…": print, "Replace it": print})
        app.settle()
        for part in (window, window.notice.cross, window.notice.label, *window.findChildren(QDialog)):
            place = QRect(part.mapToGlobal(part.rect().topLeft()), part.size())
            fits = part.size().boundedTo(screen.size()) == part.size()
            if not (fits if isinstance(part, QDialog) else screen.contains(place)):
                outside.append(f"{type(part).__name__} after {key}: {place}")
    print(json.dumps({"off the screen": outside, **size}))
    window.close_unsaved()


def fail_twice(app):
    """Once on the window's thread and once on a worker."""

    def fail(*_):
        raise ZeroDivisionError("<b>oops</b>")

    QTimer.singleShot(0, lambda: {}["missing"])
    wait_until(lambda: app.news)
    print(app.news)
    working, fits.fit_points = fits.fit_points, fail
    app.click(-1, 8)
    print(app.news)
    fits.fit_points = working
    app.click(0, 8)
    print(app.fit().n)
    app.window.close_unsaved()


def describe(app):
    print(app.scene.model.loss, app.card(0).face.equations[0])
    app.window.close()


def drive(script):
    try:
        script(
            Driver(next(w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible()))
        )
    except Exception:
        traceback.print_exc()
        os._exit(1)  # the program would report the error and carry on


def show_twice():
    def interpreter():
        return sys.excepthook, signal.getsignal(signal.SIGINT), sys.getswitchinterval(), gc.isenabled()

    sys.setswitchinterval(0.005)
    gc.enable()
    before = interpreter()
    for slope, loss in ((2, "mae"), (3, "huber")):
        QTimer.singleShot(0, lambda: drive(describe))
        regviz.show([0, 1, 2], [1, 1 + slope, 1 + 2 * slope], loss=loss)
    print(interpreter() == before)


if __name__ == "__main__":
    # As a terminal would start it. Tests run in the background or under nohup pass these on as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    application()
    if sys.argv[1] == "show_twice":
        show_twice()
    else:
        QTimer.singleShot(0, lambda: drive(globals()[sys.argv[1]]))
        sys.exit(main(sys.argv[2:]))
