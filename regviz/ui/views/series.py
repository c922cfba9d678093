"""Lines with markers, one for each kind of score, and their names."""

from typing import Any

import numpy as np

from regviz.support.arrays import Array
from regviz.ui.drawing import EndLabel, Key, Sketch

Series = tuple[tuple[Key, Array], ...]


def draw_series(sketch: Sketch, x: Any, y: Array, key: Key) -> None:
    sketch.line(x, y, key.colour, key.width, key.dash or ())
    if key.marker:
        sketch.markers(x, y, key.colour, key.shape, 8 if len(y) < 16 else 6, hollow=key.is_hollow)


def end_labels(series: Series) -> tuple[EndLabel, ...]:
    """Each beside the last value that it has."""
    known = ((key, values[np.isfinite(values)]) for key, values in series)
    return tuple(EndLabel(key.text, key.colour, float(values[-1])) for key, values in known if len(values))


def draw_all_series(sketch: Sketch, places: Any, series: Series) -> None:
    for key, scores in series:
        draw_series(sketch, places, scores.ravel(), key)
