"""The layers that every open question keeps back, whichever others its author chose."""

from dataclasses import replace

from regviz.document.scene import Scene

_OF_RESIDUALS = frozenset({"residuals", "squares"})  # they are those of the hand's line, if there is one
_OF_THE_SELECTED = frozenset(
    {"pulls", "delta", "confidence", "prediction", "sums", "ghost", "samples", "bias", "gradient"}
)


def without_spoilers(scene: Scene) -> Scene:
    """Without the limits of α, or whatever is drawn for only one of several models."""
    hidden = {"limits"}
    if len(scene.models) > 1 and scene.split != "models":
        hidden |= _OF_THE_SELECTED if scene.shows("hand") else _OF_THE_SELECTED | _OF_RESIDUALS
        hidden |= set() if all_race(scene) else {"descent", "starts"}
    return replace(scene, layers=scene.layers - hidden) if hidden & scene.layers else scene


def all_race(scene: Scene) -> bool:
    """Whether the models on show share one objective, so that what is true of one fit is true of all."""
    return {entry.colour for entry in scene.racers} >= {e.colour for e in scene.models if e.visible}
