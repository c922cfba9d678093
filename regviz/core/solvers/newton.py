"""Smooth convex losses, such as Huber and log-cosh: Newton's method with a line search."""

import math
from dataclasses import replace

import numpy as np

from regviz.core.arrays import length, middle
from regviz.core.data import Array
from regviz.core.losses import Loss
from regviz.core.solvers.least_squares import estimate_least_squares
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, rounding, solve_scaled
from regviz.core.solvers.quantile import solve_quantile

# A gradient this small, beside the size of the pulls that it sums, is zero.
_BALANCE = 1e-12
_BALANCE_WHEN_STUCK = 1e-10
_SAMPLE_FROM = 20_000


def solve_smooth(problem: Problem, loss: Loss) -> Solution:
    """Stops only where the gradient vanishes, which for a convex J is the global minimum."""
    v, residuals = _start(problem, loss)
    stiffness = 2 * problem.penalty
    for iteration in range(300 + 20 * len(v)):
        pulls = loss.derivative(residuals)
        downhill = problem.columns @ pulls - stiffness * v
        imbalance = relative_gradient(problem, loss, v, pulls, downhill)
        if imbalance <= (_BALANCE if iteration < 25 else _BALANCE_WHEN_STUCK):
            return Solution(v, residuals)
        # Where few points lie on the curved part of ρ, ρ″ alone would leave the Hessian singular.
        weights = loss.curvature(residuals)
        if weights.sum() < 50 * len(v) or iteration > 5:
            weights = weights + min(imbalance, 0.1) * loss.weight(residuals)
        hessian = problem.weighted_gram(weights) + np.diag(stiffness)
        hessian += np.diag(1e-14 * hessian.diagonal() + 1e-30 * hessian[0, 0])
        direction = solve_scaled(hessian, downhill)
        rises = direction @ problem.columns
        step = _step_length(
            loss, residuals, rises, problem, v, direction, downhill, 0.5 ** min(iteration + 1, 12)
        )
        # Updating the residuals, and not recomputing them, resolves a δ smaller than the rounding in y.
        v, residuals = v + step * direction, residuals - step * rises
    raise NotVerifiedError


def relative_gradient(problem: Problem, loss: Loss, v: Array, pulls: Array, downhill: Array) -> float:
    """The gradient as a share of what it would be if no pulls cancelled."""
    # When the curve meets every point, the pulls themselves are rounding.
    scale = length(pulls) + min(rounding(v), loss.reach)
    return float((np.abs(downhill) / np.sqrt(problem.gram.diagonal())).max()) / scale if scale else 0.0


def _start(problem: Problem, loss: Loss) -> Solution:
    """A sample's fit for many points; least squares; or the MAE fit if ρ is all but a kink at this scale."""
    n = len(problem.y)
    if n >= _SAMPLE_FROM and n >= 1000 * len(problem.gram):
        try:
            v = solve_smooth(problem.part(problem.sample_rows(n // 16)), loss).v
        except NotVerifiedError:
            v = estimate_least_squares(problem)
    else:
        v = estimate_least_squares(replace(problem, penalty=2 * problem.penalty))
    residuals = problem.residuals(v)
    typical = np.array([middle(np.abs(residuals))])
    if float(loss.weight(typical)[0]) > min(0.1, 10 * len(v) / n):
        return Solution(v, residuals)
    slope = float(loss.derivative(typical)[0])
    return solve_quantile(problem, slope, slope)


def _step_length(
    loss: Loss,
    residuals: Array,
    rises: Array,
    problem: Problem,
    v: Array,
    direction: Array,
    downhill: Array,
    slack: float,
) -> float:
    """A step at which J's slope along the direction has all but vanished. Newton's own step is 1."""
    scale = float(np.abs(direction).max())
    rises_scaled, heading = rises / scale, direction / scale
    penalty_pull = 2 * problem.penalty * heading

    def descent(step: float) -> float:
        pulls = loss.derivative(residuals - step * rises)
        return float(pulls @ rises_scaled - penalty_pull @ (v + step * direction))

    first = float(downhill @ heading)
    short, at_short, long, at_long = 0.0, first, math.inf, 0.0
    step = 1.0
    for attempt in range(200):
        rate = descent(step)
        if abs(rate) <= slack * first:
            return step
        if rate > 0:
            short, at_short = step, rate
        else:
            long, at_long = step, rate
        if long == math.inf:
            step *= 2 + attempt
        elif long - short <= 1e-15 * long:
            break
        elif attempt % 2:
            step = (short + long) / 2 if short else long / (1 + attempt)
        else:
            step = short + (long - short) * at_short / (at_short - at_long)
    return short
