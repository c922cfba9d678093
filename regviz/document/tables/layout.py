"""Where the table lies among a file's first rows, and which way it runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from regviz.document.tables.cells import COMMENT, STARTS_AS_VALUE, is_blank, is_comment, is_text, value_count
from regviz.document.tables.header import (
    find_header,
    heading_above,
    may_number_the_columns,
    next_header,
    read_headings,
)
from regviz.document.tables.source import Row, Source
from regviz.support.errors import InputError

_FRACTION = re.compile(r"[-−]?\d*[.,]\d+")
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
    if not data:
        raise InputError(_why_no_values(source, has_header))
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
    above, below = [i for i in range(top, first) if not is_blank(rows[i])], [i for i in data if i > first]
    start = first  # without a header, rows with gaps just above the first clean one are data too
    while start - 1 in above and len(row := rows[start - 1]) == width and value_count(row):
        if is_comment(row):
            break
        start -= 1

    if has_header is None:
        lowest = find_header(rows, above, [start, first, *below], valued, delimiter)
    else:
        lowest = 0 if has_header else None
    headings, header = ([], []) if lowest is None else read_headings(rows, lowest)
    start, notes = start if lowest is None else lowest + 1, []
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
        notes += _header_doubts(rows, lines, header, start, [rows[i] for i in below[:2]])

    return Layout(
        start,
        header,
        tuple(headings),
        frozenset(valued),
        max(valued, key=lambda j: sum(map(bool, map(STARTS_AS_VALUE, columns[j][:20]))), default=0),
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
    is_prose = all(sum(map(is_text, rows[i])) > counts[i] for i in pairs)
    return (
        singles if not pairs or (is_prose and sum(len(rows[i]) == 1 for i in singles) > len(pairs)) else pairs
    )


def _why_no_values(source: Source, has_header: bool | None) -> str:
    head = source.head
    if head.rows and head.share < 1:
        return f"The table has no numbers up to line {head.lines[-1]:,}. Remove the lines above its header."
    if all(map(is_blank, head.rows)):
        return "The table is empty."
    if has_header:
        return f"The table has no numbers below its header on line {head.lines[0]}."
    return "The table has no numbers, only text."


def _holds_values(cells: Row) -> bool:
    count = value_count(cells)
    return 2 * count >= len(cells) or count >= max(1, sum(map(is_text, cells)))


def _tables(rows: Sequence[Row], data: list[int], delimiter: str) -> list[list[int]]:
    """The rows of values, parted wherever another header stands between them."""
    tables, is_headed = [data[:1]], bool(heading_above(rows[data[0]], rows[: data[0]], delimiter))
    for a, b in pairwise(data):
        header = next_header(rows[a], rows[a + 1 : b], rows[b], delimiter)
        if not is_headed:
            header = header or heading_above(rows[b], rows[a + 1 : b], delimiter)
        if header and header not in rows[:a]:
            tables.append([])
            is_headed = True
        tables[-1].append(b)
    return tables


def _is_shifted(source: Source, columns: Sequence[Row], valued: list[int]) -> bool:
    """Whether the name that the header lacks is the first one. Commas may also be inside the numbers."""
    if source.delimiter == "," and not source.quotes_first_cells and {0, len(columns) - 1} <= {*valued}:
        return False
    fractions = sum(bool(_FRACTION.fullmatch(cell)) for cell in columns[0])  # R calls a repeat of 7 “7.1”
    return 2 * fractions < len(columns[0]) and any(columns[-1]) and len({*valued} - {0}) > 1


def _header_doubts(
    rows: Sequence[Row], lines: Sequence[int], header: Sequence[int], start: int, below: Sequence[Row]
) -> Iterator[str]:
    if not header:
        if any(map(is_text, rows[start])) or may_number_the_columns(rows[start], below):
            yield f"Took line {lines[start]} as data, not as a header: it has numbers in it."
    elif value_count(rows[header[0]]):
        yield f"Took line {lines[header[0]]} as the header, though it has numbers in it."
    elif is_comment(rows[header[0]]) and not COMMENT.fullmatch(rows[header[0]][0]):  # “#” is a name
        yield f"Took the comment on line {lines[header[0]]} as the header."
