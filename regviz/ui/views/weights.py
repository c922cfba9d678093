"""The weights: their sizes against degree, and their paths against λ."""

from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np

from regviz.analysis.weight_paths import Paths, term_names, weight_paths
from regviz.core.fit import Fit
from regviz.core.validation.cross_validation import Sweep
from regviz.document.labels import model_labels
from regviz.document.ranges import lambda_grid
from regviz.document.scene import Entry, Scene
from regviz.ui.drawing import Axis, Call, EndLabel, Key, Picture, Sketch, see_through, waiting
from regviz.ui.results import selected_fit, why_no_fit
from regviz.ui.state.secrecy import is_asking, told_score
from regviz.ui.state.workers import Queue
from regviz.ui.views.by_setting import BySetting, Swept
from regviz.ui.views.inferred import fits_like_selected
from regviz.ui.views.scales import linear_axis, log_axis
from regviz.ui.views.series import draw_series

_ROOM_FOR_TWO = 470 * 470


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


@dataclass(frozen=True)
class _Falling(Axis):
    """From its high end to its low one."""

    def share(self, value: Any) -> Any:
        return 1 - Axis(*astuple(self)).share(value)

    def at(self, share: Any) -> Any:
        return Axis(*astuple(self)).at(1 - share)


class WeightPaths(BySetting[Any]):
    """λ falls to the right, so that the paths end apart, where their names can stand."""

    title = "Coefficient paths against λ"
    tip = "Each weight shrinks as λ grows. Ridge only brings it near zero; the lasso makes it exactly zero."
    by = "lam"
    weight = 12

    def picture(self) -> Picture:
        """The selected model's. Ridge and the lasso get a panel each, if both are on show."""
        context, entry = self.context, self.context.scene.entry
        if (fitted := selected_fit(context)) is None:
            return Picture(message=why_no_fit(context))
        own = self._paths_of(entry, fitted.fit)
        rivals = (
            (other, each.fit)
            for other, each in fits_like_selected(context)
            if each.model.lam and each.model.penalty != fitted.model.penalty
        )
        rival = next(rivals, None) if fitted.model.lam and self.width * self.height > _ROOM_FOR_TWO else None
        if rival is None or own.x is None or own.y is None:
            return own
        pair = sorted([(entry, own), (rival[0], self._paths_of(*rival))], key=lambda each: each[0].colour)
        x, y, labels = own.x, own.y, model_labels(context.scene.models)
        for _, part in pair:
            x, y = x.widened(part.x or x), y.widened(part.y or y)
        panels = tuple(
            replace(part, title=Key(labels[each.colour], context.theme.colour(each.colour)))
            for each, part in pair
        )
        return Picture(x, y, progress=own.progress, subject=own.subject, panels=panels)

    def _paths_of(self, entry: Entry, fit: Fit) -> Picture:
        context, scene = self.context, self.context.scene
        if len(fit.features.used) == 1:
            return Picture(message="At degree 0 there are no weights for λ to shrink. Raise the degree.")
        # Without λ, so that moving it redoes nothing. An automatic δ does not depend on it.
        model = replace(fit.model, lam=0.0, reduction="mean")
        grid = lambda_grid(replace(scene, selected=scene.models.index(entry)))
        outcome = context.ask(Queue.STUDY, f"paths {model.penalty}", weight_paths, fit.points, model, grid)
        if (paths := outcome.value) is None:
            return waiting(outcome)
        is_same = paths.names == term_names(fit)[1:] and not is_asking(context)
        now = fit.theta[fit.features.used[1:]] if is_same else np.full(len(paths.names), np.nan)
        theme, lam = context.theme, fit.model.lam
        own, is_out = theme.colour(entry.colour), (now == 0) & (lam > 0)
        colours = tuple(theme.faint if each else own for each in is_out)
        order = np.lexsort((-abs(paths.weights[0]), is_out))  # which names go first where room is short
        mark = self.marking(lam, see_through(theme.accent, 0.16))
        note = f"{model.penalty.capitalize()} at λ = {told_score(context, lam, 3)}"
        if lam and is_same:
            count = int(is_out.sum())
            note += f": {count or 'none'} of {len(now)} weights {'is' if count <= 1 else 'are'} exactly 0"
        return Picture(
            _Falling(paths.moves_from, paths.lams[-1] * 1.5, "λ, falling to the right", "log", has_zero=True),
            linear_axis(f"weight{_scaled(scene)}", paths.weights.ravel(), [0.0]),
            ((*mark, Call(Sketch.horizontal, 0.0, theme.border)), (Call(_draw_paths, paths, colours),)),
            (Call(_draw_present, lam, tuple(now), colours),) * is_same,
            note=f"{note}.",
            progress=outcome.progress,
            subject=paths.choices,
            ends=tuple(EndLabel(paths.names[j], colours[j], float(paths.weights[0, j])) for j in order),
        )

    def arrow(self, right: int, up: int) -> None:
        super().arrow(-right, up)


def _draw_paths(sketch: Sketch, paths: Paths, colours: tuple[str, ...]) -> None:
    for path, colour in zip(paths.weights.T, colours, strict=True):
        sketch.line(paths.lams, path, colour, 1.5 if colour == sketch.theme.faint else 2.2)


def _draw_present(sketch: Sketch, lam: float, weights: tuple[float, ...], colours: tuple[str, ...]) -> None:
    for weight, colour in zip(weights, colours, strict=True):
        sketch.markers(lam, weight, colour, size=8)
