"""The program as a launcher starts it: mostly in real processes."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_info

import regviz
from regviz.cli import main
from regviz.ui.shell.application import application
from tests.ui.processes import printed, run_python
from tests.ui.tables import table

_LOADING = """
import sys
from regviz.ui import app
from regviz.document.lessons import lesson_paths
from tests.ui.driver import wait_until
late = ["msgspec", "latex2mathml", "regviz.analysis.studies", "regviz.ui.views.sweeps", "scipy.special"]
loaded = lambda: print(sum(name in sys.modules for name in late))
app.application()
window = app.Window(app.Document((app.opening_scene(),)))
loaded()
window.loading.start(0)
wait_until(lambda: "latex2mathml" in sys.modules)
loaded()
window.files.open(lesson_paths()["outliers"])
wait_until(lambda: "scipy.special" in sys.modules)
loaded()
window.stop(forget_unsaved=True)
"""


@pytest.mark.parametrize(
    ("width", "height", "least"), [(1280, 720, 0.9), (1024, 768, 0.9), (960, 500, 0.9), (2560, 1440, 0.8)]
)
def test_the_first_window_fits_the_screen_and_uses_it(tmp_path, width, height, least):
    screens = {"screens": [{"name": "projector", "width": width, "height": height}]}
    (tmp_path / "screens.json").write_text(json.dumps(screens))
    # Qt would split a whole path at its drive's colon.
    (line,) = printed("measure", platform="offscreen:configfile=screens.json", folder=tmp_path)
    measures = json.loads(line)
    assert measures.pop("off the screen") == []
    assert min(measures["width"] / width, measures["height"] / height) >= least


def test_show_refuses_a_second_thread(qapp):
    with ThreadPoolExecutor() as pool, pytest.raises(regviz.InputError, match="main thread"):
        pool.submit(regviz.show, [0, 1], [1, 2]).result()


def test_an_unexpected_error_is_shown_and_logged_and_the_points_stay(home):
    first, second, count = printed("fail_twice")
    assert "KeyError" in first
    assert "ZeroDivisionError: <b>oops</b>" in second
    assert str(home / "errors.log") in second
    assert count == "18"
    assert (home / "errors.log").read_text(encoding="utf-8").count("Traceback") == 2


def test_a_table_named_on_the_command_line_opens(tmp_path):
    (path := tmp_path / "line.csv").write_text(table((0, 1), (1, 3), (2, 5)))
    assert printed("describe", path) == ["mse ŷ = 1 + 2x"]


def test_show_opens_the_window_again_and_again_and_leaves_python_as_it_was():
    assert printed("show_twice") == ["mae ŷ = 1 + 2x", "huber ŷ = 1 + 3x", "True"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_window_is_refused_in_words_but_render_works(tmp_path):
    (path := tmp_path / "line.csv").write_text(table((0, 1), (1, 3), (2, 5)))
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    code = "import sys; from regviz.cli import main; print(main([]), main(sys.argv[1:]))"
    result = run_python(code, "render", path, "-o", tmp_path / "line.png", env=bare)
    assert result.stdout.split() == ["2", "0"]
    assert "no display" in result.stderr
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")


def test_the_rest_loads_after_the_first_screen_and_scipy_once_there_is_a_lesson():
    done = run_python(_LOADING)
    assert done.stdout.split() == ["0", "4", "5"], done.stderr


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
    assert run_python(code, env=bare).stdout.split() == ["None", "1"]


def test_numpys_own_blas_is_limited_even_if_numpy_was_loaded_first(qapp):
    libraries = Path(np.__file__).parents[1].glob("numpy.libs/*openblas*")
    if not (names := [library.name.lower() for library in libraries]):
        pytest.skip("this numpy brings no OpenBLAS")
    application()
    threads = {Path(each["filepath"]).name.lower(): each["num_threads"] for each in threadpool_info()}
    assert [threads.get(name) for name in names] == [1]
