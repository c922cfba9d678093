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
_MOST_MINIMA = 4
_BALANCE = 1e-11
_BALANCE_WHEN_FLAT = 1e-6


def solve_from_many_starts(problem: Problem, loss: Loss) -> list[Solution]:
    """Distinct local minima, best first, without those that explain under half as much as the best."""
    n = len(problem.y)
    count = max(_SAMPLE_SIZE, 10 * len(problem.gram))
    sample = problem.part(problem.sample_rows(count)) if n > count else problem
    candidates = _reweighted(sample, loss, _starts(problem, sample))
    totals = loss.value(sample.y - candidates @ sample.columns).sum(axis=1) + candidates**2 @ sample.penalty
    ceiling = float(loss.value(np.array([loss.reach]))[0]) * len(sample.y)
    width = min(loss.reach, typical_size(problem.y))

    def is_new(v: Array, others: list[Array], share: float) -> bool:
        return all(np.abs((v - other) @ sample.columns).mean() > share * width for other in others)

    tried: list[Array] = []
    minima: list[Solution] = []
    for index in totals.argsort(kind="stable"):
        is_poor = not ceiling - totals[index] >= (ceiling - np.nanmin(totals)) / 2
        if len(tried) == _MOST_MINIMA or (tried and is_poor):
            break
        if is_new(candidates[index], tried, 0.1):
            tried.append(candidates[index])
            minimum = _settle(problem, loss, candidates[index], width)
            if minimum and is_new(minimum.v, [other.v for other in minima], 1e-3):
                minima.append(minimum)
    if not minima:
        raise NotVerifiedError
    return sorted(minima, key=lambda minimum: problem.total(loss, minimum))


def _starts(problem: Problem, sample: Problem) -> Array:
    """A level line, least squares, the MAE fit, and curves through as few points as fix one, at random."""
    size, n = sample.columns.shape
    count = _RANDOM_STARTS if size <= 30 else _RANDOM_STARTS // 8
    chosen = np.random.default_rng(0).random((count, n)).argsort(axis=1).argsort(axis=1) < size
    through_few = _weighted_step(sample, chosen.astype(float), np.zeros((count, size)), sample.y)
    robust = np.zeros(size) if sample.is_level else solve_quantile(sample, 1.0, 1.0).v
    return np.vstack([np.zeros(size), estimate_least_squares(problem), robust, through_few])


def _reweighted(problem: Problem, loss: Loss, vs: Array) -> Array:
    """A few rounds of reweighted least squares for every start at once. No round can raise J."""
    for _ in range(12):
        residuals = problem.y - vs @ problem.columns
        vs = vs + _weighted_step(problem, loss.weight(residuals), vs, residuals)
    return vs


def _weighted_step(problem: Problem, weights: Array, vs: Array, residuals: Array) -> Array:
    """For each row, the step to the minimum of Σ weight · r²/2 plus the penalty."""
    columns = problem.columns
    matrices = (weights[:, None, :] * columns) @ columns.T + _floor(problem) + np.diag(2 * problem.penalty)
    downhill = (weights * residuals) @ columns.T - 2 * problem.penalty * vs
    return np.asarray(np.linalg.solve(matrices, downhill[..., None]))[..., 0]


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
