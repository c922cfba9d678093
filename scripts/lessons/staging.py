"""What every lesson does to a scene: choose its points, its models, what is on show and what is said."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from regviz.core.data import Data, Role
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.datasets import DATA_SETS, with_sample
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.model_edits import with_models
from regviz.document.scene import Entry, Narration, Pin, Scene


def _blank(workspace: str) -> Scene:
    return Scene(Data.of([], []), workspace=workspace)


def bundled(workspace: str, name: str, **settings: Any) -> Scene:
    return replace(DATA_SETS[name](_blank(workspace)), **settings)


def typed(workspace: str, x: ArrayLike, y: ArrayLike, **settings: Any) -> Scene:
    return replace(with_data(_blank(workspace), Data.of(x, y)), **settings)


def drawn(workspace: str, generator: SyntheticData, **settings: Any) -> Scene:
    return replace(with_sample(generator, _blank(workspace)), **settings)


def rounded(scene: Scene) -> Scene:
    """Four decimals keep a file small, and the same whichever machine computed the sines."""
    return replace(scene, data=replace(scene.data, x=scene.data.x.round(4), y=scene.data.y.round(4)))


def named(scene: Scene, x: str, y: str) -> Scene:
    """With these names for the first predictor and the response."""
    return replace(scene, data=replace(scene.data, x_names=(x, *scene.data.x_names[1:]), y_name=y))


def fitting(scene: Scene, *entries: Entry) -> Scene:
    """These models, each in the colour that it was given. The last is selected."""
    return replace(scene, models=entries, selected=len(entries) - 1)


def comparing(scene: Scene, *models: Model, selected: int = 0) -> Scene:
    """These models, coloured in order."""
    return with_models(scene, map(Entry, models), selected)


def showing(scene: Scene, *layers: str, plots: tuple[str, ...] = ()) -> Scene:
    """Only these layers, with these plots beside the canvas."""
    if not plots:
        return replace(scene, layers=frozenset(layers), plots={})
    return replace(scene, layers=frozenset({*layers, "plots"}), plots={scene.workspace: plots})


def told(
    scene: Scene,
    title: str,
    caption: str,
    *,
    answer: str = "",
    hides: tuple[str, ...] = ("fits",),
    choices: tuple[str, ...] = (),
    correct: int | None = None,
    controls: tuple[str, ...] | None = None,
    pins: tuple[Pin, ...] = (),
) -> Scene:
    """The scene is as it looks once answered; ``hides`` names the layers that wait until then."""
    narration = Narration(title, caption, answer, frozenset(hides), controls, choices, correct)
    return replace(scene, narration=narration, pins=pins)


def written(scene: Scene, title: str, *paragraphs: str) -> Scene:
    """A page of words alone. A neighbouring scene lends it its points, which the file then holds once."""
    narration = Narration(title, "\n".join(paragraphs), words_only=True)
    return replace(scene, narration=narration, layers=frozenset(), pins=())


def with_test(scene: Scene, role: Role, count: int) -> Scene:
    """The points that the window itself would draw for a test set of this size."""
    assert scene.generator
    points = scene.generator.draw_test(count, stream=int(role))
    return replace(scene, data=scene.data.adding(points.x, points.y, role))
