"""Where the header and the data lie among the first rows of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from regviz.core.errors import InputError
from regviz.document.tables.cells import form_of, is_missing, is_text
from regviz.document.tables.source import Row
from regviz.document.tables.wording import one_line

SAMPLE_ROWS = 500
SPACES = " "  # as a delimiter: any run of white space
COMMENT = re.compile(r"\s*(?:#+(?! of )|%+(?![\d.,]+$)|//)\s*")
_RULE = re.compile(r"[\s:+|]*(?:[-=_─]{3}[-=_─\s:+|]*|```\w*\s*)?")
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|[-%‰°$€£1]|°[CF]|[kcmµμnMG]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|Ω|mol|Wh)[²³23]?(?:/\w+)?"
    r"|K|h|min|(?i:units?|sec|seconds|minutes|hours|days|years|met(?:er|re)s|volts?|count|percent|usd|eur|ppm)"
)
_YEAR = re.compile(r"\s*(?:1[89]|20)\d\d\s*")


@dataclass(frozen=True)
class Layout:
    start: int  # the index of the first row below the header
    header: int | None  # the index of the row of names
    headings: tuple[tuple[str, ...], ...]  # for each column: its name, then its cells in other header rows
    value_columns: frozenset[int]
    has_comments: bool  # False where # begins the data, as in colours

    @property
    def width(self) -> int:
        return len(self.headings)


def is_blank(row: Row) -> bool:
    """Empty, or only a ruled line or a code fence."""
    return all(map(_RULE.fullmatch, row))


def is_comment(row: Row) -> bool:
    return bool(row and COMMENT.match(row[0])) and not is_missing(row[0])


def value_count(row: Row) -> int:
    return sum(form_of(cell) is not None for cell in row)


def find_layout(rows: Sequence[Row], lines: Sequence[int], delimiter: str) -> Layout:
    counts = [value_count(row) for row in rows]
    if not any(counts):
        is_empty = all(map(is_blank, rows))
        raise InputError("The table is empty." if is_empty else "The table has no numbers, only text.")
    needed = min(2, max(counts))
    data = [i for i, count in enumerate(counts) if count >= needed]
    uncommented = [i for i in data if not is_comment(rows[i])]
    data = uncommented or data
    width = Counter(len(rows[i]) for i in reversed(data)).most_common(1)[0][0]
    data = [i for i in data if len(rows[i]) == width]
    columns = zip(*(rows[i] for i in data), strict=True)
    valued = [j for j, cells in enumerate(columns) if value_count(cells) >= max(1, sum(map(is_text, cells)))]
    first = next((i for i in data if not any(is_text(rows[i][j]) for j in valued)), data[0])

    above = [i for i in range(first) if not is_blank(rows[i])]
    header, start = _find_header(rows, above, first, valued, delimiter)
    if not header and len(data) == 2 and len(valued) == width - 1 > 2 and is_text(rows[first][0]):
        raise InputError("The values run along two rows. Transpose the table, so that x and y are columns.")
    names = [_names(rows[i]) for i in header]
    if names and len(names[0]) < width:
        if len(names[0]) == width - 1 and _has_row_names([rows[i][0] for i in data], delimiter):
            names = [["", *row] for row in names]
        elif len(names[0]) <= max(valued, default=0):
            if delimiter == "," and header[0] == first - 1:
                raise InputError(
                    f"Line {lines[first]} has {width} cells but the header has {len(names[0])}. "
                    "If the numbers have commas in them, put them in quotes or separate them with semicolons."
                )
            header, names = [], []
    width = max(width, len(names[0])) if names else width
    headings = tuple(tuple(row[j] if j < len(row) else "" for row in names) or ("",) for j in range(width))
    return Layout(start, header[0] if header else None, headings, frozenset(valued), bool(uncommented))


def _find_header(
    rows: Sequence[Row], above: list[int], first: int, valued: list[int], delimiter: str
) -> tuple[list[int], int]:
    """The header rows, that of the names first, and where the data starts. ``first`` is a clean data row."""
    width = len(rows[first])

    def is_heading(i: int) -> bool:
        cells = [cell for j, cell in enumerate(rows[i]) if j in valued]
        fits = delimiter != SPACES or len(rows[i]) in (width, width - 1)
        named = any(cell.strip() for cell in rows[i][1:])
        return fits and named and any(map(is_text, cells)) and value_count(cells) == 0

    def is_numbered_heading(i: int) -> bool:
        return len(rows[i]) == width and value_count(rows[i]) > 0 and any(is_text(rows[i][j]) for j in valued)

    plain = [i for i in above if not is_comment(rows[i])]
    comments = [i for i in above[-2:] if is_comment(rows[i]) and len(rows[i]) == width]
    headings = [i for i in plain if is_heading(i)] or [i for i in comments if is_heading(i)]
    # A header may hold numbers itself, such as wavelengths or years.
    if _is_row_of_years(rows[first], rows[first + 1 : first + 2]) and (
        not headings or headings[-1] < first - 1
    ):
        return [first], first + 1
    if headings:
        last = headings[-1]
        if last - 1 not in above or len(rows[last - 1]) != len(rows[last]) or not any(rows[last - 1][1:]):
            return [last], last + 1
        is_units = _is_units(_names(rows[last]), _names(rows[last - 1]))
        return [last - 1, last] if is_units else [last, last - 1], last + 1
    if plain and is_numbered_heading(plain[-1]):
        return [plain[-1]], plain[-1] + 1
    while first - 1 in plain and len(rows[first - 1]) == width and value_count(rows[first - 1]):
        first -= 1
    if _has_empty_corner(rows[first], rows[first + 1 : first + 2]):
        return [first], first + 1
    return [], first


def _names(row: Row) -> list[str]:
    first = COMMENT.sub("", row[0], count=1) if is_comment(row) and row[0].lstrip()[0] != "%" else row[0]
    return [one_line(cell) for cell in (first or row[0], *row[1:])]


def _is_units(row: Row, upper: Row) -> bool:
    named = [cell for cell in upper if cell]
    if len(set(named)) < len(named) or any(cell and not name for cell, name in zip(row, upper, strict=True)):
        return False
    return (
        not all(row)
        or len(set(row)) < len(row)
        or 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row) >= len(row)
    )


def _is_row_of_years(row: Row, below: Sequence[Row]) -> bool:
    years = [int(cell) for cell in row if _YEAR.fullmatch(cell)]
    rise = len(years) == value_count(row) > 1 and all(a < b for a, b in pairwise(years))
    return rise and is_text(row[0]) and any(not any(map(_YEAR.fullmatch, other)) for other in below)


def _has_empty_corner(row: Row, below: Sequence[Row]) -> bool:
    """As above an index column, which has no name."""
    is_corner = not row[0].strip() and all(map(str.strip, row[1:]))
    return is_corner and any(other and other[0].strip() for other in below)


def _has_row_names(cells: Row, delimiter: str) -> bool:
    """R and pandas write no name above them."""
    counts_up = any(all(cell == str(i) for i, cell in enumerate(cells, start)) for start in (0, 1))
    return not value_count(cells) or (counts_up and delimiter != ",")
