"""Real windows for the benchmarks, and a 16 ms timer that shows whether they keep up."""

import os
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Row, sample
from regviz.core.data import Data
from regviz.document.document import Document
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.model_edits import convex_losses, set_model
from regviz.document.scene import Narration, Scene
from regviz.ui.drawing.motion import Motion
from regviz.ui.drawing.pacing import Pacer
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.ui.driver import LEFT, Driver, wait_until

FRAME_MS = 16
_FRAMES = 300
SMOOTH, USABLE = 1 / 1.25, 1 / 3  # targets for the frame interval, against an idle window's


def scene_of(n, workspace="descent", *, five_losses=False, degree=1):
    data = Data.of(*sample("clean", n, seed=7))
    scene = set_model(with_data(Scene(data, workspace=workspace), data), degree=degree)
    return replace(convex_losses(scene), selected=2) if five_losses else scene


def other_models(n):
    """By name. The last is for Present."""
    line, (x, y) = scene_of(n), sample("clean", n, seed=7)
    kinds = np.arange(n) % 3
    data = Data.of(np.column_stack([x, kinds]), y + 4 * kinds, levels={1: ("ash", "elm", "oak")})
    caption = r"The slope is {slope}, and $\frac{1}{n}\sum r_i^2$ is {mse}, so R² is {r2}."
    return {
        "a lasso": set_model(scene_of(n, "overfitting", degree=9), penalty="lasso", lam=10),
        "a spline": set_model(line, basis="spline", degree=6),
        "categories": set_model(with_data(line, data), interactions=((0, 1),)),
        "a live caption in Present": replace(line, narration=Narration("A line", caption)),
    }


@contextmanager
def opened(scene):
    application()
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGVIZ_HOME"] = home
        driver = Driver(Window(Document((scene,))))
        Motion.of(driver.context).is_on = False  # easing would be timed along with the work
        try:
            driver.context.playback.jump_to_end()
            driver.settle()
            yield driver
            assert not driver.crashes, driver.crashes
        finally:
            driver.window.stop(forget_unsaved=True)
            driver.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def present(driver, width, height):
    """As on a projector of that size, whatever the size of this screen."""
    driver.window.presenting.toggle()
    driver.window.showNormal()
    driver.window.setFixedSize(width, height)
    wait_until(lambda: driver.window.size() == QSize(width, height) and driver.context.is_settled)
    assert driver.context.theme.is_slide


def paint_now(context):
    Pacer.of(context).flush()
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()  # the first round only asks for the paint


@contextmanager
def holding(driver, widget, start, dragged):
    """Gives a function that moves the held pointer on round a circle. ``dragged(scene)`` must change."""
    before = dragged(driver.scene)
    QTest.mousePress(widget, LEFT, pos=start)

    def move(count):
        turn = count / 9
        QTest.mouseMove(widget, start + QPoint(round(50 * np.sin(turn)), round(50 * np.cos(turn)) - 60))

    yield move
    assert dragged(driver.scene) != before, "the drag took hold of nothing"
    QTest.mouseRelease(widget, LEFT, pos=start)


def holding_a_point(driver):
    data = driver.scene.data
    row = int(np.argmin(abs(data.x[:, 0] - 5)))
    return holding(
        driver, driver.canvas, driver.at(data.x[row, 0], data.y[row]), lambda scene: scene.data.y.sum()
    )


def frame_intervals(act=lambda count: None, until=None):
    """Seconds between the ticks of a timer that calls ``act``: a fixed number, or until a condition holds."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)

    def tick():
        ticks.append(time.perf_counter())
        if (len(ticks) > 2 and until()) if until else (len(ticks) > _FRAMES):
            loop.quit()
        else:
            act(len(ticks) - 2)

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return np.diff(ticks)


def p99(intervals):
    return float(np.percentile(intervals, 99))


def pace_row(job, n, interval, idle, target=None):
    return Row(f"Frame interval p99: {job}", f"{n:,}", "the same timer, idle", interval, idle, target)
