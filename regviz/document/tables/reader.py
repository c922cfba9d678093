"""From a file or pasted text to a Table."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from regviz.document.tables.cells import is_blank
from regviz.document.tables.columns import MARKS, Column, ColumnBuilder, with_compact_dates
from regviz.document.tables.defaults import ID_HEADING, find_asides, find_export
from regviz.document.tables.layout import Layout, RowFilter, find_layout, transposed
from regviz.document.tables.source import (
    MAX_BYTES,
    MAX_ROWS,
    Row,
    Source,
    check_limit,
    check_size,
)
from regviz.document.tables.summaries import TAIL_ROWS, find_summaries
from regviz.document.tables.table import Table, UnusableError
from regviz.document.tables.text import TextSource, decode
from regviz.document.tables.wording import at_lines, listed, quoted
from regviz.document.tables.workbook import Workbook, is_workbook
from regviz.support.arrays import Array
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

PREVIEW_ROWS = 50
_MOST_VARIABLES_ACROSS = 20
_TRANSPOSED = "Transposed the table, since its values run along rows. Lines now count its columns."
_NOT_TRANSPOSED = "The table has more columns than rows. If each row is a variable, transpose it."


@dataclass(frozen=True)
class ReadOptions:
    """What the user can settle where a file leaves it open."""

    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    header: int | Literal["none"] | None = None  # a line, from 1, of the table as it is after any transposing
    transpose: bool | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError("The date order must be dmy or mdy.")
        if isinstance(self.header, int) and not 1 <= self.header <= MAX_ROWS:
            raise InputError("The header must be the number of a line, from 1, or none.")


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
    text, notes = decode(content, options.encoding)
    del content
    yield Progress(0.0)
    return (yield from _read_source(partial(TextSource, text), options, notes))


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
            table = yield from _read_source(partial(book.open, name), options)
        except UnusableError as error:
            shown = replace(error.table, sheets=book.sheets, sheet=name)
            faults.append(UnusableError(f"Sheet {quoted(name)}: {error}", shown))
            continue
        notes = table.notes
        if options.sheet is None and (others := [quoted(other) for other in book.sheets if other != name]):
            notes = (f"Read sheet {quoted(name)}, not {listed(others, len(others))}.", *notes)
        return replace(table, sheets=book.sheets, sheet=name, notes=notes)
    raise max(faults, key=lambda fault: len(str(fault)))  # the longest says the most


def _read_source(
    open_at: Callable[[int], Source], options: ReadOptions, notes: Sequence[str] = ()
) -> Task[Table]:
    """``open_at`` gives the rows from a line onwards."""
    line = options.header if isinstance(options.header, int) else 1
    has_header = None if options.header is None else options.header != "none"
    shown, turns = Table(), bool(options.transpose)
    try:
        source = open_at(1 if turns else line)
        notes = [*notes, *source.notes]
        if line > 1 and not turns and not source.head.rows:
            raise InputError(f"There is no line {line} to be the header.")
        if not turns:
            shown = Table(opening=_opening(source))
            if len(source.head.rows) > _MOST_VARIABLES_ACROSS:
                check_size(0, max(map(len, source.head.rows)))
            layout = find_layout(source, has_header)
            if options.transpose is None and not has_header and layout.runs_across != "no":
                turns = layout.runs_across == "surely"
                notes.append(_TRANSPOSED if turns else _NOT_TRANSPOSED)
        if turns:
            source = yield from transposed(source, line)
            shown, notes = Table(opening=_opening(source), is_transposed=True), [*notes, *source.notes]
            layout = find_layout(source, has_header)
        check_size(0, layout.width)
        table = yield from _read_rows(source, layout, options)
    except InputError as error:
        raise UnusableError(" ".join([str(error), *notes]), shown) from error
    return replace(
        table, notes=(*notes, *table.notes), opening={**shown.opening, **table.opening}, is_transposed=turns
    )


def _opening(source: Source) -> dict[int, Row]:
    rows = zip(source.head.lines, source.head.rows, strict=True)
    return dict(islice(((line, row) for line, row in rows if not is_blank(row)), PREVIEW_ROWS))


def _read_rows(source: Source, layout: Layout, options: ReadOptions) -> Task[Table]:
    builders, rows_filter = _builders(layout), RowFilter(layout, source)
    yield Progress(0.0)
    preview, tail, lines = yield from _gather(source, layout, rows_filter, builders, options)
    if not builders[0].length:
        raise InputError("The table has a header but no rows of numbers.")

    marks, columns = _marks(builders), list[Column]()
    for builder in builders:
        columns.append(builder.finish(options.decimal, options.date_order, marks, source.delimiter))
        yield Progress(1.0)
    while len(columns) > 2 and not layout.headings[len(columns) - 1][0] and _is_empty(columns[-1]):
        columns.pop()
    _check_two_numeric(columns)

    header = {source.head.lines[i]: source.head.rows[i] for i in layout.header}
    table = Table(
        tuple(columns),
        lines,
        tuple(tuple(map(str, row[: len(columns)])) for row in preview),
        notes=(*rows_filter.notes, *layout.notes),
        export=find_export(columns),
        opening=header | dict([rows_filter.end] if rows_filter.end else []),
        header_line=next(iter(header), None),
    )
    if table.export:  # every row is a point, and every number is as it was
        return table
    columns = [each if ID_HEADING.fullmatch(each.name) else with_compact_dates(each) for each in columns]
    # What stands beyond an empty column is beside the table, and its “Mean” is not about the row.
    second = table.numeric[1]
    width = next(
        (j for j, each in enumerate(columns) if j > second and _is_empty(each) and not layout.headings[j][0]),
        None,
    )
    summaries, doubtful = find_summaries(
        {j: column.values for j, column in enumerate(columns[:width]) if column.kind == "number"},
        [builder.total_labels for builder in builders[:width]],
        len(lines),
        {row: cells[:width] for row, cells in tail.items()},
        lines.searchsorted(list(rows_filter.gaps)).tolist(),
    )
    places = at_lines(((lines[row], label) for row, label in doubtful.items()), len(doubtful))
    notes = (*table.notes, *[f"Kept as data what may be totals or summaries: {places}."] * bool(doubtful))
    asides = find_asides(
        columns, [heading[0] for heading in layout.headings], source.hidden_columns, list(summaries)
    )
    return replace(table, columns=tuple(columns), summaries=summaries, notes=notes, asides=asides)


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
) -> Generator[Progress[Table], None, tuple[list[Row], dict[int, Row], NDArray[np.int32]]]:
    """Hand every row to the builders. Returns the first rows, the last ones by index, and each row's line."""
    head, start = source.head, layout.start
    lines, rows = rows_filter.data(head.lines[start:], head.rows[start:], is_last=head.share == 1)
    preview, tail, all_lines = rows[:PREVIEW_ROWS], rows[-TAIL_ROWS:], [np.array(lines, np.int32)]
    yield from _add_rows(builders, lines, rows, head.share, has_points=False)
    # Once the first rows have shown what 1.234 means, the rest may take the quick ways.
    marks = {MARKS[mark] for mark in _marks(builders)} | ({options.decimal} - {None})
    has_points = marks == {"."} or (not marks and source.delimiter == ",")
    for block in source.rest(layout.width, has_points=has_points):
        if block.numbers is not None:  # a header may have ended the last block
            rows_filter.data(block.lines[:1], [list(map(str, block.numbers[0].tolist()))], is_last=False)
        if rows_filter.end:
            break
        if block.numbers is None:
            lines, rows = rows_filter.data(block.lines, block.rows, is_last=block.share == 1)
            tail = (tail + rows[-TAIL_ROWS:])[-TAIL_ROWS:]
            all_lines.append(np.array(lines, np.int32))
            yield from _add_rows(builders, lines, rows, block.share, has_points=has_points)
        else:
            tail = []
            all_lines.append(np.arange(block.lines[0], block.lines[-1] + 1, dtype=np.int32))
            for builder, values in zip(builders, block.numbers.T.copy(), strict=True):
                builder.add_numbers(values)
        # A file that is on course for twice the limits is refused without reading on.
        check_size(int(builders[0].length / min(1, 2 * max(block.share, 0.01))), layout.width)
        yield Progress(block.share)
    return preview, dict(enumerate(tail, builders[0].length - len(tail))), np.concatenate(all_lines)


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
