"""Where the table lies among a file's rows, which way it runs, and which rows belong to it."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from typing import Any, Literal

from regviz.document.tables.cells import form_of, is_blank, is_comment, is_text, value_count
from regviz.document.tables.header import (
    find_header,
    first_of_data,
    has_row_names,
    header_rows,
    is_row_of_periods,
    may_number_the_columns,
    name_columns,
)
from regviz.document.tables.source import MAX_COLUMNS, SPACES, Row, Source, check_limit, check_size
from regviz.document.tables.summaries import STATISTIC_LABEL, TAIL_ROWS
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted, quoted
from regviz.support.errors import InputError
from regviz.support.tasks import Progress

_STARTS_AS_VALUE = re.compile(r"\W{0,3}\d").match
_LOOSE_NUMBER = re.compile(r"(?<!\w)\d").search
_MAY_START_COMMENT = frozenset("#%/ \t")
_FEWEST_IN_A_TABLE = 5  # fewer rows above a longer table are its settings


@dataclass(frozen=True)
class Layout:
    start: int  # the index of the first row below the header
    header: Sequence[int]  # the indices of the rows that gave the names
    headings: tuple[tuple[str, ...], ...]  # for each column: its name, then its cells in the header
    value_columns: frozenset[int]
    key: int  # the column that holds a value most often
    has_comments: bool  # False where # begins the data, as in colours
    runs_across: Literal["surely", "maybe", "no"]  # whether each variable is a row
    notes: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.headings)


def find_layout(source: Source, has_header: bool | None) -> Layout:
    """With ``has_header`` true, the header is the source's first row. With None it is looked for."""
    rows, lines, delimiter = source.head.rows, source.head.lines, source.delimiter
    data = _rows_of_values(rows, 1 if has_header else 0)
    uncommented = [i for i in data if not is_comment(rows[i])]
    tables = _tables(rows, uncommented or data, delimiter)
    longest = max(map(len, tables))
    enough = 0 if has_header else min(longest, max(_FEWEST_IN_A_TABLE, longest / 10))
    chosen = next(n for n, table in enumerate(tables) if len(table) >= enough)
    top, table = tables[chosen - 1][-1] + 1 if chosen else 0, tables[chosen]

    width = Counter(len(rows[i]) for i in reversed(table)).most_common(1)[0][0]
    data = [i for i in table if len(rows[i]) == width]
    columns = list(zip(*(rows[i] for i in data), strict=True))
    valued = [j for j, cells in enumerate(columns) if _holds_values(cells)]
    first = next((i for i in data if not any(is_text(rows[i][j]) for j in valued)), data[0])
    data, above = data[data.index(first) :], [i for i in range(top, first) if not is_blank(rows[i])]

    lowest = find_header(rows, above, data, valued, delimiter) if has_header is None else None
    stack = [0] if has_header else [] if lowest is None else header_rows(rows, lowest)
    start = stack[0] + 1 if stack else first_of_data(rows, above, first)
    headings, used = name_columns([rows[i] or [""] for i in stack]) if stack else ([], range(0))
    header, notes = [stack[n] for n in used], []
    if header and len(headings) == width - 1 and _is_shifted(source, columns, valued):
        headings = [("",), *headings]
        notes += ["Took the first column as row names: the header is one name short."] * (0 in valued)
    elif header and len(headings) <= max(valued, default=0) and not has_header:
        if delimiter == "," and header[0] == first - 1:
            raise InputError(
                f"Line {lines[first]} has {width} cells but the header has {len(headings)}. "
                "If the numbers have commas in them, put them in quotes or separate them with semicolons. "
                "If the first cells are row names, give that column a name too."
            )
        header, headings = [], []
    headings += [("",)] * (width - len(headings))
    if has_header is None:
        notes += _header_doubts(rows, lines, header, start, [rows[i] for i in data[1:3]])

    return Layout(
        start,
        header,
        tuple(headings),
        frozenset(valued),
        max(valued, key=lambda j: sum(map(bool, map(_STARTS_AS_VALUE, columns[j][:20]))), default=0),
        bool(uncommented),
        _runs_across(len(table) - (first in header), valued, [rows[i] for i in header[:1]])
        if source.head.share == 1 and len(tables) == 1
        else "no",
        tuple(notes),
    )


def _runs_across(height: int, valued: list[int], header: Sequence[Row]) -> Literal["surely", "maybe", "no"]:
    """Surely so where its rows are too few to be points, or each has a name and no column has."""
    is_named, is_labelled = any(not value_count(row) for row in header), 0 not in valued
    if (
        len(valued) <= max(2, height)
        or (is_named and not is_labelled)
        or (height < 2 and (is_named or not header))
    ):
        return "no"
    is_wide = len(valued) >= 2 * height + (1 if is_named else -1)
    return "surely" if is_wide and (height <= 3 or (is_labelled and not header)) else "maybe"


def _rows_of_values(rows: Sequence[Row], start: int) -> list[int]:
    """Those with two values or, where no others are more than a sentence with numbers in it, with one."""
    counts = {i: value_count(rows[i]) for i in range(start, len(rows))}
    pairs = [i for i, count in counts.items() if count >= 2]
    singles = [i for i, count in counts.items() if count == 1]
    if not pairs and not singles:
        is_empty = all(map(is_blank, rows))
        raise InputError("The table is empty." if is_empty else "The table has no numbers, only text.")
    is_prose = all(sum(map(is_text, rows[i])) > counts[i] for i in pairs)
    return (
        singles if not pairs or (is_prose and sum(len(rows[i]) == 1 for i in singles) > len(pairs)) else pairs
    )


def _holds_values(cells: Row) -> bool:
    count = value_count(cells)
    return 2 * count >= len(cells) or count >= max(1, sum(map(is_text, cells)))


def _tables(rows: Sequence[Row], data: list[int], delimiter: str) -> list[list[int]]:
    """The rows of values, parted wherever another header stands between them."""
    tables, top = [data[:1]], rows[: data[0]]
    is_headed = any(_is_heading_of(rows[data[0]], row, delimiter) for row in top)
    for a, b in pairwise(data):
        between = [row for row in rows[a + 1 : b] if not is_blank(row)]
        is_apart = len(between) < b - a - 1
        headings = [row for row in between if _is_heading_of(rows[b], row, delimiter)][:1]
        if is_apart and is_row_of_periods(rows[b], [rows[a]]):
            headings.append(rows[b])
        is_new = headings and headings[0] not in rows[:a]
        if is_new and (is_apart or not is_headed or not _may_be_a_point(headings[0], rows[a])):
            tables.append([])
            is_headed = True
        tables[-1].append(b)
    return tables


def _is_heading_of(row: Row, heading: Row, delimiter: str) -> bool:
    """Whether it has a word, and not always the same one, above each of the row's values."""
    if value_count(heading) or is_comment(heading) or (delimiter == SPACES and len(heading) > len(row)):
        return False
    cells = [*[""] * (len(heading) == len(row) - 1), *heading, *[""] * len(row)]
    words = [cells[j] for j, cell in enumerate(row) if form_of(cell) and (j or cells[0])]
    return len(set(words)) > 1 and all(map(is_text, words))


def _may_be_a_point(heading: Row, previous: Row) -> bool:
    """As “Bob, ill, retake” and “5 kg, ca. 7” are, in the middle of a table."""
    pairs = list(zip(heading, previous, strict=False))
    words = [cell for cell, over in pairs if form_of(over)]
    is_labelled = any(is_text(cell) and is_text(over) for cell, over in pairs)
    return (is_labelled or any(map(_LOOSE_NUMBER, words))) and not any(map(STATISTIC_LABEL.fullmatch, words))


def _is_shifted(source: Source, columns: Sequence[Row], valued: list[int]) -> bool:
    """Whether the name that the header lacks is the first one. Commas may also be inside the numbers."""
    is_plain = source.delimiter != "," or source.quotes_first_cells or not {0, len(columns) - 1} <= {*valued}
    return is_plain and has_row_names(columns[0]) and any(columns[-1]) and len({*valued} - {0}) > 1


def _header_doubts(
    rows: Sequence[Row], lines: Sequence[int], header: Sequence[int], start: int, below: Sequence[Row]
) -> Iterator[str]:
    if not header:
        if any(map(is_text, rows[start])) or may_number_the_columns(rows[start], below):
            yield f"Took line {lines[start]} as data, not as a header: it has numbers in it."
    elif value_count(rows[header[0]]):
        yield f"Took line {lines[header[0]]} as the header, though it has numbers in it."
    elif is_comment(rows[header[0]]):
        yield f"Took the comment on line {lines[header[0]]} as the header."


def transposed(source: Source, first_line: int) -> Generator[Progress[Any], None, Source]:
    """Each column as a line. Titles and notes, which fill few cells, are not turned with the table."""
    rows = dict[int, Row]()
    for block in chain([source.head], source.rest(0, has_points=False)):
        rows.update(pair for pair in zip(block.lines, block.rows, strict=True) if not is_blank(pair[1]))
        check_limit(len(rows), MAX_COLUMNS, "rows to transpose")
        yield Progress(0.0)
    sizes = {line: 0 if is_comment(row) else sum(map(bool, row)) for line, row in rows.items()}
    most = max(sizes.values(), default=0)
    check_size(most, len(rows))
    full = [line for line, size in sizes.items() if 2 * size > most] or [0]
    skipped = [
        (line, " ".join(rows.pop(line)))
        for line in sizes
        if sizes[line] < 2 or not full[0] <= line <= full[-1]
    ]
    cells = [_with_one_label(row) if source.delimiter == SPACES else row for row in rows.values()]
    columns = islice(enumerate(zip_longest(*cells, fillvalue=""), 1), first_line - 1, None)
    turned = Source(
        ((line, list(row)) for line, row in columns if line - 1 not in source.hidden_columns),
        max(map(len, cells), default=1),
        source.delimiter,
    )
    turned.notes += [f"Did not transpose {at_lines(skipped, len(skipped))}."] * bool(skipped)
    turned.notes += ["Left out the hidden columns."] * bool(source.hidden_columns)
    return turned


def _with_one_label(row: Row) -> Row:
    """Where spaces part the cells, a label of two words would push its row out of step."""
    words = next((j for j, cell in enumerate(row) if not is_text(cell)), 1)
    return [" ".join(row[:words]), *row[words:]]


class RowFilter:
    """Passes the table's rows at its width, and keeps account of the others."""

    def __init__(self, layout: Layout, source: Source) -> None:
        self._layout, self._delimiter = layout, source.delimiter
        self._counts = Counter[str]()
        self._places = defaultdict[str, list[tuple[int, str | None]]](list)
        self._header = [
            source.head.rows[i] for i in range(min(layout.header, default=layout.start), layout.start)
        ]
        self._previous: Row = ()  # the last row with values
        self._between = deque[tuple[int, Row]](maxlen=TAIL_ROWS)  # the rows of words since then
        self._is_apart = False  # whether a blank row has passed since then
        self.gaps = deque[int](maxlen=TAIL_ROWS)  # the last few lines that follow a blank one
        self.end: tuple[int, Row] | None = None  # the header of another table
        for i, row in enumerate(source.head.rows[: layout.start]):
            if i not in layout.header and not is_blank(row):
                self._skip("Skipped {} above the data", source.head.lines[i], row)

    @property
    def notes(self) -> Iterator[str]:
        for reason, count in self._counts.items():
            yield f"{reason.format(counted(count, 'line'))}: {at_lines(self._places[reason], count)}."
        if self.end:
            line, row = self.end
            yield f"Stopped at line {line} ({quoted(self._text(row))}), the header of another table."

    def data(
        self, lines: Sequence[int], rows: Sequence[Row], *, is_last: bool
    ) -> tuple[list[int], list[Row]]:
        width, key, end = self._layout.width, self._layout.key, len(rows)
        while is_last and end and _is_note(rows[end - 1]):
            end -= 1
        kept_lines: list[int] = []
        kept: list[Row] = []
        is_steady = False
        for line, row in zip(lines, rows[:end], strict=False):
            is_plain = (
                len(row) == width and _STARTS_AS_VALUE(row[key]) and row[0][:1] not in _MAY_START_COMMENT
            )
            fitted: Row | None = row
            if is_plain and is_steady:
                self._previous = row
            else:
                fitted = self._sort(line, row, is_plain=bool(is_plain))
                is_steady = self._previous is row
                if self.end:
                    count = sum(kept_line < self.end[0] for kept_line in kept_lines)
                    return kept_lines[:count], kept[:count]
            if fitted:
                kept_lines.append(line)
                kept.append(fitted)
        for line, row in zip(lines[end:], rows[end:], strict=True):
            if not is_blank(row):
                self._skip("Skipped {} below the table", line, row)
        return kept_lines, kept

    def _text(self, row: Row) -> str:
        return (self._delimiter or " ").join(filter(None, row))

    def _skip(self, reason: str, line: int, row: Row) -> None:
        self._counts[reason] += 1
        if len(self._places[reason]) < MAX_LISTED:
            text = self._text(row)
            self._places[reason].append(
                (line, None if text.startswith("{") else text)
            )  # JSON is for machines

    def _sort(self, line: int, row: Row, *, is_plain: bool) -> Row | None:
        if not is_plain and is_blank(row):
            self._is_apart = True
        elif not is_plain and self._layout.has_comments and is_comment(row):
            self._skip("Skipped {} of comment", line, row)
        elif row in self._header:
            self._skip("Read on past the header, repeated on {}", line, row)
        else:
            if (is_plain and form_of(row[self._layout.key])) or value_count(row):
                self._meet_values(line, row)
            else:
                self._between.append((line, row))
            return None if self.end else self._fit(line, row)
        return None

    def _meet_values(self, line: int, row: Row) -> None:
        previous, is_apart = self._previous, self._is_apart
        heading = next(
            (each for each in self._between if _is_heading_of(row, each[1], self._delimiter)), None
        )
        if previous and heading:
            if is_apart or not _may_be_a_point(heading[1], previous):
                self.end = heading
            else:
                self._skip("Read on past {} that may head another table", *heading)
        elif previous and is_apart:
            self.gaps.append(line)
            if not _STARTS_AS_VALUE(row[0]) and is_row_of_periods(row, [previous]):
                self.end = line, row
        self._previous, self._is_apart = row, False
        self._between.clear()

    def _fit(self, line: int, row: Row) -> Row | None:
        width = self._layout.width
        if len(row) == width:
            return row
        if _is_note(row):
            self._skip("Skipped {} of text", line, row)
        elif len(row) > width:
            if self._ends_in_words(row):
                is_label = width - 1 not in self._layout.value_columns
                last = self._delimiter.join(filter(None, row[width - 1 :])) if is_label else row[width - 1]
                return [*row[: width - 1], last]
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
        in_place = not any(
            is_text(cell) if j in valued else form_of(cell) for j, cell in enumerate(row[:width])
        )
        is_remark = is_text(extra[0]) or not value_count(extra)
        return is_blank(extra) or (in_place and is_remark)


def _is_note(row: Row) -> bool:
    return is_blank(row) or (not value_count(row) and is_text(next(filter(str.strip, row))))
