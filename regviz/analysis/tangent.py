"""J along one parameter, and the descent's place on that curve."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regviz.core.descent.run import Run
from regviz.core.objective import Objective
from regviz.explain.descent import StepArithmetic, arithmetic
from regviz.support.arrays import Array, ignore_float_errors

_CORNERS = 161
_STEPS_FRAMED, _WILD_STEPS_FRAMED = 100, 4
_MOST_TRACED = 40


@dataclass(frozen=True, eq=False)
class Cut:
    """With the other parameters where the descent has them. If it moves only this one, the curve is fixed."""

    run: Run
    step: int
    parameter: int
    arithmetic: StepArithmetic
    places: Array
    values: Array
    heights: tuple[float, float]  # of the view: the same at every step
    next_value: float | None

    @property
    def is_fixed(self) -> bool:
        return self.run.descent.hold_intercept or self.run.features.size == 1

    @property
    def trace(self) -> tuple[Array, Array]:
        """The parameter and J at the first steps, and at the latest ones up to this."""
        steps = np.union1d(np.arange(_MOST_TRACED), self.step - np.arange(_MOST_TRACED))
        steps = steps[(steps >= 0) & (steps <= self.step)]
        return self.run.path[steps, self.parameter], self.run.objectives[steps]


def _along(objective: Objective, theta: Array, parameter: int, places: Array) -> Array:
    thetas = np.tile(theta, (len(places), 1))
    thetas[:, parameter] = places
    return objective.values(thetas)


@lru_cache(maxsize=1)
def _first_curve(objective: Objective, run: Run, parameter: int) -> tuple[Array, Array, tuple[float, float]]:
    early = slice(_WILD_STEPS_FRAMED if run.status == "diverged" else _STEPS_FRAMED)
    best = run.best[parameter]
    reach = 1.35 * (float(abs(run.path[early, parameter] - best).max()) or abs(best) or 1.0)
    places = best + min(max(reach, 1e-9 * abs(best)), 1e150) * np.linspace(-1, 1, _CORNERS)
    values = _along(objective, run.path[0], parameter, places)
    highest = float(run.objectives[early].max())
    top = max(min(float(values.max()), 2 * highest or np.inf), 1.05 * highest)
    top = top if 0 < top < 1e300 else 1.0
    # From 0, unless that would flatten the curve.
    floor = run.optimum if 0.5 * top < run.optimum < top * (1 - 1e-9) else 0.0
    return places, values, (floor - 0.16 * (top - floor), top + 0.04 * (top - floor))


@ignore_float_errors
def cut_along(objective: Objective, run: Run, step: int, parameter: int) -> Cut:
    places, values, heights = _first_curve(objective, run, parameter)
    work = arithmetic(objective, run, step)
    if (np.delete(work.theta, parameter) != np.delete(run.path[0], parameter)).any():
        values = _along(objective, work.theta, parameter, places)
    after = work.next_theta
    next_value = (
        None if after is None else float(_along(objective, work.theta, parameter, after[[parameter]])[0])
    )
    return Cut(run, step, parameter, work, places, values, heights, next_value)
