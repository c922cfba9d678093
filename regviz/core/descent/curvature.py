"""What the curvature says about the learning rate, and settings that make a good race."""

import math
from dataclasses import dataclass

import numpy as np

from regviz.core.objective import Objective
from regviz.support.arrays import EPSILON, ignore_float_errors


@dataclass(frozen=True, eq=False)
class RateLimits:
    """For plain descent on MSE, with h the Hessian's largest eigenvalue."""

    overshoot: float  # 1/h
    divergence: float  # 2/h


@ignore_float_errors
def curvatures(objective: Objective) -> tuple[float, float]:
    """The least and the greatest eigenvalue of the Hessian, were the loss MSE."""
    hessian = objective.hessian[np.ix_(objective.free, objective.free)]
    if not np.isfinite(hessian).all():
        return 0.0, math.inf
    greatest = float(np.linalg.eigvalsh(hessian)[-1])
    # Rounding in the greatest would swamp a tiny least, so that comes from the inverse, scaled for accuracy.
    size = np.sqrt(np.diag(hessian))
    if not size.all():
        return 0.0, greatest
    values, vectors = np.linalg.eigh(hessian / size / size[:, None])
    if values[0] <= 4 * len(values) * EPSILON:
        return 0.0, greatest
    root = vectors / np.sqrt(values) / size[:, None]
    return min(float((1 / np.linalg.norm(root, 2)) ** 2), greatest), greatest


def rate_limits(objective: Objective) -> RateLimits:
    _, greatest = curvatures(objective)
    overshoot = 1 / greatest if greatest else math.inf
    return RateLimits(overshoot, 2 * overshoot)


def condition_number(objective: Objective) -> float:
    """How much steeper the valley's sides are than its floor: 1 for a round bowl."""
    least, greatest = curvatures(objective)
    return greatest / least if least else math.inf


def rounded_down(rate: float, digits: int = 2) -> float:
    """The round number at or just below a rate, and never 0 or infinite."""
    rate = min(rate, 1e300) if rate > 1e-305 else 1e-305
    exponent = math.floor(math.log10(rate)) - digits + 1
    return float(f"{math.floor(rate / 10.0**exponent + 1e-9)}e{exponent}")


def race_rates(objective: Objective) -> tuple[float, float, float, float]:
    """Four round rates for plain descent on MSE: too small, good, oscillating and diverging."""
    least, greatest = curvatures(objective)
    limit = rate_limits(objective).divergence
    # In a round bowl 1/h arrives in one step, which shows nothing.
    good = limit / 2 * (0.5 if least > greatest / 2 else 1.0)
    swinging = rounded_down(0.98 * limit)
    return (
        rounded_down(limit / 200, 1),
        rounded_down(good, 1),
        swinging if swinging >= 0.96 * limit else rounded_down(0.98 * limit, 3),
        rounded_down(1.15 * limit),
    )


@ignore_float_errors
def scattered_starts(objective: Objective, count: int = 12) -> list[tuple[float, ...]]:
    """Lines through the middle of the data at every tilt, high and low, as θ."""
    points, features = objective.points, objective.features
    low, high = (float(end) for end in np.quantile(points.y, [0.02, 0.98])) if len(points) else (0.0, 0.0)
    level, reach = (low + high) / 2, (high - low) / 2 or abs(high) or 1.0
    if features.size == 1:
        return [(float(b),) for b in np.linspace(level - reach, level + reach, count)]
    x = objective.design[:, 1]
    left, right = (float(x.min()), float(x.max())) if len(points) else (-1.0, 1.0)
    starts = []
    for turn in np.linspace(0, 2 * np.pi, count, endpoint=False):
        # The heights of the line's two ends go round a circle.
        first, last = level + reach * math.cos(turn), level + reach * math.sin(turn)
        slope = (last - first) / (right - left) if right > left else 0.0
        starts.append((first - slope * left, slope, *[0.0] * (features.size - 2)))
    return starts
