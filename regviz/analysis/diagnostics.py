"""How sure a fit is, which points sway it, and whether its residuals are Gaussian."""

from dataclasses import dataclass

import numpy as np

from regviz.analysis.fits import Fitted, evenly_drawn
from regviz.core.data import Data, Role
from regviz.core.fit import Fit
from regviz.core.inference import Inference, why_no_inference
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.errors import InputError

_EXTREMES = 200  # that are always drawn, of each kind
_EXACT = "The fit passes through every point, so there is no noise to measure. Drag a point off it."


@dataclass(frozen=True, eq=False)
class Marks:
    """A place in a plot for each training point, and which of them are drawn."""

    data: Data
    rows: Indices  # of the data, rising
    x: Array
    y: Array
    drawn: Indices

    def position(self, row: int | None) -> int | None:
        found = int(np.searchsorted(self.rows, -1 if row is None else row))
        return found if found < len(self.rows) and self.rows[found] == row else None


@dataclass(frozen=True, eq=False)
class Sway(Marks):
    """Studentized residual against leverage."""

    inference: Inference
    leaders: Indices  # the few with the largest Cook's distance, largest first
    pinned: int  # how many have leverage 1, and so no residual to studentize


@dataclass(frozen=True, eq=False)
class Quantiles(Marks):
    """Residual against Gaussian quantile."""

    line: tuple[float, float]  # through the quartiles: intercept and slope
    measure: str  # which kind of residual


def why_unsure(fitted: Fitted) -> str:
    """Empty where there are standard errors to show. Those of an exact fit would be only rounding."""
    return why_no_inference(fitted.fit) or _EXACT * (not fitted.residuals.any())


def ready_inference(fit: Fit) -> Inference:
    """With the work that grows with the points already done, so that what is left is quick."""
    inference = Inference(fit)
    _ = inference.intervals, inference.p, inference.f
    return inference


@ignore_float_errors
def sway(fitted: Fitted) -> Sway:
    inference = Inference(fitted.fit)
    leverage, residuals, cook = inference.leverage, inference.studentized, inference.cooks_distance
    leaders, *others = (_largest(each) for each in (cook, leverage, abs(residuals)))
    drawn = np.unique(np.concatenate([evenly_drawn(len(cook)), leaders, *others]))
    rows, pinned = fitted.data.rows(Role.TRAINING), int(np.count_nonzero(leverage == 1))
    return Sway(fitted.data, rows, leverage, residuals, drawn, inference, leaders[:3], pinned)


def _largest(values: Array) -> Indices:
    """Largest first, and NaN last."""
    some = np.argpartition(-values, min(_EXTREMES, len(values)) - 1)[:_EXTREMES]
    return some[np.argsort(-values[some], kind="stable")]


@ignore_float_errors
def quantiles(fitted: Fitted) -> Quantiles:
    """As R's qqnorm and qqline. Studentized where they can be, since a far point hides its own residual."""
    from scipy.special import ndtri

    residuals, n, measure = fitted.fit.residuals, fitted.fit.n, "residual"
    if not fitted.residuals.any():
        raise InputError(_EXACT)
    if not why_unsure(fitted) and np.isfinite(studentized := Inference(fitted.fit).studentized).all():
        residuals, measure = studentized, "scaled residual"
    order, offset, expected = np.argsort(residuals), 3 / 8 if n <= 10 else 1 / 2, np.empty(n)
    expected[order] = ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))
    low, high = np.quantile(residuals[order], [0.25, 0.75])
    line = float(low + high) / 2, float((high - low) / (2 * ndtri(0.75)))
    drawn = np.unique(np.concatenate([order[evenly_drawn(n)], order[:_EXTREMES], order[-_EXTREMES:]]))
    return Quantiles(fitted.data, fitted.data.rows(Role.TRAINING), expected, residuals, drawn, line, measure)
