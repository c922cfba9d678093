"""Edits to what is looked at."""

from dataclasses import replace

from regviz.document.scene import Axes, Scene, usable_axes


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
