"""The exact fit: the minimiser of J, with its scores and a note on anything unusual."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regviz.core.curve import Curve
from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.metrics import Metrics, score_residuals
from regviz.core.model import Model
from regviz.core.solvers import solve
from regviz.core.solvers.coordinates import pose
from regviz.core.solvers.problem import Problem, Solution, rounding
from regviz.explain.equation import equation_code
from regviz.support.arrays import EPSILON, Array, ignore_float_errors, typical_size
from regviz.support.errors import InputError

MAX_COEFFICIENTS = 201
MAX_DESIGN_CELLS = 100_000_000


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model
    n: int
    coefficients: Array  # in the user's units
    minima: tuple[Array, ...]  # the θ of each minimum found, best first
    features: Features
    curve: Curve
    objective: float
    status: str  # "optimal", "underdetermined" or "local"
    note: str
    metrics: Metrics

    @property
    def theta(self) -> Array:
        """(b, w…) in the model's scaling."""
        return self.minima[0]

    @cached_property
    def equation(self) -> str:
        """A Python expression in x, or in x1, x2… for several predictors."""
        return equation_code(self)

    def predict(self, x: ArrayLike) -> Array:
        """ŷ for x of shape (m,) or (m, k). With several predictors, shape (k,) is one point."""
        width = len(self.curve.bases)
        try:
            values = np.asarray(x, dtype=float)
        except (TypeError, ValueError) as error:
            raise InputError("x must hold only numbers.") from error
        if values.ndim < 2:
            values = values.reshape((-1, 1) if width == 1 else (1, -1))
        if values.shape[1:] != (width,):
            raise InputError(f"x must have one column for each predictor ({width}), not shape {np.shape(x)}.")
        return self.curve(values)

    def __repr__(self) -> str:
        return f"Fit({self.equation}, loss={self.model.loss!r}, n={self.n}, status={self.status!r})"


@ignore_float_errors
def fit_points(points: Points, model: Model) -> Fit:
    n, loss = len(points), model.rho
    _check_size(n, 1 + points.x.shape[1] * model.degree)
    features = Features.of(points.x, model.degree, model.scaling)
    try:
        problem, coordinates = pose(points, features, model.lam)
    except OverflowError:
        raise _out_of_range(model) from None
    solutions = solve(problem, loss)
    best = _without_rounding(problem, solutions[0])
    curve = coordinates.curve(best.v)
    coefficients = curve.coefficients()
    minima = tuple(coordinates.theta(solution.v) for solution in (best, *solutions[1:]))
    if model.scaling == "raw" and model.lam:
        coefficients = minima[0]  # expanding the curve would lose the weights that λ made tiny
    largest_x = max(max(-basis.low, basis.high, 1.0) for basis in curve.bases)
    if not np.isfinite(coefficients).all() or (
        model.scaling == "raw" and model.degree * math.log10(largest_x) > 300
    ):
        raise _out_of_range(model)

    is_determined = len(best.v) == features.size or model.lam > 0
    return Fit(
        model=model,
        n=n,
        coefficients=coefficients,
        minima=minima,
        features=features,
        curve=curve,
        objective=model.factor(n) * problem.total(loss, best),
        status="underdetermined" if not is_determined else "optimal" if loss.convex else "local",
        note=_note(model, problem, best, curve),
        metrics=score_residuals(problem.y, best.residuals, features.size - 1),
    )


def _check_size(n: int, size: int) -> None:
    if n == 0:
        raise InputError("There are no points to fit.")
    if size > MAX_COEFFICIENTS:
        raise InputError(
            f"This model has {size} coefficients and the limit is {MAX_COEFFICIENTS}: "
            "lower the degree or use fewer predictors."
        )
    if n * size > MAX_DESIGN_CELLS:
        raise InputError(
            f"{n:,} points are too many for {size} coefficients: the limit is {MAX_DESIGN_CELLS // size:,}."
        )


def _out_of_range(model: Model) -> InputError:
    return InputError(f"The powers of x up to {model.degree} are too large or too small to hold: rescale x.")


def _without_rounding(problem: Problem, solution: Solution) -> Solution:
    """A level fit has a slope of 0, and a curve through every point an error of 0, rather than of 10⁻¹⁶."""
    v, residuals = solution
    noise = rounding(v)
    if abs(residuals[0]) <= noise and np.abs(residuals).max() <= noise:
        residuals = np.zeros_like(residuals)
    # A weight that the penalty holds down is small for a reason.
    sizes = np.abs(v) * (1 + problem.penalty / problem.lengths**2) if problem.is_penalised else np.abs(v)
    return Solution(np.where(sizes <= noise + 4 * EPSILON * typical_size(problem.y), 0.0, v), residuals)


def _note(model: Model, problem: Problem, best: Solution, curve: Curve) -> str:
    (rank, n), size = problem.columns.shape, 1 + curve.weights.size
    outcome = "λ picks one of the many curves" if model.lam else "this is one of many curves"
    if n == 1:
        return "One point fixes only a height, so the fit is level." if size > 1 else ""
    if rank == 1 < size:
        return "Every point has the same x, so the slope is undetermined and the fit is level."
    if rank < size and n < size:
        return f"{n} points cannot fix {size} coefficients: {outcome} that fit equally well."
    if rank < size and len(curve.bases) == 1:
        return f"{rank} distinct x cannot fix {size} coefficients: {outcome} that fit equally well."
    if rank < 1 + sum(basis.rank for basis in curve.bases):
        return f"The predictors are collinear: {outcome} that fit equally well."
    if rank < size:
        return f"A predictor has too few distinct values: {outcome} that fit equally well."
    if len(curve.bases) > 1 and rounding(curve.weights.ravel()) > 1e5 * rounding(best.v):
        return "The predictors are nearly collinear: their large terms cancel, which costs the curve digits."
    if problem.is_level:
        return "Every point has the same y, so the fit is level and R² is undefined."
    if n == size and not model.lam:
        return f"{n} points and {size} coefficients: the curve passes through every point, whatever the loss."
    return ""
