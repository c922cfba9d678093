"""Exact minimisers. The shape of J chooses the method, and each method checks its own answer."""

from typing import NamedTuple

import numpy as np

from regviz.core.losses import Loss
from regviz.core.objective import Objective
from regviz.core.solvers.coordinates import pose
from regviz.core.solvers.curve import Curve
from regviz.core.solvers.lasso import solve_lasso
from regviz.core.solvers.least_squares import solve_least_squares
from regviz.core.solvers.multistart import solve_from_many_starts
from regviz.core.solvers.newton import solve_smooth
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, rounding
from regviz.core.solvers.quantile import solve_quantile
from regviz.support.arrays import EPSILON, Array, typical_size


class Minimum(NamedTuple):
    theta: Array
    curve: Curve
    residuals: Array
    rank: int


def minimise(objective: Objective) -> list[Minimum]:
    """The minima found, best first. A convex J has one."""
    penalty = objective.penalty
    if penalty.lam and not (penalty.quadratic or penalty.absolute):
        raise NotImplementedError(f"There is no solver for {penalty}.")
    try:
        if objective.has_kinked_penalty:
            return [Minimum(*each) for each in solve_lasso(objective)]
        problem, coordinates = pose(objective)
        solutions = [_without_roundoff(problem, each) for each in _solve(problem, objective.loss)]
    except np.linalg.LinAlgError as error:
        raise NotVerifiedError from error
    return [Minimum(coordinates.theta(v), coordinates.curve(v), r, len(v)) for v, r in solutions]


def _solve(problem: Problem, loss: Loss) -> list[Solution]:
    size, n = problem.columns.shape
    if problem.is_level:
        return [Solution(np.zeros(size), problem.y)]
    if size == n and not problem.is_penalised:
        # The curve can pass through every point, which is best under every loss.
        return [Solution(solve_least_squares(problem).v, np.zeros(n))]
    if loss.quadratic:
        return [solve_least_squares(problem)]
    if not loss.convex:
        return solve_from_many_starts(problem, loss)
    if loss.smooth:
        return [solve_smooth(problem, loss)]
    above, below = loss.either_side(1)
    return [solve_quantile(problem, above, below)]


def _without_roundoff(problem: Problem, solution: Solution) -> Solution:
    """A level fit has a slope of 0, and a curve through every point an error of 0, rather than of 10⁻¹⁶."""
    v, residuals = solution
    noise = rounding(v)
    if abs(residuals[0]) <= noise and np.abs(residuals).max() <= noise:
        residuals = np.zeros_like(residuals)
    # A weight that the penalty holds down is small for a reason.
    sizes = np.abs(v) * (1 + problem.penalty / problem.lengths**2)
    return Solution(np.where(sizes <= noise + 4 * EPSILON * typical_size(problem.y), 0.0, v), residuals)
