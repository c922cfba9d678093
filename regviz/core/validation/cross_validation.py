"""Choosing a degree and a λ by validation. Test points are scored, but never fitted or chosen on."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.fit import Fit, fit_points
from regviz.core.metrics import score
from regviz.core.model import Model
from regviz.core.model_grid import Cell, Grid, Scores
from regviz.core.numerics.fold_qr import score_at_once
from regviz.core.numerics.incremental_qr import ChebyshevBasis
from regviz.core.numerics.robust_studies import score_in_stacks
from regviz.core.validation.splits import Validation, held_out, kept_in
from regviz.support.arrays import EPSILON, Array, Indices, finite_or_nan, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.numbers import counted
from regviz.support.tasks import Progress, Task, finish

MAX_FOLDS = 1_000
MAX_LEAVE_ONE_OUT_MSE = 10_000
MAX_FOLD_SCORES = 6_000_000
_MOST_LOSSES = 20_000  # held-out points whose losses are kept one by one, for standard errors


class _UnfixedError(InputError):
    """A fold's points cannot fix the curve."""


def validate_fold(points: Points, model: Model, rows: Indices) -> tuple[Fit, Array]:
    """Fit without these rows, and then score the fit on them. The fit learns its own scaling."""
    fit = fit_points(kept_in(points, rows), model)
    if fit.status == "underdetermined":
        size = len(fit.features.used)
        few = f"a fold trains on {counted(fit.n, 'point')}, too few for"
        cause = few if fit.n < size else "a fold's x values repeat or move together, and cannot fix"
        raise _UnfixedError(f"Degree {model.degree} has no validation score: {cause} {size} coefficients.")
    held = points.take(rows)
    if unseen := fit.unseen_level(held.x):
        raise InputError(f"There is no validation score: only one fold has {unseen}.")
    return fit, fit.losses(held)


@ignore_float_errors
def mean_loss(fit: Fit, points: Points) -> float:
    """The mean of the fit's own loss on these points, with no penalty."""
    return float(fit.losses(points).mean()) if len(points) else math.nan


@ignore_float_errors
def standard_error(losses: Array, n: int) -> float:
    """Of the mean of n losses, given some or all of them. NaN stands for none."""
    known = losses[~np.isnan(losses)]
    unit = float(np.abs(known).max(initial=0.0))  # the squares of large losses would overflow
    return unit * float((known / unit).std(ddof=1)) / math.sqrt(n) if unit and len(known) > 1 else unit


@dataclass(frozen=True, eq=False)
class Choice:
    degree: int
    lam: float
    train: float
    validation: float


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays are (degrees, lams), with NaN where undefined or not yet known. Scores are the mean of ρ(r)."""

    points: Points
    grid: Grid
    splits: Validation
    test_sets: tuple[Points, ...]
    fold_sizes: Indices
    scores: Scores
    note: str = ""

    @property
    def degrees(self) -> tuple[int, ...]:
        return self.grid.degrees

    @property
    def lams(self) -> tuple[float, ...]:
        return self.grid.lams

    @cached_property
    def train(self) -> Array:
        return finite_or_nan(self.scores.train)

    @cached_property
    def fold_scores(self) -> Array:
        return finite_or_nan(self.scores.folds)

    @cached_property
    @ignore_float_errors
    def validation(self) -> Array:
        """Over all the held-out predictions together."""
        return finite_or_nan(self.fold_scores @ self.fold_sizes / self.fold_sizes.sum())

    @cached_property
    @ignore_float_errors
    def spread(self) -> Array:
        """The SD of the folds' scores."""
        return finite_or_nan(self.fold_scores.std(axis=2)) if len(self.fold_sizes) > 1 else self.grid.blank()

    @cached_property
    def tests(self) -> tuple[Array, ...]:
        return tuple(np.moveaxis(finite_or_nan(self.scores.tests), -1, 0))

    @cached_property
    def weights(self) -> list[list[Array]]:
        rows, columns = map(range, self.grid.shape)
        return [[self.scores.weights.get((row, column), np.empty(0)) for column in columns] for row in rows]

    @cached_property
    @ignore_float_errors
    def r2(self) -> Array:
        return finite_or_nan(1 - self.scores.sse / (score(self.points.y, self.points.y, 0).sst or np.nan))

    @cached_property
    def adjusted_r2(self) -> Array:
        models = (replace(self.grid.base, degree=degree, scaling="raw") for degree in self.degrees)
        n, sizes = len(self.points), np.array([[len(Features.of(self.points, each).used)] for each in models])
        freedom = n - sizes
        return finite_or_nan(1 - (1 - self.r2) * (n - 1) / np.where(freedom > 0, freedom, np.nan))

    @cached_property
    @ignore_float_errors
    def negligible(self) -> float:
        """A score this small is only rounding."""
        return max(self.grid.base.rho.either_side(1e4 * EPSILON * np.ptp(self.points.y)))

    @cached_property
    def best(self) -> Choice | None:
        """The lowest validation score. Where only rounding parts them, the lowest degree."""
        tied = self._within(np.fmin.reduce(self.validation, axis=None))
        return min(tied, key=lambda each: (each.degree, each.validation), default=None)

    @cached_property
    def one_standard_error(self) -> float:
        """Of the best score."""
        if self.best is None:
            return math.nan
        cell = self.degrees.index(self.best.degree), self.lams.index(self.best.lam)
        return standard_error(self.scores.losses[cell], int(self.fold_sizes.sum()))

    @cached_property
    def simplest(self) -> Choice | None:
        """The least flexible model within one standard error of the best."""
        near = self._within(self.best.validation + self.one_standard_error) if self.best else []
        return min(near, key=lambda each: (each.degree, -each.lam), default=None)

    def choice(self, cell: Cell) -> Choice:
        degree, lam = self.degrees[cell[0]], self.lams[cell[1]]
        return Choice(degree, lam, float(self.train[cell]), float(self.validation[cell]))

    def _within(self, limit: float) -> list[Choice]:
        cells = np.argwhere(self.validation <= limit + self.negligible).tolist()
        return [self.choice((row, column)) for row, column in cells]


def sweep(
    points: Points,
    model: Model,
    degrees: Iterable[int],
    lams: Iterable[float],
    validation: Validation,
    tests: tuple[Points, ...] = (),
) -> Task[Sweep]:
    """Fit and validate the model at each degree and λ. Folds that cannot be made leave a note."""
    grid = Grid.of(points, model, degrees, lams)
    try:
        folds, note = _checked_folds(len(points), grid, validation), ""
    except InputError as error:
        folds, note = (), str(error)
    return (yield from _filled(points, grid, validation, folds, tests, note))


def cross_validation(
    points: Points, model: Model, degrees: Iterable[int], lams: Iterable[float], validation: Validation
) -> Sweep:
    """A sweep in which impossible folds are an error, and not a note."""
    grid = Grid.of(points, model, degrees, lams)
    return finish(_filled(points, grid, validation, _checked_folds(len(points), grid, validation), (), ""))


def _filled(
    points: Points,
    grid: Grid,
    splits: Validation,
    folds: Sequence[Indices],
    tests: tuple[Points, ...],
    note: str,
) -> Task[Sweep]:
    sizes, blank, count = np.array([len(rows) for rows in folds], np.intp), grid.blank, math.prod(grid.shape)
    stride = 1 + int(sizes.sum()) // _MOST_LOSSES
    losses = blank(len(folds), -(-sizes.max(initial=0) // stride))
    scores = Scores(blank(), blank(), {}, blank(len(tests)), blank(len(folds)), losses, stride)

    def so_far() -> Sweep:
        copies = {
            name: getattr(scores, name).copy() for name in ("train", "sse", "weights", "tests", "folds")
        }
        overflowed = "Some errors are too large to compute." * bool(np.isinf(scores.folds).any())
        return Sweep(points, grid, splits, tests, sizes, replace(scores, **copies), note or overflowed)

    if len(folds) and (basis := ChebyshevBasis.for_study(points, grid, fits_a_model=len(folds) + 1)):
        shortcut = score_at_once if grid.base.rho.quadratic else score_in_stacks
        for share in shortcut(basis, points, grid, folds, tests, scores):
            yield Progress(share, so_far)
    unfixed: dict[int, int] = {}  # by fold: a degree that it cannot fix without a penalty, nor any higher
    for done, cell in enumerate(grid.cells()):  # whatever a shortcut has not already found
        missing = np.flatnonzero(np.isnan(scores.folds[cell])).tolist()
        if cell in scores.weights and not missing:
            continue
        model = grid.model(cell)
        try:
            if cell not in scores.weights:
                _score_whole(fit_points(points, model), cell, tests, scores)
                yield Progress(done / count, so_far)
            for fold in missing:
                if not model.lam and model.degree >= unfixed.get(fold, math.inf):
                    break
                scores.keep_fold(*cell, fold, validate_fold(points, model, folds[fold])[1])
                yield Progress((done + (fold + 1) / len(folds)) / count, so_far)
        except InputError as error:
            note = note or str(error)
            if isinstance(error, _UnfixedError) and model.basis == "polynomial":
                unfixed[fold] = model.degree
    return so_far()


def _score_whole(fit: Fit, cell: Cell, tests: tuple[Points, ...], scores: Scores) -> None:
    scores.train[cell] = fit.model.rho.total(fit.residuals) / fit.n
    scores.sse[cell], scores.weights[cell] = fit.metrics.sse, fit.theta[1:]
    scores.tests[cell] = [mean_loss(fit, test) for test in tests]


def _checked_folds(n: int, grid: Grid, validation: Validation) -> Sequence[Indices]:
    """The folds, unless there are too many for the points, for memory, or for anyone's patience."""
    count = validation.count(n)
    if validation.scheme == "loo":
        most = MAX_LEAVE_ONE_OUT_MSE if replace(grid.base, lam=max(grid.lams)).is_quadratic else MAX_FOLDS
        if n > most:
            raise InputError(f"With this model, leave-one-out takes at most {most:,} points. Use k folds.")
    elif MAX_FOLDS < count <= n:
        raise InputError(f"There can be at most {MAX_FOLDS:,} folds.")
    if count <= n and count * math.prod(grid.shape) > MAX_FOLD_SCORES:
        raise InputError(f"Degrees × λ values × folds can be at most {MAX_FOLD_SCORES:,}.")
    return held_out(n, validation)
