"""The automatic learning rate.

It starts from the curvature and the distance to go. Every few steps it is reviewed: halved if the descent
steps to and fro without getting nearer, and doubled if it barely stirs J. Steps that would throw J upwards
are taken again at half the rate, so it cannot diverge.
"""

import math

import numpy as np
from numpy.typing import NDArray

from regviz.core.descent.curvature import curvatures, rounded_down
from regviz.core.descent.goal import Goal
from regviz.core.descent.optimizers import Optimizer
from regviz.core.descent.stopping import StoppingRule
from regviz.support.arrays import Array, ignore_float_errors

_STRIDE = 0.2  # the share of the way that the first step covers: longer strides arrive too soon to watch
_FIRST_PERIOD, _LONGEST_PERIOD = 10, 320  # steps between reviews
_LEAST_STIR = 0.1  # of the gap J − J*, in one period
_LEAST_HEADWAY = 0.01  # of one step's length, in one period
_TINY = 1e-300


class AutomaticRate:
    @ignore_float_errors
    def __init__(
        self,
        stopping: StoppingRule,
        goal: Goal,
        start: Array,
        optimizer: type[Optimizer],
        batch: int | None,
        is_steady: bool,
    ) -> None:
        objective, n = stopping.objective, len(stopping.objective.points)
        self._stopping, self._optimum, self._optimizer, self._loss = (
            stopping,
            goal.theta,
            optimizer,
            objective.loss,
        )
        self._weight = objective.factor * n
        # In this metric, the distance between two θ is the RMS gap between their curves.
        self._metric = objective.hessian / (2 * self._weight)
        self._ridge = objective.penalty.curvature / (2 * n) if len(start) > 1 else 0.0
        least, greatest = (curvature / (2 * self._weight) for curvature in curvatures(objective))
        along_b = float(0 in objective.free)
        self._steepest = max(greatest - self._ridge, along_b)
        if batch:  # a few points can curve more steeply than all of them together
            in_all = float(np.trace(self._metric)) - self._ridge * (len(start) - 1)
            self._steepest += max(in_all, along_b) / batch

        # Down a valley, a full stride across it is still a short one along it.
        stride = _STRIDE * greatest / max(least, _STRIDE * greatest) if is_steady else _STRIDE
        distance = self._length(start - goal.theta) if self._loss.convex else self._strongest_pull(start)
        self.first = rounded_down(stride * self._full_rate(distance))
        self.period, self._has_halved = _FIRST_PERIOD, False
        self._longest_period = _LONGEST_PERIOD * (8 if batch else 1)
        self._is_noisy = bool(batch)
        self._last_distance, self._last_value = distance, stopping.first_value
        if self._loss.convex:
            self._highest = 4 * self._full_rate(max(distance, goal.scatter))
            self._worst = 2 * stopping.first_value - stopping.optimum
            # This near the optimum, a step depends more on the points in its batch than on where it starts.
            self._jitter_zone = goal.scatter / 2
        else:  # few points may be pulling, and a rise in J may be a leap out of the basin
            self._highest, self._worst, self._jitter_zone = (
                64 * n * self.first,
                stopping.first_value,
                math.inf,
            )
        # Any step off the penalty's kink raises J, and the intercept still has to travel.
        self._leeway = stopping.yardstick if objective.has_kinked_penalty else 0.0
        self._worst += self._leeway
        if optimizer.epsilon is None:  # a square's slope has no bound, so a rate past its limit is never safe
            bend = 2 * (self._ridge + (self._steepest if self._loss.quadratic else 0.0))
            self._highest = min(self._highest, 1.5 / max(self._weight * bend, _TINY))

    def accepts(self, values: Array) -> bool:
        """Whether steps with these values of J are safe to keep."""
        return bool(values.max() <= self._worst + self._stopping.tolerance)

    @ignore_float_errors
    def reviewed(self, rate: float, thetas: Array, values: Array) -> float:
        """The rate for the next period, in the light of this one's steps."""
        judge = self._judge_by_distance if self._loss.convex else self._judge_by_value
        if not (self._loss.convex or self._is_noisy):
            self._worst = min(self._worst, float(values.max() + np.ptp(values)) + self._leeway)
        if (is_resting := self._on_kinks(thetas)).any():
            # Their chatter would hide the others' headway. Once those have arrived, only it is left to quell.
            thetas = thetas * ~is_resting
            values = self._stopping.objective.values(thetas)
            if self._stopping.gaps(thetas[-1:], values[-1:])[0] <= self._stopping.tolerance / 2:
                return rate / 2
        is_timid, is_stuck = judge(thetas, values)
        if is_timid and (self._loss.convex or not is_resting.any()):  # by J alone, jostling looks like gain
            if self._has_halved or 2 * rate > self._highest:  # judged too soon
                self._look_for_longer()
            self._has_halved = False
            return 2 * rate if 2 * rate <= self._highest else rate
        if not is_stuck:
            return rate
        if self._is_noisy and self._last_distance < self._jitter_zone:
            self._look_for_longer()  # half the rate takes twice as long to average the noise
        self._has_halved = True
        return rate / 2

    def _on_kinks(self, thetas: Array) -> NDArray[np.bool_]:
        """Which weights step to and fro across the penalty's kink, and belong there."""
        objective = self._stopping.objective
        crosses: NDArray[np.bool_] = (thetas.min(axis=0) < 0) & (thetas.max(axis=0) > 0)
        crosses[0] = False
        if not (objective.has_kinked_penalty and crosses.any()):
            return np.zeros_like(crosses)
        if self._loss.convex:
            crosses &= self._optimum == 0
        else:
            pulls = objective.gradient(thetas[-1] * ~crosses)
            crosses &= np.abs(pulls) <= objective.factor * objective.penalty.lam
        return crosses

    def _look_for_longer(self) -> None:
        self.period = min(2 * self.period, self._longest_period)

    def _judge_by_distance(self, thetas: Array, values: Array) -> tuple[bool, bool]:
        """The centre of the steps drifts along a valley even while they chatter across it."""
        centre, value, chatter = self._centre(thetas, values)
        distance = self._length(centre - self._optimum)
        headway, self._last_distance = self._last_distance - distance, distance
        is_timid = chatter + float(np.ptp(values)) < _LEAST_STIR * (value - self._stopping.optimum)
        return is_timid, headway < _LEAST_HEADWAY * self._length(thetas[-1] - thetas[-2])

    def _judge_by_value(self, thetas: Array, values: Array) -> tuple[bool, bool]:
        """Among local minima the distance to go is unknown, and only J can tell."""
        _, value, chatter = self._centre(thetas, values)
        gained, self._last_value = self._last_value - value, value
        is_still_falling = bool(values[-2] - values[-1] > 0.3 * (values[0] - values[1]) > 0)
        return is_still_falling and chatter < 0.1 * gained, gained < chatter

    def _centre(self, thetas: Array, values: Array) -> tuple[Array, float, float]:
        """The mean of the steps, J there, and what stepping to and fro around it adds to J."""
        centre = thetas[0] + (thetas - thetas[0]).mean(axis=0)
        value = self._stopping.objective.value(centre)
        return centre, value, float(values.mean()) - value

    def _full_rate(self, distance: float) -> float:
        """The rate at which one step could move the curve by that distance."""
        # Seen from that far, ρ looks like a parabola with this ρ″.
        reach = max(distance, _TINY) if self._loss.convex else _TINY
        bend = float(np.abs(self._loss.derivative(np.array([-reach, reach]))).max()) / reach
        rate = 1 / max(self._weight * (bend * self._steepest + 2 * self._ridge), _TINY)
        if (epsilon := self._optimizer.epsilon) is None:
            return rate / math.sqrt(self._optimizer.gain)
        # These move every parameter by about α, until the gradient falls below ε.
        return max(distance / max(float(np.sqrt(np.diag(self._metric)).sum()), _TINY), epsilon * rate)

    def _strongest_pull(self, theta: Array) -> float:
        """In units of y, it says how far the basin around θ extends."""
        objective = self._stopping.objective
        pulls = self._loss.derivative(objective.residuals(theta))
        return float(np.abs(pulls).max()) or self._loss.reach

    def _length(self, step: Array) -> float:
        size = float(np.abs(step).max())
        return (
            size * math.sqrt(max(float((step / size) @ self._metric @ (step / size)), 0.0)) if size else 0.0
        )
