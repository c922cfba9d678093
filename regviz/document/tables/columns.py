"""One column, gathered a stretch at a time and then given a kind, values and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
    date_text,
    is_missing,
)
from regviz.document.tables.source import MAX_GROUPS
from regviz.document.tables.summaries import TOTAL_LABEL
from regviz.document.tables.wording import one_line, quoted
from regviz.support.arrays import Array
from regviz.support.errors import InputError

# "None" and "-" are left alone: they are as often the name of a treatment.
_NO_LABEL = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "***"}

Kind: TypeAlias = Literal["number", "date", "text"]

MARKS = (".", ",")
ORDERS = ("dmy", "mdy")
_FLAGS = {
    "decimal": "--decimal point or --decimal comma",
    "date_order": "--date-order dmy or --date-order mdy",
}
_SECONDS_A_DAY = 86_400
_KEPT_EXAMPLES = 20  # a stretch


class AmbiguityError(InputError):
    """A chosen column reads two ways. ``choices`` labels each value of the ReadOptions field ``option``."""

    def __init__(self, option: str, question: str, choices: dict[str, str]) -> None:
        super().__init__(f"{question} Say which with {_FLAGS[option]}.")
        self.option = option
        self.question = question
        self.choices = choices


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

    def add(self, start: int, first: Array, second: Array) -> int | None:
        """Returns the index of the first cell that reads two ways, if there is one."""
        has_first, has_second = ~np.isnan(first), ~np.isnan(second)
        self.count += int(np.count_nonzero(has_first | has_second))
        self.shown.update(
            i for i, only in enumerate((has_first > has_second, has_second > has_first)) if only.any()
        )
        same = np.array_equal(first, second, equal_nan=True)
        self._pieces.append((start, first, first if same else second))
        differ = has_first & has_second & (first != second)
        return int(differ.argmax()) if differ.any() else None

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
        self._codes: dict[str, int] = {}
        self._pieces: list[NDArray[np.int16] | Array] = []
        self._numbers: set[float] = set()
        self._too_many = False

    def add_cells(self, cells: Sequence[str]) -> None:
        if self._too_many:
            return
        for cell in dict.fromkeys(cells):
            self._codes.setdefault(cell, len(self._codes))
        self._too_many = len(self._codes) > 2 * MAX_GROUPS  # some may differ only in spaces
        if not self._too_many:
            self._pieces.append(np.fromiter(map(self._codes.__getitem__, cells), np.int16, len(cells)))

    def add_numbers(self, values: Array) -> None:
        if not self._too_many:
            self._numbers.update(np.unique(values).tolist())
            self._too_many = len(self._numbers) > MAX_GROUPS
            self._pieces.append(values)

    def finish(self) -> Labels | None:
        if self._too_many:
            return None
        found: dict[str | float, tuple[int, str]] = {}

        def code(label: str) -> int:
            if label in _NO_LABEL:
                return NO_GROUP
            try:  # where part of the column arrived as numbers, 1.0 and 1 must be one group
                key = float(label) if self._numbers else label
            except ValueError:
                key = label
            return found.setdefault(key, (len(found), label))[0]

        numbers = np.array(sorted(self._numbers))
        of_cells = np.array([code(one_line(cell)) for cell in self._codes], np.int16)
        of_numbers = np.array([code(repr(value).removesuffix(".0")) for value in numbers.tolist()], np.int16)
        if len(found) > MAX_GROUPS:
            return None
        codes = [
            of_cells[piece.astype(np.intp)]
            if piece.dtype == np.int16
            else of_numbers[numbers.searchsorted(piece)]
            for piece in self._pieces
        ]
        return Labels(tuple(label for _, label in found.values()), np.concatenate(codes))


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
        self.labels.add_numbers(values)
        if not self.starts_with_values:
            self.texts.append("\n".join(f"{value:.15g}" for value in values.tolist()))
        self.length += len(values)

    def add_cells(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        shapes = Shapes(cells)
        found: dict[Tally, Array] = {}
        for form, rows, characters in shapes.values():
            tally = self.dates if isinstance(form, DateForm) else self.numbers
            if tally not in found:
                found[tally] = np.full((2, len(cells)), np.nan)
            found[tally][:, rows] = form.readings(characters)
            tally.remarks.update(dict.fromkeys(form.remarks))
            self.has_dotted_dates |= isinstance(form, DateForm) and form.is_dotted
        self.has_bare_integers |= not shapes.distinct.keys().isdisjoint(("9", "99", "999"))
        if StoredNumber in map(type, cells) and self.numbers in found:
            stored = [type(cell) is StoredNumber for cell in cells]
            found[self.numbers][1, stored] = found[self.numbers][0, stored]

        has_value = np.zeros(len(cells), bool)
        for tally, (first, second) in found.items():
            has_value |= ~np.isnan(first) | ~np.isnan(second)
            row = tally.add(self.length, first.copy(), second.copy())
            if row is not None and not tally.undecided:
                tally.undecided = Example(lines[row], cells[row], (first[row], second[row]))
        self._note_others(cells, shapes, np.flatnonzero(~has_value).tolist())
        self.labels.add_cells(cells)
        if not self.starts_with_values:
            self.texts.append(shapes.lines)
        self.length += len(cells)

    def _note_others(self, cells: Sequence[str], shapes: Shapes, rows: list[int]) -> None:
        if not rows:
            return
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
        kind = self.kind
        values, notes, ambiguity = np.empty(0), list[str](), None
        if kind == "number":
            values, notes, ambiguity = self._as_numbers(decimal, beside, delimiter)
        elif kind == "date":
            values, notes, ambiguity = self._as_dates(date_order)
        is_clock = kind == "number" and AS_SECONDS in notes
        if is_clock and (days := _midnights(values)).any():
            values += days * _SECONDS_A_DAY
            notes.append("running on past midnight")
        values.flags.writeable = False
        text = "\n".join(self.texts) if kind == "text" else ""
        said = (f"Read {quoted(self.name)} {', '.join(notes)}.",) if notes else ()
        return Column(
            self.name,
            kind,
            values,
            self.labels.finish(),
            self.examples,
            self.aliases,
            said,
            ambiguity,
            is_clock,
            text,
        )

    def _as_numbers(
        self, asked: str | None, beside: set[int], delimiter: str
    ) -> tuple[Array, list[str], AmbiguityError | None]:
        tally, example = self.numbers, self.numbers.undecided
        mark = _settled(tally.shown, {MARKS.index(asked)} if asked else set(), tally.shown or beside)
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
                labels = [f"Decimal point: {readings[0]}", f"Decimal comma: {readings[1]}"]
                ambiguity = self._ask("decimal", example, readings, dict(zip(MARKS, labels, strict=True)))
            elif mark == has_point:
                notes.append(f"with thousands separators ({quoted(example.text)} is {readings[mark]})")
            elif is_assumed and delimiter != ",":
                notes.append(f"with decimal points ({quoted(example.text)} is not {readings[1]})")
        return tally.values(self.length, mark or 0), notes, ambiguity

    def _as_dates(self, asked: str | None) -> tuple[Array, list[str], AmbiguityError | None]:
        tally, example = self.dates, self.dates.undecided
        usual = {0} if self.has_dotted_dates else set()
        order = _settled(tally.shown, {ORDERS.index(asked)} if asked else set(), tally.shown or usual)
        notes, ambiguity = ["as days since 1970", *tally.remarks], None
        if len(tally.shown) == 2:
            notes.append("with the day first in some rows and the month first in others")
        if example:
            readings = [date_text(value) for value in example.readings]
            if order is None:
                labels = [f"Day first: {readings[0]}", f"Month first: {readings[1]}"]
                ambiguity = self._ask("date_order", example, readings, dict(zip(ORDERS, labels, strict=True)))
            else:
                notes.append(f"{('day', 'month')[order]} first ({quoted(example.text)} is {readings[order]})")
        return tally.values(self.length, order or 0), notes, ambiguity

    def _ask(
        self, option: str, example: Example, readings: list[str], choices: dict[str, str]
    ) -> AmbiguityError:
        place = f"In {quoted(self.name)} on line {example.line}"
        return AmbiguityError(option, f"{place}, is {quoted(example.text)} {' or '.join(readings)}?", choices)


def with_compact_dates(column: Column) -> Column:
    is_plain = column.kind == "number" and not column.notes
    if not is_plain or (days := compact_dates(column.values)) is None:
        return column
    row = np.isfinite(days).argmax()
    example = f"{column.values[row]:.0f} is {date_text(days[row])}"
    note = f"Read {quoted(column.name)} as dates, in days since 1970 ({example})."
    return replace(column, kind="date", values=days, notes=(note,))


def _midnights(seconds: Array) -> Array:
    """How many have passed by each row, if the times are a log's: rising, but for a fall at each midnight."""
    days, timed = np.zeros(len(seconds)), np.flatnonzero(np.abs(seconds) <= LARGEST_VALUE)
    steps = np.diff(seconds[timed])
    if (seconds[timed] <= _SECONDS_A_DAY).all() and (steps % _SECONDS_A_DAY <= _SECONDS_A_DAY / 4).all():
        days[timed[1:]] = np.cumsum(steps < 0)
    return days


def _settled(*opinions: set[int]) -> int | None:
    """The convention named by the first opinion that names just one."""
    return next((min(opinion) for opinion in opinions if len(opinion) == 1), None)
