"""Rows that sum up the others, and so are not points: known by their values as well as their labels."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from typing import TypeAlias

import numpy as np

from regviz.document.tables.cells import form_of, is_text
from regviz.document.tables.source import Row
from regviz.support.arrays import Array

Labelled: TypeAlias = dict[int, str | None]  # rows, each with its label if it has one

TAIL_ROWS = 60
_AFTER_LABEL = r"\.?(?: ?\(.{0,30}\))? ?[:=]?"
# These words need no proof from the values.
TOTAL_LABEL = re.compile(
    r"(?:grand |sub-? ?|overall |column |class )?"
    r"(?:totals?(?: .{1,30})?|.{1,30} total|sums?|means?|averages?|avg|median|std?\.? ?dev|standard deviation"
    r"|summe|gesamt(?:summe)?|insgesamt|mittelwert|durchschnitt|totale|totaal|somme|moyenne|suma|summa|soma"
    rf"|promedio|razem|celkem|итого|всего|合計|合计|总计|平均|합계|Σ|slope|intercept){_AFTER_LABEL}",
    re.IGNORECASE,
)
# These may also be a pupil, a state or a compass point, so the values must agree.
STATISTIC_LABEL = re.compile(
    r"(?:(?P<count>n|count)|(?P<min>min(?:imum)?)|(?P<max>max(?:imum)?)"
    r"|(?P<spread>s\.?[de]m?|std|std\.? err(?:or)?|var(?:iance)?|range)"
    rf"|mode|cv ?%?|iqr|skew(?:ness)?|kurtosis|r[2²]?|corr(?:elation)?|gradient){_AFTER_LABEL}"
    rf"|{TOTAL_LABEL.pattern}",
    re.IGNORECASE,
)
_COLUMNS_COMPARED = 30
_LONGEST_FOOT = 20
_LONGEST_RESULTS = 5
_MOST_SUBTOTALS = 1000
_FEWEST_SUMMED = 3
_FEWEST_BEYOND_CHANCE = 8  # x = 1, 2, 3, 4, 10 with y = 2x is a lesson on leverage
_RARE = 0.05  # the chance of a value, in a column that is not a short scale
_UNLIKELY, _NO_COINCIDENCE = 0.6, 0.001
_QUARTILES = (0.25, 0.5, 0.75)
_TYPICAL = {"min", "max", "quartile"}  # values that a point may well repeat


class _Sample:
    """A column's statistics down to any row of the foot. The long stretch above is summed only once."""

    def __init__(self, values: Array) -> None:
        self.values = values
        self._cut = max(0, len(values) - _LONGEST_FOOT)

    @cached_property
    def _origin(self) -> float:
        return float(self.values[np.isfinite(self.values).argmax()])

    def last_place(self, stop: int) -> float:
        return min(map(_last_place, filter(math.isfinite, self.values[:stop][:30])), default=1)

    @cached_property
    def _upper(self) -> Array:
        return self._sums(self.values[: self._cut])

    def _sums(self, values: Array) -> Array:
        finite = np.isfinite(values)
        d = (values if finite.all() else values[finite]) - self._origin
        return np.array(
            [len(d), d.sum(), np.einsum("i,i", d, d), d.min(initial=np.inf), d.max(initial=-np.inf)]
        )

    def statistics(self, stop: int, *, with_quartiles: bool) -> Mapping[str, Sequence[float]]:
        """Each statistic of the rows before ``stop``, in each of its usual definitions."""
        upper = self._upper if stop >= self._cut else self._sums(self.values[:0])
        lower = self._sums(self.values[self._cut if stop >= self._cut else 0 : stop])
        n, total, squares = (upper + lower)[:3]
        low, high = min(upper[3], lower[3]), max(upper[4], lower[4])
        variance = max(0, squares - total**2 / n) / np.array([n - 1, n])
        found = {
            "sum": [total + n * self._origin],
            "mean": [total / n + self._origin],
            "count": [n],
            "spread": [*np.sqrt(variance), *variance, np.sqrt(variance[0] / n), high - low],
            "min": [low + self._origin],
            "max": [high + self._origin],
        }
        if with_quartiles and n:
            ways = (
                np.nanquantile(self.values[:stop], _QUARTILES, method=way) for way in ("linear", "weibull")
            )
            found["quartile"] = list(np.concatenate(list(ways)))
        return found


@dataclass(frozen=True)
class _Match:
    statistics: set[str]
    chance: float  # roughly, that a point would match as well


def _match(
    samples: Sequence[_Sample], row: int, stop: int, *, with_quartiles: bool = True, trusts_range: bool = True
) -> _Match | None:
    """The statistics of the rows before ``stop`` that the row holds, as rounded, in at least two columns."""
    filled = [sample for sample in samples if math.isfinite(sample.values[row])]
    if len(filled) < 2:
        return None
    hits, chances = list[set[str]](), []
    finest = min(_last_place(sample.values[row]) for sample in filled)
    for sample in filled:
        value, found = sample.values[row], sample.statistics(stop, with_quartiles=with_quartiles)
        # 53 may be 53.0, if the row and the column both have decimals.
        own, usual = _last_place(value), sample.last_place(stop)
        place = min(own, max(finest, usual))
        errors = {name: min(abs(way - value) for way in ways) for name, ways in found.items()}
        hits.append({name for name, error in errors.items() if error <= place / 2 + 1e-9 * abs(value)})
        if not hits[-1]:
            return None
        spread = found["spread"][0] or place / 10
        distance = abs(value - found["mean"][0]) / spread if trusts_range else 0
        density = 1 / (2.5 * spread * (1 + (distance / 2) ** 4))
        density /= 5 if own < usual else 1  # a point seldom has more decimals than all the others
        ties = np.count_nonzero(sample.values[:stop] == value) - 1
        chances.append(min(1, max(density * max(finest, 2 * min(errors.values())), ties / stop)))
    # A row of totals often has the mean of a column that cannot be summed.
    is_mixed = all(each & {"sum", "mean", "count"} for each in hits)
    if not (shared := set.intersection(*hits) or ({"mixed"} if is_mixed else set())):
        return None
    # Where y follows x closely, the second match comes with the first.
    one, other = np.argsort(chances)[:2]
    near = np.column_stack(
        [sample.values[max(0, stop - 500) : stop] for sample in (filled[one], filled[other])]
    )
    near = near[np.isfinite(near).all(axis=1)]
    freedom = math.sqrt(max(1e-12, 1 - np.corrcoef(near.T)[0, 1] ** 2)) if len(near) > 2 else 1
    twins = np.all([sample.values[:stop] == sample.values[row] for sample in filled], axis=0)
    is_usual = bool(twins.any()) and chances[one] > _RARE
    return _Match(shared, 1 if is_usual else chances[one] * min(1, chances[other] / freedom))


def _last_place(value: float) -> float:
    digits, _, exponent = f"{value:.12e}".partition("e")
    return min(1.0, 10.0 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))


def _shape(cell: str) -> str:
    return "9" if form_of(cell) else re.sub(r"\d+", "9", cell.strip())


class _Foot:
    """The last rows of a table. ``tail`` has their cells, where they were not plain numbers."""

    def __init__(
        self, numbers: Mapping[int, Array], length: int, tail: Mapping[int, Row], gaps: Sequence[int]
    ) -> None:
        self._samples = [_Sample(values) for values in islice(numbers.values(), _COLUMNS_COMPARED)]
        self._numbers, self._length, self._tail, self._gaps = numbers, length, tail, gaps

    def label(self, row: int) -> str | None:
        words = [cell.strip() for cell in self._tail.get(row, ()) if is_text(cell)]
        return next(filter(STATISTIC_LABEL.fullmatch, words), words[0] if words else None)

    def find(self) -> tuple[list[int], list[int]]:
        """The rows that are summaries, and those that only may be."""
        starts = range(max(_FEWEST_SUMMED, self._length - _LONGEST_FOOT), self._length)
        feet = [self._foot(start) for start in starts if self._matches(start, start)]
        odds, rows = min(feet, default=(math.inf, []))
        if odds < _NO_COINCIDENCE:
            # A point just above the summaries must not be swept up with them on a slight match.
            sure = [foot for chance, foot in feet if chance <= min(30 * odds, _NO_COINCIDENCE)][-1]
            return sure, [row for row in range(rows[0], self._length) if row not in sure]
        doubtful = rows if odds < _UNLIKELY else []
        below = list(range(self._gaps[0], self._length)) if len(self._gaps) == 1 else []
        if not 0 < len(below) <= min(_LONGEST_RESULTS, (self._length - 1) / 2):
            return [], doubtful
        labels = {self.label(row) for row in below} - {None}
        is_results = len(labels) == len(below) and all(self._likeness(row, below[0]) < 0 for row in below)
        return (below, []) if is_results or self._hold_the_line(below) else ([], doubtful + below)

    def _hold_the_line(self, rows: list[int]) -> bool:
        """Whether the rows hold both the slope and the intercept of one early column against another."""
        columns = [sample.values for sample in self._samples[:4]]
        cells = [value for values in columns for value in values[rows] if value % 1 > 0]
        for x, y in permutations(columns, 2) if cells else ():
            is_point = np.isfinite(x + y) & (np.arange(len(x)) < rows[0])
            x, y = x[is_point], y[is_point]
            middle = x.sum() / len(x), y.sum() / len(y)
            slope = ((x - middle[0]) * y).sum() / ((x - middle[0]) ** 2).sum()
            line = slope, middle[1] - slope * middle[0]
            if all(
                any(abs(cell - each) <= _last_place(cell) / 2 + 1e-9 * abs(cell) for cell in cells)
                for each in line
            ):
                return True
        return False

    def _foot(self, start: int) -> tuple[float, list[int]]:
        """The odds that the rows from ``start`` on are only points, and those that look like summaries."""
        odds, end, seen = 0.005 if start in self._gaps else 1.0, start + 1, list[set[str]]()
        for row in range(start, self._length):
            match, is_odd = self._matches(row, start), self._likeness(row, start) < 0
            if match and (is_odd or self.is_named(row, match)):
                odds, end = odds * min(match.chance, _NO_COINCIDENCE / 2), row + 1
            elif match and not (match.statistics & {"min", "max"} and match.statistics in seen):
                is_lone = start == self._length - 1 and match.statistics <= _TYPICAL  # as in a sorted table
                ways = 3 if match.statistics & {"mean", "sum"} else 15  # in which a point might match
                odds *= 1 if is_lone else min(ways * match.chance, 2)
                end = row + 1
                seen.append(match.statistics)
            elif is_odd or self.is_named(row):
                end = row + 1
            else:
                odds *= 100 if self.label(row) and not self._likeness(row, start) else math.inf
        if seen and not self.label(start) and all(each <= _TYPICAL for each in seen):
            odds = max(odds, _NO_COINCIDENCE)  # they may be measurements made again
        return odds, list(range(start, end))

    def _matches(self, row: int, start: int) -> _Match | None:
        is_named, likeness = self.is_named(row), self._likeness(row, start)
        samples = [sample for sample in self._samples if not _steps_on(sample.values, start)]
        if not is_named and likeness >= 0 and (likeness or len(samples) < len(self._samples)):
            return None
        is_worth_sorting = is_named or likeness < 0 or row > start or start < 2000
        trusts_range = start >= _FEWEST_BEYOND_CHANCE or bool(self.label(row))
        return _match(samples, row, start, with_quartiles=is_worth_sorting, trusts_range=trusts_range)

    def is_named(self, row: int, match: _Match | None = None) -> bool:
        """Whether its label is a statistic's name, and with a ``match``, not some other statistic's."""
        name = STATISTIC_LABEL.fullmatch(self.label(row) or "")
        return bool(
            name and (not match or name.lastgroup in match.statistics or TOTAL_LABEL.fullmatch(name[0]))
        )

    def _likeness(self, row: int, start: int) -> int:
        """1 if it is labelled as the rows before ``start`` are, -1 if it breaks their pattern, or else 0."""
        above = [cells for i, cells in self._tail.items() if i < start]
        likeness = 0
        for j, cell in enumerate(self._tail.get(row, ())):
            if j in self._numbers:
                likeness -= is_text(cell) and not any(is_text(cells[j]) for cells in above)
                continue
            shapes = {_shape(cells[j]) for cells in above}
            if _shape(cell) not in shapes:
                likeness -= not cell.strip() or 3 * len(shapes) <= len(above)
            elif cell.strip():
                return 1
        return -1 if likeness else 0


def _steps_on(values: Array, row: int) -> bool:
    """Whether the column counts evenly into this row, as a row number or a clock does."""
    steps = np.diff(values[row - _FEWEST_SUMMED : row + 1])
    return bool(steps[0]) and np.allclose(steps, steps[0], rtol=1e-6, atol=0)


def find_summaries(
    numbers: Mapping[int, Array],
    words: Sequence[dict[int, str]],
    length: int,
    tail: Mapping[int, Row],
    gaps: Sequence[int],
) -> tuple[Labelled, Labelled]:
    """The rows that are summaries, and those that only may be.

    ``words`` holds each column's cells that read like “Total”, and ``gaps`` the rows that follow a blank one.
    Among text the word may be a category, so there it must be used once at the foot, or add up.
    """
    labels = {
        row: label for column in words if 2 * len(column) <= length + 1 for row, label in column.items()
    }
    sure = {row for j in numbers for row in words[j]}
    uses, end = Counter(labels.values()), length
    foot = _Foot(numbers, length, tail, gaps)
    with np.errstate(all="ignore"):
        found, doubtful = foot.find()
        sure.update(found, _subtotals(list(numbers.values())[:_COLUMNS_COMPARED], sorted(labels), length))
    # Below a plain “Mean”, “SD” is no state, even if its values are out of date.
    lone = sure | {row for row, label in labels.items() if uses[label] == 1}
    while end - 1 in lone or foot.is_named(end - 1):
        end -= 1
    sure.update(range(min(lone & set(range(end, length)), default=length), length))
    doubtful += range(end, length) if len(set(map(foot.label, range(end, length)))) > 1 else ()
    if len(sure) == length:
        sure = set()
    named = {row: labels.get(row) or foot.label(row) for row in sorted({*sure, *doubtful, *labels})}
    return {row: named.pop(row) for row in sorted(sure)}, named


def _subtotals(numbers: Sequence[Array], labelled: list[int], length: int) -> list[int]:
    """The labelled rows that sum up the stretch of points just above them or, at the top, below them."""
    stretches = [
        range(a + 1, b) for a, b in zip([-1, *labelled], [*labelled, length], strict=True) if b > a + 1
    ]
    found, n = [], 0
    for row in labelled[:_MOST_SUBTOTALS] if stretches else ():
        n += n + 1 < len(stretches) and stretches[n + 1].start < row
        points = stretches[n]
        samples = [_Sample(np.append(values[points.start : points.stop], values[row])) for values in numbers]
        if len(points) > 1 and _match(samples, len(points), len(points)):
            found.append(row)
    return found if 3 * len(found) >= min(len(labelled), _MOST_SUBTOTALS) else []  # else it is a category
