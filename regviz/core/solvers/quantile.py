"""MAE and the quantile loss, on any number of points and with any ties."""

from dataclasses import replace

import numpy as np

from regviz.core.arrays import blocks, middle
from regviz.core.data import Array
from regviz.core.losses import Quantile
from regviz.core.solvers.edges import Corner, walk
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, rounding

_NUDGES = (1e-9, 1e-9, 1e-10, 1e-11, 1e-12, 1e-12, *[1e-13] * 14)
_GAP = 1e-11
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
    tau = above / (above + below)
    penalty = problem.penalty / (above + below)
    random = np.random.default_rng(0)
    v, residuals = np.zeros(len(problem.gram)), problem.y
    unit = _typical_size(residuals, 0.0)
    for nudge in _NUDGES:
        # A coordinate this stiff is too small to move the curve. It is shrunk the rest of the way at the end.
        problem = replace(problem, penalty=np.minimum(penalty, _STIFFEST * tau * len(residuals) / unit))
        nudged = random.uniform(-nudge, nudge, len(residuals))
        nudged *= np.abs(residuals) + unit
        nudged += residuals
        corner = _lowest_corner(problem, tau, v, nudged, unit)
        correction = corner.edges @ (problem.y[corner.pinned] - corner.v @ problem.columns[:, corner.pinned])
        v = corner.v + correction
        residuals = problem.residuals(v)
        noise = 4 * rounding(v)
        residuals[corner.pinned] = 0
        # Only a point on the other side than its pull assumed adds to the gap.
        strays = np.abs(residuals[(residuals < 0) != (corner.residuals < 0)])
        gap = float(strays.sum() + (problem.penalty * correction) @ correction)
        gap -= noise * (1 + len(strays))
        if gap > 0:
            unit = _typical_size(residuals, 16 * noise) or unit
        if gap <= 0 or gap <= _GAP * _clipped_total(problem, tau, v, residuals, unit):
            residuals[np.abs(residuals) <= noise] = 0
            return Solution(v * np.where(penalty > problem.penalty, problem.penalty / penalty, 1), residuals)
    raise NotVerifiedError


def _typical_size(residuals: Array, noise: float) -> float:
    sizes = np.abs(residuals)
    sizes = sizes[sizes > noise]
    return middle(sizes) if len(sizes) else 0.0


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
    v, residuals = guess, residuals - (guess - v) @ problem.columns
    distances = np.abs(residuals) / _uncertainty(problem)
    ranked = np.sort(distances[sample])
    is_near = np.zeros(n, bool)
    while True:
        count *= 2
        is_near |= distances <= (ranked[len(ranked) * count // n] if count < n else np.inf)
        for _ in range(4):
            corner, is_stray = _walk_near(problem, tau, v, residuals, unit, is_near)
            strays = np.count_nonzero(is_stray)
            if strays == 0 and max(corner.pinned, default=0) < n:
                return corner
            if strays > count // 4:
                break
            is_near |= is_stray


def _walk_near(
    problem: Problem, tau: float, v: Array, residuals: Array, unit: float, is_near: np.ndarray
) -> tuple[Corner, np.ndarray]:
    """Merge the far points above into one, and those below. That is exact if none changes sides."""
    n = len(residuals)
    near, is_below = is_near.nonzero()[0], residuals < 0
    sides = np.array([~(is_near | is_below), is_below & ~is_near], dtype=float)
    columns = np.column_stack(
        [problem.columns.take(near, axis=1), *(problem.columns @ side for side in sides)]
    )
    merged = np.concatenate([residuals[near], np.vecdot(sides, residuals)])
    corner = walk(replace(problem, columns=columns, y=merged), tau, v, merged, unit)
    after = residuals - (corner.v - v) @ problem.columns
    after[near] = corner.residuals[:-2]
    pinned = np.append(near, [n, n])[corner.pinned].tolist()
    return replace(corner, residuals=after, pinned=pinned), ((after < 0) != is_below) & ~is_near


def _uncertainty(problem: Problem) -> Array:
    """How far a sample's curve may be off at each point, up to a factor: the root of its leverage."""
    whitening = np.linalg.inv(np.linalg.cholesky(problem.gram))
    leverages = np.empty(len(problem.y))
    for rows in blocks(len(leverages), 4096):
        whitened = whitening @ problem.columns[:, rows]
        np.einsum("ji,ji->i", whitened, whitened, out=leverages[rows])
    return np.sqrt(leverages, out=leverages)
