"""What is loaded, and what is painted, ahead of the rest."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from regviz.document.openings import opening_scene
from regviz.ui.results import latest_race, selected_fit
from tests.ui.driver import LEFT, wait_until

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


def test_the_rest_loads_after_the_first_screen_and_scipy_once_there_is_a_lesson():
    done = subprocess.run(
        [sys.executable, "-c", _LOADING], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout.split() == ["0", "4", "5"], done.stderr


def on_screen(plot):
    return [each for layer in plot.painted.layers for call in layer.calls for each in call.arguments]


def shows(plot, result):
    return any(each is result for each in on_screen(plot))


def test_a_moved_points_fit_and_contours_come_first_and_the_descent_follows(launch, monkeypatch):
    monkeypatch.setattr("regviz.ui.state.context._PATIENCE_MS", 10_000)  # however busy the machine
    app = launch(opening_scene())
    context, surface, previews = app.context, app.side(0), []
    context.playback.jump_to_end()
    start = app.at(*app.point(3))
    QTest.mousePress(app.canvas, LEFT, pos=start)
    app.settle()

    def note():
        fitted = selected_fit(context)
        previews.append((surface.view.contours.fitted is fitted, latest_race(context).fitted is fitted))

    context.previewed.connect(note)
    for down in (30, 60):
        QTest.mouseMove(app.canvas, start + QPoint(0, down))
        app.settle()
        assert shows(app.canvas, app.fit())
        assert shows(surface, surface.view.contours)
        wait_until(lambda: shows(app.canvas, app.run))  # with the button still down
        assert latest_race(context).fitted.data is app.scene.data
    assert previews == [(True, False)] * 2
    app.let_go(start)
