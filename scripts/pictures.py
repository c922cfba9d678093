"""Makes every picture in docs/pictures from the real window: ``python -m scripts.pictures``."""

import math
import os
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.io.storage import load
from regviz.document.lessons import lesson_paths
from regviz.document.openings import opening_scene
from regviz.document.setups import SET_UPS
from regviz.support.tasks import finish
from regviz.ui.io.pages import as_gif
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.ui.driver import LEFT, Driver

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FRAMES = 44


@contextmanager
def opened(document):
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGVIZ_HOME"] = home
        driver = Driver(Window(document))
        yield driver
        driver.window.close_unsaved()


def still(name, shown, *keys):
    with opened(shown if isinstance(shown, Document) else Document((shown,))) as driver:
        driver.press(*keys, "End")
        driver.window.setFixedSize(1280, 720)  # whatever the screen
        driver.settle()
        driver.window.grab().save(str(FOLDER / f"{name}.png"))


def dragging_an_outlier():
    scene = replace(DATA_SETS["Line with noise"](opening_scene()), axes=(-0.6, 10.6, -3.0, 32.0))
    x, y = scene.data.x[-3, 0], scene.data.y[-3]
    with opened(Document((scene,))) as driver:
        plot, frames = driver.canvas, []
        QTest.mousePress(plot, LEFT, pos=driver.at(x, y))
        for frame in range(FRAMES):
            lift = math.sin(math.pi / 2 * min(1.3 * frame / FRAMES, 1)) ** 2
            QTest.mouseMove(plot, driver.at(x, y + lift * (29 - y)))
            driver.context.playback.go_to(frame // 2)
            driver.settle()
            frames.append(
                driver.window.grab().toImage().scaledToWidth(960, Qt.TransformationMode.SmoothTransformation)
            )
        QTest.mouseRelease(plot, LEFT)
    (FOLDER / "outlier.gif").write_bytes(as_gif(frames, 90))


def main():
    application()
    FOLDER.mkdir(exist_ok=True)
    dragging_an_outlier()
    race = SET_UPS["descent"]["The five points' race"].build()
    still("race", replace(race, plots={"descent": ("surface", "history")}))
    animals = SET_UPS["losses"]["Animals' brains, in logs"].build()
    still("losses", replace(animals, plots={"losses": ("influence", "qq")}), "PgDown", "PgDown")
    still("overfitting", SET_UPS["overfitting"]["Species as a term"].build())
    lesson = finish(load(lesson_paths()["overfitting"]))
    vote = next(index for index, scene in enumerate(lesson.scenes) if scene.narration.choices)
    still("present", lesson.at(vote), "Shift+F5", "4", "Right")


if __name__ == "__main__":
    main()
