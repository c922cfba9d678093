"""From what a caller passes to checked points and settings. Frames are known by what they do, not by type."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regviz.core.data import LARGEST_VALUE, Points, sorted_levels
from regviz.core.model import Model
from regviz.core.model_grid import MAX_MODELS
from regviz.support.arrays import Array
from regviz.support.errors import InputError


def read(x: Any, y: ArrayLike, keywords: dict[str, Any]) -> tuple[Points, Model]:
    points, values = predictors(x), numbers("y", y)
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise InputError(f"y must have shape (n,), not {values.shape}.")
    if len(points.x) != len(values):
        raise InputError(f"x has {len(points.x):,} points but y has {len(values):,}.")
    return Points(points.x, values.ravel(), points.given_names, points.levels), model_for(points, keywords)


def predictors(x: Any) -> Points:
    """With a y of zeros. Named columns that hold text, or are categorical, become categories."""
    named = _named_columns(x)
    if named is None:
        values = numbers("x", x)
        if values.ndim not in (1, 2):
            raise InputError(f"x must have shape (n,) or (n, k), not {values.shape}.")
        return Points(values.reshape(len(values), -1), np.zeros(len(values)))
    labels = {
        j: _labels(name, column) for j, (name, column) in enumerate(named.items()) if _is_category(column)
    }
    levels = {j: sorted_levels(each) for j, each in labels.items()}
    columns = [
        _codes(name, labels[j], levels[j]) if j in levels else numbers(f"“{name}”", column)
        for j, (name, column) in enumerate(named.items())
    ]
    if len({column.shape for column in columns}) != 1 or columns[0].ndim != 1:
        raise InputError("x must have one or more flat columns, all of the same length.")
    return Points(np.column_stack(columns), np.zeros(len(columns[0])), tuple(named), levels)


def like(x: Any, known: Points, name: str = "x") -> Array:
    """New values of these predictors. Where both have names, columns are matched by name."""
    named = _named_columns(x) if known.given_names else None
    if known.given_names and hasattr(x, "keys") and np.ndim(x) == 1 and set(known.names) <= set(x.keys()):
        named = dict(x)  # one row of a frame
    if named is None:
        values = _array(name, x, object if known.levels else float)
        if values.ndim < 2:
            values = values.reshape((-1, 1) if known.width == 1 else (1, -1))
        if values.shape[1:] != (known.width,):
            raise InputError(
                f"{name} must have one column for each predictor ({known.width}), not shape {np.shape(x)}."
            )
        named = dict(zip(known.names, values.T, strict=True))
    if missing := [each for each in known.names if each not in named]:
        raise InputError(f"{name} has no column “{missing[0]}”. The predictors are {', '.join(known.names)}.")
    columns = [
        _codes(each, _labels(each, named[each]), known.levels[j])
        if j in known.levels
        else _array(each, named[each], float)
        for j, each in enumerate(known.names)
    ]
    try:
        return np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, columns)))
    except ValueError:
        raise InputError(f"The columns of {name} must be of the same length.") from None


def model_for(points: Points, keywords: dict[str, Any]) -> Model:
    known = [field.name for field in fields(Model)]
    if unknown := [name for name in keywords if name not in known]:
        raise InputError(f"There is no setting called {unknown[0]!r}. A model takes {', '.join(known)}.")
    pairs = keywords.get("interactions") or ()
    if not isinstance(pairs, Sequence) or any(
        isinstance(pair, str) or not np.iterable(pair) for pair in pairs
    ):
        raise InputError('interactions must be a list of pairs, such as [("TV", "Radio")].')
    positions: Any = tuple(tuple(_position(each, points.names) for each in pair) for pair in pairs)
    return Model(**keywords | {"interactions": positions})


def several(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | bytes):
        raise InputError(f"{name} must be numbers, not {values!r}.")
    return list(islice(values, MAX_MODELS + 1)) if np.iterable(values) else [values]


def vector(name: str, values: ArrayLike) -> Array:
    flat = np.atleast_1d(numbers(name, values))
    if flat.ndim != 1:
        raise InputError(f"{name} must be a flat list of numbers, not an array of shape {flat.shape}.")
    return flat


def numbers(name: str, values: ArrayLike) -> Array:
    """A copy, since a result keeps its points."""
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise InputError(f"{name} has masked values. Leave those points out.")
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(array.dtype)
        with np.errstate(over="ignore"):
            array = array.astype(float)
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


def _array(name: str, values: Any, kind: type) -> NDArray[Any]:
    try:
        return np.asarray(values, dtype=kind)
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold only numbers.") from None


def _named_columns(x: Any) -> dict[str, Any] | None:
    """Of a frame or a dict. A lone series counts only if it is a category, and is otherwise a plain array."""
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        keys = list(x if isinstance(x, Mapping) else x.columns)
        if len(set(map(str, keys))) < len(keys):
            raise InputError("Two columns of x have the same name.")
        return {str(key): x[key] for key in keys}
    return {str(x.name or "x"): x} if hasattr(x, "name") and _is_category(x) else None


def _is_category(column: Any) -> bool:
    if str(getattr(column, "dtype", "")).lower().startswith(("categor", "enum")):
        return True
    values = np.asarray(column)
    return values.dtype.kind in "UT" or (
        values.dtype == object and any(isinstance(v, str) for v in values.flat)
    )


def _labels(name: str, column: Any) -> list[str]:
    values = np.asarray(column, dtype=object).ravel().tolist()
    for index, value in enumerate(values):
        if not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT"):
            raise InputError(f"“{name}” has no value at index {index}. Leave that point out.")
    return [str(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in values]


def _codes(name: str, labels: list[str], levels: tuple[str, ...]) -> Array:
    positions = {level: code for code, level in enumerate(levels)}
    try:
        return np.array([positions[label] for label in labels], dtype=float)
    except KeyError as error:
        raise InputError(
            f"The fit has not seen “{name} = {error.args[0]}”. It knows {', '.join(levels)}."
        ) from None


def _position(predictor: object, names: tuple[str, ...]) -> Any:
    if isinstance(predictor, Integral):
        return predictor
    if predictor not in names:
        raise InputError(f"An interaction names “{predictor}”, but the predictors are {', '.join(names)}.")
    return names.index(predictor)
