"""Which controls a scene offers: those that its author chose, or else whatever it varies."""

from dataclasses import replace

from regviz.document.between import same_points
from regviz.document.document import Document
from regviz.document.layers import WORKSPACES
from regviz.document.scene import Scene
from regviz.ui.panels.controls.catalogue import CONTROLS
from regviz.ui.panels.controls.control import Control

MOST_CONTROLS = 4
_MOST_BY_DEFAULT = 2
# The most telling first.
_OF_A_MODEL = ("lam", "delta", "tau", "degree", "alpha", "loss", "penalty", "basis", "scaling")
_OF_A_DESCENT = ("alpha", "optimizer", "batch")
_OF_A_STUDY = ("folds", "samples", "sample-size")
_SETTINGS = tuple(dict.fromkeys((*_OF_A_MODEL, *_OF_A_DESCENT, *_OF_A_STUDY)))


def offered(document: Document) -> tuple[str, ...]:
    """The names of the present scene's controls."""
    scene, index = document.scene, document.current
    if scene.narration.words_only:
        return ()
    if scene.narration.controls is not None:
        return tuple(name for name in scene.narration.controls if name in CONTROLS)[:MOST_CONTROLS]
    if not document.is_lesson:
        return WORKSPACES[scene.workspace].controls
    others = [
        document.scenes[place]
        for place in (index - 1, index + 1)
        if 0 <= place < len(document.scenes) and not document.scenes[place].narration.words_only
    ]
    varied: list[str] = []
    # First as it was written, so that a slider stays in the hand that has moved it to its neighbour's value.
    for own in (document.originals[index], scene):
        varied += sorted({name for other in others for name in _differences(own, other)}, key=_SETTINGS.index)
    return tuple(dict.fromkeys(varied))[:_MOST_BY_DEFAULT]


def _differences(scene: Scene, other: Scene) -> list[str]:
    # A model that joins or leaves a comparison is no change of setting.
    colours = [entry.colour for entry in other.models]
    if {*colours} != {entry.colour for entry in scene.models} or not same_points(scene.data, other.data):
        return []
    other = replace(other, selected=colours.index(scene.entry.colour))
    descends = scene.shows("descent") and other.shows("descent")
    return [
        name
        for name in _SETTINGS
        if (descends or name not in _OF_A_DESCENT)
        and (control := CONTROLS[name]).applies(scene)
        and control.applies(other)
        and control.get(scene) != control.get(other)
    ]


def gives_away(document: Document, control: Control) -> bool:
    """Whether an open question is about that control, or its value would tell which model is selected."""
    if not document.asking:
        return False
    values = {(control.get(one),) if control.applies(one) else () for one in _selecting_each(document.scene)}
    return len(values) > 1 or any(CONTROLS[name] is control for name in offered(document))


def applies_to_all(scene: Scene, control: Control) -> bool:
    return all(map(control.applies, _selecting_each(scene)))


def _selecting_each(scene: Scene) -> list[Scene]:
    return [replace(scene, selected=index) for index in range(len(scene.models))]
