"""When a descent has ended, and how."""

import math

import numpy as np
from numpy.typing import NDArray

from regviz.core.descent.goal import Goal
from regviz.core.objective import Objective
from regviz.support.arrays import EPSILON, Array, blocks, ignore_float_errors, rough_median, spaced_sample

# How small J − J* must be, as a share of a constant fit's J. A kink or a mini-batch never holds still.
SMOOTH_GAP = 1e-10
ROUGH_GAP = 1e-6
# A descent has diverged once J is this many times what it was at first.
BLOW_UP = 1e8


class StoppingRule:
    """Judges a path against the exact optimum, so that a flat loss curve is never taken for arrival."""

    @ignore_float_errors
    def __init__(
        self,
        objective: Objective,
        goal: Goal,
        start: Array,
        until_loss: float | None,
        is_noisy: bool,
        decays: bool,
    ) -> None:
        self.objective = objective
        self.optimum = goal.objective
        self.until_loss = -math.inf if until_loss is None else until_loss
        self.first_value = objective.value(start)
        self.yardstick = _constant_fit_value(objective) or self.first_value
        # A bend that is tiny beside the residuals is as good as a kink.
        is_kinked = objective.loss.convex and objective.loss.reach <= ROUGH_GAP * goal.scatter
        if objective.has_kinked_penalty:  # its kinks matter only where a weight comes to rest on one
            is_kinked |= not (objective.loss.convex and goal.theta[objective.features.used[1:]].all())
        share = ROUGH_GAP if is_kinked or is_noisy else SMOOTH_GAP
        self.tolerance = share * self.yardstick + _rounding_in_value(objective, goal)
        self._chatters = is_kinked and not decays
        self._ceiling: float | None = None
        if not objective.loss.convex:
            self._inverse_hessian = _pseudo_inverse(objective.hessian)

    def gaps(self, thetas: Array, values: Array) -> Array:
        """How far J has still to fall."""
        return values - self.optimum if self.objective.loss.convex else self._gaps_from_slope(thetas)

    def _gaps_from_slope(self, thetas: Array) -> Array:
        """Among local minima, how far J has still to fall can only be told from the slope."""
        slopes = np.array([self.objective.gradient(theta) for theta in thetas])
        to_kinks = np.zeros_like(slopes)
        if self.objective.has_kinked_penalty:
            # The slope never vanishes beside a kink. A weight that it would hold need only fall to zero.
            hold, bends = (
                self.objective.factor * self.objective.penalty.lam,
                self.objective.hessian.diagonal(),
            )
            is_held = (np.abs(slopes - hold * np.sign(thetas)) <= hold) & (
                slopes * thetas * bends <= slopes**2
            )
            is_held[:, 0] = False
            to_kinks, slopes = slopes * thetas * is_held, slopes * ~is_held
        gaps: Array = np.vecdot(slopes @ self._inverse_hessian, slopes) + to_kinks.sum(axis=1)
        return gaps

    @ignore_float_errors
    def verdict(self, thetas: Array, values: Array) -> tuple[int, str]:
        """How many of these next steps to keep, and the status after them."""
        lost = ~(np.isfinite(values) & np.isfinite(thetas).all(axis=1))
        reached = values <= self.until_loss
        ended = lost | reached | (values > self._blow_up_level(values))
        # A target that can be reached outranks the tolerance.
        converged = np.zeros_like(ended)
        if self.until_loss <= self.optimum or not self.objective.loss.convex:
            converged = self._converged(thetas, values)
        if not (stops := np.flatnonzero(ended | converged)).size:
            return len(values), "running"
        first = int(stops[0])
        if lost[first]:
            return first, "diverged"
        status = "target_reached" if reached[first] else "converged" if converged[first] else "diverged"
        return first + 1, status

    def _converged(self, thetas: Array, values: Array) -> NDArray[np.bool_]:
        if self.objective.loss.convex:
            is_near = self.gaps(thetas, values) <= self.tolerance
            # At a fixed rate, a step may land on a kink's minimum by chance, and the next will leave it.
            return _to_the_end(is_near) & is_near[-3:].all() if self._chatters else is_near
        # The slope costs as much as a step, so look at each point only if the last is level.
        if len(values) > 1 and not self._gaps_from_slope(thetas[-1:])[0] <= self.tolerance:
            return np.zeros(len(values), bool)
        # Momentum can roll across level ground, so it must stay level.
        return _to_the_end(self._gaps_from_slope(thetas) <= self.tolerance)

    def _blow_up_level(self, values: Array) -> float:
        """The first step shows how far this rate throws J, which is not yet growth."""
        if self._ceiling is None and values[0] != self.first_value:
            self._ceiling = BLOW_UP * max(self.first_value, self.yardstick, float(values[0]))
        return math.inf if self._ceiling is None else self._ceiling


def _to_the_end(holds: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.logical_and.accumulate(holds[::-1])[::-1]


def _constant_fit_value(objective: Objective) -> float:
    """About J for the best constant, with outliers pulled in so that they cannot loosen the tolerance."""
    y = objective.points.y
    sample = spaced_sample(y, 1024)
    deviations = sample - rough_median(sample)
    if not deviations.any():
        return 0.0
    limit = 4 * rough_median(np.abs(deviations[deviations != 0]))
    deviations = np.clip(deviations, -limit, limit)
    mean_loss = min(objective.loss.value(deviations - centre).mean() for centre in (0, deviations.mean()))
    return objective.factor * len(y) * float(mean_loss)


def _rounding_in_value(objective: Objective, goal: Goal) -> float:
    """How far J can be from J* when every prediction is off in its last few digits."""
    loss, y = objective.loss, objective.points.y
    roundoff = 16 * EPSILON * float(np.abs(y[next(blocks(len(y)))]).max())
    return objective.factor * len(y) * max(loss.either_side(roundoff)) + 64 * EPSILON * goal.objective


def _pseudo_inverse(matrix: Array) -> Array:
    """Of a Gram matrix whose columns may differ hugely in size."""
    size = np.sqrt(np.where(np.diag(matrix) > 0, np.diag(matrix), 1.0))
    sizes = np.outer(size, size)
    inverse: Array = np.linalg.pinv(matrix / sizes, hermitian=True) / sizes
    return inverse
