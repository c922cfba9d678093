"""Bringing a file of an earlier format up to date, so that it gives the numbers that it gave then."""

from typing import Any

import msgspec

from regviz.core.losses import LOSSES
from regviz.core.model import MAX_DEGREE
from regviz.explain.markup import escaped


class _Data(msgspec.Struct):
    predictors: list[int]


def upgraded(content: bytes, version: int) -> bytes:
    """Only the scenes are rewritten. Whatever is malformed is left for the reader to name."""
    if version > 1:
        return content
    parts = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    scenes = msgspec.json.decode(parts.get("scenes", b"[]"))
    widths = [
        len(each.predictors) for each in msgspec.json.decode(parts.get("data", b"[]"), type=list[_Data])
    ]
    for scene in _objects(scenes):
        _scene_from_version_1(scene, dict(enumerate(widths)).get(_whole(scene.get("data"), -1), 0))
    return msgspec.json.encode(parts | {"scenes": scenes})


def _scene_from_version_1(scene: dict[str, Any], predictors: int) -> None:
    _part(_part(scene, "study"), "validation").setdefault("folds", 5)
    narration = _part(scene, "narration")
    narration.setdefault("controls", ["loss", "degree"])
    for key in ("caption", "answer"):  # they were plain text
        if isinstance(narration.get(key), str):
            narration[key] = escaped(narration[key])
    for entry in _objects(scene.get("models")):
        model, descent = _part(entry, "model"), _part(entry, "descent")
        # δ was 1 unless set. A loss that has no δ had never used that, so it gets the automatic one.
        loss = LOSSES.get(str(model.get("loss")))
        if model.setdefault("delta", 1.0) == 1 and not (loss and loss.parameter == "delta"):
            model["delta"] = None
        # Every descent began at zeros, which one under Tukey's loss no longer need.
        if loss and not loss.convex and descent.get("start") is None:
            descent["start"] = [0] * (1 + predictors * min(_whole(model.get("degree"), 1), MAX_DEGREE))
        # False let an automatic α decay where it needed to, and held any other constant. That is now null.
        if descent.get("decay") is False:
            descent["decay"] = None


def _objects(values: Any) -> list[dict[str, Any]]:
    return [each for each in values if isinstance(each, dict)] if isinstance(values, list) else []


def _whole(value: Any, otherwise: int) -> int:
    return value if isinstance(value, int) else otherwise


def _part(owner: dict[str, Any], key: str) -> dict[str, Any]:
    part = owner.setdefault(key, {})
    return part if isinstance(part, dict) else {}
