"""From rows whose layout is known to a Table, with an account of the rows that do not belong to it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regviz.document.tables.cells import STARTS_AS_VALUE, form_of, is_blank, is_comment, is_text, value_count
from regviz.document.tables.columns import MARKS, Column, ColumnBuilder, with_compact_dates
from regviz.document.tables.defaults import ID_HEADING, find_export, find_passed_over
from regviz.document.tables.header import heading_above, next_header
from regviz.document.tables.layout import Layout
from regviz.document.tables.source import SAMPLE_ROWS, SPACES, Block, ReadOptions, Row, Source, check_size
from regviz.document.tables.summaries import Footer, find_summaries
from regviz.document.tables.table import Table
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted, quoted
from regviz.support.arrays import Array
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

PREVIEW_ROWS = 50
_TAIL_ROWS = 60
Line: TypeAlias = tuple[int, Row]

_COMMENT_STARTS = frozenset("#%/ \t")


def build_table(source: Source, layout: Layout, options: ReadOptions) -> Task[Table]:
    builders, rows = _builders(layout), RowFilter(layout, source)
    preview, tail, all_lines = list[Row](), list[Row](), list[NDArray[np.int32]]()
    for block, has_points in _blocks(source, layout, rows, builders, options.decimal):
        yield from _add(builders, block, has_points=has_points)
        preview = preview or [*block.rows[:PREVIEW_ROWS]]
        if block.numbers is None:
            tail = [*tail, *block.rows[-_TAIL_ROWS:]][-_TAIL_ROWS:]
            all_lines.append(np.array(block.lines, np.int32))
        else:
            tail = []
            all_lines.append(np.arange(block.lines[0], block.lines[-1] + 1, dtype=np.int32))
    lines = np.concatenate(all_lines)
    del all_lines
    if not len(lines):
        raise InputError("The table has a header but no rows of numbers.")

    marks, columns = _marks(builders), list[Column]()
    for builder in builders:
        columns.append(builder.finish(options.decimal, options.date_order, marks, source.delimiter))
        yield Progress(1.0)
    headings = [heading[0] for heading in layout.headings]
    spacers = [j for j, column in enumerate(columns) if _is_empty(column) and not headings[j]]
    while len(columns) > 2 and len(columns) - 1 in spacers:
        columns.pop()
    _check_two_numeric(columns)

    header = {source.head.lines[i]: source.head.rows[i] for i in layout.header}
    table = Table(
        tuple(columns),
        lines,
        tuple(tuple(map(str, row[: len(columns)])) for row in preview),
        notes=(*rows.closing_notes(), *layout.notes),
        export=find_export(columns),
        opening=header | dict([rows.end] if rows.end else []),
        header_line=next(iter(header), None),
    )
    if table.export:  # every row is a point, and every number is as it was
        return table
    columns = [each if ID_HEADING.fullmatch(each.name) else with_compact_dates(each) for each in columns]
    # What stands beyond an empty column is beside the table, and its “Mean” is not about the row.
    width = next((j for j in spacers if j > table.numeric[1]), None)
    footer = Footer(
        {j: column.values for j, column in enumerate(columns[:width]) if column.kind == "number"},
        len(lines),
        {row: cells[:width] for row, cells in enumerate(tail, len(lines) - len(tail))},
        lines.searchsorted(list(rows.gaps)).tolist(),
    )
    table = _with_summaries(table, footer, builders[:width], options.keep or ())
    passed_over = find_passed_over(columns, headings, source.hidden_columns, list(table.summaries))
    return replace(table, columns=tuple(columns), passed_over=passed_over)


def _with_summaries(
    table: Table, footer: Footer, builders: list[ColumnBuilder], keep: Sequence[int]
) -> Table:
    if strays := [line for line in keep if line not in table.lines]:
        raise InputError(f"Line {strays[0]} cannot be kept: it is not a row of the table.")
    summaries, doubtful = (
        {row: label for row, label in found.items() if table.lines[row] not in keep}
        for found in find_summaries(footer, [builder.total_labels for builder in builders])
    )
    places = at_lines(((table.lines[row], label) for row, label in doubtful.items()), len(doubtful))
    notes = [f"Kept as data what may be totals or summaries: {places}."] if doubtful else []
    return replace(table, summaries=summaries, notes=(*table.notes, *notes))


def _builders(layout: Layout) -> list[ColumnBuilder]:
    names = _unique_names([heading[0] for heading in layout.headings])
    return [
        ColumnBuilder(name, heading[1:], j in layout.value_columns)
        for j, (name, heading) in enumerate(zip(names, layout.headings, strict=True))
    ]


def _unique_names(given: Sequence[str]) -> Iterator[str]:
    """A name that has to be made up, such as “x (2)”, is never one that the file gives to another column."""
    taken, seen, repeats = set(given), set[str](), Counter[str]()
    for j, name in enumerate(given):
        unique = stem = name or f"Column {j + 1}"
        while unique in taken and (name in seen or not name):
            repeats[stem] += 1
            unique = f"{stem} ({repeats[stem] + 1})"
        seen.add(name)
        taken.add(unique)
        yield unique


def _blocks(
    source: Source, layout: Layout, rows: "RowFilter", builders: list[ColumnBuilder], decimal: str | None
) -> Iterator[tuple[Block, bool]]:
    """The table's rows, and whether the builders have seen by then that 1.234 is a little over one."""
    head = Block(source.head.lines[layout.start :], source.head.rows[layout.start :], source.head.share)
    yield next(rows.keep(head)), False
    marks = {MARKS[mark] for mark in _marks(builders)} | ({decimal} - {None})
    has_points = marks == {"."} or (not marks and source.delimiter == ",")
    for block in source.rest(layout.width, has_points=has_points):
        if rows.end:
            return
        yield from ((kept, has_points) for kept in rows.keep(block))
        # A file that is on course for twice the limits is refused without reading on.
        check_size(int(builders[0].length / min(1, 2 * max(block.share, 0.01))), layout.width)


def _add(builders: list[ColumnBuilder], block: Block, *, has_points: bool) -> Iterator[Progress[Table]]:
    yield Progress(block.share)
    if block.numbers is not None:
        for builder, values in zip(builders, block.numbers.T.copy(), strict=True):
            builder.add_numbers(values)
        return
    for builder, cells in zip(builders, zip(*block.rows, strict=True), strict=False):
        if has_points and (values := _plain_column(cells)) is not None:
            builder.add_numbers(values)
        else:
            builder.add_cells(cells, block.lines)
        yield Progress(block.share)


def _plain_column(cells: Sequence[str]) -> Array | None:
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return values if np.isfinite(values).all() and "_" not in "".join(cells) else None  # float takes 1_0


def _marks(builders: list[ColumnBuilder]) -> set[int]:
    return {mark for builder in builders if builder.kind == "number" for mark in builder.numbers.shown}


def _is_empty(column: Column) -> bool:
    return column.kind == "text" and column.labels is not None and not column.labels.names


def _check_two_numeric(columns: list[Column]) -> None:
    numeric = [column for column in columns if column.kind != "text"]
    if len(numeric) >= 2:
        return
    found = f"only one column of numbers, {quoted(numeric[0].name)}" if numeric else "no column of numbers"
    texts = ((each.name, cell) for each in columns if each.kind == "text" for cell in each.examples.values())
    near = (
        f" {quoted(name)} holds text such as {quoted(cell)}."
        for name, cell in texts
        if any(map(str.isdigit, cell))
    )
    raise InputError(f"The table has {found}, and a fit needs two: x and y.{next(near, '')}")


class RowFilter:
    """Rows of words wait: only the next row of values shows whether they are in the table or below it."""

    def __init__(self, layout: Layout, source: Source) -> None:
        self._layout, self._delimiter = layout, source.delimiter
        self._counts = Counter[str]()
        self._places = defaultdict[str, list[tuple[int, str | None]]](list)
        self._header = source.head.rows[min(layout.header, default=layout.start) : layout.start]
        self._previous: Row = ()  # the last row with values
        self._waiting = deque[Line]()
        self.gaps = deque[int](maxlen=SAMPLE_ROWS)  # the last lines that follow a blank one
        self.end: Line | None = None  # the header of another table
        for i, row in enumerate(source.head.rows[: layout.start]):
            if i not in layout.header:
                self._skip("Skipped {} above the data", source.head.lines[i], row)

    def keep(self, block: Block) -> Iterator[Block]:
        """The rows of the table, each at its width."""
        width, key = self._layout.width, self._layout.key
        lines, rows = list[int](), list[Row]()
        # Of a block of plain numbers, only the first row can start another table.
        for line, row in zip(block.lines, block.rows, strict=False):
            is_plain = len(row) == width and STARTS_AS_VALUE(row[key]) and row[0][:1] not in _COMMENT_STARTS
            if is_plain and not self._waiting:
                self._previous = row
                lines.append(line)
                rows.append(row)
                continue
            for number, cells in self._release(line, row):
                if fitted := self._fit(number, cells):
                    lines.append(number)
                    rows.append(fitted)
            if self.end:
                break
        if block.numbers is None or self.end:
            yield Block(lines, rows, block.share)
        else:
            yield from (Block(lines[:-1], rows[:-1], block.share), block)

    def closing_notes(self) -> Iterator[str]:
        for line, row in self._waiting:
            if not self.end or line < self.end[0]:
                self._skip("Skipped {} below the table", line, row)
        for reason, count in self._counts.items():
            yield f"{reason.format(counted(count, 'line'))}: {at_lines(self._places[reason], count)}."
        if self.end:
            line, row = self.end
            yield f"Stopped at line {line} ({quoted(self._text(row))}), the header of another table."

    def _release(self, line: int, row: Row) -> list[Line]:
        if row in self._header:
            self._skip("Read on past the header, repeated on {}", line, row)
            return []
        if self._layout.has_comments and is_comment(row):
            self._skip("Skipped {} of comment", line, row)
            return []
        if _is_note(row):
            self._waiting.append((line, row))
            return [self._waiting.popleft()] if len(self._waiting) > SAMPLE_ROWS else []
        released, between = [*self._waiting, (line, row)], [cells for _, cells in self._waiting]
        if self._previous and between:
            if header := next_header(self._previous, between, row, self._delimiter):
                self.end = next(each for each in released if each[1] is header)
                return []
            if header := heading_above(row, between, self._delimiter):
                self._skip("Read on past {} that may head another table", *released[between.index(header)])
            elif any(map(is_blank, between)):
                self.gaps.append(line)
        self._previous = row
        self._waiting.clear()
        return released

    def _fit(self, line: int, row: Row) -> Row | None:
        width = self._layout.width
        if len(row) == width and not is_blank(row):
            return row
        if _is_note(row):
            self._skip("Skipped {} of text", line, row)
        elif len(row) > width and self._ends_in_words(row):
            is_label = width - 1 not in self._layout.value_columns
            return [*row[: width - 1], self._text(row[width - 1 :])] if is_label else row[:width]
        elif len(row) > width:
            self._skip(f"Left out {{}} with more than {width} cells", line, row)
        elif self._delimiter == SPACES:  # nothing tells which of the cells is absent
            self._skip(f"Left out {{}} with fewer than {width} cells", line, row)
        else:
            return [*row, *[""] * (width - len(row))]
        return None

    def _ends_in_words(self, row: Row) -> bool:
        """Whether the extra cells are only a remark, and have not pushed numbers into other columns."""
        width, valued = self._layout.width, self._layout.value_columns
        extra = row[width:]
        is_pushed = any(is_text(cell) if j in valued else form_of(cell) for j, cell in enumerate(row[:width]))
        return is_blank(extra) or (not is_pushed and (is_text(extra[0]) or not value_count(extra)))

    def _text(self, row: Row) -> str:
        return (self._delimiter or " ").join(filter(None, row))

    def _skip(self, reason: str, line: int, row: Row) -> None:
        if not is_blank(row):
            self._counts[reason] += 1
            if len(self._places[reason]) < MAX_LISTED:
                is_json = self._text(row).startswith("{")  # which is for machines
                self._places[reason].append((line, None if is_json else self._text(row)))


def _is_note(row: Row) -> bool:
    return is_blank(row) or (not value_count(row) and is_text(next(filter(str.strip, row))))
