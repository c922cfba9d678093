"""The sizes of the weights, against degree and against λ."""

import numpy as np

from regviz.core.validation.cross_validation import Sweep
from regviz.document.scene import Scene
from regviz.ui.drawing import Call, Key, Picture, Sketch
from regviz.ui.views.scales import log_axis
from regviz.ui.views.sweeps import Swept, draw_series


class WeightSizes(Swept):
    title = "Coefficient sizes by degree"
    tip = (
        "The size of every weight at each degree. An overfitted curve needs huge weights that nearly cancel."
    )

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        sizes = np.concatenate([abs(row[0]) for row in sweep.weights])
        floor = float(np.nanmax(abs(sweep.weights[1][0]), initial=0.0)) / 100
        y = log_axis(f"|w|{_scaled(self.context.scene)}", sizes, decades=30, floor=floor)
        legend = (
            Key("largest", self.context.theme.colour(1), (), "d"),
            Key("each weight", self.context.theme.faint, marker="o"),
        )
        return Picture(y=y, cached=((Call(_draw_sizes, sweep, legend),),), legend=legend)


def _scaled(scene: Scene) -> str:
    return " (scaled)" if scene.model.scaling == "standard" else ""


def _draw_sizes(sketch: Sketch, sweep: Sweep, legend: tuple[Key, Key]) -> None:
    sizes = [abs(row[0]) for row in sweep.weights]
    sketch.markers(
        np.repeat(sweep.degrees, [len(each) for each in sizes]),
        np.concatenate(sizes),
        legend[1].colour,
        size=6,
    )
    draw_series(
        sketch, sweep.degrees, np.array([each.max() if len(each) else np.nan for each in sizes]), legend[0]
    )


class WeightPaths(Swept):
    title = "Coefficient paths against λ"
    tip = "Each weight shrinks towards zero as λ grows."
    by = "lam"

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        if not sweep.degrees[0]:
            return Picture(message="At degree 0 there are no weights for λ to shrink. Raise the degree.")
        y = log_axis(f"|w|{_scaled(self.context.scene)}", abs(np.concatenate(sweep.weights[0])), decades=30)
        return Picture(y=y, cached=((Call(_draw_paths, sweep),),), note="One line for each weight.")


def _draw_paths(sketch: Sketch, sweep: Sweep) -> None:
    known = [
        (lam, weights) for lam, weights in zip(sweep.lams, sweep.weights[0], strict=True) if len(weights)
    ]
    for index, path in enumerate(np.transpose([weights for _, weights in known])):
        sketch.trail([lam for lam, _ in known], abs(path), sketch.theme.colour(index), 2)
