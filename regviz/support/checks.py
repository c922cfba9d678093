"""Checks on settings. Each returns a plain Python value, or raises an InputError that names the setting."""

import math
from collections.abc import Collection
from numbers import Integral, Real

from regviz.support.errors import InputError

MAX_SEED = 2**32 - 1


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def finite_number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, float | int | Real):
        raise InputError(f"{name} must be a number, not {value!r}.")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise InputError(f"{name} must be a finite number, not {number}.")
    return number


def number_within(name: str, value: object, low: float, high: float) -> float:
    number = finite_number(name, value)
    if not low <= number <= high:
        bounds = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
        raise InputError(f"{name} must be {bounds}, not {number:g}.")
    return number


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    number = finite_number(name, value)
    if not (number.is_integer() and low <= number <= (math.inf if high is None else high)):
        bounds = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
        raise InputError(f"{name} must be a whole number {bounds}, not {number:.12g}.")
    return int(value) if isinstance(value, Integral) else int(number)


def seed_number(value: object) -> int:
    return whole_number("The seed", value, 0, MAX_SEED)
