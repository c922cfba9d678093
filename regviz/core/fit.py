"""The exact fit: the minimiser of J, with its scores."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from regviz.core.data import Points
from regviz.core.features import Features, coefficient_count
from regviz.core.losses import LOSSES
from regviz.core.metrics import Metrics, score_residuals
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.core.solvers import minimise
from regviz.core.solvers.curve import Curve
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.errors import InputError

MAX_COEFFICIENTS = 201
MAX_DESIGN_CELLS = 100_000_000


@dataclass(frozen=True, eq=False)
class Fit:
    points: Points
    model: Model  # with the δ that was used
    features: Features
    curve: Curve
    coefficients: Array  # in the user's units
    minima: tuple[Array, ...]  # the θ of each minimum found, best first
    objective: float
    residuals: Array
    rank: int  # how many coefficients the points can fix
    metrics: Metrics

    @property
    def theta(self) -> Array:
        """(b, w…) in the model's scaling."""
        return self.minima[0]

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def delta(self) -> float | None:
        """None for a loss that has none."""
        return self.model.canonical.delta

    @property
    def status(self) -> str:
        if self.rank < len(self.features.used) and not self.model.lam:
            return "underdetermined"
        return "optimal" if LOSSES[self.model.loss].convex else "local"

    def predict(self, x: ArrayLike) -> Array:
        """ŷ for x of shape (m, k), or (m,) with one predictor."""
        return self.curve(np.asarray(x, dtype=float).reshape(-1, self.points.width))

    def unseen_level(self, x: Array) -> str:
        """A level in x that no training point has, as “name = level”, or nothing."""
        for j, levels in self.points.levels.items():
            if len(unseen := np.setdiff1d(x[:, j], self.points.x[:, j])):
                return f"“{self.points.names[j]} = {levels[int(unseen[0])]}”"
        return ""

    @ignore_float_errors
    def losses(self, points: Points) -> Array:
        """The fit's own loss ρ(y − ŷ) at each of these points."""
        return self.model.rho.value(points.y - self.curve(points.x))


@ignore_float_errors
def fit_points(points: Points, model: Model) -> Fit:
    _check_size(len(points), coefficient_count(points, model))
    objective = Objective(points, with_delta(points, model))
    try:
        best, *others = minimise(objective)
        # Expanding the curve would lose the raw weights that λ made tiny.
        coefficients = best.theta if model.scaling == "raw" and model.lam else best.curve.coefficients()
        if objective.has_kinked_penalty:  # and would leave dust where the lasso has zeros
            coefficients = np.where(objective.features.coefficients(best.theta) == 0, 0.0, coefficients)
        anchors = points.x[best.curve.space.anchors]
        ends = objective.features.design(anchors) if model.scaling == "raw" else 0.0
        if not (np.isfinite(coefficients).all() and np.all(np.abs(ends) <= 1e300)):
            raise OverflowError
    except OverflowError:
        raise InputError(
            f"The powers of x up to {model.degree} are too large or too small to hold: rescale x."
        ) from None
    return Fit(
        points,
        objective.model,
        objective.features,
        best.curve,
        coefficients,
        minima=(best.theta, *(other.theta for other in others)),
        objective=float(objective.total(objective.loss.total(best.residuals), best.theta)),
        residuals=best.residuals,
        rank=best.rank,
        metrics=score_residuals(points.y, best.residuals, len(objective.features.used) - 1),
    )


def with_delta(points: Points, model: Model) -> Model:
    """An automatic δ is a multiple of the residuals' scale, so that the fit is the same in any units of y."""
    if not model.needs_delta:
        return model
    return replace(model, delta=LOSSES[model.loss].usual_delta * residual_scale(points, model))


def residual_scale(points: Points, model: Model) -> float:
    """An SD that outliers cannot inflate, from the residuals of the MAE fit with the same features."""
    spread = float(np.abs(points.y - np.median(points.y)).mean())
    if spread == 0:
        return 1.0
    fit = fit_points(points, replace(model, loss="mae", lam=0.0, scaling="standard"))
    # That fit passes through a point for each coefficient, and those say nothing of the noise.
    sizes = np.sort(np.abs(fit.residuals))[len(fit.features.used) :]
    typical = float(np.median(sizes)) if len(sizes) else 0.0
    return max(1.4826 * typical, spread / 1000, math.ulp(0.0))  # Gaussian noise's SD over its median size


def _check_size(n: int, size: int) -> None:
    if n == 0:
        raise InputError("There are no points to fit.")
    if size > MAX_COEFFICIENTS:
        raise InputError(
            f"This model has {size} coefficients and the limit is {MAX_COEFFICIENTS}: "
            "lower the degree, or use fewer predictors, levels or interactions."
        )
    if n * size > MAX_DESIGN_CELLS:
        raise InputError(
            f"{n:,} points are too many for {size} coefficients: the limit is {MAX_DESIGN_CELLS // size:,}."
        )
