"""The scores of a set of predictions. What is undefined is None, with a reason."""

import math
from dataclasses import dataclass

import numpy as np

from regviz.support.arrays import EPSILON, Array, ignore_float_errors, length


@dataclass(frozen=True, eq=False)
class Metrics:
    mse: float | None = None
    rmse: float | None = None
    mae: float | None = None
    mbe: float | None = None  # mean(y − ŷ)
    r2: float | None = None  # 1 − SSE/SST, never clipped
    adjusted_r2: float | None = None
    sse: float | None = None  # Σ(y − ŷ)²
    ssr: float | None = None  # Σ(ŷ − ȳ)²
    sst: float | None = None  # Σ(y − ȳ)²

    def why_undefined(self, name: str) -> str:
        """One sentence for a score that is None, and nothing for one that is not."""
        if getattr(self, name) is not None:
            return ""
        if self.sst is None:
            return "There are no points to score."
        if name in ("r2", "adjusted_r2") and self.sst == 0:
            return "R² is undefined: y does not vary, so there is nothing to explain."
        if name == "adjusted_r2" and self.r2 is not None:
            return "Adjusted R² is undefined: it needs more points than coefficients."
        return "The errors are too large to compute this score."

    @property
    def sums_add_up(self) -> bool:
        """Whether SST = SSE + SSR, which only unpenalised least squares promises, on its training points."""
        if self.sse is None or self.ssr is None or self.sst is None:
            return False
        return math.isclose(self.sse + self.ssr, self.sst, rel_tol=1e-7)


@ignore_float_errors
def score(y: Array, predicted: Array, weights: int) -> Metrics:
    """``weights`` counts the model's coefficients other than the intercept."""
    return score_residuals(y, y - predicted, weights)


@ignore_float_errors
def score_residuals(y: Array, residuals: Array, weights: int) -> Metrics:
    n = len(y)
    if n == 0:
        return Metrics()
    # Measured from one of its own values, a constant y has no spread at all, and an offset costs no digits.
    work = y - y[0]
    work -= work.sum() / n
    total, error = length(work), length(residuals)
    explained = length(np.subtract(work, residuals, out=work))
    bias = float(residuals.sum()) / n
    is_rounding = abs(bias) <= 16 * EPSILON * total / math.sqrt(n)
    unexplained = (error / total) * (error / total) if total else math.nan
    freedom = n - weights - 1
    return Metrics(
        mse=_finite(error * error / n),
        rmse=_finite(error / math.sqrt(n)),
        mae=_finite(float(np.abs(residuals, out=work).sum()) / n),
        mbe=0.0 if is_rounding else _finite(bias),
        r2=_finite(1 - unexplained),
        adjusted_r2=_finite(1 - unexplained * (n - 1) / freedom) if freedom > 0 else None,
        sse=_finite(error * error),
        ssr=_finite(explained * explained),
        sst=total * total,
    )


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
