"""The real window: how soon it follows the hand, and whether it keeps its frame rate."""

import statistics
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtWidgets import QApplication

from benchmarks._frames import frame_rows
from benchmarks._matplotlib_window import MatplotlibWindow
from benchmarks._stage import frame_intervals, holding, holding_a_point, opened, p99, scene_of
from benchmarks.harness import Row
from regviz.document.edits import data_edits, model_edits
from regviz.document.layers import WORKSPACES
from regviz.document.lessons import lesson_paths
from regviz.ui.drawing.pacing import Pacer
from regviz.ui.results import selected_fit
from tests.ui.driver import spare_copies, wait_until

_MOVES = 25
_IDLE = "the same timer, idle"


def rows():
    for n in (100, 10_000, 100_000):
        yield _following(n)
    for n, target in ((1000, 1 / 1.25), (1_000_000, 1 / 3)):
        for workspace in WORKSPACES:
            with opened(scene_of(n, workspace, five_losses=True)) as driver:
                idle = p99(frame_intervals())
                with holding_a_point(driver) as move:
                    job = f"Frame interval p99: drag, five losses, {WORKSPACES[workspace].title}"
                    yield Row(job, f"{n:,}", _IDLE, p99(frame_intervals(move)), idle, target)
    yield from frame_rows()
    yield from _other_motions()
    yield from _files()


def _following(n):
    """From the mouse event until everything that it changes has been computed and painted."""
    with opened(scene_of(n)) as driver:
        data, context, ours, theirs, agrees = driver.scene.data, driver.context, [], [], True
        rival, loop = MatplotlibWindow(data.x[:, 0], data.y), QEventLoop()
        wait_until(rival.canvas.isActiveWindow)
        driver.window.activateWindow()  # a drag ends when its window loses the focus
        wait_until(driver.window.isActiveWindow)
        context.frame.connect(lambda: context.is_settled and loop.quit())
        with holding_a_point(driver) as move:
            for count in range(_MOVES):
                start = time.perf_counter()
                move(count)
                loop.exec()
                Pacer.of(context).flush()
                QApplication.sendPostedEvents()
                QApplication.sendPostedEvents()  # the first round only asks for the paint
                ours.append(time.perf_counter() - start)
                row, now = context.selection.chosen, driver.scene.data
                start = time.perf_counter()
                coefficients = rival.move_point(row, now.x[row, 0], now.y[row])
                theirs.append(time.perf_counter() - start)
                agrees &= np.allclose(coefficients, selected_fit(context).fit.coefficients)
        rival.canvas.close()
        job = "Move a point until the fit and contours are repainted"
        return Row(
            job, f"{n:,}", "matplotlib QtAgg", statistics.median(ours), statistics.median(theirs), 4, agrees
        )


def _other_motions():
    crawl = partial(model_edits.set_descent, alpha=1e-5, steps=100_000)
    with opened(crawl(model_edits.set_model(scene_of(1000, five_losses=True), loss="mse"))) as driver:
        idle, playback, scrubber = (
            p99(frame_intervals()),
            driver.context.playback,
            driver.window.stage.transport.scrubber,
        )
        playback.restart()
        yield Row(
            "Frame interval p99: play 100,000 steps", "1,000", _IDLE, p99(frame_intervals()), idle, 1 / 1.25
        )
        with holding(scrubber, QPoint(scrubber.width() * 3 // 4, 8)) as move:
            yield Row(
                "Frame interval p99: scrub 100,000 steps", "1,000", _IDLE, p99(frame_intervals(move)), idle
            )
    with opened(replace(scene_of(1000), plots={"descent": ("surface-3d",)})) as driver:
        with holding(driver.side(0), QPoint(200, 200)) as move:
            yield Row(
                "Frame interval p99: turn the 3D surface", "1,000", _IDLE, p99(frame_intervals(move)), idle
            )
        driver.context.editor.edit("", data_edits.add_noise_column)
        driver.context.editor.edit("", partial(replace, plots={}))
        driver.settle()
        with holding_a_point(driver) as move:
            yield Row(
                "Frame interval p99: drag, two predictors", "1,000", _IDLE, p99(frame_intervals(move)), idle
            )
        times = []
        for path in lesson_paths().values():
            driver.window.files.open(path)
            driver.settle()
            while (document := driver.context.editor.document).forward() != document:
                start = time.perf_counter()
                driver.press("PgDown")
                times.append(time.perf_counter() - start)
        yield Row("Change scene until all is computed: median", "lessons", "", statistics.median(times))
        yield Row("Change scene until all is computed: slowest", "lessons", "", max(times))


def _files():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with opened(scene_of(1_000_000)) as driver:
            window = driver.window
            yield from _timed(
                driver, "Save", "1,000,000", partial(window.saving.save_to, folder / "a.regviz")
            )
            yield from _timed(driver, "Open", "1,000,000", partial(window.files.open, folder / "a.regviz"))
            yield from _timed(
                driver, "Export CSV", "1,000,000", partial(window.exports.points, folder / "a.csv")
            )
            driver.context.editor.edit("", partial(data_edits.add_point, x=1.0, y=1.0))
            driver.settle()
            stall = frame_intervals(until=spare_copies).max()
            yield Row("Autosave: longest frame", "1,000,000", "", float(stall))
        with opened(scene_of(1000)) as driver:
            for suffix in ("png", "svg", "pdf", "gif"):
                export = partial(driver.window.exports.picture, folder / f"a.{suffix}")
                yield from _timed(driver, f"Export {suffix.upper()}", "1,000", export)


def _timed(driver, job, size, start):
    wait_until(lambda: not driver.context.playback.is_playing)
    intervals = frame_intervals(
        lambda count: count or start(),
        lambda: driver.context.is_settled and not driver.window.exports.is_busy,
    )
    yield Row(f"{job}: in all", size, "", float(intervals[1:].sum()))
    yield Row(f"{job}: longest frame", size, "", float(intervals.max()))
