"""Drawing a long descent quickly: thinned history behind a detailed head."""

import numpy as np

from regviz.support.arrays import Array, Indices
from regviz.ui.drawing import Sketch, see_through

_EARLY = 150
_HEAD = 60
_MIDDLE = 120
_MOST_DOTS = 80


def steps_to_draw(step: int) -> Indices:
    """Every early and every recent step, and pairs in between so that a zigzag stays one."""
    if step <= _EARLY + _HEAD + 2 * _MIDDLE:
        return np.arange(step + 1)
    middle = (_EARLY * 1.06 ** np.arange(160)).astype(np.intp) // 2 * 2
    middle = middle[middle < step - _HEAD]
    return np.unique(
        np.concatenate([np.arange(_EARLY), middle, middle + 1, np.arange(step - _HEAD, step + 1)])
    )


def draw_path(sketch: Sketch, across: Array, down: Array, colour: str, shape: str | None) -> None:
    """In pixels. With no shape it is one of a crowd."""
    if shape is None:
        sketch.trail_px(across, down, colour, 1.6)
        sketch.markers_px(across[:1], down[:1], colour, "o", 6, hollow=True)
        sketch.markers_px(across[-1:], down[-1:], colour, "o", 8)
        return
    is_long = np.nansum(np.hypot(np.diff(across), np.diff(down)).clip(0, 1e3)) > 12 * sketch.rect.width()
    sketch.trail_px(
        across,
        down,
        see_through(colour, 0.5) if is_long else colour,
        1 / sketch.theme.scale if is_long else 2.4,
    )
    sketch.markers_px(across[1:_MOST_DOTS], down[1:_MOST_DOTS], colour, "o", 5.5)
    sketch.markers_px(across[:1], down[:1], colour, "o", 11, hollow=True)
    sketch.markers_px(across[-1:], down[-1:], colour, shape, 13)
