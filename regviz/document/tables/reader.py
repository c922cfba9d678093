"""From a file or pasted text to a Table."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Array
from regviz.core.errors import InputError
from regviz.core.tasks import Progress, Task
from regviz.document.tables.body import RowFilter, find_totals
from regviz.document.tables.cells import is_text
from regviz.document.tables.columns import MARKS, Column, ColumnBuilder
from regviz.document.tables.exported import find_export
from regviz.document.tables.layout import Layout, find_layout, is_blank, value_count
from regviz.document.tables.source import MAX_BYTES, Block, Row, Source, check_limit, check_size
from regviz.document.tables.table import Table
from regviz.document.tables.text import TextSource, decode
from regviz.document.tables.wording import at_lines, listed, quoted
from regviz.document.tables.workbook import Workbook, is_workbook

PREVIEW_ROWS = 50


@dataclass(frozen=True)
class ReadOptions:
    """What the user can settle where a file leaves it open."""

    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError("The date order must be dmy or mdy.")


_AS_FOUND = ReadOptions()


def read_table(source: Path | bytes, options: ReadOptions = _AS_FOUND) -> Task[Table]:
    """A table with at least two columns of numbers or dates, or an InputError that says why there is none."""
    content = _load(source) if isinstance(source, Path) else source
    check_limit(len(content), MAX_BYTES, "bytes")
    yield Progress(0.0)
    if is_workbook(content):
        return (yield from _read_workbook(Workbook(content), options))
    if options.sheet is not None:
        raise InputError(f"There is no sheet {quoted(options.sheet)}: this is a text file, not a workbook.")
    text = decode(content)
    del content
    yield Progress(0.0)
    return (yield from _read_rows(TextSource(text), options))


def _load(path: Path) -> bytes:
    try:
        check_limit(size := path.stat().st_size, MAX_BYTES, "bytes")
        with path.open("rb") as file:
            return file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file “{path}”.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read “{path}”: {getattr(error, 'strerror', None) or error}.") from None


def _read_workbook(book: Workbook, options: ReadOptions) -> Task[Table]:
    """The chosen sheet, or else the first that holds a table."""
    faults = []
    for name in book.sheets if options.sheet is None else (book.find(options.sheet),):
        try:
            table = yield from _read_rows(book.open(name), options)
        except InputError as error:
            faults.append(f"Sheet {quoted(name)}: {error}")
            continue
        notes = table.notes
        if options.sheet is None and (others := [quoted(other) for other in book.sheets if other != name]):
            notes = (f"Read sheet {quoted(name)}, not {listed(others, len(others))}.", *notes)
        return replace(table, sheets=book.sheets, sheet=name, notes=notes)
    raise InputError(max(faults, key=len))  # the longest says the most


def _read_rows(source: Source, options: ReadOptions) -> Task[Table]:
    head = source.head
    layout = find_layout(head.rows, head.lines, source.delimiter)
    builders = _builders(layout)
    rows_filter = RowFilter(layout, source.delimiter)
    for i, row in enumerate(head.rows[: layout.start]):
        if i != layout.header and not is_blank(row):
            rows_filter.skip("Skipped {} above the data", head.lines[i], row)
    yield Progress(0.0)

    preview, row_lines = yield from _gather(source, layout, rows_filter, builders, options)
    if not builders[0].length:
        raise InputError("The table has a header but no rows of numbers.")

    marks, columns = _marks(builders), list[Column]()
    for builder in builders:
        columns.append(builder.finish(options.decimal, options.date_order, marks, source.delimiter))
        yield Progress(1.0)
    while len(columns) > 2 and not layout.headings[len(columns) - 1][0] and _is_empty(columns[-1]):
        columns.pop()
    _check_two_numeric(columns)

    shown = tuple(tuple(map(str, row[: len(columns)])) for row in preview)
    if export := find_export(columns):  # every row is a point
        return Table(tuple(columns), row_lines, shown, {}, tuple(rows_filter.notes), export)
    totals, doubtful = find_totals(
        [builder.total_labels for builder in builders if builder.kind != "text"],
        [builder.total_labels for builder in builders if builder.kind == "text"],
        [column.values for column in columns if column.kind == "number"],
        len(row_lines),
    )
    notes = [*rows_filter.notes, *_header_doubts(head, layout)]
    if doubtful:
        places = ((row_lines[row], label) for row, label in doubtful.items())
        notes.append(f"Kept as data what may be totals: {at_lines(places, len(doubtful))}.")
    return Table(tuple(columns), row_lines, shown, totals, tuple(notes))


def _header_doubts(head: Block, layout: Layout) -> Iterator[str]:
    if layout.header is None:
        if any(map(is_text, head.rows[layout.start])):
            yield f"Took line {head.lines[layout.start]} as data, not as a header: it has numbers in it."
    elif value_count(head.rows[layout.header]):
        yield f"Took line {head.lines[layout.header]} as the header, though it has numbers in it."


def _builders(layout: Layout) -> list[ColumnBuilder]:
    builders, uses = [], Counter[str]()
    for j, (name, *aliases) in enumerate(layout.headings):
        uses[name] += 1
        unique = f"{name} ({uses[name]})" if uses[name] > 1 else name
        builders.append(
            ColumnBuilder(unique if name else f"Column {j + 1}", tuple(aliases), j in layout.value_columns)
        )
    return builders


def _gather(
    source: Source,
    layout: Layout,
    rows_filter: RowFilter,
    builders: list[ColumnBuilder],
    options: ReadOptions,
) -> Generator[Progress[Table], None, tuple[list[Row], NDArray[np.int32]]]:
    """Hand every row to the builders. Returns the first rows, and each row's line."""
    head, start = source.head, layout.start
    lines, rows = rows_filter.data(head.lines[start:], head.rows[start:], is_last=head.share == 1)
    preview, all_lines = rows[:PREVIEW_ROWS], [np.array(lines, np.int32)]
    yield from _add_rows(builders, lines, rows, head.share, has_points=False)
    # Once the first rows have shown what 1.234 means, the rest may take the quick ways.
    marks = {MARKS[mark] for mark in _marks(builders)} | ({options.decimal} - {None})
    has_points = marks == {"."} or (not marks and source.delimiter == ",")
    for block in source.rest(layout.width, has_points=has_points):
        if block.numbers is None:
            lines, rows = rows_filter.data(block.lines, block.rows, is_last=block.share == 1)
            all_lines.append(np.array(lines, np.int32))
            yield from _add_rows(builders, lines, rows, block.share, has_points=has_points)
        else:
            all_lines.append(np.arange(block.lines[0], block.lines[-1] + 1, dtype=np.int32))
            for builder, values in zip(builders, block.numbers.T.copy(), strict=True):
                builder.add_numbers(values)
        # A file that is on course for twice the limits is refused without reading on.
        check_size(int(builders[0].length / min(1, 2 * max(block.share, 0.01))), layout.width)
        yield Progress(block.share)
    return preview, np.concatenate(all_lines)


def _add_rows(
    builders: list[ColumnBuilder],
    lines: Sequence[int],
    rows: Sequence[Row],
    share: float,
    *,
    has_points: bool,
) -> Iterator[Progress[Table]]:
    for builder, cells in zip(builders, zip(*rows, strict=True), strict=False):
        if has_points and (values := _plain_column(cells)) is not None:
            builder.add_numbers(values)
        else:
            builder.add_cells(cells, lines)
        yield Progress(share)


def _plain_column(cells: Sequence[str]) -> Array | None:
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return values if np.isfinite(values).all() and "_" not in "".join(cells) else None  # float takes 1_0


def _marks(builders: list[ColumnBuilder]) -> set[int]:
    return set(chain.from_iterable(builder.numbers.shown for builder in builders if builder.kind == "number"))


def _is_empty(column: Column) -> bool:
    return column.kind == "text" and column.labels is not None and not column.labels.names


def _check_two_numeric(columns: list[Column]) -> None:
    numeric = [column for column in columns if column.kind != "text"]
    if len(numeric) >= 2:
        return
    found = f"only one column of numbers, {quoted(numeric[0].name)}" if numeric else "no column of numbers"
    texts = [
        (column.name, cell)
        for column in columns
        if column.kind == "text"
        for cell in column.examples.values()
    ]
    near = (
        f" {quoted(name)} holds text such as {quoted(cell)}."
        for name, cell in texts
        if any(map(str.isdigit, cell))
    )
    raise InputError(f"The table has {found}, and a fit needs two: x and y.{next(near, '')}")
