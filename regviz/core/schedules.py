"""The learning rate at each step: the user's own, or one that looks after itself."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from regviz.core.arrays import quietly
from regviz.core.data import Array
from regviz.core.fitting import Fit
from regviz.core.optimizers import Optimizer
from regviz.core.rates import curvatures, rounded_down
from regviz.core.stopping import Goal

DECAY_STEPS = 50
REVIEW_STEPS = 10
# The share of the way that a step sets out to cover. Longer strides arrive too soon to watch.
STRIDE = 0.2


@dataclass(frozen=True)
class Schedule:
    """``rates[i]`` holds from step ``starts[i]`` on. With decay, it is divided by 1 + step/50."""

    starts: tuple[int, ...]
    rates: tuple[float, ...]
    decay: bool = False

    def rate(self, step: int) -> float:
        rate = self.rates[max(bisect_right(self.starts, step) - 1, 0)]
        return decayed(rate, step) if self.decay else rate


def decayed(rate: float, step: int) -> float:
    return rate / (1 + step / DECAY_STEPS)


class AutomaticRate:
    """Starts from the curvature and the distance to go. Every ten steps it may halve or double."""

    @quietly
    def __init__(
        self, goal: Goal, fit: Fit, start: Array, optimizer: type[Optimizer], batch: int | None
    ) -> None:
        objective = goal.objective
        self._goal, self._optimum, self._optimizer = goal, fit.theta, optimizer
        n = len(objective.points)
        self._weight = objective.factor * n
        # In this metric, the distance between two θ is the RMS gap between their curves.
        self._metric = objective.hessian / (2 * self._weight)
        self._ridge = objective.model.lam / n if objective.features.size > 1 else 0.0
        least, greatest = (curvature / (2 * self._weight) for curvature in curvatures(objective))
        self._steepest = max(greatest - self._ridge, 1.0)
        if batch:  # a few points can curve more steeply than all of them together
            self._steepest += float(np.trace(self._metric) - self._ridge * (len(start) - 1)) / batch

        # A bowl is the same at every distance, so one rate serves from start to end.
        self.is_steady = objective.loss.quadratic and optimizer.epsilon is None and not batch
        distance = self._distance(start) if objective.loss.convex else self._pull_distance(start)
        stride = min(1.0, STRIDE * greatest / least) if self.is_steady and least else STRIDE
        self.first = rounded_down(
            (1.0 if self.is_steady and not least else stride) * self._full_rate(distance)
        )
        self._highest = 4 * self._full_rate(max(distance, fit.metrics.mae or 0.0))
        if not objective.loss.convex:
            self._highest = 64 * n * self.first
        self._worst = goal.first_value
        if objective.loss.convex:
            self._worst += goal.first_value - goal.optimum
        self._last_distance, self._last_value = distance, goal.first_value

    def accepts(self, values: Array) -> bool:
        """Whether to keep these steps. If not they are taken again at half the rate, so J cannot run away."""
        return bool(values.max() <= self._worst + self._goal.tolerance)

    @quietly
    def reviewed(self, rate: float, thetas: Array, values: Array) -> float:
        """The rate for the next steps, in the light of the last ones."""
        goal = self._goal
        centre = thetas.mean(axis=0)
        value = goal.objective.value(centre)
        chatter = values.mean() - value  # what stepping to and fro around the centre costs
        gained, self._last_value = self._last_value - value, value
        if goal.objective.loss.convex:
            distance = self._distance(centre)
            headway, self._last_distance = self._last_distance - distance, distance
            is_timid = chatter + np.ptp(values) < TIMID * (value - goal.optimum)
            is_stuck = headway < HEADWAY * self._length(thetas[-1] - thetas[-2])
        else:
            self._worst = min(self._worst, values.max() + np.ptp(values))
            is_timid = chatter < 0.1 * gained and values[-2] - values[-1] > 0.3 * (values[0] - values[1]) > 0
            is_stuck = gained < chatter
        if is_timid:
            return 2 * rate if 2 * rate <= self._highest else rate
        return rate / 2 if is_stuck else rate

    def _full_rate(self, distance: float) -> float:
        """The rate at which one step could move the curve by that distance."""
        loss = self._goal.objective.loss
        # Seen from that far, ρ looks like a parabola with this ρ″.
        reach = max(distance, 1e-300) if loss.convex else 1e-300
        bend = float(np.abs(loss.derivative(np.array([-reach, reach]))).max()) / reach
        rate = 1 / (self._weight * (bend * self._steepest + 2 * self._ridge))
        if (epsilon := self._optimizer.epsilon) is None:
            return rate / math.sqrt(self._optimizer.gain)
        # These move every parameter by about α, until the gradient falls below ε.
        return max(distance / float(np.sqrt(np.diag(self._metric)).sum()), epsilon * rate)

    def _distance(self, theta: Array) -> float:
        return self._length(theta - self._optimum)

    def _pull_distance(self, theta: Array) -> float:
        """Where the minimum ahead is unknown: the typical residual among the points that pull."""
        objective = self._goal.objective
        residuals = objective.points.y - objective.design @ theta
        pulls = np.abs(objective.loss.derivative(residuals))
        return float(pulls.max()) or objective.loss.reach

    def _length(self, step: Array) -> float:
        size = float(np.abs(step).max())
        return size * math.sqrt(max((step / size) @ self._metric @ (step / size), 0.0)) if size else 0.0


TIMID = 0.3
HEADWAY = 0.02
