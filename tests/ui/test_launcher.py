"""The program as a launcher starts it."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_info

from regviz.cli import main
from regviz.ui.shell.application import application


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["<b>gone.csv"], "no file or lesson called <b>gone.csv"), (["a", "b"], "no command")],
)
def test_with_no_console_an_error_appears_in_a_window(qapp, monkeypatch, arguments, words):
    shown = []

    def read_and_close():
        shown.append((box := QApplication.activeModalWidget()).text())
        box.accept()
        box.deleteLater()

    QTimer.singleShot(0, read_and_close)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        assert main(arguments) == 2
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert words in shown[0]


def test_only_the_windows_own_process_has_its_blas_limited_before_numpy_loads():
    code = """
import os, regviz.cli
print(os.environ.get("OPENBLAS_NUM_THREADS"))
regviz.cli.main(["gone.csv"])
import scipy.linalg, threadpoolctl
print(*{each["num_threads"] for each in threadpoolctl.threadpool_info()})
"""
    bare = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[2], env=bare, capture_output=True, text=True
    )
    assert done.stdout.split() == ["None", "1"]


def test_numpys_own_blas_is_limited_even_if_numpy_was_loaded_first(qapp):
    libraries = Path(np.__file__).parents[1].glob("numpy.libs/*openblas*")
    if not (names := [library.name.lower() for library in libraries]):
        pytest.skip("this numpy brings no OpenBLAS")
    application()
    threads = {Path(each["filepath"]).name.lower(): each["num_threads"] for each in threadpool_info()}
    assert [threads.get(name) for name in names] == [1]
