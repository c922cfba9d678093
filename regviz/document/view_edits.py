"""Edits to what is looked at."""

from dataclasses import replace

from regviz.document.scene import Axes, Scene, usable_range


def panned(scene: Scene, dx: float, dy: float) -> Scene:
    left, right, bottom, top = scene.axes
    return _if_usable(scene, (left + dx, right + dx, bottom + dy, top + dy))


def zoomed(scene: Scene, factor: float, about: tuple[float, float]) -> Scene:
    x, y = about
    left, right, bottom, top = (
        at + (edge - at) * factor for edge, at in zip(scene.axes, (x, x, y, y), strict=True)
    )
    return _if_usable(scene, (left, right, bottom, top))


def _if_usable(scene: Scene, axes: Axes) -> Scene:
    return replace(scene, axes=axes) if usable_range(*axes[:2]) and usable_range(*axes[2:]) else scene


def set_plot(scene: Scene, slot: int, name: str | None) -> Scene:
    """Put a plot in a slot beside the canvas, or with None take it away. One already on show swaps places."""
    plots = list(scene.side_plots)
    if name in plots and slot < len(plots):
        plots[plots.index(name)] = plots[slot]
    plots[slot : slot + 1] = [name] if name else []
    return replace(scene, plots=scene.plots | {scene.workspace: tuple(dict.fromkeys(plots))})
