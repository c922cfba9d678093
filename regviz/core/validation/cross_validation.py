"""Choosing a degree and a λ by validation. Test points are scored, but never fitted or chosen on."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regviz.core.data import Points
from regviz.core.fit import Fit, fit_points
from regviz.core.metrics import score
from regviz.core.model import Model
from regviz.core.model_grid import Grid
from regviz.core.numerics.fold_qr import all_but_each, compress, merged, squared_errors
from regviz.core.numerics.incremental_qr import ChebyshevBasis, Designs
from regviz.core.validation.splits import Validation, held_out, kept_in
from regviz.support.arrays import EPSILON, Array, Indices, blocks, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task, finish

MAX_FOLDS = 1_000
MAX_LEAVE_ONE_OUT_MSE = 10_000
MAX_FOLD_SCORES = 6_000_000


@dataclass(frozen=True, eq=False)
class Choice:
    degree: int
    lam: float
    train: float
    validation: float


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays are (degrees, lams), with NaN where undefined or not yet known. Scores are the mean of ρ(r)."""

    degrees: tuple[int, ...]
    lams: tuple[float, ...]
    train: Array
    validation: Array  # over all the held-out predictions together
    spread: Array  # the SD of the folds' scores
    r2: Array
    adjusted_r2: Array
    fold_scores: Array  # (degrees, lams, folds)
    tests: tuple[Array, ...]
    weights: tuple[tuple[Array, ...], ...]  # θ without b
    best: Choice | None
    note: str
    n: int
    negligible: float  # a score this small is only rounding


@ignore_float_errors
def mean_loss(fit: Fit, points: Points) -> float:
    """The mean of the fit's own loss on these points, with no penalty."""
    return float(fit.model.rho.value(points.y - fit.predict(points.x)).mean()) if len(points) else np.nan


def _checked_folds(n: int, grid: Grid, validation: Validation) -> Sequence[Indices]:
    """The folds, unless there are too many for the points, for memory, or for anyone's patience."""
    if validation.scheme == "loo":
        count, most = n, MAX_LEAVE_ONE_OUT_MSE if grid.base.rho.quadratic else MAX_FOLDS
        if n > most:
            raise InputError(f"With this loss, leave-one-out takes at most {most:,} points. Use k folds.")
    else:
        count = 1 if validation.scheme == "holdout" else validation.folds
        if MAX_FOLDS < count <= n:
            raise InputError(f"There can be at most {MAX_FOLDS:,} folds.")
    if count <= n and count * len(grid.degrees) * len(grid.lams) > MAX_FOLD_SCORES:
        raise InputError(f"Degrees × λ values × folds can be at most {MAX_FOLD_SCORES:,}.")
    return held_out(n, validation)


def sweep(
    points: Points,
    model: Model,
    degrees: Iterable[int],
    lams: Iterable[float],
    validation: Validation,
    tests: tuple[Points, ...] = (),
) -> Task[Sweep]:
    """Fit and validate the model at each degree and λ. Each fold learns its own scaling."""
    if not len(points):
        raise InputError("There are no points to fit.")
    grid = Grid.of(model, degrees, lams)
    try:
        folds, note = _checked_folds(len(points), grid, validation), ""
    except InputError as error:
        folds, note = (), str(error)
    return (yield from _Table(points, grid, folds, tests, note).fill())


def cross_validation(
    points: Points, model: Model, degrees: Iterable[int], lams: Iterable[float], validation: Validation
) -> Sweep:
    """A sweep in which impossible folds are an error, and not a note."""
    grid = Grid.of(model, degrees, lams)
    return finish(_Table(points, grid, _checked_folds(len(points), grid, validation), (), "").fill())


class _Table:
    """A sweep being filled in."""

    def __init__(
        self, points: Points, grid: Grid, folds: Sequence[Indices], tests: tuple[Points, ...], note: str
    ) -> None:
        self.points, self.grid, self.folds, self.test_sets, self.note = points, grid, folds, tests, note
        self.fold_sizes = np.array([len(rows) for rows in self.folds])
        self.train, self.sse = grid.blank(), grid.blank()
        self.fold_scores = grid.blank(len(self.folds))
        self.tests = [grid.blank() for _ in tests]
        k = points.x.shape[1]
        self.weights = [[np.full(k * degree, np.nan)] * len(grid.lams) for degree in grid.degrees]
        self.sst = score(points.y, points.y, 0).sst or np.nan

    def fill(self) -> Task[Sweep]:
        if rows := self.grid.nested_rows(self.points.x.shape[1]):
            yield from self._fill_all_at_once(rows)
        yield from self._fill_one_by_one()
        return self.sweep()

    def _fill_all_at_once(self, rows: list[int]) -> Generator[Progress[Sweep], None, None]:
        degrees = [self.grid.degrees[row] for row in rows]
        ladder = ChebyshevBasis.of(self.points, max(degrees))
        never_held = np.ones(len(self.points), bool)
        if len(self.folds):
            never_held[np.concatenate(self.folds)] = False
        outside = np.empty((0, ladder.size + 1))
        if never_held.any():
            outside = (yield from compress(self.points, ladder, [np.flatnonzero(never_held)]))[0]
        folds = np.empty((0, 0, ladder.size + 1))
        if len(self.folds):
            folds = yield from compress(self.points, ladder, self.folds)
        yield from self._train_all_at_once(rows, ladder, merged(folds, outside)[None])
        for some, triangles in all_but_each(folds, outside) if len(folds) else ():
            designs = Designs(ladder, triangles[:, :-1, :-1], self.grid.base.scaling)
            for column, lam in enumerate(self.grid.lams):
                solver = designs.solver(degrees, lam)
                errors = squared_errors(folds[some], solver.series(triangles[:, :-1, -1:])[..., 0])
                scores = np.where(solver.trusted, errors, np.nan) / self.fold_sizes[some, None]
                self.fold_scores[rows, column, some] = scores.T
                yield Progress(some.start / len(folds), self.sweep)

    def _train_all_at_once(
        self, rows: list[int], ladder: ChebyshevBasis, whole: Array
    ) -> Generator[Progress[Sweep], None, None]:
        degrees = [self.grid.degrees[row] for row in rows]
        designs = Designs(ladder, whole[:, :-1, :-1], self.grid.base.scaling)
        for column, lam in enumerate(self.grid.lams):
            solver = designs.solver(degrees, lam)
            series = solver.series(whole[:, :-1, -1:])[..., 0]
            errors, weights = squared_errors(whole, series)[0], designs.weights(0, series[0])
            for scores, test in zip(self.tests, self.test_sets, strict=True):
                total = np.zeros(len(rows))
                for part in blocks(len(test)):
                    total += _test_errors(ladder, series[0], test.take(part))
                    yield Progress(0.0)
                scores[rows, column] = np.where(solver.trusted[0], total / (len(test) or np.nan), np.nan)
            for i, row in enumerate(rows):
                own = weights[i, :, : degrees[i]].ravel()
                if solver.trusted[0, i] and np.isfinite(own).all():
                    self.sse[row, column], self.train[row, column] = errors[i], errors[i] / len(self.points)
                    self.weights[row][column] = own
            yield Progress(0.0, self.sweep)

    def _fill_one_by_one(self) -> Generator[Progress[Sweep], None, None]:
        cells = np.argwhere(np.isnan(self.train) | np.isnan(self.fold_scores).any(axis=2)).tolist()
        for done, (row, column) in enumerate(cells):
            try:
                for share in self._fill_cell(row, column):
                    yield Progress((done + share) / len(cells), self.sweep)
            except InputError as error:
                self.note = self.note or f"Degree {self.grid.degrees[row]}: {error}"

    def _fill_cell(self, row: int, column: int) -> Iterator[float]:
        """Fit whatever is still missing, yielding the share done after each fit."""
        model, scores = self.grid.model(row, column), self.fold_scores[row, column]
        is_fixed = True  # if all the points cannot fix the curve, no fold can
        if np.isnan(self.train[row, column]):
            fit = fit_points(self.points, model)
            self._record(row, column, fit)
            is_fixed = fit.status != "underdetermined"
            yield 0.0
        for fold in np.flatnonzero(np.isnan(scores)).tolist():
            if is_fixed:
                fit = fit_points(kept_in(self.points, self.folds[fold]), model)
            if fit.status == "underdetermined":
                count = len(self.points) - len(self.folds[fold])
                self.note = self.note or _too_small(count, fit.features.size, model.degree)
                return
            scores[fold] = mean_loss(fit, self.points.take(self.folds[fold]))
            yield (fold + 1) / len(scores)

    def _record(self, row: int, column: int, fit: Fit) -> None:
        mse = fit.metrics.mse if fit.model.rho.quadratic else None
        self.train[row, column] = mean_loss(fit, self.points) if mse is None else mse
        self.sse[row, column] = np.nan if fit.metrics.sse is None else fit.metrics.sse
        self.weights[row][column] = fit.theta[1:]
        for scores, test in zip(self.tests, self.test_sets, strict=True):
            scores[row, column] = mean_loss(fit, test)

    @ignore_float_errors
    def sweep(self) -> Sweep:
        grid, n = self.grid, len(self.points)
        fold_scores, train = _finite(self.fold_scores), _finite(self.train)
        validation = _finite(fold_scores @ self.fold_sizes / self.fold_sizes.sum())
        unexplained = self.sse / self.sst
        freedom = n - 1 - self.points.x.shape[1] * np.array(grid.degrees)[:, None]
        roundoff = np.array([-1e4, 1e4]) * EPSILON * float(np.ptp(self.points.y))
        negligible = float(grid.base.rho.value(roundoff).max())
        overflowed = "Some errors are too large to compute." if np.isinf(self.fold_scores).any() else ""
        return Sweep(
            degrees=grid.degrees,
            lams=grid.lams,
            train=train,
            validation=validation,
            spread=_finite(fold_scores.std(axis=2)) if len(self.folds) > 1 else grid.blank(),
            r2=_finite(1 - unexplained),
            adjusted_r2=_finite(1 - unexplained * (n - 1) / np.where(freedom > 0, freedom, np.nan)),
            fold_scores=fold_scores,
            tests=tuple(_finite(scores) for scores in self.tests),
            weights=tuple(map(tuple, self.weights)),
            best=_best(grid, train, validation, negligible),
            note=self.note or overflowed,
            n=n,
            negligible=negligible,
        )


def _best(grid: Grid, train: Array, validation: Array, negligible: float) -> Choice | None:
    """The lowest validation score. Where only rounding parts them, the lowest degree."""
    if np.isnan(validation).all():
        return None
    tied = np.argwhere(validation <= np.nanmin(validation) + negligible).tolist()
    row, column = min(tied, key=lambda cell: (grid.degrees[cell[0]], validation[cell[0], cell[1]]))
    return Choice(
        grid.degrees[row], grid.lams[column], float(train[row, column]), float(validation[row, column])
    )


@ignore_float_errors
def _test_errors(ladder: ChebyshevBasis, series: Array, test: Points) -> Array:
    residuals = (test.y - ladder.level) - series @ ladder.design(test.x).T
    errors: Array = np.vecdot(residuals, residuals)
    return errors


def _too_small(count: int, size: int, degree: int) -> str:
    if count < size:
        cause = f"a fold trains on {count:,} point{'s' * (count != 1)}, too few for"
    else:
        cause = "a fold's x values repeat or move together, and cannot fix"
    return f"Degree {degree} has no validation score: {cause} {size} coefficients."


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, np.nan)
