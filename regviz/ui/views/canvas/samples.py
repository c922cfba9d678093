"""The same model fitted to many samples, their average, and a probe at one x."""

from dataclasses import dataclass

import numpy as np

from regviz.core.simulation.bias_variance import SampleFits
from regviz.support.arrays import Array, ignore_float_errors
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import Sketch, see_through
from regviz.ui.results.studies import other_samples, probe_place
from regviz.ui.state.calls import Call
from regviz.ui.state.workers import Lane
from regviz.ui.style.theme import DASHED
from regviz.ui.views.canvas.state import Calls, Paper

_CORNERS = 90
_MOST_IN_MOTION = 20


@dataclass(frozen=True, eq=False)
class _Cloud:
    x: Array
    curves: Array
    average: Array
    is_bootstrap: bool


@ignore_float_errors
def _cloud(fits: SampleFits, means: tuple[float, ...], along: int, left: float, right: float) -> _Cloud:
    x = np.linspace(left, right, _CORNERS)
    inputs = np.tile(means, (_CORNERS, 1))
    inputs[:, along] = x
    curves = fits.predict(inputs)
    return _Cloud(x, curves, curves.mean(axis=0), fits.bootstrap)


def _latest(paper: Paper) -> _Cloud | None:
    axis = paper.axis
    fits = other_samples(paper.context).value if paper.scene.shows("samples") else None
    if not (fits and fits.count and axis and axis.along is not None) or len(axis.means) != len(
        paper.scene.data.predictors
    ):
        return None
    ask = paper.context.workers.ask
    return ask(Lane.PLOT, "cloud", _cloud, fits, tuple(axis.means), axis.along, *paper.scene.axes[:2]).value


def cloud(paper: Paper) -> Calls:
    if latest := _latest(paper):
        colour, count = paper.theme.colour(paper.scene.entry.colour), len(latest.curves)
        kind = "bootstrap resample" if latest.is_bootstrap else "other sample"
        paper.legend.append(Key(f"{count:,} {kind}{'s' * (count > 1)}", see_through(colour, 0.45), ()))
        yield Call(_draw_cloud, latest, colour, _MOST_IN_MOTION if paper.context.editor.gesture else count)
    elif paper.scene.shows("samples") and len(paper.scene.data.training):
        paper.remarks += filter(None, [other_samples(paper.context).problem])


def _draw_cloud(sketch: Sketch, latest: _Cloud, colour: str, most: int) -> None:
    across, down = sketch.pixels(latest.x, latest.curves[:most])
    pen = sketch.hairline(see_through(colour, min(0.8, max(0.06, 2.2 / len(down) ** 0.5))))
    if len(down) <= 10:
        pen.setWidthF(sketch.theme.px(2))
    sketch.segments_px(
        across[:, :-1].ravel(), down[:, :-1].ravel(), across[:, 1:].ravel(), down[:, 1:].ravel(), pen
    )


def average(paper: Paper) -> Calls:
    latest = _latest(paper)
    if latest and len(latest.curves) > 1:
        paper.legend.append(Key("their average", paper.theme.ink, DASHED))
        yield Call(Sketch.line, latest.x, latest.average, paper.theme.ink, 3.5, DASHED)


def probe(paper: Paper) -> Calls:
    if paper.scene.has_probe:
        yield Call(_draw_probe, probe_place(paper.scene))


def _draw_probe(sketch: Sketch, x: float) -> None:
    sketch.upright(x, sketch.theme.ink, 1.5, DASHED)
    sketch.markers(x, sketch.frame.y.at(0.035), sketch.theme.ink, "t1", 14)
    sketch.label(x, sketch.frame.y.at(0.035), "probe: drag", sketch.theme.ink, side=(1.15, 0))
