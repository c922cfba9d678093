"""The QApplication, set up the same way for the window, for rendering and for tests."""

import gc
import os
import sys

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from regviz.resources import RESOURCES
from regviz.ui.style.theme import LINUX_FACE

_COLLECT_MS = 1000
# A worker gives up the interpreter this soon after the window asks for it. Windows rounds down to whole
# milliseconds, and a wait of none would spin.
_SWITCH_SECONDS = 1e-3 if sys.platform == "win32" else 1e-4


def has_display() -> bool:
    """Without one, Qt aborts the program."""
    is_named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return sys.platform != "linux" or is_named or QApplication.instance() is not None


def alert(message: str) -> None:
    """For when there is neither a window nor a console to say it in."""
    if has_display():
        application()
        box = QMessageBox(QMessageBox.Icon.Warning, "regviz", message)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["regviz"])
    if not app.findChild(QTimer, "collector"):
        app.setStyle("Fusion")
        if sys.platform == "linux" and QFontDatabase.hasFamily(LINUX_FACE):
            font = QFont(LINUX_FACE)
            font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
            font.setFeature(QFont.Tag("calt"), 0)  # a PDF's text would have other characters for = and +
            app.setFont(font)
        app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "regviz.svg")))
        collector = QTimer(app, interval=_COLLECT_MS)
        collector.setObjectName("collector")
        collector.timeout.connect(_collect)
        collector.start()
    # The library's own threads spin between small products, and would take the window's core.
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":  # as the command sets it, before numpy loads
        from regviz.ui.shell.blas import thread_limits

        thread_limits(1)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Python's collector may run on any thread, and freeing a widget on a worker crashes Qt.
    gc.disable()
    return app


def _collect() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
    if due:
        gc.collect(due[-1])
