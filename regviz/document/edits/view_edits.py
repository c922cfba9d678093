"""Edits to what is looked at."""

from dataclasses import replace

import numpy as np

from regviz.core.data import LARGEST_VALUE
from regviz.core.fit import Fit, fit_points
from regviz.core.inference import infer
from regviz.core.projection import is_adjusted, plain, project
from regviz.document.scene import Axes, Scene, usable_axes, usable_range
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.errors import InputError

_MARGIN = 0.14
_FRAMING_POINTS = 2000


def panned(scene: Scene, dx: float, dy: float) -> Scene:
    left, right, bottom, top = scene.axes
    return _if_usable(scene, (left + dx, right + dx, bottom + dy, top + dy))


def zoomed(scene: Scene, factor: float, about: tuple[float, float]) -> Scene:
    return _if_usable(scene, scaled_axes(scene.axes, about, (factor, factor)))


def scaled_axes(axes: Axes, about: tuple[float, float], factors: tuple[float, float]) -> Axes:
    """As they were, if they would become too small or too large to draw on."""
    left, right, bottom, top = (
        about[i // 2] + (edge - about[i // 2]) * factors[i // 2] for i, edge in enumerate(axes)
    )
    return (left, right, bottom, top) if usable_axes((left, right, bottom, top)) else axes


def _if_usable(scene: Scene, axes: Axes) -> Scene:
    return replace(scene, axes=axes) if usable_axes(axes) else scene


def set_plot(scene: Scene, slot: int, name: str | None) -> Scene:
    """Put a plot in a slot beside the canvas, or with None take it away. One already on show swaps places."""
    plots = list(scene.side_plots)
    if name in plots and slot < len(plots):
        plots[plots.index(name)] = plots[slot]
    plots[slot : slot + 1] = [name] if name else []
    return replace(scene, plots=scene.plots | {scene.workspace: tuple(dict.fromkeys(plots))})


def stepped_fold(scene: Scene, offset: int) -> Scene:
    count = scene.study.validation.count(len(scene.data.training)) or 1
    fold = (min(scene.study.fold, count - 1) + offset) % count
    return replace(scene, study=replace(scene.study, fold=fold))


def folds_to_come(scene: Scene) -> int:
    """While the class steps through the folds, nothing names a winner until this is 0."""
    count = scene.study.validation.count(len(scene.data.training)) if scene.shows("folds") else 0
    return max(count - 1 - scene.study.fold, 0)


def fit_axes(scene: Scene) -> Scene:
    data, scene = scene.data, replace(scene, surface_axes=None)
    is_open = np.isin(data.roles, scene.open_roles)
    if not is_open.any():
        return scene
    shown = project(data, rough_fit(scene), scene.against, scene.predicted)
    is_placed = is_open & ~np.isnan(shown.x + shown.y)
    is_open = is_placed if is_placed.any() else is_open
    across, y = np.nan_to_num([shown.x, shown.y]).clip(-LARGEST_VALUE, LARGEST_VALUE)
    y = y[is_open]
    if scene.predicted:  # otherwise a sealed point's x is on show, along the axis
        across = across[is_open]
    # More room above, to drag a point into.
    bottom, top = padded_range(y, _MARGIN)[0], padded_range(y, 1.6 * _MARGIN)[1]
    return replace(scene, axes=(*padded_range(across, _MARGIN / 2), bottom, top))


@ignore_float_errors
def predicting_at(scene: Scene, x: float | None) -> Scene:
    """The view widens to take in the selected fit there, with its interval."""
    asked, (left, right, bottom, top) = replace(scene, study=replace(scene.study, predict_at=x)), scene.axes
    if x is None or left <= x <= right or scene.predicted or scene.against in scene.data.levels:
        return asked
    if (fit := _quick_fit(scene)) is None:
        return asked
    rows = np.vstack(
        [each.inputs(np.array([x])) for each in plain(scene.data, scene.against).levels.values()]
    )
    heights = sure.interval(rows, "prediction") if (sure := infer(fit)) else fit.predict(rows)
    across, up = np.array([left, right, x]), np.append([bottom, top], heights)
    axes = (*padded_range(across, _MARGIN / 2), *padded_range(up, _MARGIN / 2))
    return replace(asked, axes=axes) if usable_axes(axes) else asked


def rough_fit(scene: Scene) -> Fit | None:
    """Only where the points' places depend on the fit."""
    return _quick_fit(scene) if scene.predicted or is_adjusted(scene.data, scene.against) else None


def _quick_fit(scene: Scene) -> Fit | None:
    """Near enough to frame the view by."""
    points, model = scene.data.training, scene.model
    try:
        sample = points.take(slice(None, None, len(points) // _FRAMING_POINTS + 1))
        return fit_points(sample, model if scene.parameter_count <= 20 else replace(model, loss="mse"))
    except InputError:
        return None


def padded_range(values: Array, margin: float) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    pad = margin * (high - low) if usable_range(low, high) else max(abs(low) / 2, 1.0)
    return low - pad, high + pad


def reframed(before: Scene, after: Scene) -> Scene:
    """The view follows a change of terms only if that moves the points."""
    if after.against != before.against:
        return plot_against(after, None if after.predicted else after.against)
    moves = after.predicted or any(is_adjusted(each.data, each.against) for each in (before, after))
    return fit_axes(after) if moves else after


def plot_against(scene: Scene, column: int | None) -> Scene:
    """Put a predictor along the canvas, or with None the prediction."""
    against = scene.against if column is None else column
    study = replace(scene.study, probe=None, predict_at=None)
    return fit_axes(replace(scene, against=against, predicted=column is None, hand=None, study=study))
