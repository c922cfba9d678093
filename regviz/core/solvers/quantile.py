"""MAE and the quantile loss, on any number of points and with any ties."""

import functools
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from regviz.core.losses import Quantile
from regviz.core.solvers.edges import Corner, walk
from regviz.core.solvers.least_squares import estimate_least_squares
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, rounding
from regviz.support.arrays import CACHE_SIZE, Array, blocks, rough_median, typical_size

_NUDGES = (1e-9, 1e-10, 1e-11, 1e-12, *[1e-13] * 8)
_GAP = 1e-11
# A coordinate this stiff is too small to move the curve, and would only spoil the walk's arithmetic.
_STIFFEST = 1e16


def solve_quantile(problem: Problem, above: float, below: float) -> Solution:
    """For the loss that rises at the rate ``above`` for positive residuals and ``below`` for negative ones.

    Ties would stall the walk, so it runs on y nudged at random. Its corner is then put back on the true y,
    and accepted only if the duality gap there, a bound on J − J*, is negligible.
    """
    if above > below:
        # Upside down, so that τ is the small number: 1 − τ would have lost its digits.
        v, residuals = solve_quantile(replace(problem, y=-problem.y), below, above)
        return Solution(-v, -residuals)
    tau, penalty, n = above / (above + below), problem.penalty / (above + below), len(problem.y)
    v, residuals, unit = _start(problem)
    for attempt, nudge in enumerate(_NUDGES):
        if problem.is_penalised:
            problem = replace(problem, penalty=np.minimum(penalty, _STIFFEST * tau * n / unit))
        corner = _lowest_corner(problem, tau, v, nudged(residuals, unit, nudge, attempt), unit)
        correction = corner.edges @ (problem.y[corner.pinned] - corner.v @ problem.columns[:, corner.pinned])
        v = corner.v + correction
        if not problem.is_penalised:
            v[np.abs(v) <= 4 * rounding(correction)] = 0
        residuals, noise = problem.residuals(v), 4 * (rounding(v) + rounding(correction))
        residuals[corner.pinned] = 0
        # Only a point on the other side than its pull assumed adds to the gap.
        strays = residuals.compress((residuals < 0) != (corner.residuals < 0))
        gap = float(np.abs(strays).sum() + (problem.penalty * correction) @ correction)
        gap -= noise * (1 + len(strays))
        if gap > 0:
            # Residuals no larger than the nudge may be ties that it parted, unless they outlast small nudges.
            parted = nudge * unit if attempt < 5 else 0.0
            unit = typical_size(residuals, 16 * max(noise, parted)) or unit
        if gap <= 0 or gap <= _GAP * _clipped_total(problem, tau, v, residuals, unit):
            residuals[np.flatnonzero(np.abs(residuals) <= noise)] = 0
            if problem.is_penalised:
                v *= np.where(penalty > problem.penalty, problem.penalty / penalty, 1)
            return Solution(v, residuals)
    raise NotVerifiedError


def _start(problem: Problem) -> tuple[Array, Array, float]:
    """v, its residuals and their typical size: for least squares, unless outliers drag that far away."""
    unit = typical_size(problem.y)
    if not problem.is_penalised and len(problem.y) <= CACHE_SIZE:
        v = estimate_least_squares(problem)
        residuals = problem.residuals(v)
        typical = rough_median(np.abs(residuals))
        if 1e-4 * unit < typical < unit:
            return v, residuals, typical
    return np.zeros(len(problem.gram)), problem.y, unit


def nudged(residuals: Array, unit: float, share: float, seed: int) -> Array:
    """Each moved at random by up to that share of its own size plus the unit."""
    moved = np.empty_like(residuals)
    for number, rows in enumerate(blocks(len(residuals))):
        some = residuals[rows]
        # Every block reuses the same noise, at its own strength.
        noise = _noise(seed)[: len(some)] * (share / (1 + number) ** 0.1)
        np.add(some, (np.abs(some) + unit) * noise, out=moved[rows])
    return moved


@functools.cache
def _noise(seed: int) -> Array:
    noise = np.random.default_rng(seed).uniform(-1, 1, CACHE_SIZE)
    noise.flags.writeable = False
    return noise


def _clipped_total(problem: Problem, tau: float, v: Array, residuals: Array, unit: float) -> float:
    """J without the excess of the outliers, beside which any gap would look small."""
    return problem.total(Quantile(tau), Solution(v, residuals.clip(-unit, unit)))


def _lowest_corner(problem: Problem, tau: float, v: Array, residuals: Array, unit: float) -> Corner:
    """Portnoy and Koenker's method: a sample's fit shows which points are near enough to matter singly."""
    size, n = problem.columns.shape
    count = int(n ** (2 / 3) * size**0.5)
    if n < max(3000, 5 * count):
        return walk(problem, tau, v, residuals, unit)
    sample = problem.sample_rows(count)
    guess = _lowest_corner(problem.part(sample), tau, v, residuals[sample], unit).v
    v, residuals = problem.moved(Solution(v, residuals), guess - v)
    distances = _distances(problem, residuals)
    ranked = np.sort(distances[sample])
    is_near = np.zeros(n, bool)
    while True:
        count *= 2
        is_near |= distances <= (ranked[len(ranked) * count // n] if count < n else np.inf)
        for _ in range(4):
            corner, is_stray = _walk_near(problem, tau, v, residuals, unit, is_near)
            strays = np.count_nonzero(is_stray)
            if strays == 0 and (corner.pinned < n).all():
                return corner
            if not 0 < strays <= count // 4:
                break
            is_near |= is_stray
        if count >= n:
            raise NotVerifiedError


def _walk_near(
    problem: Problem, tau: float, v: Array, residuals: Array, unit: float, is_near: NDArray[np.bool_]
) -> tuple[Corner, NDArray[np.bool_]]:
    """Merge the far points above into one, and those below. That is exact if none changes sides."""
    n = len(residuals)
    near, is_below = is_near.nonzero()[0], residuals < 0
    sides = np.array([~(is_near | is_below), is_below & ~is_near]).astype(float)
    columns = np.column_stack(
        [problem.columns.take(near, axis=1), *(problem.columns @ side for side in sides)]
    )
    merged = np.concatenate([residuals[near], np.vecdot(sides, residuals)])
    corner = walk(replace(problem, columns=columns, y=merged), tau, v, merged, unit)
    after = problem.moved(Solution(v, residuals), corner.v - v).residuals
    after[near] = corner.residuals[:-2]
    pinned = np.append(near, [n, n])[corner.pinned]
    return corner._replace(residuals=after, pinned=pinned), ((after < 0) != is_below) & ~is_near


def _distances(problem: Problem, residuals: Array) -> Array:
    """Each residual over how far a sample's curve may be off there (the root of its leverage)."""
    whitening = np.linalg.inv(np.linalg.cholesky(problem.gram))
    distances = np.empty(len(residuals))
    for rows in blocks(len(residuals), 8192):
        whitened = whitening @ problem.columns[:, rows]
        leverages = np.einsum("ji,ji->i", whitened, whitened)
        np.divide(np.abs(residuals[rows]), np.sqrt(leverages), out=distances[rows])
    return distances
