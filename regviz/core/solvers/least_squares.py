"""MSE: the normal equations."""

import numpy as np

from regviz.core.solvers.problem import NotVerifiedError, Problem, Solution
from regviz.support.arrays import Array, typical_size


def solve_least_squares(problem: Problem) -> Solution:
    """Solve, then solve again for what rounding left over, which also shows that the gradient is zero."""
    v = estimate_least_squares(problem)
    residuals = problem.residuals(v)
    downhill = problem.columns @ residuals - problem.penalty * v
    correction = problem.solve(_normal_matrix(problem, 1.0), downhill)
    change = np.abs(correction).max()
    if not (change <= 1e-6 * np.abs(v).max() or change <= 1e-6 * np.abs(problem.y).max()):
        raise NotVerifiedError
    v += correction
    is_unchanged = change < 1e-12 * typical_size(residuals)
    return Solution(v, residuals if is_unchanged else problem.residuals(v))


def estimate_least_squares(problem: Problem, weight: float = 1.0) -> Array:
    """The minimum for the loss weight · r², to about ten digits."""
    return problem.solve(_normal_matrix(problem, weight), problem.columns @ problem.y)


def _normal_matrix(problem: Problem, weight: float) -> Array:
    return problem.gram + np.diag(problem.penalty / weight) if problem.is_penalised else problem.gram
