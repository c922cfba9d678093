"""One column, gathered a stretch at a time and then given a kind, values and labels."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import LARGEST_VALUE, NO_GROUP
from regviz.document.tables.cells import (
    AS_SECONDS,
    DateForm,
    Shapes,
    StoredNumber,
    compact_dates,
    is_missing,
    iso_date,
)
from regviz.document.tables.source import MAX_GROUPS
from regviz.document.tables.summaries import TOTAL_LABEL
from regviz.document.tables.wording import one_line, quoted
from regviz.support.arrays import Array, Indices
from regviz.support.errors import InputError

# "None" and "-" are left alone: they are as often the name of a treatment.
_NO_LABEL = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "***"}

Kind: TypeAlias = Literal["number", "date", "text"]

MARKS = (".", ",")
_CHOICES = {
    "decimal": {".": "Decimal point", ",": "Decimal comma"},
    "date_order": {"dmy": "Day first", "mdy": "Month first"},
}
_FLAGS = {
    "decimal": "--decimal point or --decimal comma",
    "date_order": "--date-order dmy or --date-order mdy",
}
_SECONDS_A_DAY = 86_400
_MOST_SPELLINGS = 2 * MAX_GROUPS  # some may differ only in spaces
_KEPT_EXAMPLES = 20  # a stretch


class AmbiguityError(InputError):
    """A chosen column reads two ways. ``choices`` labels each value of the ReadOptions field ``option``."""

    def __init__(self, option: str, question: str, choices: dict[str, str]) -> None:
        super().__init__(f"{question} Say which with {_FLAGS[option]}.")
        self.option, self.question, self.choices = option, question, choices


@dataclass(frozen=True)
class Example:
    line: int
    text: str
    readings: tuple[float, float]


class Tally:
    """A column's values under both conventions, kept until the whole column has shown which is meant.

    They are decimal point and decimal comma for numbers, and day first and month first for dates.
    """

    def __init__(self) -> None:
        self.count = 0
        self.shown: set[int] = set()  # the conventions, 0 or 1, that some cell can only be read in
        self.undecided: Example | None = None  # the first cell that has a different value in each
        self.remarks: dict[str, None] = {}
        self._pieces: list[tuple[int, Array, Array]] = []

    def add_plain(self, start: int, values: Array) -> None:
        """Numbers that were read with a decimal point."""
        self.count += len(values)
        if 0 not in self.shown and (values != np.rint(values)).any():
            self.shown.add(0)
        self._pieces.append((start, values, values))

    def add(self, start: int, readings: Array, cells: Sequence[str], lines: Sequence[int]) -> None:
        first, second = readings[0].copy(), readings[1].copy()
        has_first, has_second = ~np.isnan(first), ~np.isnan(second)
        self.count += int(np.count_nonzero(has_first | has_second))
        self.shown.update(compress((0, 1), [(has_first > has_second).any(), (has_second > has_first).any()]))
        same = np.array_equal(first, second, equal_nan=True)
        self._pieces.append((start, first, first if same else second))
        if not self.undecided and len(rows := np.flatnonzero(has_first & has_second & (first != second))):
            self.undecided = Example(lines[rows[0]], cells[rows[0]], (first[rows[0]], second[rows[0]]))

    def convention(self, asked: Sequence[bool], usual: set[int]) -> int | None:
        """The column's own, or else the one asked for, or else the usual one. None if these leave it open."""
        opinions = self.shown, set(compress((0, 1), asked)), self.shown or usual
        return next((min(opinion) for opinion in opinions if len(opinion) == 1), None)

    def values(self, length: int, convention: int) -> Array:
        """A cell that can only be read the other way is read that way. Call it once."""
        values = np.full(length, np.nan)
        while self._pieces:
            start, *readings = self._pieces.pop()
            chosen, other = readings[convention], readings[1 - convention]
            if chosen is not other:
                chosen = np.where(np.isnan(chosen), other, chosen)
            values[start : start + len(chosen)] = chosen
        return values


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    codes: NDArray[np.int16]  # an index into names, or NO_GROUP


class LabelCollector:
    """A column's distinct values, for as long as they are few enough to be groups."""

    def __init__(self) -> None:
        self._codes: dict[str | float, int] = {}
        self._pieces: list[NDArray[np.int16]] = []

    def add(self, cells: Sequence[str] | Array) -> None:
        if len(self._codes) > _MOST_SPELLINGS:
            return
        places: Indices | slice = slice(None)
        if isinstance(cells, np.ndarray):
            distinct, places = np.unique(cells, return_inverse=True)
            cells = distinct.tolist()
        for cell in dict.fromkeys(cells):
            self._codes.setdefault(cell, len(self._codes))
        if len(self._codes) <= _MOST_SPELLINGS:
            self._pieces.append(np.fromiter(map(self._codes.__getitem__, cells), np.int16)[places])

    def finish(self) -> Labels | None:
        if len(self._codes) > _MOST_SPELLINGS:
            return None
        found, has_numbers = dict[str, tuple[int, str]](), float in map(type, self._codes)

        def code(cell: str | float) -> int:
            key = label = one_line(cell) if isinstance(cell, str) else repr(cell).removesuffix(".0")
            with suppress(ValueError):  # where part of the column arrived as numbers, 1.0 and 1 are one group
                key = repr(float(label)) if has_numbers else label
            return NO_GROUP if label in _NO_LABEL else found.setdefault(key, (len(found), label))[0]

        codes = np.array(list(map(code, self._codes)), np.int16)[np.concatenate(self._pieces)]
        return Labels(tuple(name for _, name in found.values()), codes) if len(found) <= MAX_GROUPS else None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: Array  # NaN where a cell holds none; empty for text
    labels: Labels | None  # None when there are too many to be groups
    examples: dict[int, str]  # by row, the text of some of the cells that hold no value
    aliases: tuple[str, ...] = ()  # its cells in the other header rows
    notes: tuple[str, ...] = ()
    ambiguity: AmbiguityError | None = None
    is_clock: bool = False  # its numbers are times, in seconds
    text: str = ""  # for a column of text: its cells, a line each


@dataclass(eq=False)
class ColumnBuilder:
    name: str
    aliases: tuple[str, ...]
    starts_with_values: bool
    length: int = 0
    numbers: Tally = field(default_factory=Tally)
    dates: Tally = field(default_factory=Tally)
    labels: LabelCollector = field(default_factory=LabelCollector)
    examples: dict[int, str] = field(default_factory=dict)
    total_labels: dict[int, str] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    text_count: int = 0
    has_dotted_dates: bool = False
    has_bare_integers: bool = False

    def add_numbers(self, values: Array) -> None:
        self.numbers.add_plain(self.length, values)
        self.labels.add(values)
        if not self.starts_with_values:
            self.texts.append("\n".join(f"{value:.15g}" for value in values.tolist()))
        self.length += len(values)

    def add_cells(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        shapes = Shapes(cells)
        found = defaultdict[Tally, Array](lambda: np.full((2, len(cells)), np.nan))
        for form, rows, characters in shapes.values():
            tally = self.dates if isinstance(form, DateForm) else self.numbers
            found[tally][:, rows] = form.readings(characters)
            tally.remarks.update(dict.fromkeys(form.remarks))
            self.has_dotted_dates |= isinstance(form, DateForm) and form.is_dotted
        self.has_bare_integers |= not shapes.distinct.keys().isdisjoint(("9", "99", "999"))
        if StoredNumber in map(type, cells) and self.numbers in found:
            stored = [type(cell) is StoredNumber for cell in cells]
            found[self.numbers][1, stored] = found[self.numbers][0, stored]

        has_value = np.zeros(len(cells), bool)
        for tally, readings in found.items():
            has_value |= ~np.isnan(readings).all(axis=0)
            tally.add(self.length, readings, cells, lines)
        if not has_value.all():
            self._note_others(cells, shapes, np.flatnonzero(~has_value).tolist())
        self.labels.add(cells)
        if not self.starts_with_values:
            self.texts.append(shapes.lines)
        self.length += len(cells)

    def _note_others(self, cells: Sequence[str], shapes: Shapes, rows: list[int]) -> None:
        self.examples.update((self.length + row, cells[row]) for row in rows[:_KEPT_EXAMPLES])
        counts = np.bincount(shapes.codes[rows], minlength=len(shapes.distinct)).tolist()
        for shape, code in shapes.distinct.items():
            self.text_count += 0 if is_missing(shape) else counts[code]
            if TOTAL_LABEL.fullmatch(shape):
                labelled = np.flatnonzero(shapes.codes == code).tolist()
                self.total_labels.update((self.length + row, cells[row]) for row in labelled)

    @property
    def kind(self) -> Kind:
        count = max(self.numbers.count, self.dates.count)
        if not count or (count < self.text_count and not self.starts_with_values):
            return "text"
        return "number" if count == self.numbers.count else "date"

    def finish(self, decimal: str | None, date_order: str | None, beside: set[int], delimiter: str) -> Column:
        """``beside`` holds the decimal marks that the table's columns of numbers have shown."""
        column = Column(self.name, self.kind, np.empty(0), self.labels.finish(), self.examples, self.aliases)
        if column.kind == "text":
            return replace(column, text="\n".join(self.texts))
        is_date = column.kind == "date"
        values, notes, ambiguity = (
            self._as_dates(date_order) if is_date else self._as_numbers(decimal, beside, delimiter)
        )
        is_clock = AS_SECONDS in notes
        if is_clock and (days := _midnights(values)).any():
            values += days * _SECONDS_A_DAY
            notes.append("running on past midnight")
        values.flags.writeable = False
        said = (f"Read {quoted(self.name)} {', '.join(notes)}.",) if notes else ()
        return replace(column, values=values, notes=said, ambiguity=ambiguity, is_clock=is_clock)

    def _as_numbers(
        self, asked: str | None, beside: set[int], delimiter: str
    ) -> tuple[Array, list[str], AmbiguityError | None]:
        tally, example = self.numbers, self.numbers.undecided
        mark = tally.convention([asked == each for each in MARKS], beside)
        notes, ambiguity = list(tally.remarks), None
        if len(tally.shown) == 2:
            notes.append("with both decimal points and decimal commas")
        if example:
            readings = [f"{value:.15g}" for value in example.readings]
            has_point = "." in example.text
            # Commas between cells, dollars and pounds go with decimal points, as do a logger's 1.234s.
            is_english = delimiter == "," or "$" in example.text or "£" in example.text
            is_logged = has_point and delimiter != ";" and not self.has_bare_integers
            is_assumed = mark is None and not tally.shown and (is_english or is_logged)
            mark = 0 if is_assumed else mark
            if mark is None:
                ambiguity = self._ask("decimal", example, readings)
            elif mark == has_point:
                notes.append(f"with thousands separators ({quoted(example.text)} is {readings[mark]})")
            elif is_assumed and delimiter != ",":
                notes.append(f"with decimal points ({quoted(example.text)} is not {readings[1]})")
        return tally.values(self.length, mark or 0), notes, ambiguity

    def _as_dates(self, asked: str | None) -> tuple[Array, list[str], AmbiguityError | None]:
        tally, example = self.dates, self.dates.undecided
        order = tally.convention([asked == "dmy", asked == "mdy"], {0} if self.has_dotted_dates else set())
        notes, ambiguity = ["as days since 1970", *tally.remarks], None
        if len(tally.shown) == 2:
            notes.append("with the day first in some rows and the month first in others")
        if example:
            readings = [iso_date(value) for value in example.readings]
            if order is None:
                ambiguity = self._ask("date_order", example, readings)
            else:
                notes.append(f"{('day', 'month')[order]} first ({quoted(example.text)} is {readings[order]})")
        return tally.values(self.length, order or 0), notes, ambiguity

    def _ask(self, option: str, example: Example, readings: list[str]) -> AmbiguityError:
        place, titles = f"In {quoted(self.name)} on line {example.line}", _CHOICES[option]
        choices = {value: f"{titles[value]}: {each}" for value, each in zip(titles, readings, strict=True)}
        return AmbiguityError(option, f"{place}, is {quoted(example.text)} {' or '.join(readings)}?", choices)


def with_compact_dates(column: Column) -> Column:
    is_plain = column.kind == "number" and not column.notes
    if not is_plain or (days := compact_dates(column.values)) is None:
        return column
    row = np.isfinite(days).argmax()
    example = f"{column.values[row]:.0f} is {iso_date(days[row])}"
    note = f"Read {quoted(column.name)} as dates, in days since 1970 ({example})."
    return replace(column, kind="date", values=days, notes=(note,))


def _midnights(seconds: Array) -> Array:
    """How many have passed by each row, if the times are a log's: rising, but for a fall at each midnight."""
    days, timed = np.zeros(len(seconds)), np.flatnonzero(np.abs(seconds) <= LARGEST_VALUE)
    steps = np.diff(seconds[timed])
    if (seconds[timed] <= _SECONDS_A_DAY).all() and (steps % _SECONDS_A_DAY <= _SECONDS_A_DAY / 4).all():
        days[timed[1:]] = np.cumsum(steps < 0)
    return days
