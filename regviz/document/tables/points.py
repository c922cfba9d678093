"""Whether a row's values are statistics of a stretch of points, and whether that could be chance."""

import math
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from regviz.support.arrays import Array

SUMS = {"sum", "mean", "count"}
_COLUMNS_COMPARED = 30
_ROWS_SAMPLED = 100
_COARSE = 0.05  # the chance of one value, in a short scale such as 1 to 5
_FAR = 4  # standard deviations


class Points:
    def __init__(self, columns: Sequence[Array], rows: slice) -> None:
        self._columns, self._rows = columns[:_COLUMNS_COMPARED], rows
        self._samples = [values[rows][-_ROWS_SAMPLED:] for values in self._columns]
        self._places = [min(map(_last_place, _finite(each)[-30:]), default=0) for each in self._samples]
        self._statistics: dict[int, dict[str, Array]] = {}

    def is_odd(self, row: int) -> bool:
        """Whether a value has more decimals than the points have, or lies far from them."""
        for j in self._filled(row):
            value, sample = self._columns[j][row], _finite(self._samples[j])
            is_finer = self._places[j] > max(_last_place(value), 1e-7)
            if is_finer or abs(value - sample.mean()) > _FAR * sample.std():
                return True
        return False

    def match(self, row: int) -> tuple[set[str], float]:
        """The statistics that the row holds in every column, and roughly the chance that a point would."""
        filled, hits, widths = self._filled(row), list[set[str]](), list[float]()
        finest = min((_last_place(self._columns[j][row]) for j in filled), default=1)
        for j in filled:
            value = self._columns[j][row]
            if j not in self._statistics:
                self._statistics[j] = _statistics(_finite(self._columns[j][self._rows]))
            errors = {name: np.abs(ways - value).min() for name, ways in self._statistics[j].items()}
            # 53 is 53.0 if the row and the column both have decimals. Nobody rounds by more than the SD.
            place = min(max(finest, self._places[j]), float(_finite(self._samples[j]).std()))
            hits.append({name for name, error in errors.items() if _rounds_to(value, error, place)})
            hits[-1] -= set() if value > 0 else {"spread"}  # a small variance is not written as 0
            if not hits[-1] or len(filled) < 2:
                return set(), 1
            is_exact = _rounds_to(value, min(errors.values()), 0)
            widths.append(min(_last_place(value), self._places[j] if is_exact else place))
        # A row of totals often has the mean of a column that cannot be summed.
        usual = [each & SUMS for each in hits]
        held = set[str]().union(*usual) if all(usual) else set.intersection(*hits)
        return held, self._chance(row, filled, widths) if held else 1

    def has_line_in(self, rows: list[int]) -> bool:
        """Whether the rows hold both the slope and the intercept of one early column against another."""
        cells = [value for values in self._columns[:4] for value in values[rows] if value % 1 > 0]
        for pair in permutations([values[self._rows] for values in self._columns[:4]], 2):
            x, y = (values[np.isfinite(sum(pair))] for values in pair)
            slope = np.sum((x - np.sum(x) / len(x)) * y) / np.sum((x - np.sum(x) / len(x)) ** 2)
            line = slope, np.sum(y - slope * x) / len(x)
            if all(any(_rounds_to(cell, abs(cell - each)) for cell in cells) for each in line):
                return True
        return False

    def _filled(self, row: int) -> list[int]:
        has_points = [np.isfinite(sample).sum() > 1 for sample in self._samples]
        return [j for j, values in enumerate(self._columns) if has_points[j] and math.isfinite(values[row])]

    def _chance(self, row: int, filled: list[int], widths: list[float]) -> float:
        """Of a point in so small a box. A column adds only the spread that those before it leave open."""
        cloud = np.column_stack([self._samples[j] for j in filled])
        cloud = cloud[(np.abs(cloud) < 1e150).all(axis=1)]
        if len(cloud) < 2:
            return 1
        spreads = np.abs(np.diag(np.linalg.qr(cloud - cloud.mean(axis=0)).R)) / math.sqrt(len(cloud))
        chance = 1.0
        for j, width, spread in zip(filled, widths, spreads[: max(1, len(cloud) - 2)], strict=False):
            ties = np.count_nonzero(self._samples[j] == self._columns[j][row])
            own = max(width / (2.5 * spread), (ties - 1) / len(self._samples[j]))
            chance *= 1 if ties and own > _COARSE else min(1, own)
        return chance


def _statistics(values: Array) -> dict[str, Array]:
    """Each in all of its usual definitions."""
    variances = np.array([values.var(), values.var(ddof=1)])
    quartiles = [np.quantile(values, (0.25, 0.5, 0.75), method=way) for way in ("linear", "weibull")]
    return {
        "sum": values.sum(),
        "mean": values.mean(),
        "count": np.array(len(values)),
        "spread": np.array(
            [*variances, *variances**0.5, (variances[1] / len(values)) ** 0.5, np.ptp(values)]
        ),
        "min": values.min(),
        "max": values.max(),
        "quartile": np.concatenate(quartiles),
    }


def _finite(values: Array) -> Array:
    return values[np.isfinite(values)]


def _rounds_to(value: float, error: float, coarsest: float = 1) -> bool:
    return error <= min(_last_place(value), coarsest) / 2 + 1e-9 * abs(value)


def _last_place(value: float) -> float:
    digits, _, exponent = f"{value:.12e}".partition("e")
    return min(1.0, 10.0 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))
