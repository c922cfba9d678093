"""Least squares on many samples at once. Samples that share their x share one QR."""

from collections.abc import Iterable, Iterator

import numpy as np

from regviz.core.model_grid import Grid
from regviz.core.numerics.incremental_qr import ChebyshevBasis, Designs, triangle_of
from regviz.support.arrays import Array, blocks


def fit_at_once(basis: ChebyshevBasis, grid: Grid, samples: Iterable[tuple[Array, Array]]) -> Iterator[Array]:
    """A few samples at a time, as series of shape (degrees, lams, samples, size), or NaN if in doubt."""
    degrees, q = [min(degree, basis.degree) for degree in grid.degrees], None
    for x, y in samples:
        for some in blocks(len(y), len(y) if len(x) < len(y) else 200_000 // basis.size**3):
            if len(x) == len(y):
                triangles = triangle_of(basis.table(x[some], y[some]))
                designs, targets = (
                    Designs(basis, triangles[:, :-1, :-1], grid.base.scaling),
                    triangles[:, :-1, -1:],
                )
            else:
                if q is None:
                    padding = np.zeros((max(basis.size - x.shape[1], 0), basis.size))
                    q, triangle = np.linalg.qr(np.vstack([basis.design(x[0]), padding]))
                designs = Designs(basis, triangle[None], grid.base.scaling)
                targets = ((y - basis.level) @ q[: y.shape[1]]).T[None]
            series = np.concatenate([each.series for each in designs.series(grid, degrees, targets)], axis=2)
            series[:, np.array(grid.degrees) > basis.degree] = np.nan
            yield series.transpose(1, 2, 0, 4, 3).reshape(*grid.shape, -1, basis.size)
