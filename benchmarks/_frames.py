"""How often the canvas is repainted in a drag. Qt fixes its scale at start-up, hence the processes."""

import json
import sys

from PySide6.QtCore import QEvent, QObject

from benchmarks._stage import (
    FRAME_MS,
    SMOOTH,
    frame_intervals,
    holding_a_point,
    opened,
    other_models,
    p99,
    pace_row,
    present,
    scene_of,
)
from benchmarks.harness import Row, in_own_process
from regviz.core.model import Model
from regviz.document.edits.model_edits import set_layer, with_models
from regviz.document.layers import WORKSPACES
from regviz.document.scene import Entry

_SCREENS = ((1280, 720, 1), (1920, 1080, 1), (1440, 900, 2))  # width, height and scale
_SMALLEST = _SCREENS[0][0]
_POINTS = 1000
_LEAST_SHARE = 0.95


def frame_rows(idle):
    """The ratio in a row of repaints is the share of 16 ms frames in which the canvas showed a new fit."""
    for width, height, scale in _SCREENS:
        drags = in_own_process(__name__, str(width), str(height), QT_SCALE_FACTOR=str(scale))
        screen = f"{width}×{height}" + f" at scale {scale}" * (scale > 1)
        for name, (interval, slowest) in drags.items():
            job = f"Time between repaints of the fits: drag, {name}, {screen}"
            yield Row(job, f"{_POINTS:,}", "a 16 ms frame", interval, FRAME_MS / 1000, _LEAST_SHARE)
            yield pace_row(
                f"drag, {name}, {screen}", _POINTS, slowest, idle, SMOOTH if width == _SMALLEST else None
            )


class _Watcher(QObject):
    """Notes the frames in which the canvas is painted with fits that it has not shown before."""

    def __init__(self, driver):
        super().__init__()
        self.frame, self.repainted = 0, set()
        self._driver, self._shown, self._sent = driver, None, None
        driver.context.frame.connect(self._note_fits)
        driver.context.previewed.connect(self._note_fits)
        driver.canvas.installEventFilter(self)

    def _note_fits(self):
        self._sent = self._driver.result("fits")

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self._sent is not self._shown:
            self._shown = self._sent
            self.repainted.add(self.frame)
        return False


def _dragged(scene, width, height):
    """The mean time between repaints, and the p99 of the hand's intervals."""
    with opened(scene) as driver:
        if scene.narration.caption:
            present(driver, width, height)
        driver.window.setFixedSize(width, height)
        driver.settle()
        watcher = _Watcher(driver)
        with holding_a_point(driver) as move:

            def act(count):
                watcher.frame = count
                move(count)

            intervals = frame_intervals(act)
            return float(intervals[1:].sum()) / max(len(watcher.repainted), 1), p99(intervals)


def _scenes(width):
    for name, workspace in WORKSPACES.items():
        yield f"five losses, {workspace.title}", scene_of(_POINTS, name, five_losses=True)
        degrees = with_models(scene_of(_POINTS, name), [Entry(Model(degree=d)) for d in (1, 3, 9)], 2)
        yield f"three panels, {workspace.title}", set_layer(degrees, "panels", True)
    if width == _SMALLEST:
        yield from other_models(_POINTS).items()


if __name__ == "__main__":
    width, height = map(int, sys.argv[1:])
    print(json.dumps({name: _dragged(scene, width, height) for name, scene in _scenes(width)}))
