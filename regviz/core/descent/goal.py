"""What a descent is trying to reach: the exact fit or, with b held, the lowest place on one curve J(w)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.core.fit import Fit
from regviz.core.objective import EVERY_ROW, Objective
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.errors import InputError

_SLOPES_TRIED = 257
_MOST_HALVINGS = 200


@dataclass(frozen=True, eq=False)
class Goal:
    theta: Array
    objective: float  # J*
    scatter: float  # the mean |r| there

    @classmethod
    def of(cls, fit: Fit) -> "Goal":
        return cls(fit.theta, fit.objective, fit.metrics.mae or 0.0)


class HeldIntercept(Objective):
    """J as a function of a line's w alone. It has no slope or curvature along b, so no optimizer moves b."""

    def __init__(self, whole: Objective) -> None:
        super().__init__(whole.points, whole.model)
        if self.features.size != 2:
            raise InputError(
                f"Holding b leaves one curve J(w) only if there is one weight, and this model has "
                f"{self.features.size - 1}. Fit a straight line, or let b move."
            )
        self._whole, self.design, self.free = whole, whole.design, self.free[1:]
        if not self.design[:, 1].any():
            raise InputError("x does not vary, so with b held there is nothing to descend. Let b move.")

    def values(self, thetas: Array) -> Array:
        return self._whole.values(thetas)

    def gradient(self, theta: Array, rows: Indices | slice = EVERY_ROW) -> Array:
        return np.array([0.0, self._whole.gradient(theta, rows)[1]])

    @cached_property
    def hessian(self) -> Array:
        return np.diag([0.0, self._whole.hessian[1, 1]])

    @ignore_float_errors
    def goal(self, b: float) -> Goal:
        theta = np.array([b, self._best_weight(b)])
        return Goal(theta, self.value(theta), float(np.abs(self.residuals(theta)).mean()))

    def _best_weight(self, b: float) -> float:
        """It lies among 0 and the weights that take the line through each point. Bisect beside the best."""
        through = (self.points.y - b) / self.design[:, 1]
        through = np.sort(np.append(through[np.isfinite(through)], 0.0))
        count = 9 if self.loss.convex else _SLOPES_TRIED
        tried = np.union1d(through[np.linspace(0, len(through) - 1, count).astype(np.intp)], 0.0)
        best = self._lowest(b, tried)
        downhill = -int(np.sign(np.nan_to_num(self.gradient(np.array([b, tried[best]]))[1])))
        near, far = tried[best], tried[np.clip(best + downhill, 0, len(tried) - 1)]
        for _ in range(_MOST_HALVINGS):
            if (middle := (near + far) / 2) in (near, far):
                break
            is_falling = downhill * self.gradient(np.array([b, middle]))[1] < 0
            near, far = (middle, far) if is_falling else (near, middle)
        ends = np.array([tried[best], far, near])
        return float(ends[self._lowest(b, ends)])

    def _lowest(self, b: float, weights: Array) -> int:
        values = self.values(np.column_stack([np.full(len(weights), b), weights]))
        return int(np.nan_to_num(values, nan=np.inf).argmin())
