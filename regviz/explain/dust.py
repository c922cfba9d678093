"""What is mere rounding reads as the 0 that it stands for."""

import math

import numpy as np

from regviz.core.fit import Fit
from regviz.core.metrics import Metrics
from regviz.support.arrays import Array, ignore_float_errors

_ROUNDING = 1e-13


def without_dust(values: Array, sizes: Array | float) -> Array:
    """``sizes`` are those of the numbers that the values came from."""
    return np.where((np.abs(values) <= _ROUNDING * sizes) & np.isfinite(sizes), 0.0, values)


@ignore_float_errors
def tidy_coefficients(fit: Fit) -> Array:
    """A penalty can make true coefficients as small as dust, so with one they are left alone."""
    if fit.model.lam:
        return fit.coefficients
    space, weights = fit.curve.space, fit.curve.weights
    errors = abs(weights).max() * (-1.0) ** np.arange(len(weights))
    sizes = np.maximum(abs(space.coefficients(errors)), abs(space.coefficients(abs(errors))))
    return without_dust(fit.coefficients, sizes)


def tidy_theta(fit: Fit) -> Array:
    """For standard scaling, in which the weights are of a size."""
    return fit.theta if fit.model.lam else without_dust(fit.theta, abs(fit.theta[1:]).max(initial=0.0))


def tidy_score(metrics: Metrics, name: str) -> float | None:
    """Such as the mean residual of least squares. A score sums the rounding of many points."""
    value, error = getattr(metrics, name), 100 * math.sqrt(metrics.sst or 0.0)
    squared = _ROUNDING * error * error
    sizes = {"mse": squared, "sse": squared, "ssr": squared, "r2": 10.0, "adjusted_r2": 10.0}
    return None if value is None else float(without_dust(value, sizes.get(name, error)))
