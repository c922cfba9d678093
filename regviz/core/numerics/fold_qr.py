"""Cross-validation of least squares from one pass over the points.

Each fold is boiled down to the R of its rows [Φ y]. Stacking the other folds' R gives its training problem,
and its own R gives its held-out sum of squares.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Points
from regviz.core.model_grid import Grid, Scores
from regviz.core.numerics.incremental_qr import ChebyshevBasis, Designs, triangle_of
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors

_ROWS_AT_ONCE = 4096
_FOLDS_AT_ONCE = 16


def score_at_once(
    basis: ChebyshevBasis,
    points: Points,
    grid: Grid,
    folds: Sequence[Indices],
    tests: tuple[Points, ...],
    scores: Scores,
) -> Iterator[float]:
    """Fill in the scores that this can vouch for, if any, and yield the share done."""
    rows = [row for row, degree in enumerate(grid.degrees) if degree <= basis.degree]
    degrees, scaling = [grid.degrees[row] for row in rows], grid.base.scaling
    never_held = np.ones(len(points), bool)
    never_held[np.concatenate(folds)] = False
    outside = np.empty((0, basis.size + 1))
    if never_held.any():
        outside = (yield from _compress(points, basis, *_padded([np.flatnonzero(never_held)])))[0]
    index, is_real = _padded(folds)
    compressed = yield from _compress(points, basis, index, is_real)

    whole = _merged(compressed, outside)[None]
    designs = Designs(basis, whole[:, :-1, :-1], scaling)
    for columns, series, is_zero in designs.series(grid, degrees, whole[:, :-1, -1:]):
        scores.sse[rows, columns] = _squares(whole, series).sum(axis=3)[0]
        scores.train[rows, columns] = scores.sse[rows, columns] / len(points)
        for number, test in enumerate(tests):
            parts = (basis.table(test.x[None, some], test.y[None, some]) for some in blocks(len(test)))
            total = sum(_squares(part, series).sum(axis=3)[0] for part in parts)
            scores.tests[rows, columns, number] = total / (len(test) or np.nan)
        each = designs.weights(series.reshape(-1, basis.size), is_zero.reshape(-1, basis.size))
        is_known = np.isfinite(each).all(axis=(1, 2)) & np.isfinite(scores.sse[rows, columns]).ravel()
        cells = product(rows, range(len(grid.lams))[columns])
        for (row, column), weights in compress(zip(cells, each, strict=True), is_known):
            scores.weights[row, column] = weights[:, : grid.degrees[row]].ravel()
        yield 0.0

    for some, triangles in _all_but_each(compressed, outside):
        designs = Designs(basis, triangles[:, :-1, :-1], scaling)
        kept = index[some, :: scores.stride]
        table = np.where(
            is_real[some, :: scores.stride, None], basis.table(points.x[kept], points.y[kept]), np.nan
        )
        for columns, series, _ in designs.series(grid, degrees, triangles[:, :-1, -1:]):
            means = _squares(compressed[some], series).sum(axis=3) / is_real[some].sum(axis=1)[:, None, None]
            scores.folds[rows, columns, some] = np.moveaxis(means, 0, 2)
            scores.losses[rows, columns, some] = np.moveaxis(_squares(table, series), 0, 2)
            yield some.start / len(folds)


def _padded(groups: Sequence[Indices]) -> tuple[Indices, NDArray[np.bool_]]:
    """The groups of rows as one rectangle, and which of its places are real."""
    sizes = np.array([len(rows) for rows in groups])
    is_real = np.arange(sizes.max()) < sizes[:, None]
    index = np.zeros(is_real.shape, np.intp)
    index[is_real] = np.concatenate(groups)
    return index, is_real


def _compress(
    points: Points, basis: ChebyshevBasis, index: Indices, is_real: NDArray[np.bool_]
) -> Generator[float, None, Array]:
    """For each group of rows, a few rows with the same sums of squares and products as its [Φ y]."""
    (count, longest), width = index.shape, basis.size + 1
    result = np.empty((count, min(longest, width), width))
    for some in blocks(count, _ROWS_AT_ONCE // longest):
        kept = result[some, :0]
        for part in blocks(longest, _ROWS_AT_ONCE):
            table = basis.table(points.x[index[some, part]], points.y[index[some, part]])
            table[~is_real[some, part]] = 0
            kept = np.concatenate([kept, table], axis=1) if kept.size else table
            kept = triangle_of(kept) if longest > width else kept
            yield 0.0
        result[some] = kept
    return result


def _all_but_each(groups: Array, outside: Array, first: int = 0) -> Iterator[tuple[slice, Array]]:
    """For each compressed group, the R of all the others and the ``outside`` rows, a few groups at a time."""
    count, _, width = groups.shape
    if count <= _FOLDS_AT_ONCE:
        others = np.where(np.eye(count, dtype=bool)[..., None, None], 0.0, groups).reshape(count, -1, width)
        common = np.broadcast_to(outside, (count, *outside.shape))
        yield slice(first, first + count), triangle_of(np.concatenate([common, others], axis=1))
        return
    # Halving keeps the work near n log n for leave-one-out, and subtracts nothing, so it loses no digits.
    left, right = groups[: count // 2], groups[count // 2 :]
    yield from _all_but_each(left, _merged(right, outside), first)
    yield from _all_but_each(right, _merged(left, outside), first + len(left))


def _merged(groups: Array, outside: Array) -> Array:
    return triangle_of(np.concatenate([outside, groups.reshape(-1, groups.shape[-1])]))


@ignore_float_errors
def _squares(tables: Array, series: Array) -> Array:
    """r² with shape (groups, degrees, lams, rows), from each group's rows [Φ y] and its own curves."""
    residuals: Array = series.reshape(len(series), -1, series.shape[3]) @ tables[:, :, :-1].mT
    residuals -= tables[:, None, :, -1]
    return np.square(residuals, out=residuals).reshape(*series.shape[:3], -1)
