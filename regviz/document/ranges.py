"""The useful range of each setting, which follows the data's size and units."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.document.scene import Scene
from regviz.support.arrays import ignore_float_errors

_LAMBDA_DECADES = (-9, 2)
_LASSO_DECADES = 7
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
    if model.penalty_term.absolute:
        return _lasso_range(points, replace(model, lam=0.0))
    x_spread, y_spread = _spreads(points)
    loss = replace(model, delta=model.delta or y_spread).rho if LOSSES[model.loss].convex else LOSSES["mse"]()
    pull_per_residual = float(loss.derivative(np.array([y_spread]))[0]) / y_spread
    balance = max(len(points), 1) * pull_per_residual * (x_spread**2 if model.scaling == "raw" else 1.0)
    low, high = (_decade(min(max(balance, 1e-280), 1e280)) * 10.0**power for power in _LAMBDA_DECADES)
    return low, high


@lru_cache(maxsize=1)
@ignore_float_errors
def _lasso_range(points: Points, model: Model) -> tuple[float, float]:
    """Up to past the strongest pull that the points could have on a weight, where every weight is 0."""
    spread = (float(points.y.std()) if len(points) else 0.0) or 1.0  # of them all, since one outlier counts
    # A loss that is not convex pulls no harder than Huber's with the same δ.
    loss = replace(
        model, loss=model.loss if LOSSES[model.loss].convex else "huber", delta=model.delta or spread
    )
    pull = max(len(points), 1) * 2 * np.abs(loss.rho.derivative(np.array([-spread, spread]))).max()
    widths = np.ones(1)
    if model.scaling == "raw" and len(points):
        rows = np.r_[0 : len(points) : len(points) // _SAMPLED + 1, points.x.argmin(0), points.x.argmax(0)]
        ranges = np.ptp(Features.of(points, model).design(points.x[rows]), axis=0) / 2
        widths = ranges[ranges > 0] if (ranges > 0).any() else widths
    low, high = (
        np.ceil(np.log10(np.clip(pull * np.array([widths.min(), widths.max()]) / 3, 1e-280, 1e280))) + 1
    )
    return 10.0 ** int(low - _LASSO_DECADES), 10.0 ** int(high)


def lambda_grid(scene: Scene) -> tuple[float, ...]:
    """Zero, and round values two to a decade."""
    low, high = (round(math.log10(end)) for end in lambda_range(scene))
    return (0.0, *(float(f"{factor}e{power}") for power in range(low, high) for factor in (1, 3)))
