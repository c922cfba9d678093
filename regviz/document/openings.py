"""The scene that each workspace opens on, and the steps that such scenes are built with."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits, sample_edits
from regviz.document.edits.model_edits import with_models
from regviz.document.layers import WINDOW_LAYERS
from regviz.document.scene import Entry, Scene

# x has mean 0 and SD 1, so the standardised weights on the surface are the numbers in the equation.
FIRST_X = (-1.7, -1.5, -1.1, -0.9, -0.7, -0.5, -0.3, -0.1, 0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.5, 1.7)
FIRST_Y = (1.3, 1.1, 2.5, 2.5, 1.9, 3.0, 3.5, 2.8, 3.9, 4.3, 3.7, 5.0, 4.8, 11.0, 5.1, 6.2)
OUTLIER = (1.1, 11.0)
SINE_AXES = (-0.04, 1.04, -2.0, 2.2)


def blank_scene() -> Scene:
    return Scene(Data.of([], []), layers=WINDOW_LAYERS, camera=(-35.0, 40.0))  # over the near wall


def on_data_set(name: str, **settings: Any) -> Scene:
    return replace(DATA_SETS[name](blank_scene()), **settings)


def noisy_sine(n: int = 10) -> Scene:
    return replace(sample_edits.generate(on_data_set("Noisy sine"), n=n), axes=SINE_AXES)


def comparing(scene: Scene, *models: Model) -> Scene:
    return with_models(scene, (Entry(each, linked=len(models) > 1) for each in models))


def in_workspace(
    scene: Scene, workspace: str, *plots: str, on: tuple[str, ...] = (), off: tuple[str, ...] = ()
) -> Scene:
    """In that workspace, beside these plots or else its usual ones, with these layers on and off."""
    layers = scene.layers.union(on).difference(off)
    return replace(scene, workspace=workspace, plots={workspace: plots} if plots else {}, layers=layers)


def mse_and_mae(scene: Scene) -> Scene:
    return with_models(scene, (Entry(Model("mse")), Entry(Model("mae"))))


def _line_with_an_outlier() -> Scene:
    scene = data_edits.with_data(blank_scene(), Data.of(FIRST_X, FIRST_Y))
    return mse_and_mae(replace(scene, axes=(-1.95, 1.95, -0.9, 14.5)))


def _outliers_with_headroom() -> Scene:
    scene = mse_and_mae(on_data_set("Line with outliers"))
    left, right, bottom, top = scene.axes
    return in_workspace(replace(scene, axes=(left, right, bottom, 1.3 * top)), "losses", on=("residuals",))


_OPENINGS: dict[str, Callable[[], Scene]] = {
    "descent": _line_with_an_outlier,
    "losses": _outliers_with_headroom,
    "overfitting": lambda: in_workspace(
        comparing(noisy_sine(), Model(degree=9)), "overfitting", on=("truth",)
    ),
    "variance": lambda: in_workspace(comparing(noisy_sine(), Model(degree=3)), "variance", on=("truth",)),
}


@cache
def _opening_scene(workspace: str) -> Scene:
    return _OPENINGS[workspace]()


def opening_scene(workspace: str = "descent") -> Scene:
    """Always with the same Data object, by which the app's own points are known."""
    return _opening_scene(workspace)


def has_opening_data(scene: Scene) -> bool:
    return scene.data is opening_scene(scene.workspace).data


def empty_scene() -> Scene:
    return mse_and_mae(blank_scene())
