"""Smooth convex losses, such as Huber and log-cosh: Newton's method with a line search."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from regviz.core.losses import Loss
from regviz.core.solvers.least_squares import estimate_least_squares
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, rounding
from regviz.core.solvers.quantile import solve_quantile
from regviz.support.arrays import Array, rough_median, spaced_sample

# A gradient this small, beside the size of the pulls that it sums, is zero.
_BALANCE = 1e-11
_BALANCE_WHEN_STUCK = 1e-10
_SAMPLE_FROM = 20_000


def solve_smooth(problem: Problem, loss: Loss) -> Solution:
    """Stops only where the gradient vanishes, which for a convex J is the global minimum."""
    here, is_careful = _start(problem, loss)
    noise = min(rounding(here.v), loss.reach)
    downhill, imbalance = problem.downhill(loss, here, noise)
    for iteration in range(300 + 20 * len(here.v)):
        if imbalance <= (_BALANCE if iteration < 25 else _BALANCE_WHEN_STUCK):
            return here
        if is_careful:
            hessian = damped_hessian(problem, loss, here.residuals, min(imbalance, 0.1))
        elif iteration == 0 or imbalance > 1e-6:  # so near the minimum, the last Hessian will do
            hessian = problem.hessian(loss.curvature, here.residuals) + 1e-13 * problem.gram
        direction = problem.solve(hessian, downhill)
        heading = direction / math.hypot(*direction.tolist())
        first = float(downhill @ heading)
        slack = first * 0.5 ** min(iteration + 1, 12)

        there = problem.moved(here, direction)
        downhill, imbalance = problem.downhill(loss, there, noise)
        rate = float(downhill @ heading)
        # Every other step may fall short: stretching them all would keep stiff coordinates from settling.
        if not (abs(rate) <= slack or (rate > 0 and iteration % 2)):
            step = level_step(partial(_descent, problem, loss, here, direction, heading), first, slack)
            there = problem.moved(here, step * direction)
            downhill, imbalance = problem.downhill(loss, there, noise)
            is_careful = is_careful or step < 0.1 or iteration > 5
        here = there
    raise NotVerifiedError


def _start(problem: Problem, loss: Loss) -> tuple[Solution, bool]:
    """A sample's fit, or least squares; but the MAE fit, with True, if ρ is all but a kink at this scale."""
    size, n = problem.columns.shape
    if n >= max(_SAMPLE_FROM, 1000 * size):
        v = solve_smooth(problem.part(problem.sample_rows(n // 16)), loss).v
    else:
        v = estimate_least_squares(problem, weight=0.5)
    residuals = problem.residuals(v)
    if (slope := slope_of_kink(loss, rough_median(np.abs(spaced_sample(residuals))), size, n)) is None:
        return Solution(v, residuals), False
    return solve_quantile(problem, slope, slope), True


def slope_of_kink(loss: Loss, typical: float, size: int, n: int) -> float | None:
    """ρ′ at a typical residual, if so few points are on the curved part of ρ that it is all but a kink."""
    slope = float(loss.derivative(np.array(typical)))
    return slope if slope < typical * min(0.1, 10 * size / n) else None


def damped_hessian(problem: Problem, loss: Loss, residuals: Array, damping: float) -> Array:
    """Where few points lie on the curved part of ρ, ρ″ alone would leave the Hessian singular."""
    hessian = problem.hessian(lambda r: loss.curvature(r) + damping * loss.weight(r), residuals)
    hessian += np.diag(1e-14 * hessian.diagonal() + 1e-30 * hessian[0, 0])
    return hessian


def _descent(
    problem: Problem, loss: Loss, here: Solution, direction: Array, heading: Array, step: float
) -> float:
    """How fast J falls along the heading, after that step."""
    return float(problem.downhill(loss, problem.moved(here, step * direction))[0] @ heading)


def level_step(descent: Callable[[float], float], first: float, slack: float) -> float:
    """A step at which the descent has fallen from ``first`` to within the slack of zero."""
    short, at_short, long, at_long = 0.0, first, math.inf, 0.0
    step = 1.0
    for attempt in range(200):
        rate = descent(step)
        if abs(rate) <= slack:
            return step
        if rate > 0:
            short, at_short = step, rate
        else:
            long, at_long = step, rate
        if long == math.inf:
            step *= 2 + attempt
        elif long - short <= 1e-15 * long:
            break
        elif attempt % 2 or not at_short > at_long:
            step = (short + long) / 2 if short else long / (1 + attempt)
        else:
            step = short + (long - short) * at_short / (at_short - at_long)
    return short
