"""A table that has been read, and the points in chosen columns, with an account of every row left out."""

import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import LARGEST_VALUE, NO_GROUP, Data
from regviz.core.features import MAX_LEVELS
from regviz.document.tables.columns import AmbiguityError, Column
from regviz.document.tables.defaults import ROLE_NAMES, Export, may_be_identifier
from regviz.document.tables.source import MAX_GROUPS, Row
from regviz.document.tables.summaries import Labelled
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted, listed, one_line, quoted
from regviz.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Table:
    """It has no columns where it only shows a file that could not be used."""

    columns: tuple[Column, ...] = ()
    lines: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))  # each row's, in the file
    preview: tuple[tuple[str, ...], ...] = ()
    summaries: Labelled = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    passed_over: Mapping[int, str] = field(default_factory=dict)  # why a column is no default x or y
    export: Export | None = None  # if regviz wrote the file
    opening: Mapping[int, Row] = field(default_factory=dict)  # by line, the rows that could be the header
    header_line: int | None = None
    is_transposed: bool = False
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def numeric(self) -> tuple[int, ...]:
        return tuple(j for j, column in enumerate(self.columns) if column.kind != "text")

    @property
    def groupable(self) -> tuple[int, ...]:
        """Columns of a few labels, or of a few numbers that repeat."""
        return tuple(
            j
            for j, column in enumerate(self.columns)
            if column.labels
            and column.labels.names
            and (
                column.kind == "text"
                or 2 * len(column.labels.names) <= self.row_count
                or (self.export and j == self.export.group)
            )
        )

    def find(self, name_or_position: str) -> int:
        """The position from 0 of the column with this name or, failing that, this position from 1."""
        wanted = one_line(name_or_position)
        names = [column.name for column in self.columns]
        if wanted in names:
            return names.index(wanted)
        if wanted in (positions := [str(j + 1) for j in range(len(names))]):
            return positions.index(wanted)
        for spellings in ([(name,) for name in names], [column.aliases for column in self.columns]):
            found = [j for j, own in enumerate(spellings) if wanted.casefold() in map(str.casefold, own)]
            if len(found) == 1:
                return found[0]
        known = listed(map(quoted, names), len(names), most=20)
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {known}.")

    def choose(
        self, x: tuple[int, ...] = (), y: int | None = None, group: int | None = None
    ) -> tuple[tuple[int, ...], int, int | None]:
        """What is not named is what an export was fitted with, or else the first free numeric column."""
        if self.export:
            y = self.export.y if y is None and self.export.y not in (*x, group) else y
            x = x or tuple(j for j in self.export.x if j not in (y, group))
        free = [j for j in self.numeric if j not in (*x, y, group)]
        needed, plain = (not x) + (y is None), [j for j in free if j not in self.passed_over]
        free = plain if len(plain) >= needed else free
        if len(free) < needed:
            raise InputError(
                f"No numeric column is left for {'x' if y is not None else 'y'}. Name one with --x and --y."
            )
        x = x or (free.pop(0),)
        return x, free[0] if y is None else y, group

    def default_choice(self) -> tuple[tuple[int, ...], int]:
        return self.choose()[:2]

    @property
    def default_group(self) -> int | None:
        return self.export.group if self.export else None


class UnusableError(InputError):
    """No table was found, though other options may find one. ``table`` shows the first rows."""

    def __init__(self, message: str, table: Table) -> None:
        super().__init__(message)
        self.table = table


@dataclass(frozen=True, eq=False)
class Imported:
    data: Data
    notes: tuple[str, ...]
    kept: NDArray[np.bool_]  # which of the table's rows became points


def to_data(
    table: Table, x: Sequence[int], y: int, group: int | None = None, categories: Container[int] = ()
) -> Imported:
    """A predictor that holds text, or is among the ``categories``, becomes one.

    Raises AmbiguityError when a chosen column reads two ways.
    """
    if not x:
        raise InputError("Choose at least one column for x.")
    levels, predictors = {}, []
    for j, position in enumerate(x):
        was_category = table.export and position in table.export.categories
        if position in categories or was_category or _column(table, position).kind == "text":
            column, levels[j] = _category(_column(table, position))
        else:
            column = _numeric(table, position)
        predictors.append(column)
    response = _numeric(table, y)
    distinct = list(dict.fromkeys([*predictors, response]))
    kept, left_out = _usable_rows(table, distinct)
    count = int(np.count_nonzero(kept))
    if not count:
        raise InputError(f"No row has a number in every chosen column. {left_out[-1]}")
    rows = slice(None) if count == table.row_count else kept
    data = Data(
        np.column_stack([column.values[rows] for column in predictors]),
        response.values[rows],
        np.zeros(count, np.uint8),
        x_names=tuple(column.name for column in predictors),
        y_name=response.name,
        predictors=tuple(range(len(x))),
        date_columns=tuple(j for j, column in enumerate(predictors) if column.kind == "date"),
        levels=levels,
    ).with_tidy_levels()
    notes = [
        *left_out,
        *_choice_notes(table, tuple(x), y),
        *table.notes,
        *(note for column in distinct for note in column.notes),
    ]
    notes += [note for each in data.levels.values() for note in _near_twins("levels", each)]
    if table.export and group != table.export.role_column:
        data = replace(data, roles=table.export.roles[rows])
        notes += _export_notes(data)
    if group is not None:
        data = _grouped(data, _column(table, group), kept)
        notes += _group_notes(data, table.lines[rows])
    return Imported(data, tuple(notes), kept)


def _choice_notes(table: Table, x: tuple[int, ...], y: int) -> Iterator[str]:
    if len(table.numeric) < 3 or table.export or (x, y) != table.default_choice():
        return
    passed = [
        f"{quoted(table.columns[j].name)} ({why})"
        for j, why in table.passed_over.items()
        if j < y and j not in x
    ]
    if passed:
        yield f"Passed over {listed(passed, len(passed))}."
    if may_be_identifier(table.columns[x[0]]):
        yield f"Took {quoted(table.columns[x[0]].name)} as x, though it may be only a row number."


def _export_notes(data: Data) -> Iterator[str]:
    counts = {name: len(data.rows(role)) for role, name in ROLE_NAMES.items()}
    if counts["training"] < len(data):
        found = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        yield f"Read each point's role: {found}. Only training points are fitted."
    if len(data.x_names) > 1:
        yield f"Took {listed(map(quoted, data.x_names), len(data.x_names))} as x."


def _column(table: Table, position: int) -> Column:
    if not 0 <= position < len(table.columns):
        raise InputError(f"There is no column {position + 1}: the table has {len(table.columns)}.")
    return table.columns[position]


def _numeric(table: Table, position: int) -> Column:
    column = _column(table, position)
    if column.kind == "text":
        example = next(filter(str.strip, column.examples.values()), None)
        holds = f"holds text such as {quoted(example)}, not numbers" if example else "is empty"
        raise InputError(f"The column {quoted(column.name)} {holds}.")
    if asked := column.ambiguity:
        raise AmbiguityError(asked.option, asked.question, asked.choices)
    return column


def _category(column: Column) -> tuple[Column, tuple[str, ...]]:
    """With positions among its levels for values, and those levels."""
    if column.labels is None or not column.labels.names:
        fault = (
            f"has over {MAX_GROUPS} values, and a category can have {MAX_LEVELS}"
            if column.labels is None
            else "is empty"
        )
        raise InputError(f"The column {quoted(column.name)} {fault}.")
    values = np.where(column.labels.codes == NO_GROUP, np.nan, column.labels.codes)
    return replace(column, kind="text", values=values, notes=()), column.labels.names


def _usable_rows(table: Table, columns: list[Column]) -> tuple[NDArray[np.bool_], list[str]]:
    kept, notes = np.ones(table.row_count, bool), []

    def leave_out(faulty: NDArray[np.bool_], why: str, texts: Mapping[int, str | None]) -> None:
        if len(rows := np.flatnonzero(faulty & kept)):
            kept[rows] = False
            places = at_lines(
                ((table.lines[row], texts.get(row)) for row in rows[:MAX_LISTED].tolist()), len(rows)
            )
            notes.append(f"Left out {len(rows):,} of {counted(table.row_count, 'row')} {why}: {places}.")

    is_total = np.zeros(table.row_count, bool)
    is_total[list(table.summaries)] = True
    leave_out(is_total, "as totals or summaries", table.summaries)
    for column in columns:
        values, name = column.values, quoted(column.name)
        if not -LARGEST_VALUE <= values.min() <= values.max() <= LARGEST_VALUE:
            leave_out(
                np.isnan(values),
                f"with no {'level' if column.kind == 'text' else column.kind} in {name}",
                column.examples,
            )
            leave_out(np.abs(values) > LARGEST_VALUE, f"with {name} beyond ±{LARGEST_VALUE:g}", {})
    return kept, notes


def _grouped(data: Data, column: Column, kept: NDArray[np.bool_]) -> Data:
    if column.labels is None:
        raise InputError(
            f"The column {quoted(column.name)} has more than {MAX_GROUPS} values, too many for groups."
        )
    names, codes = column.labels.names, column.labels.codes[kept]
    used = np.flatnonzero(np.bincount(codes[codes != NO_GROUP], minlength=len(names)))
    if not len(used):
        raise InputError(f"The column {quoted(column.name)} has no labels to group by.")
    renumbered = np.full(len(names) + 1, NO_GROUP, np.int32)  # NO_GROUP indexes the extra last entry
    renumbered[used] = np.arange(len(used))
    labels = tuple(names[code] for code in used)
    return replace(data, groups=renumbered[codes], group_labels=labels, group_name=column.name)


def _group_notes(data: Data, lines: NDArray[np.int32]) -> Iterator[str]:
    if len(bare := lines[np.asarray(data.groups) == NO_GROUP]):
        places = at_lines(((line, None) for line in bare), len(bare))
        yield f"Put {counted(len(bare), 'row')} with no {quoted(data.group_name)} in no group: {places}."
    yield from _near_twins("groups", data.group_labels)


def _near_twins(what: str, labels: Sequence[str]) -> Iterator[str]:
    spellings = defaultdict[str, list[str]](list)
    for label in labels:
        spellings[unicodedata.normalize("NFKC", label).casefold().rstrip(".")].append(quoted(label))
    if alike := [" and ".join(each) for each in spellings.values() if len(each) > 1]:
        yield f"Kept apart {what} whose names are almost the same: {listed(alike, len(alike))}."
