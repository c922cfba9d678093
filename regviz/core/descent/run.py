"""A run of gradient descent: its settings, its path, and an honest account of how it ended."""

import copy
import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat

import numpy as np

from regviz.core.descent.automatic_rate import AutomaticRate
from regviz.core.descent.curvature import rate_limits
from regviz.core.descent.goal import Goal, HeldIntercept
from regviz.core.descent.loop import gradient_descent
from regviz.core.descent.optimizers import OPTIMIZERS, GradientDescent, Optimizer
from regviz.core.descent.schedules import Batches, Schedule, decayed
from regviz.core.descent.stopping import StoppingRule
from regviz.core.features import Features
from regviz.core.fit import Fit
from regviz.core.model import Model
from regviz.core.numerics.bowl import MatrixPowers, path_of_line, quickest
from regviz.core.objective import EVERY_ROW, Objective
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.checks import finite_number, number_within, one_of, seed_number, whole_number
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

MAX_STEPS = 1_000_000
MAX_PATH_NUMBERS = 25_000_000  # steps × parameters: 200 MB
_STEPS_A_FRAME = 500  # beyond these, a shortcut takes over where there is one


@dataclass(frozen=True)
class Descent:
    optimizer: str = "gd"
    alpha: float | None = None  # None is automatic
    start: tuple[float, ...] | None = None  # in the model's scaling; None is the default start
    steps: int = 10_000
    until_loss: float | None = None
    batch: int | None = None  # None, or n and above, is every point
    seed: int = 0
    decay: bool | None = None  # None: only an automatic α decays, and only where it needs to
    hold_intercept: bool = False  # b stays at its start, by default the exact fit's, so J(w) is one curve

    def __post_init__(self) -> None:
        one_of("The optimizer", self.optimizer, OPTIMIZERS)
        if not isinstance(self.decay, bool | np.bool_ | None):
            raise InputError(f"Decay must be true or false, not {self.decay!r}.")
        checked = vars(self)
        checked.update(
            steps=whole_number("The number of steps", self.steps, 0, MAX_STEPS),
            seed=seed_number(self.seed),
            decay=None if self.decay is None else bool(self.decay),
        )
        if self.alpha is not None:
            checked["alpha"] = finite_number("α (alpha)", self.alpha)
            if self.alpha <= 0:
                raise InputError(f"α (alpha) must be above 0, not {self.alpha:g}.")
        if self.start is not None:
            checked["start"] = tuple(finite_number("Each part of the start", part) for part in self.start)
        if self.until_loss is not None:
            checked["until_loss"] = number_within("The target loss", self.until_loss, 0, math.inf)
        if self.batch is not None:
            checked["batch"] = whole_number("The batch size", self.batch, 1)

    def problem(self, objective: Objective) -> Objective:
        """J as a function of what this descent moves. Its curvature sets the limits of α."""
        return HeldIntercept(objective) if self.hold_intercept else objective

    def is_steady(self, model: Model) -> bool:
        """A bowl has the same shape at every distance, so one rate serves from start to end."""
        return model.is_quadratic and OPTIMIZERS[self.optimizer].epsilon is None and not self.batch

    def decays(self, model: Model) -> bool:
        return self.alpha is None and not self.is_steady(model) if self.decay is None else self.decay


@dataclass(frozen=True, eq=False)
class Run:
    """``path`` and ``objectives`` have a row for the start and for each update, in the model's scaling."""

    path: Array
    objectives: Array
    status: str  # converged, target_reached, diverged, step_limit, or running
    descent: Descent
    features: Features
    optimum: float  # J*
    tolerance: float  # the gap J − J* that counts as none
    schedule: Schedule
    batches: Batches | None
    best: Array  # the θ at which J is J*

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def coefficients(self) -> Array:
        """Where it ended, in the user's units."""
        return self.features.coefficients(self.path[-1])

    @property
    def objective(self) -> float:
        return float(self.objectives[-1])

    @property
    def alpha(self) -> float:
        return self.schedule.rates[0]

    @property
    def decays(self) -> bool:
        """Whether the rate changes along the way."""
        return self.schedule.decay or len(self.schedule.rates) > 1

    def rate(self, step: int) -> float:
        """The α of the update from that step."""
        return self.schedule.rate(step)

    def batch_rows(self, step: int) -> Indices | None:
        """The training rows behind the update from that step, or None for all of them."""
        return np.sort(next(self.batches.starting_at(step))) if self.batches else None


def run_descent(objective: Objective, fit: Fit, descent: Descent) -> Task[Run]:
    """``fit`` is the exact fit of the same objective, against which arrival is judged."""
    state = _DescentState(descent.problem(quickest(objective)), fit, descent)
    while state.status == "running":
        yield from state.advance()
    return state.result()


class _DescentState:
    """A descent under way. Rows that it has kept never change, so a snapshot can share them."""

    def __init__(self, objective: Objective, fit: Fit, descent: Descent) -> None:
        start, n, model = _checked_start(objective, fit, descent), len(objective.points), objective.model
        self.goal = objective.goal(start[0]) if isinstance(objective, HeldIntercept) else Goal.of(fit)
        descent = replace(descent, batch=descent.batch if descent.batch and descent.batch < n else None)
        self.objective, self.descent, optimizer = objective, descent, OPTIMIZERS[descent.optimizer]
        self.batches = Batches(n, descent.batch, descent.seed) if descent.batch else None
        self.stopping = StoppingRule(
            objective, self.goal, start, descent.until_loss, bool(self.batches), descent.decays(model)
        )

        self.reviewer: AutomaticRate | None = None
        if descent.alpha is None:
            is_steady = descent.is_steady(model)
            automatic = AutomaticRate(self.stopping, self.goal, start, optimizer, descent.batch, is_steady)
            self.rate = automatic.first
            self.reviewer = automatic if descent.decays(model) and not is_steady else None
        else:
            self.rate = descent.alpha
        self.decay = bool(descent.decay) and not self.reviewer  # a reviewed rate already falls as it needs to
        self.changes = {0: self.rate}
        is_linear = descent.is_steady(model) and optimizer is GradientDescent and not self.decay
        self.shortcut = MatrixPowers(objective, self.rate) if is_linear else None
        self.is_line_on_bowl = objective.is_quadratic and len(start) == 2 and not self.batches

        self.path, self.values = np.empty((descent.steps + 1, len(start))), np.empty(descent.steps + 1)
        self.step, self.status = -1, "running"
        self._keep(start[None], np.array([self.stopping.first_value]))
        self._resume(optimizer())

    def advance(self) -> Generator[Progress[Run], None, None]:
        """One leg of a few steps. Short ones at first, so that little is wasted on a run that soon ends."""
        leg = self.reviewer.period if self.reviewer else min(max(self._burst, 24), 64 + self.step)
        end, before = min(self.step + leg, self.descent.steps), copy.copy(self.optimizer)
        parts = [(self.path[self.step][None], np.empty(0))]
        for first in range(self.step, end, self._burst):
            yield Progress(self.step / self.descent.steps, partial(self._run, self.step, "running"))
            parts.append(self._walk(parts[-1][0][-1], range(first, min(first + self._burst, end))))
        thetas, values = map(np.concatenate, zip(*parts[1:], strict=True))
        if self.reviewer and self.rate > 0 and not self.reviewer.accepts(values):
            self._resume(before)
            self._set_rate(self.rate / 2)
            return
        self._keep(thetas, values)
        if self.reviewer and self.status == "running":
            self._set_rate(self.reviewer.reviewed(self.rate, thetas, values))

    def result(self) -> Run:
        """Copied, if that frees the room kept for steps that were never taken."""
        if self.step < self.descent.steps:
            self.path, self.values = self.path[: self.step + 1].copy(), self.values[: self.step + 1].copy()
        return self._run(self.step, self.status)

    @ignore_float_errors
    def _walk(self, theta: Array, steps: range) -> tuple[Array, Array]:
        """θ and J after each of these steps."""
        rates = [decayed(self.rate, step) for step in steps] if self.decay else [self.rate] * len(steps)
        if self.shortcut and self.step >= _STEPS_A_FRAME:
            path = self.shortcut.path(theta, len(steps))
        elif self.is_line_on_bowl and self.step >= _STEPS_A_FRAME:
            path = path_of_line(self.objective, self.optimizer, theta, rates)
        else:
            path = np.array(list(gradient_descent(self.objective, self.optimizer, theta, rates, self.rows)))
        return path, self.objective.values(path)

    @property
    def _burst(self) -> int:
        """How many steps take a millisecond or two."""
        if self.shortcut and self.step >= _STEPS_A_FRAME:
            return self.shortcut.most_steps
        if self.is_line_on_bowl and self.step >= _STEPS_A_FRAME:
            return 4096
        return max(1, 3_000_000 // (15_000 + len(self.objective.points) * (10 + self.path.shape[1])))

    def _resume(self, optimizer: Optimizer) -> None:
        """Go on from the last step that was kept, with the optimizer as it was then."""
        self.optimizer = optimizer
        self.rows: Iterator[Indices | slice] = (
            self.batches.starting_at(self.step) if self.batches else repeat(EVERY_ROW)
        )

    def _keep(self, thetas: Array, values: Array) -> None:
        count, self.status = self.stopping.verdict(thetas, values)
        rows = slice(self.step + 1, self.step + 1 + count)
        self.path[rows], self.values[rows] = thetas[:count], values[:count]
        self.step += count
        if self.status == "running" and self.step == self.descent.steps:
            self.status = "diverged" if self._is_bound_to_diverge() else "step_limit"

    def _is_bound_to_diverge(self) -> bool:
        """Past 2/h, a J that has begun to climb will climb for ever."""
        is_climbing = self.step > 0 and self.values[self.step] > self.values[self.step - 1]
        return (
            self.shortcut is not None
            and is_climbing
            and self.rate > rate_limits(self.objective).divergence * (1 + 1e-12)
        )

    def _set_rate(self, rate: float) -> None:
        """From this step on, in place of any rate already tried here."""
        self.rate = rate
        self.changes.pop(self.step, None)
        if rate != next(reversed(self.changes.values()), None):
            self.changes[self.step] = rate

    def _run(self, step: int, status: str) -> Run:
        return Run(
            self.path[: step + 1],
            self.values[: step + 1],
            status,
            self.descent,
            self.objective.features,
            self.stopping.optimum,
            self.stopping.tolerance,
            Schedule(tuple(self.changes), tuple(self.changes.values()), self.decay),
            self.batches,
            self.goal.theta,
        )


@ignore_float_errors
def default_start(objective: Objective) -> Array:
    """Zeros, unless a loss that ignores far points would hardly see any from there: then the median."""
    start = np.zeros(objective.features.size)
    if not objective.loss.convex and np.mean(np.abs(objective.points.y) < objective.loss.reach) < 0.25:
        start[0] = np.median(objective.points.y)
    return start


def _checked_start(objective: Objective, fit: Fit, descent: Descent) -> Array:
    size = objective.features.size
    if descent.steps * size > MAX_PATH_NUMBERS:
        raise InputError(
            f"With {size} parameters a descent can take at most {MAX_PATH_NUMBERS // size:,} steps."
        )
    start = default_start(objective) if descent.start is None else np.array(descent.start)
    if descent.hold_intercept and descent.start is None:
        start[0] = fit.theta[0]  # so that w alone can still reach the exact fit
    if len(start) != size:
        wanted = "1 number (b)" if size == 1 else f"{size} numbers (b, then each weight)"
        raise InputError(f"The start must have {wanted} for this model, not {len(start)}.")
    if not np.isfinite(objective.hessian).all():
        raise InputError("Raw powers of this x are too large to descend on. Use standard scaling.")
    if not math.isfinite(objective.value(start)):
        raise InputError("The start is so far from the data that J cannot be computed there.")
    return start
