"""The real window: how soon it follows the hand, and whether it keeps its frame rate."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint

from benchmarks._following import following_rows
from benchmarks._frames import frame_rows
from benchmarks._lessons import lesson_rows
from benchmarks._stage import (
    SMOOTH,
    USABLE,
    frame_intervals,
    holding,
    holding_a_point,
    opened,
    p99,
    pace_row,
    scene_of,
)
from benchmarks.harness import Row
from regviz.document.edits import data_edits, model_edits, term_edits
from regviz.document.layers import WORKSPACES
from tests.ui.driver import spare_copies, wait_until


def rows():
    for n in (100, 10_000, 100_000):
        yield from following_rows(n, blits=False)
        yield from following_rows(n, blits=True)
    yield from lesson_rows()
    with opened(scene_of(1000)):
        idle = p99(frame_intervals())
    yield from frame_rows(idle)
    yield from _large_drags(idle)
    yield from _other_motions(idle)
    yield from _files()


def _large_drags(idle):
    for n, workspaces in ((10_000, ("overfitting", "variance")), (1_000_000, WORKSPACES)):
        for name in workspaces:
            with opened(scene_of(n, name, five_losses=True)) as driver, holding_a_point(driver) as move:
                interval = p99(frame_intervals(move))
            yield pace_row(f"drag, five losses, {WORKSPACES[name].title}", n, interval, idle, USABLE)


def _other_motions(idle):
    crawl = partial(model_edits.set_descent, alpha=1e-5, steps=100_000)
    with opened(crawl(model_edits.set_model(scene_of(1000, five_losses=True), loss="mse"))) as driver:
        playback, scrubber = driver.context.playback, driver.window.stage.transport.scrubber
        playback.restart()
        yield pace_row("play 100,000 steps", 1000, p99(frame_intervals()), idle, SMOOTH)
        handle = QPoint(scrubber.width() * 3 // 4, 8)
        with holding(driver, scrubber, handle, lambda scene: scene.paused_at) as move:
            yield pace_row("scrub 100,000 steps", 1000, p99(frame_intervals(move)), idle)
    with opened(replace(scene_of(1000), plots={"descent": ("surface-3d",)})) as driver:
        with holding(driver, driver.side(0), QPoint(200, 200), lambda scene: scene.camera) as move:
            yield pace_row("turn the 3D surface", 1000, p99(frame_intervals(move)), idle)
        driver.context.editor.edit("", term_edits.add_noise_column)
        driver.context.editor.edit("", partial(replace, plots={}))
        driver.settle()
        with holding_a_point(driver) as move:
            yield pace_row("drag, two predictors", 1000, p99(frame_intervals(move)), idle)


def _files():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with opened(scene_of(1_000_000)) as driver:
            window = driver.window
            yield from _timed(driver, "Save", window.saving.save_to, folder / "a.regviz")
            saved = driver.scene.data
            yield from _timed(driver, "Open", window.files.open, folder / "a.regviz")
            assert driver.scene.data is not saved, "nothing was opened"
            yield from _timed(driver, "Export CSV", window.exports.points, folder / "a.csv")
            driver.context.editor.edit("", partial(data_edits.add_point, x=1.0, y=1.0))
            driver.settle()
            stall = frame_intervals(until=spare_copies).max()
            yield Row("Autosave: longest frame", "1,000,000", "", float(stall))
        with opened(scene_of(1000)) as driver:
            for suffix in ("png", "svg", "pdf", "gif"):
                path = folder / f"a.{suffix}"
                yield from _timed(driver, f"Export {suffix.upper()}", driver.window.exports.picture, path)


def _timed(driver, job, start, path):
    wait_until(lambda: not driver.context.playback.is_playing)
    intervals = frame_intervals(
        lambda count: count or start(path),
        lambda: driver.context.is_settled and not driver.window.exports.is_busy,
    )
    assert path.exists(), f"{job} wrote nothing"
    size = f"{len(driver.scene.data):,}"
    yield Row(f"{job}: in all", size, "", float(intervals[1:].sum()))
    yield Row(f"{job}: longest frame", size, "", float(intervals.max()))
