"""The real program in a process of its own, with a script in place of the user.

python -m tests.ui.scripted_run SCRIPT [ARGUMENT]
"""

import gc
import os
import signal
import sys
import traceback

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import regviz
from regviz.cli import main
from regviz.ui.application import application
from regviz.ui.results import fits
from regviz.ui.window import Window
from tests.ui.driver import Driver, wait_until


def edit_and_wait(app):
    app.click(2, 15)
    wait_until(app.window.recovery.path.exists)
    print(app.scene.data.y.tolist(), flush=True)
    sys.stdin.read()


def edit_and_interrupt(app):
    app.click(2, 15)
    signal.raise_signal(signal.SIGINT)


def fail_twice(app):
    """Once on the window's thread and once on a worker."""

    def fail(*_):
        raise ZeroDivisionError("<b>oops</b>")

    QTimer.singleShot(0, lambda: {}["missing"])
    wait_until(lambda: app.news)
    print(app.news)
    working, fits.fit_points = fits.fit_points, fail
    app.click(2, 15)
    print(app.news)
    fits.fit_points = working
    app.click(3, 15)
    print(app.fit().n)
    app.window.close_unsaved()


def describe(app):
    print(app.scene.model.loss, app.table()[0]["Exact fit"])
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
    application()
    if sys.argv[1] == "show_twice":
        show_twice()
    else:
        QTimer.singleShot(0, lambda: drive(globals()[sys.argv[1]]))
        sys.exit(main(sys.argv[2:]))
