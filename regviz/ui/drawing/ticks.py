"""Round places along an axis, few enough to read from the back row."""

import math
from functools import lru_cache

import numpy as np

from regviz.support.numbers import number_text, superscript
from regviz.ui.drawing.picture import Axis

Ticks = tuple[tuple[float, str], ...]

_SECONDS_A_DAY = 86_400
_CALENDAR = (-719_162, 2_932_896)  # the years 1 to 9999, in days since 1970
# A numpy unit, its length in days, and the multiples of it that make round dates.
_DATE_STEPS = (
    ("s", 1 / _SECONDS_A_DAY, (1, 5, 15, 30)),
    ("m", 1 / 1440, (1, 5, 15, 30)),
    ("h", 1 / 24, (1, 3, 6, 12)),
    ("D", 1.0, (1, 2, 7, 14)),
    ("M", 30.44, (1, 3, 6)),
)


@lru_cache(maxsize=64)
def ticks(axis: Axis, most: int) -> Ticks:
    most = max(most, 2)
    if axis.kind == "log":
        return ((0.0, "0"),) * axis.has_zero + _decades(axis.low, axis.high, most - axis.has_zero)
    if axis.kind == "date" and _CALENDAR[0] < axis.low and axis.high < _CALENDAR[1]:
        return _dates(axis.low, axis.high, most)
    return _even(axis.low, axis.high, most, whole=axis.kind == "whole")


def _multiples(low: float, high: float, most: int, *, whole: bool) -> tuple[list[float], float]:
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    if math.floor(high / step) - math.ceil(low / step) < 1:
        return _multiples(low, high, most + 1, whole=whole)
    step = max(step, 1.0) if whole else step
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)], step


def _even(low: float, high: float, most: int, *, whole: bool = False) -> Ticks:
    places, step = _multiples(low, high, most, whole=whole)
    digits = math.floor(math.log10(max(abs(low), abs(high)))) - math.floor(math.log10(step)) + 1
    return tuple((place, number_text(place, min(max(digits, 4), 16))) for place in places)


def _decades(low: float, high: float, most: int) -> Ticks:
    first, last = math.log10(low), math.log10(high)
    if last - first < 0.8:
        return _even(low, high, most)
    if last - first < 2.2:
        factors = (1, 2, 5) if 3 * (last - first) <= most + 1 else (1, 3)
        places = [f * 10.0**power for power in range(math.floor(first), math.ceil(last)) for f in factors]
        return tuple((place, number_text(place)) for place in places if low <= place <= high)
    powers = [round(power) for power in _multiples(first, last, most + 1, whole=True)[0]]
    is_plain = all(-3 <= power <= 4 for power in powers)
    return tuple(
        (10.0**p, number_text(10.0**p) if is_plain or not p else f"10{superscript(p)}") for p in powers
    )


def _dates(low: float, high: float, most: int) -> Ticks:
    for unit, days, multiples in _DATE_STEPS:
        for multiple in multiples:
            if (high - low) / (days * multiple) <= most:
                first = np.datetime64(math.floor(low * _SECONDS_A_DAY), "s").astype(f"M8[{unit}]").astype(int)
                counts = (first // multiple + np.arange(most + 2)) * multiple
                return _labelled(counts.astype(f"M8[{unit}]"), low, high, "m" if unit == "h" else unit)
    years, _ = _multiples(1970 + low / 365.2425, 1970 + high / 365.2425, most, whole=True)
    return _labelled((np.array(years, dtype=int) - 1970).astype("M8[Y]"), low, high, "Y")


def _labelled(moments: np.ndarray, low: float, high: float, unit: str) -> Ticks:
    places = moments.astype("M8[s]").astype(float) / _SECONDS_A_DAY
    texts = [str(moment).replace("T", " ") for moment in moments.astype(f"M8[{unit}]")]
    return tuple(
        (float(place), text) for place, text in zip(places, texts, strict=True) if low <= place <= high
    )
