"""Edits to a scene's labels and arrows, and how they keep up with other edits."""

from dataclasses import replace
from typing import Any

import numpy as np

from regviz.core.data import RESPONSE
from regviz.document.scene import Pin, Scene

_SAME_PLACE = 1e-9  # as a share of each coordinate


def point_place(scene: Scene, row: int) -> tuple[float, float]:
    return float(scene.data.x[row, scene.against]), float(scene.data.y[row])


def pinned_row(scene: Scene, pin: Pin) -> int | None:
    """A pin that is at a point's own x and y belongs to that point."""
    (x, y), data = pin.at, scene.data
    rows = np.flatnonzero(abs(data.y - y) <= _SAME_PLACE * abs(y))
    rows = rows[abs(data.x[rows, scene.against] - x) <= _SAME_PLACE * abs(x)]
    return int(rows[0]) if len(rows) else None


def add_pin(scene: Scene, pin: Pin) -> Scene:
    return replace(scene, pins=(*scene.pins, pin))


def change_pin(scene: Scene, index: int, **changes: Any) -> Scene:
    pins = scene.pins
    return replace(scene, pins=(*pins[:index], replace(pins[index], **changes), *pins[index + 1 :]))


def remove_pin(scene: Scene, index: int) -> Scene:
    return replace(scene, pins=(*scene.pins[:index], *scene.pins[index + 1 :]))


def with_pins_following(before: Scene, after: Scene) -> Scene:
    """After any edit, each pin stays with what it points at, or goes if that has gone."""
    if not after.pins or after.pins is not before.pins:
        return after
    placed = (_in_its_panel(before, after, pin) for pin in after.pins)
    pins = tuple(filter(None, (_at_its_place(before, after, pin) for pin in placed if pin)))
    return after if pins == after.pins else replace(after, pins=pins)


def _in_its_panel(before: Scene, after: Scene, pin: Pin) -> Pin | None:
    if before.split != "models":
        return pin
    old, new = ([entry.colour for entry in each.models if entry.visible] for each in (before, after))
    if pin.panel >= len(old):
        return pin
    return replace(pin, panel=new.index(old[pin.panel])) if old[pin.panel] in new else None


def _at_its_place(before: Scene, after: Scene, pin: Pin) -> Pin | None:
    old, new, has_same_axes = before.data, after.data, _axes_meaning(before) == _axes_meaning(after)
    if old is new and has_same_axes:
        return pin
    is_another_sample = before.generator != after.generator and old.log_columns == new.log_columns
    if is_another_sample and not np.array_equal(old.y, new.y):
        return None
    row = pinned_row(before, pin)
    if row is not None and len(old) == len(new):
        return replace(pin, at=point_place(after, row))
    has_lost_its_point = row is not None and pinned_row(after, pin) is None
    return pin if has_same_axes and not has_lost_its_point else None


def _axes_meaning(scene: Scene) -> object:
    logs = scene.data.log_columns
    return scene.against, scene.predicted, scene.against in logs, RESPONSE in logs
