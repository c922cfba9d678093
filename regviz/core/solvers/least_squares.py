"""MSE: the normal equations."""

import numpy as np

from regviz.core.data import Array
from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution, solve_scaled


def solve_least_squares(problem: Problem) -> Solution:
    """Solve, then solve again for what rounding left over, which also shows that the gradient is zero."""
    v = estimate_least_squares(problem)
    downhill = problem.columns @ problem.residuals(v) - problem.penalty * v
    correction = solve_scaled(_normal_matrix(problem), downhill)
    change = np.abs(correction).max()
    if not (change <= 1e-6 * np.abs(v).max() or change <= 1e-6 * np.abs(problem.y).max()):
        raise NotVerifiedError
    v += correction
    return Solution(v, problem.residuals(v))


def estimate_least_squares(problem: Problem) -> Array:
    return solve_scaled(_normal_matrix(problem), problem.columns @ problem.y)


def _normal_matrix(problem: Problem) -> Array:
    return problem.gram + np.diag(problem.penalty)
