"""Edits to what is looked at."""

from dataclasses import replace

from regviz.document.scene import ZOOM_LIMITS, Axes, Scene, usable_range


def panned(scene: Scene, dx: float, dy: float) -> Scene:
    left, right, bottom, top = scene.axes
    return _if_usable(scene, (left + dx, right + dx, bottom + dy, top + dy))


def zoomed(scene: Scene, factor: float, about: tuple[float, float]) -> Scene:
    x, y = about
    left, right, bottom, top = (
        at + (edge - at) * factor for edge, at in zip(scene.axes, (x, x, y, y), strict=True)
    )
    return _if_usable(scene, (left, right, bottom, top))


def surface_zoomed(scene: Scene, across: float, up: float) -> Scene:
    least, most = ZOOM_LIMITS
    x, y = (
        min(max(zoom * by, least), most) for zoom, by in zip(scene.surface_zoom, (across, up), strict=True)
    )
    return replace(scene, surface_zoom=(x, y))


def _if_usable(scene: Scene, axes: Axes) -> Scene:
    return replace(scene, axes=axes) if usable_range(*axes[:2]) and usable_range(*axes[2:]) else scene


def set_plot(scene: Scene, slot: int, name: str | None) -> Scene:
    """Put a plot in a slot beside the canvas, or with None take it away. One already on show swaps places."""
    plots = list(scene.side_plots)
    if name in plots and slot < len(plots):
        plots[plots.index(name)] = plots[slot]
    plots[slot : slot + 1] = [name] if name else []
    return replace(scene, plots=scene.plots | {scene.workspace: tuple(dict.fromkeys(plots))})


def stepped_fold(scene: Scene, offset: int) -> Scene:
    validation = scene.study.validation
    count = {"kfold": validation.folds, "loo": len(scene.data.training)}.get(validation.scheme) or 1
    fold = (min(scene.study.fold, count - 1) + offset) % count
    return replace(scene, study=replace(scene.study, fold=fold))
