"""What the three lessons on overfitting share: noisy sines, and a colour for each degree."""

from typing import Any

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.scene import Entry, Scene
from scripts.lessons.staging import drawn, fitting, rounded

_AXES = (-0.04, 1.04, -2.0, 2.0)
# In captions, {model 1} is degree 1 or 5, {model 2} 0 or 2, {model 3} degree 3 and {model 4} degree 9.
_COLOURS = {0: 1, 1: 0, 2: 1, 3: 2, 5: 0, 9: 3}


def sine(workspace: str, n: int, seed: int, **settings: Any) -> Scene:
    return rounded(drawn(workspace, SyntheticData("sine", n=n, noise=0.3, seed=seed), axes=_AXES, **settings))


def of_degrees(scene: Scene, *degrees: int, **settings: Any) -> Scene:
    """The last is selected."""
    return fitting(scene, *(Entry(Model(degree=each, **settings), colour=_COLOURS[each]) for each in degrees))


def ridge(scene: Scene, lam: float) -> Scene:
    """Raw, so that λ charges for the very weights that the table of coefficients shows."""
    return of_degrees(scene, 9, lam=lam, scaling="raw")
