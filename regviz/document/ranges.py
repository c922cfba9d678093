"""The useful range of each setting, which follows the data's size and units."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from regviz.core.data import Points
from regviz.core.losses import LOSSES
from regviz.document.scene import Scene

_LAMBDA_DECADES = (-9, 1)
_SAMPLED = 1000


@lru_cache(maxsize=1)
def _spreads(points: Points) -> tuple[float, float]:
    """Of the first predictor and of y, roughly: from a sample, since this runs on every edit."""
    if not len(points):
        return 1.0, 1.0
    stride = len(points) // _SAMPLED + 1
    x, y = (float(values[::stride].std()) or 1.0 for values in (points.x[:, 0], points.y))
    return min(max(x, 1e-60), 1e60), min(max(y, 1e-150), 1e150)


def _decade(value: float) -> float:
    return 10.0 ** round(math.log10(value))


def y_range(scene: Scene) -> tuple[float, float]:
    """For δ and for noise: from far below the spread of y to well above it."""
    spread = _decade(_spreads(scene.data.training)[1])
    return spread / 1000, spread * 100


def lambda_range(scene: Scene) -> tuple[float, float]:
    """Around the λ at which the penalty weighs as much as the points do."""
    points, model = scene.data.training, scene.model
    x_spread, y_spread = _spreads(points)
    loss = replace(model, delta=model.delta or y_spread).rho if LOSSES[model.loss].convex else LOSSES["mse"]()
    pull_per_residual = float(loss.derivative(np.array([y_spread]))[0]) / y_spread
    balance = max(len(points), 1) * pull_per_residual * (x_spread**2 if model.scaling == "raw" else 1.0)
    low, high = (_decade(min(max(balance, 1e-280), 1e280)) * 10.0**power for power in _LAMBDA_DECADES)
    return low, high * 10


def lambda_grid(scene: Scene) -> tuple[float, ...]:
    """Zero, and round values two to a decade."""
    low, high = (round(math.log10(end)) for end in lambda_range(scene))
    return (0.0, *(float(f"{factor}e{power}") for power in range(low, high) for factor in (1, 3)))
