"""A descent in words: what went right or wrong, and one step's arithmetic."""

from dataclasses import dataclass

import numpy as np

from regviz.core.descent.curvature import condition_number, rate_limits, rounded_down
from regviz.core.descent.optimizers import OPTIMIZERS, GradientDescent
from regviz.core.descent.run import Run
from regviz.core.objective import Objective
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.numbers import counted, number_text

_ALL_BUT = 1000  # times the gap that counts as none
_NARROW_VALLEY = 1000  # a condition number


@dataclass(frozen=True, eq=False)
class Diagnosis:
    word: str  # converged, target reached, crawling, oscillating, diverged, stuck, unfinished or running
    sentence: str


@dataclass(frozen=True, eq=False)
class StepArithmetic:
    theta: Array
    gradient: Array
    rate: float
    next_theta: Array | None  # None at the end of the path
    direction: Array  # the d in θ ← θ − αd


@ignore_float_errors
def diagnose(objective: Objective, run: Run) -> Diagnosis:
    objective = run.descent.problem(objective)
    steps = counted(run.steps, "step")
    if run.status == "running":
        return Diagnosis("running", f"Still descending after {steps}.")
    if run.status == "diverged":
        return Diagnosis("diverged", f"Diverged: each step overshoots by more. {_safe_rate(objective, run)}")
    if run.status == "converged":
        return _arrival(objective, run, steps)
    if run.status == "target_reached":
        reached = f"Reached J ≤ {number_text(run.descent.until_loss)} in {steps}"
        if _zigzags(run):
            return Diagnosis("oscillating", f"{reached}, overshooting to and fro. A smaller α is smoother.")
        if _crawled(objective, run):
            return Diagnosis("crawling", f"{reached}, at a crawl. A larger α is quicker.")
        return Diagnosis("target reached", f"{reached}.")
    return _shortfall(objective, run, steps)


def _arrival(objective: Objective, run: Run, steps: str) -> Diagnosis:
    if not objective.loss.convex and run.objective > run.optimum * (1 + 1e-6) + 100 * run.tolerance:
        if not objective.loss.derivative(objective.residuals(run.path[-1])).any():
            return Diagnosis(
                "stuck", "Stuck on the flat: no point is within δ, so none pulls. Raise δ or start nearer."
            )
        values = f"J = {number_text(run.objective)}, where the best is {number_text(run.optimum)}"
        return Diagnosis("converged", f"Converged in {steps} to a local minimum: {values}.")
    if run.steps == 0:
        return Diagnosis("converged", "Converged: the start is already at the minimum.")
    if run.descent.alpha is not None and objective.is_quadratic and _zigzags(run):
        return Diagnosis(
            "oscillating", f"Converged in {steps}, overshooting to and fro. A smaller α is smoother."
        )
    if _crawled(objective, run):
        return Diagnosis("crawling", f"Converged in {steps}, at a crawl. A larger α is quicker.")
    minimum = "the minimum along w" if run.descent.hold_intercept else "the minimum"
    return Diagnosis("converged", f"Converged to {minimum} in {steps}.")


def _shortfall(objective: Objective, run: Run, steps: str) -> Diagnosis:
    gap = f"J is {number_text(max(run.objective - run.optimum, 0.0), 3)} above the best after {steps}"
    recent = run.objectives[-21:]
    if run.steps < 3:
        return Diagnosis("unfinished", f"Stopped early: {gap}.")
    is_smooth = objective.loss.smooth and not objective.has_kinked_penalty
    if is_smooth and run.objective - run.optimum <= _ALL_BUT * run.tolerance:
        return Diagnosis("unfinished", f"All but there: {gap}.")
    is_automatic = run.descent.alpha is None and run.descent.decay is not False
    is_narrow = condition_number(objective) > _NARROW_VALLEY
    is_restless = _zigzags(run) or bool((np.diff(recent) > 64 * np.spacing(recent[1:])).any())
    is_spent = run.schedule.decay and run.rate(run.steps) < run.alpha / 1e6
    if is_restless and not (is_spent or (is_automatic and is_narrow)):
        if run.batches:
            return Diagnosis("oscillating", f"Jittering: {gap}. Use larger batches or a smaller α.")
        if run.schedule.decay and _is_settling(run):
            return Diagnosis("unfinished", f"Settling as α shrinks: {gap}.")
        remedy = (
            "Allow more steps." if is_automatic else "Lower α." if run.decays else "Lower α or let it decay."
        )
        weights = run.path[-21:, objective.features.used[1:]]
        if is_automatic and objective.has_kinked_penalty and (weights.min(0) * weights.max(0) < 0).all():
            remedy = "λ throws the weights to and fro across 0. Lower λ or allow more steps."
        return Diagnosis("oscillating", f"Oscillating: {gap}. {remedy}")
    if run.steps < 200 and recent[-1] - run.optimum < (recent[0] - run.optimum) / 2:
        return Diagnosis("unfinished", f"On its way: {gap}. Allow more steps.")
    if is_narrow and objective.model.scaling == "raw":
        remedy = "The valley is narrow: standardise x."
    elif is_narrow and objective.has_kinked_penalty:  # which adds no curvature
        remedy = "The valley is narrow: use fewer terms, or ridge."
    elif is_narrow:
        remedy = "The valley is narrow: raise λ."
    elif run.schedule.decay:
        remedy = "α has decayed too soon: raise it."
    else:
        remedy = "Allow more steps." if is_automatic else "Raise α."
    return Diagnosis("crawling", f"Crawling: {gap}. {remedy}")


def _is_settling(run: Run) -> bool:
    """Whether J has lately been much nearer the best than it was half-way."""
    gaps = run.objectives - run.optimum
    return bool(gaps[-20:].mean() < 0.75 * gaps[: run.steps // 2 + 1][-20:].mean())


def _crawled(objective: Objective, run: Run) -> bool:
    """Whether plain descent on MSE took long at a rate far below what was safe."""
    is_plain = (
        OPTIMIZERS[run.descent.optimizer] is GradientDescent and objective.is_quadratic and not run.batches
    )
    return is_plain and run.steps > 200 and run.alpha < rate_limits(objective).overshoot / 20


def _zigzags(run: Run) -> bool:
    """Whether most of the last steps turned back on the one before."""
    moves = np.diff(run.path[-22:], axis=0)
    return len(moves) > 2 and float(np.mean(np.vecdot(moves[1:], moves[:-1]) < 0)) > 0.75


def _safe_rate(objective: Objective, run: Run) -> str:
    optimizer = OPTIMIZERS[run.descent.optimizer]
    limits = rate_limits(objective)
    if objective.is_quadratic and optimizer is GradientDescent and not run.batches:
        good = number_text(rounded_down(limits.overshoot, 1))
        return f"Here α must be below {number_text(limits.divergence, 6)}; try {good}."
    # No loss curves more steeply than MSE, and a batch is at most n/size times as steep as the whole.
    share = run.batches.size / run.batches.n if run.batches else 1.0
    rate = rounded_down(min(limits.overshoot * share / optimizer.gain, run.alpha / 10), 1)
    return f"Try α = {number_text(rate)}, or the automatic rate."


@ignore_float_errors
def arithmetic(objective: Objective, run: Run, step: int) -> StepArithmetic:
    """The numbers in the update from that step."""
    step, objective = min(max(step, 0), run.steps), run.descent.problem(objective)
    theta, rate, rows = run.path[step], run.rate(step), run.batch_rows(step)
    gradient = objective.gradient(theta) if rows is None else objective.gradient(theta, rows)
    if step == run.steps:
        return StepArithmetic(theta, gradient, rate, None, gradient)
    next_theta, is_plain = run.path[step + 1], OPTIMIZERS[run.descent.optimizer] is GradientDescent
    # The path records every direction, so the optimizer's history need not be replayed.
    return StepArithmetic(
        theta, gradient, rate, next_theta, gradient if is_plain else (theta - next_theta) / rate
    )
