"""Studies under the convex losses other than MSE. The folds or samples are solved together, as a stack."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Points
from regviz.core.model_grid import Cell, Grid, Scores
from regviz.core.numerics.incremental_qr import ChebyshevBasis, Designs, triangle_of
from regviz.core.numerics.stack import Solving, Stack, solved
from regviz.core.numerics.stack_edges import solve_quantile_stack
from regviz.core.numerics.stack_newton import solve_smooth_stack
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors, typical_size

# Of work in one stack, which takes a few milliseconds. Folds take more, since a score needs them all.
_AT_ONCE, _FOLDS_AT_ONCE = 150_000, 750_000


def score_in_stacks(
    basis: ChebyshevBasis,
    points: Points,
    grid: Grid,
    folds: Sequence[Indices],
    tests: tuple[Points, ...],
    scores: Scores,
) -> Iterator[float]:
    """Fill in the scores that this can vouch for, and yield the share done."""
    design, y, loss = basis.design(points.x), points.y - basis.level, grid.base.rho
    # The fit to every point comes first. A lasso's is left to the solver, whose zeros are exact.
    first = 0 if grid.is_lasso else -1
    left_out = [np.empty(0, np.intp), *folds][1 + first :]
    for some in blocks(len(left_out), _FOLDS_AT_ONCE // _work(basis, len(points))):
        is_used = np.ones((len(left_out[some]), len(points)), bool)
        for used, held in zip(is_used, left_out[some], strict=True):
            used[held] = False
        samples = _Samples(basis, grid, design[None], y[None], is_used, _FOLDS_AT_ONCE // 2)
        done = 0
        for found in samples.fits():
            yield (some.start + len(is_used) * done / samples.turns) / len(left_out)
            if found is None:
                continue
            (rows, column, series), done = found, done + 1
            with np.errstate(all="ignore"):
                for fold, curves in enumerate(series, some.start + first):
                    if fold < 0:
                        _score_whole(samples, [(row, column) for row in rows], curves, tests, scores)
                    else:
                        held = folds[fold]
                        scores.keep_fold(rows, column, fold, loss.value(y[held] - curves @ design[held].T))


def fit_in_stacks(
    basis: ChebyshevBasis, grid: Grid, samples: Iterable[tuple[Array, Array]]
) -> Iterator[Array]:
    """A few samples at a time, as series of shape (degrees, lams, samples, size), or NaN if in doubt."""
    for x, y in samples:
        for some in blocks(len(y), _AT_ONCE // _work(basis, y.shape[1])):
            design, is_used = basis.design(x if len(x) == 1 else x[some]), np.ones(y[some].shape, bool)
            found = grid.blank(len(is_used), basis.size)
            stacked = _Samples(basis, grid, design, y[some] - basis.level, is_used, _AT_ONCE)
            for fits in stacked.fits():
                if fits:
                    rows, column, series = fits
                    found[rows, column] = series.swapaxes(0, 1)
                yield found[:, :, :0]
            yield found


def _ignoring_float_errors(steps: Solving[Array]) -> Solving[Array]:
    """In each step, but not in the pauses, when other jobs have the thread."""
    try:
        while True:
            yield ignore_float_errors(next)(steps)
    except StopIteration as end:
        return np.asarray(end.value)


def _work(basis: ChebyshevBasis, n: int) -> int:
    """For one fit to n points."""
    return (100 + n) * basis.size


def _score_whole(
    samples: "_Samples", cells: list[Cell], curves: Array, tests: tuple[Points, ...], scores: Scores
) -> None:
    basis, grid, loss = samples.basis, samples.grid, samples.grid.base.rho
    every_weight = samples.designs.weights(curves, np.zeros(curves.shape, bool))
    for cell, curve, weights in zip(cells, curves, every_weight, strict=True):
        if np.isfinite(weights).all() and np.isfinite(curve).all():
            residuals = samples.y[0] - samples.design[0] @ curve
            scores.train[cell], scores.sse[cell] = loss.value(residuals).mean(), residuals @ residuals
            scores.weights[cell] = weights[:, : grid.degrees[cell[0]]].ravel()
            for number, test in enumerate(tests):
                parts = (basis.table(test.x[some], test.y[some]) for some in blocks(len(test)))
                total = sum(loss.total(part[:, -1] - part[:, :-1] @ curve) for part in parts)
                scores.tests[cell][number] = total / (len(test) or np.nan)


class _Samples:
    """Sets of points, as designs (stack, n, size) and y (stack, n). A stack of one is shared by all.

    Degrees are solved together too, as far as ``most_work`` allows.
    """

    def __init__(
        self,
        basis: ChebyshevBasis,
        grid: Grid,
        design: Array,
        y: Array,
        is_used: NDArray[np.bool_],
        most_work: int,
    ) -> None:
        self.basis, self.grid, self.design, self.y, self.is_used = basis, grid, design, y, is_used
        masked = design if is_used.all() else design * is_used[..., None]
        self.designs = Designs(basis, triangle_of(masked), grid.base.scaling)
        # The loss is roughly this times r², which says how stiff a λ is.
        unit = typical_size(y[0]) or 1.0
        self.weight = sum(grid.base.rho.either_side(unit)) / 2 / unit / unit or 1.0
        rows = [row for row, degree in enumerate(grid.degrees) if degree <= basis.degree]
        at_once = 1 if grid.is_lasso else most_work // (len(is_used) * _work(basis, y.shape[1]))
        self.groups = [rows[some] for some in blocks(len(rows), at_once)]
        self.turns = len(self.groups) * len(grid.lams)

    def fits(self) -> Iterator[tuple[list[int], int, Array] | None]:
        """Some of the grid's rows, a column and their series, or None meanwhile. A λ starts from the last."""
        for rows, column in product(self.groups, range(len(self.grid.lams))):
            if column == 0:
                series = np.full((len(self.is_used), len(rows), self.basis.size), np.nan)
            sizes = self.basis.sizes([self.grid.degrees[row] for row in rows])
            series = yield from _ignoring_float_errors(self._solve(sizes, self.grid.lams[column], series))
            yield rows, column, series

    def _solve(self, sizes: Indices, lam: float, guesses: Array) -> Solving[Array]:
        """Series of shape (stack, degrees, size), from guesses that may be NaN."""
        size, loss, is_lasso = int(sizes.max()), self.grid.base.rho, self.grid.is_lasso
        frame = self.designs.frame((0.0 if is_lasso else lam / self.weight) if lam else None)
        series = np.full_like(guesses, np.nan)
        sample, degree = np.nonzero(np.broadcast_to(frame.is_trusted[:, sizes - 1], guesses.shape[:2]))
        if not len(sample):
            return series

        def each(values: Array) -> Array:
            return values if len(values) == 1 else values[sample]

        is_own = np.arange(size) < sizes[degree, None]
        to_series = each(frame.to_series[:, :size, :size]) * is_own[:, None]
        to_weights = each(frame.to_weights[:, : size - 1, :size]) * is_own[:, None]
        to_series, to_weights = (np.where(np.isfinite(m), m, 0.0) for m in (to_series, to_weights))
        is_used = self.is_used[sample]
        columns = to_series.mT @ each(self.design[..., :size].mT)
        columns *= is_used[:, None]
        y = each(self.y) * is_used
        lasso = lam * to_weights if is_lasso and lam else to_weights[:, :0]
        ridge = lam * (not is_lasso) * to_weights.mT @ to_weights
        stack = Stack(columns, y, ridge, lasso, is_used.sum(axis=1), sizes[degree])
        try:
            v = solved(to_series + np.eye(size) * ~is_own[:, None], guesses[sample, degree, :size])
            v = np.where(np.isfinite(v), v, (columns @ y[..., None])[..., 0])  # or else least squares
            if loss.smooth:
                v = yield from solve_smooth_stack(stack, loss, v)
            else:
                above, below = loss.either_side(1)
                v = yield from solve_quantile_stack(stack, above, below, v)
        except np.linalg.LinAlgError:
            return series
        series[sample, degree] = 0
        series[sample, degree, :size] = (to_series @ v[..., None])[..., 0]
        return series
