"""Axis ranges for the side plots."""

import math

import numpy as np

from regviz.document.edits.view_edits import padded_range
from regviz.document.scene import Scene
from regviz.support.arrays import Array
from regviz.ui.drawing import Axis

_LEVELS_LISTED = 4


def canvas_x_axis(scene: Scene) -> Axis:
    data, (left, right, _, _) = scene.data, scene.axes
    if scene.predicted:
        return Axis(left, right, f"predicted {data.y_name}")
    name = data.x_names[scene.against]
    if levels := data.levels.get(scene.against):
        key = ", ".join(f"{code} = {label}" for code, label in enumerate(levels[:_LEVELS_LISTED]))
        return Axis(left, right, f"{name} ({key}{'…' * (len(levels) > _LEVELS_LISTED)})", "whole")
    if scene.against in data.date_columns:
        return Axis(left, right, f"{name} (in the equation, days since 1970)", "date")
    return Axis(left, right, name)


def linear_axis(label: str, *values: Array | list[float], margin: float = 0.08) -> Axis:
    pooled = np.concatenate(values)
    pooled = pooled[abs(pooled) < 1e300]
    return Axis(*padded_range(pooled if len(pooled) else np.zeros(1), margin), label)


def log_axis(label: str, *values: Array, decades: float = 8, floor: float = 0.0) -> Axis:
    """Too tall a range loses its top. Values at or under the floor get a stretch that ends at a true zero."""
    pooled = np.concatenate(values)
    above = pooled[(pooled > max(floor, 1e-290)) & (pooled < 1e290)]
    if not len(above):
        return Axis(-0.04, 1.0, label.replace(" (log)", ""))
    low = math.log10(above.min())
    high = min(math.log10(above.max()), low + decades)
    pad = max(0.08 * (high - low), 0.1)
    return Axis(
        10 ** (low - pad), 10 ** (high + pad), label, "log", has_zero=bool((pooled < above.min()).any())
    )


def whole_axis(label: str, first: int, last: int, margin: float = 0.4) -> Axis:
    return Axis(first - margin, last + margin, label, "whole")
