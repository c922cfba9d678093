"""Too many points to tell apart, counted into the cells of an image."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Role
from regviz.core.projection import Projection
from regviz.document.scene import Axes
from regviz.support.arrays import Array, ignore_float_errors

_CELLS = (200, 150)


@dataclass(frozen=True, eq=False)
class Density:
    axes: Axes
    pixels: NDArray[np.uint8]  # rows of red, green, blue and opacity


@ignore_float_errors
def point_density(shown: Projection, axes: Axes, colours: tuple[int, ...]) -> Density:
    """The colours are 0xRRGGBB: that of no group, and then each group's if they are told apart."""
    (left, right, bottom, top), (wide, tall), data = axes, _CELLS, shown.data
    # A border of spare cells catches whatever is out of view.
    column = ((shown.x - left) * (wide / (right - left)) + 1).clip(0, wide + 1).astype(np.intp)
    row = ((top - shown.y) * (tall / (top - bottom)) + 1).clip(0, tall + 1).astype(np.intp)
    cells = (row * (wide + 2) + column).clip(0, (wide + 2) * (tall + 2) - 1)
    if len(data.training) < len(data):
        cells[data.roles != Role.TRAINING] = 0

    def tally(weights: Array | None = None) -> Array:
        sums = np.bincount(cells, weights, (wide + 2) * (tall + 2))
        return sums.reshape(tall + 2, wide + 2)[1:-1, 1:-1].astype(float)

    counts = tally()
    palette = np.array([(each >> 16 & 255, each >> 8 & 255, each & 255) for each in colours], dtype=float)
    pixels = np.empty((tall, wide, 4), np.uint8)
    pixels[..., :3] = palette[0]
    if data.groups is not None and len(colours) > 1:
        for channel in range(3):
            pixels[..., channel] = tally(palette[data.groups + 1, channel]) / np.maximum(counts, 1)
    # A lone outlier has to stay visible beside the crowd.
    pixels[..., 3] = np.where(counts > 0, 70 + 80 * np.sqrt(counts / max(counts.max(), 1)), 0)
    return Density(axes, pixels)
