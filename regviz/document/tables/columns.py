"""One column, gathered a stretch at a time and then given a kind and values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from regviz.document.tables.cells import Shapes, StoredNumber, is_missing
from regviz.document.tables.dates import DateForm, date_text
from regviz.document.tables.groups import LabelCollector, Labels
from regviz.document.tables.options import AmbiguityError, ReadOptions
from regviz.document.tables.tally import Example, Tally
from regviz.document.tables.totals import TOTAL_LABEL
from regviz.document.tables.wording import quoted
from regviz.support.arrays import Array

Kind: TypeAlias = Literal["number", "date", "text"]

MARKS = (".", ",")
ORDERS = ("dmy", "mdy")
_KEPT_EXAMPLES = 20  # a stretch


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
    text_count: int = 0
    has_dotted_dates: bool = False
    has_bare_integers: bool = False

    def add_numbers(self, values: Array) -> None:
        self.numbers.add_plain(self.length, values)
        self.labels.add_numbers(values)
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

    def finish(self, options: ReadOptions, beside: set[int], delimiter: str) -> Column:
        """``beside`` holds the decimal marks that the table's columns of numbers have shown."""
        kind = self.kind
        values, notes, ambiguity = np.empty(0), list[str](), None
        if kind == "number":
            values, notes, ambiguity = self._as_numbers(options.decimal, beside, delimiter)
        elif kind == "date":
            values, notes, ambiguity = self._as_dates(options.date_order)
        values.flags.writeable = False
        said = (f"Read {quoted(self.name)} {', '.join(notes)}.",) if notes else ()
        return Column(
            self.name, kind, values, self.labels.finish(), self.examples, self.aliases, said, ambiguity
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


def _settled(*opinions: set[int]) -> int | None:
    """The convention named by the first opinion that names just one."""
    return next((min(opinion) for opinion in opinions if len(opinion) == 1), None)
