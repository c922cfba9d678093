"""How soon the window follows a moved point, taking turns with matplotlib in a window of the same size."""

import statistics
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject

from benchmarks._matplotlib_window import MatplotlibWindow
from benchmarks._stage import holding_a_point, opened, paint_now, scene_of
from benchmarks.harness import Row
from regviz.ui.results import selected_fit
from tests.ui.driver import wait_until

_MOVES = 40


class _Paints(QObject):
    """Notes when each paint of the window has reached the screen, and what the two plots then show."""

    def __init__(self, driver):
        super().__init__()
        self.seen, self._plots = [], (driver.canvas, driver.side(0))
        driver.window.installEventFilter(self)

    def eventFilter(self, window, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)
        self.seen.append((time.perf_counter(), [plot.painted for plot in self._plots]))
        return True

    def first_with(self, fit, contours):
        return next(when for when, (one, other) in self.seen if _shows(one, fit) and _shows(other, contours))


def _shows(sheet, result):
    return any(each is result for coat in sheet.cached for call in coat.calls for each in call.arguments)


def following_rows(n, blits):
    with opened(scene_of(n)) as driver:
        data, context, turns, agrees = driver.scene.data, driver.context, [], True
        rival, loop, paints = MatplotlibWindow(data.x[:, 0], data.y, blits), QEventLoop(), _Paints(driver)
        wait_until(rival.canvas.isActiveWindow)
        driver.window.activateWindow()  # a drag ends when its window loses the focus
        wait_until(driver.window.isActiveWindow)
        assert rival.canvas.size() == driver.window.size()
        context.frame.connect(lambda: context.is_settled and loop.quit())
        with holding_a_point(driver) as move:
            for count in range(_MOVES):
                paints.seen.clear()
                start = time.perf_counter()
                move(count)
                loop.exec()
                paint_now(context)
                finished = time.perf_counter()
                row, now, fitted = context.selection.chosen, driver.scene.data, selected_fit(context)
                contours = driver.side(0).view.contours
                shown = paints.first_with(fitted.fit, contours)
                rival_start = time.perf_counter()
                coefficients = rival.move_point(row, now.x[row, 0], now.y[row])
                turns.append((shown - start, finished - start, time.perf_counter() - rival_start))
                agrees &= contours.fitted is fitted and np.allclose(coefficients, fitted.fit.coefficients)
        rival.canvas.close()
    ours, whole, theirs = map(statistics.median, zip(*turns, strict=True))
    job, size = "Move a point until the fit and contours are repainted", f"{n:,}"
    if blits:
        yield Row(f"Against blitting: {job.lower()}", size, "matplotlib, blitting", ours, theirs, 2, agrees)
    else:
        yield Row(job, size, "matplotlib, redrawing", ours, theirs, 4, agrees)
        yield Row("Move a point until the descent, table and controls follow too", size, "", whole)
