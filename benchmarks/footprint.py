"""Start-up time and memory. Each figure comes from a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.harness import Row

_STARTS = 7
_MEGABYTES = "int(open('/proc/self/status').read().split('{}:')[1].split()[0]) * 1024 / 1e6"
_PEAK, _NOW = _MEGABYTES.format("VmHWM"), _MEGABYTES.format("VmRSS")

_BARE = f"""
import os, numpy, pyqtgraph as pg
app = pg.mkQApp()
class Window(pg.GraphicsLayoutWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print({_PEAK}, flush=True)
        os._exit(0)
window = Window(size=(1280, 720))
window.addPlot().plot(numpy.arange(20), symbol="o")
window.addPlot().plot(numpy.arange(20))
window.show()
app.exec()
"""
_REGVIZ = f"""
import gc, os
gc.disable()  # as the command does before it loads the window, which here is loaded early to be watched
from regviz.cli import main
from regviz.ui.drawing.plot import Plot
from regviz.ui.views.canvas import curves
draw, paint, drawn = curves.draw_fit, Plot.paintEvent, []
def draw_and_note(*arguments):
    drawn.append(draw(*arguments))
def paint_and_stop(plot, event):
    paint(plot, event)
    if drawn:
        print({_PEAK}, flush=True)
        os._exit(0)
curves.draw_fit, Plot.paintEvent = draw_and_note, paint_and_stop
main([])
"""
_EDITS = """
from functools import partial
from benchmarks._stage import opened, scene_of
from regviz.document.edits.data_edits import move_point
with opened(scene_of({n}, degree={degree})) as driver:
    for count in range({edits}):
        driver.context.editor.edit("move", partial(move_point, row=0, x=5.0, y=count % 97 / 5))
        if count % {settle_every} == 0:
            driver.settle()
        if count == {edits} // 5:
            early = {now}
    driver.settle()
    print(early, {now}, {peak}, flush=True)
"""
_WIDE_FIT = f"""
import numpy as np, regviz
random = np.random.default_rng(0)
x, codes = random.uniform(0, 10, 1_000_000), random.integers(0, 6, 1_000_000)
regviz.fit(
    dict(x=x, kind=np.array(list("abcdef"))[codes]), np.sin(x) * codes + random.normal(size=len(x)),
    basis="spline", degree=5, interactions=[("x", "kind")], penalty="lasso", lam=10,
)
print({_PEAK}, flush=True)
"""


def _run(program):
    """Seconds until it prints, and the numbers that it prints."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"REGVIZ_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", program], stdout=subprocess.PIPE, env=environment
        ) as process:
            line = process.stdout.readline()
            seconds = time.perf_counter() - start
    if not line:
        raise RuntimeError(f"The program ended with status {process.returncode} and printed nothing.")
    return seconds, *map(float, line.split())


def _edits(**settings):
    return _run(_EDITS.format(now=_NOW, peak=_PEAK, **settings))[1:]


def rows():
    turns = [(_run(_REGVIZ), _run(_BARE)) for _ in range(_STARTS + 1)][1:]
    (seconds, memory), (bare_seconds, bare_memory) = (
        map(statistics.median, zip(*side, strict=True)) for side in zip(*turns, strict=True)
    )
    yield Row("Start to the first painted fit", "", "bare pyqtgraph window", seconds, bare_seconds, 1 / 1.4)
    yield Row(
        "Memory at the first painted fit",
        "",
        "bare pyqtgraph window",
        memory,
        bare_memory,
        1 / 1.5,
        unit="MB",
    )
    _, _, peak = _edits(n=1_000_000, degree=5, edits=30, settle_every=1)
    yield Row("Peak memory: degree 5, 30 edits", "1,000,000", "the limit", peak, 1000, 1, unit="MB")
    job = "Peak memory: a lasso of a spline for each of six levels"
    yield Row(job, "1,000,000", "the limit", _run(_WIDE_FIT)[1], 1000, 1, unit="MB")
    early, late, _ = _edits(n=100, degree=1, edits=10_000, settle_every=5)
    yield Row("Memory after 10,000 edits", "100", "after 2,000 edits", late, early, unit="MB")
