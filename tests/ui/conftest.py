import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.scenes import plain_scene
from tests.ui.driver import Driver

# The offscreen platform says so whenever a dialog opens.
_IGNORED_WARNINGS = pytest.mark.qt_log_ignore("^This plugin does not support")


def pytest_itemcollected(item):
    item.add_marker(_IGNORED_WARNINGS)


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings, the log and unsaved work stay out of the user's own folder."""
    monkeypatch.setenv("REGVIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def launch(qapp, qtbot):
    """Opens real windows. A crash on a worker, or a widget left behind, fails the test."""
    drivers = []

    def launch(scene=None):
        """On a scene, a document, or a data set's name."""
        scene = DATA_SETS[scene](plain_scene()) if isinstance(scene, str) else scene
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
