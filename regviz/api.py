"""The Python functions. They check their input, and then run the same code as the window.

x is array-like with shape (n,) or (n, k), and y has shape (n,). ``**model`` takes ``loss="mse"``,
``degree=1``, ``delta=None`` (automatic), ``tau=0.5``, ``lam=0.0``, ``scaling="standard"`` and
``reduction="mean"``. Bad input raises InputError, which is a ValueError.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regviz.core import fit as exact
from regviz.core.data import LARGEST_VALUE, Points
from regviz.core.descent.run import Descent, Run, run_descent
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.model_grid import DEFAULT_DEGREES, MAX_MODELS
from regviz.core.objective import Objective
from regviz.core.simulation.bias_variance import decompose
from regviz.core.simulation.noise import Noise
from regviz.core.simulation.resampling import Population, Sampling, each_sample
from regviz.core.surface.grid import line_surface
from regviz.core.validation.cross_validation import Sweep, cross_validation
from regviz.core.validation.splits import Validation
from regviz.core.validation.verdicts import judge_sweep
from regviz.explain.equation import equation_code
from regviz.explain.fit import fit_note
from regviz.support.arrays import Array
from regviz.support.checks import number_within
from regviz.support.errors import InputError as InputError
from regviz.support.tasks import finish


class Fit(exact.Fit):
    """An exact fit, with its words."""

    @cached_property
    def equation(self) -> str:
        """A Python expression in x, or in x1, x2… for several predictors."""
        return equation_code(self)

    @property
    def note(self) -> str:
        return fit_note(self)

    def __repr__(self) -> str:
        return f"Fit({self.equation}, loss={self.model.loss!r}, n={self.n}, status={self.status!r})"


class CrossValidation(Sweep):
    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """With shape (degrees, lams). Finding them validates a few neighbouring models as well."""
        return np.reshape([str(each.verdict) for each in finish(judge_sweep(self))], self.grid.shape)


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """One value a degree, averaged over x. The expected squared ``error`` is bias² + variance + noise."""

    degrees: tuple[int, ...]
    bias2: Array
    variance: Array
    noise: Array
    error: Array
    note: str


def fit(x: ArrayLike, y: ArrayLike, **model: Any) -> Fit:
    """The exact minimiser of J = c · [Σ ρ(y − ŷ) + λ P(w)]."""
    return Fit(**vars(fit_points(_points(x, y), _model(model))))


def descend(
    x: ArrayLike,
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
    theta = None if start is None else tuple(_vector("The start", start).tolist())
    descent = Descent(optimizer, alpha, theta, steps, until_loss, batch, seed, decay)
    best = fit_points(_points(x, y), _model(model))
    return finish(run_descent(Objective(best.points, best.model), best, descent))


def loss_surface(x: ArrayLike, y: ArrayLike, intercepts: ArrayLike, slopes: ArrayLike, **model: Any) -> Array:
    """J of each line b + wx, in the units of x and y, with shape (slopes, intercepts)."""
    points, settings = _points(x, y), _model(model)
    if points.width != 1 or settings.degree != 1:
        raise InputError("A loss surface is of straight lines: it needs one predictor and degree 1.")
    return line_surface(points, settings, _vector("intercepts", intercepts), _vector("slopes", slopes))


def cross_validate(
    x: ArrayLike,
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
    settings = _model(model)
    lams = _several("lams", settings.lam if lams is None else lams)
    swept = cross_validation(
        _points(x, y), settings, _degrees(degrees, model), lams, Validation.of(folds, seed)
    )
    return CrossValidation(*(getattr(swept, field.name) for field in fields(swept)))


def bias_variance(
    truth: Callable[[Array], ArrayLike],
    x: ArrayLike,
    noise: float = 1.0,
    degrees: Iterable[int] | int | None = None,
    samples: int = 100,
    seed: int = 0,
    *,
    redraw_x: bool = False,
    at: ArrayLike | None = None,
    **model: Any,
) -> BiasVariance:
    """Fit many samples of y = truth(x) + Gaussian noise of that SD, and split their error.

    It is averaged over the x in ``at``: by default the range of one predictor, or the points of several.
    With ``redraw_x``, each sample also draws its own x, uniformly over the range of the given ones.
    """
    if not callable(truth):
        raise InputError("The truth must be a function of x.")
    settings, columns, is_flat = _model(model), _columns(x), np.ndim(x) == 1

    def true_values(at: Array) -> Array:
        values = _numbers("truth(x)", truth(at[:, 0].copy() if is_flat else at.copy()))
        if values.shape not in ((), (len(at),), (len(at), 1)):
            raise InputError(f"truth(x) must give one value a point, not an array of shape {values.shape}.")
        return np.broadcast_to(values.ravel(), len(at))

    errors = Noise(number_within("The noise", noise, 0, LARGEST_VALUE / 100))
    population = Population(true_values, errors, columns.min(axis=0), columns.max(axis=0))
    points, sampling = Points(columns, true_values(columns)), Sampling(samples, seed, redraw_x)
    places = None if at is None else _columns(at, "at")
    if places is not None and places.shape[1] != columns.shape[1]:
        raise InputError(
            f"at must have a column for each predictor ({columns.shape[1]}), not {places.shape[1]}."
        )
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


def show(x: ArrayLike, y: ArrayLike, **model: Any) -> None:
    """Open the window on these points."""
    points, settings = _points(x, y), _model(model)
    from regviz.ui import app

    app.show(points, settings)


def _model(keywords: dict[str, Any]) -> Model:
    known = [field.name for field in fields(Model)]
    if unknown := [name for name in keywords if name not in known]:
        raise InputError(f"There is no setting called {unknown[0]!r}. A model takes {', '.join(known)}.")
    return Model(**keywords)


def _degrees(degrees: Iterable[int] | int | None, keywords: dict[str, Any]) -> list[Any]:
    return _several("degrees", keywords.get("degree", DEFAULT_DEGREES) if degrees is None else degrees)


def _several(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | bytes):
        raise InputError(f"{name} must be numbers, not {values!r}.")
    return list(islice(values, MAX_MODELS + 1)) if np.iterable(values) else [values]


def _points(x: ArrayLike, y: ArrayLike) -> Points:
    columns, values = _columns(x), _numbers("y", y)
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise InputError(f"y must have shape (n,), not {values.shape}.")
    if len(columns) != len(values):
        raise InputError(f"x has {len(columns):,} points but y has {len(values):,}.")
    return Points(columns, values.ravel())


def _columns(x: ArrayLike, name: str = "x") -> Array:
    values = _numbers(name, x)
    if values.ndim not in (1, 2):
        raise InputError(f"{name} must have shape (n,) or (n, k), not {values.shape}.")
    return values.reshape(len(values), -1)


def _vector(name: str, values: ArrayLike) -> Array:
    vector = np.atleast_1d(_numbers(name, values))
    if vector.ndim != 1:
        raise InputError(f"{name} must be a flat list of numbers, not an array of shape {vector.shape}.")
    return vector


def _numbers(name: str, values: ArrayLike) -> Array:
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise InputError(f"{name} has masked values. Leave those points out.")
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(array.dtype)
        with np.errstate(over="ignore"):
            array = array.astype(float)  # a copy, since a result keeps its points
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be an array of real numbers.") from None
    if not array.size:
        raise InputError(f"{name} is empty.")
    if not -LARGEST_VALUE <= array.min() <= array.max() <= LARGEST_VALUE:
        place = np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST_VALUE))[0]
        value = np.atleast_1d(array)[tuple(place)]
        raise InputError(
            f"{name} holds {value} at index {place[0]}. Values must be finite, within ±{LARGEST_VALUE:g}."
        )
    return array
