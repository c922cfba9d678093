"""A loss that is not convex, such as Tukey's: go downhill from many starts and keep the best few minima."""

from collections.abc import Iterator

import numpy as np

from regviz.core.losses import Loss
from regviz.core.solvers.least_squares import estimate_least_squares
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution
from regviz.core.solvers.quantile import solve_quantile
from regviz.support.arrays import Array, typical_size

_RANDOM_STARTS = 48
_SAMPLE_SIZE = 1000
_MODEST_SIZE = 30
_MET = 1e-3  # of the width of the loss's well: curves this near each other are as one
_MOST_MINIMA = 4
_BALANCE = 1e-11
_BALANCE_WHEN_FLAT = 1e-6


def solve_from_many_starts(problem: Problem, loss: Loss) -> list[Solution]:
    """Distinct local minima, best first, without those that explain under half as much as the best."""
    count = max(_SAMPLE_SIZE, 10 * len(problem.gram))
    sample = problem.part(problem.sample_rows(count)) if len(problem.y) > count else problem
    width, reweighting = min(loss.reach, typical_size(problem.y)), _Reweighting(sample)
    candidates = reweighting.descend(loss, _starts(problem, sample, reweighting), width)
    curves = candidates @ sample.columns
    totals = loss.value(sample.y - curves).sum(axis=1) + candidates**2 @ sample.penalty
    gains = float(loss.value(np.array(loss.reach))) * len(sample.y) - totals
    order = totals.argsort(kind="stable")
    is_wanted = gains >= gains[order[0]] / 2
    is_wanted[order[0]] = True

    minima: list[Solution] = []
    for _ in range(_MOST_MINIMA):
        if not is_wanted.any():
            break
        best = order[is_wanted[order].argmax()]
        is_wanted &= np.abs(curves - curves[best]).mean(axis=1) > 0.1 * width
        minimum = _settle(problem, loss, candidates[best], width)
        if minimum and all(
            np.abs((minimum.v - other.v) @ sample.columns).mean() > 1e-3 * width for other in minima
        ):
            minima.append(minimum)
    if not minima:
        raise NotVerifiedError
    return sorted(minima, key=lambda minimum: problem.total(loss, minimum))


class _Reweighting:
    """Reweighted least squares, for many starts at once."""

    def __init__(self, problem: Problem) -> None:
        self.problem, size = problem, len(problem.gram)
        self.common = _floor(problem) + np.diag(2 * problem.penalty)
        self.products: Array | None = None
        if size <= _MODEST_SIZE:  # one matrix product then sums them for every start
            self.products = np.vstack(
                [row * problem.columns[: j + 1] for j, row in enumerate(problem.columns)]
            )
            self.places, lower = np.empty((size, size), np.intp), np.tril_indices(size)
            self.places[lower] = self.places.T[lower] = np.arange(len(self.products))

    def descend(self, loss: Loss, vs: Array, width: float) -> Array:
        """A few rounds, of which none can raise J. Starts that have met go on as one."""
        gram = self.problem.gram / self.problem.gram[0, 0]
        for turn in range(12):
            if turn >= 4 and turn % 2 == 0:
                apart = vs[:, None] - vs
                vs = vs[~np.tril(np.vecdot(apart @ gram, apart) < (_MET * width) ** 2, -1).any(axis=1)]
            residuals = self.problem.y - vs @ self.problem.columns
            vs = vs + self.step(loss.weight(residuals), vs, residuals)
        return vs

    def step(self, weights: Array, vs: Array, residuals: Array) -> Array:
        """For each row, the step to the minimum of Σ weight · r²/2 plus the penalty."""
        columns = self.problem.columns
        if self.products is None:
            matrices = (weights[:, None, :] * columns) @ columns.T
        else:
            matrices = (weights @ self.products.T).take(self.places, axis=1)
        downhill = (weights * residuals) @ columns.T - 2 * self.problem.penalty * vs
        return np.asarray(np.linalg.solve(matrices + self.common, downhill[..., None]))[..., 0]


def _starts(problem: Problem, sample: Problem, reweighting: _Reweighting) -> Array:
    """A level line, least squares, the MAE fit, and curves through as few points as fix one, at random."""
    size, n = sample.columns.shape
    count = _RANDOM_STARTS if size <= _MODEST_SIZE else _RANDOM_STARTS // 8
    draws = np.random.default_rng(0).random((count, n))
    chosen = draws <= np.sort(draws)[:, min(size, n) - 1, None]
    through_few = reweighting.step(chosen.astype(float), np.zeros((count, size)), sample.y)
    robust = np.zeros(size) if sample.is_level else solve_quantile(sample, 1.0, 1.0).v
    return np.vstack([np.zeros(size), estimate_least_squares(problem), robust, through_few])


def _floor(problem: Problem) -> Array:
    """A little curvature for the directions that no point within δ holds."""
    return np.diag(1e-13 * problem.gram.diagonal())


def _settle(problem: Problem, loss: Loss, v: Array, width: float) -> Solution | None:
    """Go down to where the gradient vanishes, beside the pulls or beside the width of the loss's well."""
    here = Solution(v, problem.residuals(v))
    total, tolerance = problem.total(loss, here), _BALANCE
    for iteration in range(300):
        downhill, imbalance = problem.downhill(loss, here, 1e-4 * width)
        if imbalance <= tolerance:
            return here
        for hessian in hessians(problem, loss, here.residuals):
            there = problem.moved(here, problem.solve(hessian, downhill))
            new_total = problem.total(loss, there)
            if new_total <= total * (1 + 1e-14):
                break
        if total - new_total <= 1e-11 * total or iteration > 30:
            tolerance = _BALANCE_WHEN_FLAT
        here, total = there, new_total
    return None


def hessians(problem: Problem, loss: Loss, residuals: Array) -> Iterator[Array]:
    """From Newton's, which is quick but may lead uphill, to that of reweighting, which never does."""
    curved = problem.hessian(loss.curvature, residuals) + _floor(problem)
    if _is_positive_definite(curved):
        yield curved
    safe = problem.hessian(loss.weight, residuals) + _floor(problem)
    blends = (curved + share * (safe - curved) for share in (0.01, 0.1, 0.3, 0.6))
    yield from filter(_is_positive_definite, blends)
    yield safe


def _is_positive_definite(matrix: Array) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return True
