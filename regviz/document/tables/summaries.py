"""Rows that sum up the others, and so are not points: known by their labels and their values together."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations
from typing import TypeAlias

import numpy as np

from regviz.document.tables.cells import form_of, is_text
from regviz.document.tables.source import Row
from regviz.support.arrays import Array

Labelled: TypeAlias = dict[int, str | None]  # rows, each with its label if it has one

_AFTER_LABEL = r"\.?(?: ?\(.{0,30}\))? ?[:=]?"
# These words need no proof from the values.
TOTAL_LABEL = re.compile(
    r"(?:grand |sub-? ?|overall |column |class )?"
    r"(?:totals?(?: .{1,30})?|.{1,30} total|sums?|means?|averages?|avg|median|std?\.? ?dev|standard deviation"
    r"|summe|gesamt(?:summe)?|insgesamt|mittelwert|durchschnitt|totale|totaal|somme|moyenne|suma|summa|soma"
    r"|promedio|gemiddelde|średnia|průměr|razem|celkem|итого|всего|среднее|合計|合计|总计|平均|합계|평균|Σ"
    rf"|slope|intercept){_AFTER_LABEL}",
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
_LONGEST_FOOTER = 20
_LONGEST_RESULTS = 5
_LONG_TABLE = 10_000
_MOST_SUBTOTALS = 1000
_FEWEST_SUMMED = 3
_FEWEST_BEYOND_CHANCE = 8  # x = 1, 2, 3, 4, 10 with y = 2x is a lesson on leverage
# Chances that points would look so like summaries: to note, to be sure, and given a label or odd values.
_UNLIKELY, _NO_COINCIDENCE, _MARKED = 0.6, 0.001, 0.0005
_REPEATABLE = {"min", "max", "quartile"}  # values that a point may well have
_SUMS = {"sum", "mean", "count"}
_COLUMNS_COMPARED = 30
_ROWS_SAMPLED = 100
_COARSE = 0.05  # the chance of one value, in a short scale such as 1 to 5
_FAR = 4  # standard deviations


@dataclass(frozen=True)
class Footer:
    """The last rows of a table."""

    numbers: Mapping[int, Array]  # whole columns, by position
    length: int
    tail: Mapping[int, Row]  # the last rows' cells, unless they were plain numbers
    gaps: Sequence[int]  # the last few rows that follow a blank one

    def label(self, row: int) -> str | None:
        words = [cell.strip() for cell in self.tail.get(row, ()) if is_text(cell)]
        return next(filter(STATISTIC_LABEL.fullmatch, words), words[0] if words else None)

    def name(self, row: int) -> re.Match[str] | None:
        return STATISTIC_LABEL.fullmatch(self.label(row) or "")

    def find(self) -> tuple[list[int], list[int]]:
        """The rows that are summaries, and those that only may be."""
        starts = range(max(_FEWEST_SUMMED, self.length - _LONGEST_FOOTER), self.length)
        footers = [self._weigh(start) for start in starts]
        best = min(footers, default=(1, []))[0]
        likely = next((rows for chance, rows in footers if chance < _UNLIKELY), [])
        if best < _NO_COINCIDENCE:
            # A point just above the summaries must not be swept up with them on a slight match.
            sure = [rows for chance, rows in footers if chance <= min(30 * best, _NO_COINCIDENCE)][-1]
            return sure, list(range(likely[0], self.length))
        results, doubtful = self._results()
        return results, doubtful + likely

    def _weigh(self, start: int) -> tuple[float, list[int]]:
        """The chance that points from ``start`` on would look so like summaries, and the rows that do."""
        columns = [values for values in self.numbers.values() if not _steps_on(values, start)]
        body, is_counted = _Body(columns, slice(start)), len(columns) < len(self.numbers)
        chance, rows, seen = _NO_COINCIDENCE if start in self.gaps else 1.0, list[int](), list[set[str]]()
        for row in range(start, self.length):
            name, likeness = self.name(row), self._likeness(row, start) or int(is_counted)
            is_marked, is_odd = bool(name) or likeness < 0, body.is_odd(row)
            is_worth_trying = is_marked or (not likeness and (is_odd or row > start or start < _LONG_TABLE))
            held, by_chance = body.match(row) if is_worth_trying else (set(), 1)
            if likeness < 0 or (name and (name.lastgroup in held or TOTAL_LABEL.fullmatch(name[0]))):
                by_chance *= _MARKED
            elif held <= _REPEATABLE and (held in seen or not self.label(row) or start == self.length - 1):
                by_chance = 2  # a measurement made again
            elif not held & _SUMS:
                by_chance *= 10 if held & {"spread", "quartile"} else 1  # they are defined in many ways
            elif not is_odd:
                by_chance *= 2
            elif start >= _FEWEST_BEYOND_CHANCE or self.label(row):
                by_chance *= _MARKED

            if held:
                chance, rows = chance * by_chance, list(range(start, row + 1))
                seen.append(held)
            elif not rows or not (is_marked or (self.label(row) and not likeness)):
                return math.inf, []
            elif is_marked:
                rows.append(row)
            else:
                chance *= 100  # an unknown statistic, or else a point
        return chance, rows

    def _results(self) -> tuple[list[int], list[int]]:
        """A few rows below the only blank one, if their values are unlike the points': sure, or doubtful."""
        start = self.gaps[0] if len(self.gaps) == 1 else self.length
        rows, body = range(start, self.length), _Body(list(self.numbers.values()), slice(start))
        if len(rows) > min(_LONGEST_RESULTS, start - 1) or not any(map(body.is_odd, rows)):
            return [], []
        is_labelled = all(self.label(row) and self._likeness(row, start) < 0 for row in rows)
        return ([*rows], []) if is_labelled or body.has_line_in([*rows]) else ([], [*rows])

    def _likeness(self, row: int, start: int) -> int:
        """1 if it is labelled as the rows before ``start`` are, -1 if it breaks their pattern, or else 0."""
        above, likeness = [cells for i, cells in self.tail.items() if i < start], 0
        for j, cell in enumerate(self.tail.get(row, ())):
            if j in self.numbers:
                likeness -= _is_label(cell) and not any(_is_label(cells[j]) for cells in above)
            elif _shape(cell) not in (shapes := {_shape(cells[j]) for cells in above}):
                likeness -= not cell.strip() or 3 * len(shapes) <= len(above)
            elif cell.strip():
                return 1
        return -1 if likeness else 0


def _is_label(cell: str) -> bool:
    return cell.endswith("%") or is_text(cell)  # pandas calls a quartile “25%”


@lru_cache(maxsize=4096)
def _shape(cell: str) -> str:
    return "9" if form_of(cell) else re.sub(r"\d+", "9", cell.strip())


def _steps_on(values: Array, row: int) -> bool:
    """Whether the column counts evenly into this row, as a row number or a clock does."""
    steps = np.diff(values[row - _FEWEST_SUMMED : row + 1])
    return bool(steps[0]) and np.allclose(steps, steps[0], rtol=1e-6, atol=0)


def find_summaries(footer: Footer, words: Sequence[dict[int, str]]) -> tuple[Labelled, Labelled]:
    """The rows that are summaries, and those that only may be.

    ``words`` holds each column's cells that read like “Total”. Among text the word may be a category, so
    there it must be used once in the footer, or add up.
    """
    length = end = footer.length
    labels = {row: word for column in words if 2 * len(column) <= length + 1 for row, word in column.items()}
    with np.errstate(all="ignore"):
        found, doubtful = footer.find()
        sure = {
            *found,
            *_subtotals(footer, sorted(labels)),
            *(row for j in footer.numbers for row in words[j]),
        }
    # Below a plain “Mean”, “SD” is no state, even if its values are out of date.
    uses = Counter(labels.values())
    plain = sure | {row for row, label in labels.items() if uses[label] == 1}
    while end - 1 in plain or footer.name(end - 1):
        end -= 1
    sure.update(range(min(plain & set(range(end, length)), default=length), length))
    if len(set(map(footer.label, range(end, length)))) > 1:
        doubtful += range(end, length)
    named = {row: labels.get(row) or footer.label(row) for row in sorted({*sure, *doubtful, *labels})}
    return {row: named.pop(row) for row in sorted(sure) if len(sure) < length}, named


def _subtotals(footer: Footer, labelled: list[int]) -> list[int]:
    """The labelled rows that sum up the stretch of points just above them or, at the top, below them."""
    ends = zip([-1, *labelled], [*labelled, footer.length], strict=True)
    stretches = [slice(a + 1, b) for a, b in ends if b > a + 1]
    found, n = [], 0
    for row in labelled[:_MOST_SUBTOTALS] if stretches else ():
        n += n + 1 < len(stretches) and stretches[n + 1].start < row
        if _Body(list(footer.numbers.values()), stretches[n]).match(row)[0]:
            found.append(row)
    return found if 3 * len(found) >= min(len(labelled), _MOST_SUBTOTALS) else []  # else it is a category


class _Column:
    """One column, and what its values are like in the rows that are taken to be points."""

    def __init__(self, values: Array, rows: slice) -> None:
        self.values, self.points = values, values[rows]
        self.sample = self.points[-_ROWS_SAMPLED:]
        self.finite = _finite(self.sample)
        self.last_place = min(map(_last_place, self.finite[-30:].tolist()), default=0)

    @cached_property
    def mean(self) -> float:
        return float(self.finite.mean())

    @cached_property
    def sd(self) -> float:
        return float(self.finite.std())

    @cached_property
    def statistics(self) -> dict[str, list[float]]:
        """Each in all of its usual definitions."""
        values = np.sort(_finite(self.points))
        n, total, variance = len(values), float(values.sum()), float(values.var())
        low, high, unbiased = float(values[0]), float(values[-1]), variance * n / (n - 1)
        # As Excel's QUARTILE.INC and QUARTILE.EXC. np.quantile would take longer than all the rest.
        ranks = [rank for share in (0.25, 0.5, 0.75) for rank in (share * (n - 1), share * (n + 1) - 1)]
        return {
            "sum": [total],
            "mean": [total / n],
            "count": [n],
            "spread": [variance, unbiased, variance**0.5, unbiased**0.5, (unbiased / n) ** 0.5, high - low],
            "min": [low],
            "max": [high],
            "quartile": np.interp(ranks, np.arange(n), values).tolist(),
        }


class _Body:
    """The rows that are taken to be points, against which another row is judged."""

    def __init__(self, columns: Sequence[Array], rows: slice) -> None:
        self._columns = [_Column(values, rows) for values in columns[:_COLUMNS_COMPARED]]
        self._spreads: dict[tuple[_Column, ...], Array] = {}

    def is_odd(self, row: int) -> bool:
        """Whether a value has more decimals than the points have, or lies far from them."""
        return any(
            column.last_place > max(_last_place(value), 1e-7) or abs(value - column.mean) > _FAR * column.sd
            for column, value in self._cells(row).items()
        )

    def match(self, row: int) -> tuple[set[str], float]:
        """The statistics that the row holds in every column, and roughly the chance that a point would."""
        cells, hits, widths = self._cells(row), list[set[str]](), list[float]()
        if len(cells) < 2:
            return set(), 1
        finest = min(map(_last_place, cells.values()))
        for column, value in cells.items():
            errors = {name: min(abs(way - value) for way in ways) for name, ways in column.statistics.items()}
            # 53 is 53.0 if the row and the column both have decimals. Nobody rounds by more than the SD.
            place = min(max(finest, column.last_place), column.sd)
            hits.append({name for name, error in errors.items() if _rounds_to(value, error, place)})
            hits[-1] -= set() if value > 0 else {"spread"}  # a small variance is not written as 0
            if not hits[-1]:
                return set(), 1
            is_exact = _rounds_to(value, min(errors.values()), 0)
            widths.append(min(_last_place(value), column.last_place if is_exact else place))
        # A row of totals often has the mean of a column that cannot be summed.
        usual = [each & _SUMS for each in hits]
        held = set[str]().union(*usual) if all(usual) else set.intersection(*hits)
        return held, self._chance(cells, widths) if held else 1

    def has_line_in(self, rows: list[int]) -> bool:
        """Whether the rows hold both the slope and the intercept of one early column against another."""
        cells = [value for column in self._columns[:4] for value in column.values[rows] if value % 1 > 0]
        for pair in permutations([column.points for column in self._columns[:4]], 2):
            x, y = (values[np.isfinite(sum(pair))] for values in pair)
            slope = np.sum((x - np.sum(x) / len(x)) * y) / np.sum((x - np.sum(x) / len(x)) ** 2)
            line = slope, np.sum(y - slope * x) / len(x)
            if all(any(_rounds_to(cell, abs(cell - each)) for cell in cells) for each in line):
                return True
        return False

    def _cells(self, row: int) -> dict[_Column, float]:
        values = ((column, float(column.values[row])) for column in self._columns if len(column.finite) > 1)
        return {column: value for column, value in values if math.isfinite(value)}

    def _chance(self, cells: dict[_Column, float], widths: list[float]) -> float:
        """Of a point in so small a box."""
        if (columns := tuple(cells)) not in self._spreads:
            self._spreads[columns] = _residual_spreads(np.column_stack([each.sample for each in columns]))
        chance = 1.0
        for column, width, spread in zip(columns, widths, self._spreads[columns], strict=False):
            ties = np.count_nonzero(column.sample == cells[column])
            own = max(width / (2.5 * spread), (ties - 1) / len(column.sample))
            chance *= 1 if ties and own > _COARSE else min(1, own)
        return chance


def _residual_spreads(points: Array) -> Array:
    """Of each column, once those before it are known, for as many columns as the rows can tell."""
    points = points[(np.abs(points) < 1e150).all(axis=1)]
    if len(points) < 2:
        return np.empty(0)
    spreads: Array = np.abs(np.diag(np.linalg.qr(points - points.mean(axis=0), "r"))) / math.sqrt(len(points))
    return spreads[: max(1, len(points) - 2)]


def _finite(values: Array) -> Array:
    return values[np.isfinite(values)]


def _rounds_to(value: float, error: float, coarsest: float = 1) -> bool:
    return error <= min(_last_place(value), coarsest) / 2 + 1e-9 * abs(value)


@lru_cache(maxsize=4096)
def _last_place(value: float) -> float:
    digits, _, exponent = f"{value:.12e}".partition("e")
    return min(1.0, 10.0 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))
