"""Exact minimisers. The shape of the loss chooses the method, and each method checks its own answer."""

import numpy as np

from regviz.core.losses import Loss
from regviz.core.solvers.least_squares import solve_least_squares
from regviz.core.solvers.multistart import solve_from_many_starts
from regviz.core.solvers.newton import solve_smooth
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution
from regviz.core.solvers.quantile import solve_quantile


def solve(problem: Problem, loss: Loss) -> list[Solution]:
    """The minima found, best first. A convex loss gives one."""
    size, n = problem.columns.shape
    if problem.is_level:
        return [Solution(np.zeros(size), problem.y)]
    try:
        if size == n and not problem.is_penalised:
            # The curve can pass through every point, which is best under every loss.
            return [Solution(solve_least_squares(problem).v, np.zeros(n))]
        if loss.quadratic:
            return [solve_least_squares(problem)]
        if not loss.convex:
            return solve_from_many_starts(problem, loss)
        if loss.smooth:
            return [solve_smooth(problem, loss)]
        above, below = loss.value(np.array([1.0, -1.0])).tolist()
        return [solve_quantile(problem, above, below)]
    except np.linalg.LinAlgError as error:
        raise NotVerifiedError from error
