"""Cross-validation of least squares from one pass over the points.

Each fold is boiled down to the R of its rows [Φ y]. Stacking the other folds' R gives its training problem,
and its own R gives its held-out sum of squares.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import TypeVar

import numpy as np

from regviz.core.data import Points
from regviz.core.numerics.incremental_qr import ChebyshevBasis, triangle_of
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors
from regviz.support.tasks import Progress

T = TypeVar("T")

_ROWS_AT_ONCE = 4096
_FOLDS_AT_ONCE = 16


def compress(
    points: Points, ladder: ChebyshevBasis, groups: Sequence[Indices]
) -> Generator[Progress[T], None, Array]:
    """For each group of rows, a few rows with the same sums of squares and products as its [Φ y]."""
    sizes = np.array([len(rows) for rows in groups])
    longest, width = int(sizes.max()), ladder.size + 1
    is_real = np.arange(longest) < sizes[:, None]  # shorter groups are padded with rows of zeros
    index = np.zeros(is_real.shape, np.intp)
    index[is_real] = np.concatenate(groups)
    result = np.empty((len(groups), min(longest, width), width))
    for some in blocks(len(groups), _ROWS_AT_ONCE // longest):
        kept = result[some, :0]
        for part in blocks(longest, _ROWS_AT_ONCE):
            rows = index[some, part]
            table = np.concatenate(
                [ladder.design(points.x[rows]), points.y[rows, None] - ladder.level], axis=2
            )
            table[~is_real[some, part]] = 0
            kept = np.concatenate([kept, table], axis=1) if kept.size else table
            kept = triangle_of(kept) if longest > width else kept
            yield Progress(0.0)
        result[some] = kept
    return result


def all_but_each(groups: Array, outside: Array, first: int = 0) -> Iterator[tuple[slice, Array]]:
    """For each compressed group, the R of all the others and the ``outside`` rows, a few groups at a time."""
    count, _, width = groups.shape
    if count <= _FOLDS_AT_ONCE:
        others = np.where(np.eye(count, dtype=bool)[..., None, None], 0.0, groups).reshape(count, -1, width)
        common = np.broadcast_to(outside, (count, *outside.shape))
        yield slice(first, first + count), triangle_of(np.concatenate([common, others], axis=1))
        return
    # Halving keeps the work near n log n for leave-one-out, and subtracts nothing, so it loses no digits.
    left, right = groups[: count // 2], groups[count // 2 :]
    yield from all_but_each(left, merged(right, outside), first)
    yield from all_but_each(right, merged(left, outside), first + len(left))


def merged(groups: Array, outside: Array) -> Array:
    return triangle_of(np.concatenate([outside, groups.reshape(-1, groups.shape[-1])]))


@ignore_float_errors
def squared_errors(groups: Array, series: Array) -> Array:
    """Σ r² on each compressed group for its own curves: (groups, curves) from (groups, curves, size)."""
    residuals = groups[:, None, :, -1] - series @ groups[:, :, :-1].mT
    errors: Array = np.vecdot(residuals, residuals)
    return errors
