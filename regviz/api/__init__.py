"""The Python functions. They check their input, and then run the same code as the window.

x is array-like with shape (n,) or (n, k), a pandas or polars frame, or a dict of columns. y has shape (n,).
``**model`` takes ``loss="mse"``, ``degree=1``, ``delta=None`` (automatic), ``tau=0.5``, ``lam=0.0``,
``penalty="ridge"``, ``basis="polynomial"``, ``interactions=()``, ``scaling="standard"`` and
``reduction="mean"``. Bad input raises InputError, which is a ValueError.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from regviz.api.inputs import like, model_for, numbers, predictors, read, several, vector
from regviz.api.results import BiasVariance, CrossValidation, Fit
from regviz.core.data import LARGEST_VALUE, Data
from regviz.core.descent.run import Descent, Run, run_descent
from regviz.core.fit import fit_points
from regviz.core.model_grid import DEFAULT_DEGREES
from regviz.core.objective import Objective
from regviz.core.simulation.bias_variance import decompose
from regviz.core.simulation.noise import Noise
from regviz.core.simulation.resampling import Population, Sampling, each_sample
from regviz.core.surface.grid import line_surface
from regviz.core.validation.cross_validation import cross_validation
from regviz.core.validation.splits import Validation
from regviz.support.arrays import Array
from regviz.support.checks import number_within
from regviz.support.errors import InputError as InputError
from regviz.support.tasks import finish


def fit(x: Any, y: ArrayLike, **model: Any) -> Fit:
    """The exact minimiser of J = c · [Σ ρ(y − ŷ) + λ P(w)]."""
    return Fit(**vars(fit_points(*read(x, y, model))), y_name=_name_of(y))


def descend(
    x: Any,
    y: ArrayLike,
    optimizer: str = "gd",
    alpha: float | None = None,
    start: ArrayLike | None = None,
    steps: int = 10_000,
    until_loss: float | None = None,
    batch: int | None = None,
    seed: int = 0,
    *,
    decay: bool | None = None,
    **model: Any,
) -> Run:
    """Descend J from ``start``, which is (b, w…) in the model's scaling. α is automatic unless given."""
    theta = None if start is None else tuple(vector("The start", start).tolist())
    descent = Descent(optimizer, alpha, theta, steps, until_loss, batch, seed, decay)
    best = fit_points(*read(x, y, model))
    return finish(run_descent(Objective(best.points, best.model), best, descent))


def loss_surface(x: Any, y: ArrayLike, intercepts: ArrayLike, slopes: ArrayLike, **model: Any) -> Array:
    """J of each line b + wx, in the units of x and y, with shape (slopes, intercepts)."""
    points, settings = read(x, y, model)
    if points.width != 1 or settings.degree != 1 or points.levels:
        raise InputError(
            "A loss surface is of straight lines: it needs one predictor, of numbers, and degree 1."
        )
    return line_surface(points, settings, vector("intercepts", intercepts), vector("slopes", slopes))


def cross_validate(
    x: Any,
    y: ArrayLike,
    degrees: Iterable[int] | int | None = None,
    lams: Iterable[float] | float | None = None,
    folds: int | Literal["loo"] | None = None,
    seed: int = 0,
    **model: Any,
) -> CrossValidation:
    """Training and validation scores with shape (degrees, lams), and the ``best`` pair.

    A score is the mean of the model's own loss. It is NaN, with a ``note``, if a fold cannot fix the curve.
    """
    points, settings = read(x, y, model)
    lams = several("lams", settings.lam if lams is None else lams)
    swept = cross_validation(points, settings, _degrees(degrees, model), lams, Validation.of(folds, seed))
    return CrossValidation(*(getattr(swept, field.name) for field in fields(swept)))


def bias_variance(
    truth: Callable[[Array], ArrayLike],
    x: Any,
    noise: float = 1.0,
    degrees: Iterable[int] | int | None = None,
    samples: int = 100,
    seed: int = 0,
    *,
    redraw_x: bool = False,
    at: Any = None,
    **model: Any,
) -> BiasVariance:
    """Fit many samples of y = truth(x) + Gaussian noise of that SD, and split their error.

    It is averaged over the x in ``at``: by default the range of one predictor, or the points of several.
    With ``redraw_x``, each sample also draws its own x, uniformly over the range of the given ones.
    """
    if not callable(truth):
        raise InputError("The truth must be a function of x.")
    points = predictors(x)
    settings, columns = model_for(points, model), points.x
    if redraw_x and points.levels:
        raise InputError("redraw_x needs numeric predictors: a category has no range to draw from.")

    def as_given(at: Array) -> Any:
        """A dict for a dict, and wherever there are labels to give back."""
        if not (isinstance(x, Mapping) or points.levels):
            return at[:, 0].copy() if np.ndim(x) == 1 else at.copy()
        labels = {j: np.array(levels)[at[:, j].astype(int)] for j, levels in points.levels.items()}
        return {name: labels.get(j, at[:, j].copy()) for j, name in enumerate(points.names)}

    def true_values(at: Array) -> Array:
        values = numbers("truth(x)", truth(as_given(at)))
        if values.shape not in ((), (len(at),), (len(at), 1)):
            raise InputError(f"truth(x) must give one value a point, not an array of shape {values.shape}.")
        return np.broadcast_to(values.ravel(), len(at))

    errors = Noise(number_within("The noise", noise, 0, LARGEST_VALUE / 100))
    population = Population(true_values, errors, columns.min(axis=0), columns.max(axis=0))
    points, sampling = replace(points, y=true_values(columns)), Sampling(samples, seed, redraw_x)
    places = None if at is None else like(at, points, "at")
    # An automatic δ needs the noise, so the points are a sample too.
    points = next(each_sample(points, population, Sampling(1, seed)))
    parts = finish(
        decompose(points, settings, population, sampling, _degrees(degrees, model), [settings.lam], places)
    )
    assert parts.bias2 is not None
    assert parts.noise is not None
    assert parts.error is not None
    return BiasVariance(
        parts.degrees,
        parts.bias2[:, 0],
        parts.variance[:, 0],
        parts.noise[:, 0],
        parts.error[:, 0],
        parts.note,
    )


def show(x: Any, y: ArrayLike, **model: Any) -> None:
    """Open the window on these points."""
    points, settings = read(x, y, model)
    from regviz.ui import app

    app.show(
        Data.of(points.x, points.y, x_names=points.names, y_name=_name_of(y), levels=points.levels), settings
    )


def _degrees(degrees: Iterable[int] | int | None, keywords: dict[str, Any]) -> list[Any]:
    return several("degrees", keywords.get("degree", DEFAULT_DEGREES) if degrees is None else degrees)


def _name_of(y: object) -> str:
    return str(getattr(y, "name", None) or "y")
