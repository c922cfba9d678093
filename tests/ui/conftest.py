import gc
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from regviz.cli import main
from regviz.document.document import Document
from regviz.document.openings import opening_scene
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.scenes import plain_scene
from tests.ui.driver import Driver
from tests.ui.staging import scene_on

# The offscreen platform says so whenever a dialog opens.
_IGNORED_WARNINGS = pytest.mark.qt_log_ignore("^This plugin does not support")


def pytest_itemcollected(item):
    item.add_marker(_IGNORED_WARNINGS)


@pytest.fixture(scope="session")
def qapp():
    gc.freeze()  # as the program does, or every full collection would go through all that is imported
    return application()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings, the log and unsaved work stay out of the user's own folder."""
    monkeypatch.setenv("REGVIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def path(tmp_path):
    """For a document."""
    return tmp_path / "work.regviz"


@pytest.fixture
def clock(monkeypatch):
    """The one that descents play by. It stands still until seconds are added to ``now``."""
    clock = SimpleNamespace(now=time.perf_counter(), perf_counter=lambda: clock.now)
    monkeypatch.setattr("regviz.ui.state.playback.time", clock)
    return clock


@pytest.fixture
def launch(qapp, qtbot, monkeypatch):
    """Opens real windows. A crash on a worker, or a widget left behind, fails the test."""
    # A descent plays for as long with fewer frames, and at the full rate every wait is spent painting it.
    monkeypatch.setattr("regviz.ui.state.playback.FRAME_MS", 100)
    drivers = []

    def launch(scene=None):
        """On a scene, a document, or a data set's name."""
        scene = scene_on(scene) if isinstance(scene, str) else scene
        document = scene if isinstance(scene, Document) else Document((scene or plain_scene(),))
        drivers.append(Driver(Window(document)))
        return drivers[-1]

    yield launch
    for driver in drivers:
        driver.window.stop(forget_unsaved=True)
        driver.window.hide()
        driver.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    assert not [crash for driver in drivers for crash in driver.crashes]
    assert not QApplication.topLevelWidgets()


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def render(launch, lesson_file, tmp_path, monkeypatch):
    """`regviz render` of the module's ``lesson_file``, to that name in the temporary folder."""
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")  # which the command sets, and would leave set
    return lambda name, *options: main(["render", str(lesson_file), "-o", str(tmp_path / name), *options])


@pytest.fixture
def first(launch):
    """The screen that the program opens on."""
    return launch(opening_scene())


@pytest.fixture
def edited(app, path):
    """Saved with 20 points, and then given one more."""
    app.save_as(path)
    app.click(2, 15)
    return app
