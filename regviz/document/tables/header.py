"""Which of the rows above the data name the columns, and what the names are."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from regviz.document.tables.cells import (
    COMMENT,
    DateForm,
    NumberForm,
    form_of,
    is_comment,
    is_text,
    value_count,
)
from regviz.document.tables.source import SPACES, Row
from regviz.document.tables.wording import one_line

YEAR = re.compile(r"\s*(?:1[89]|20)\d\d\s*")
_TALLEST_HEADER = 4
_UNIT = re.compile(
    r"[(\[<{].*[)\]>}]|in .+|[-%‰°℃$€£1]|°[CF]"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|Ω|mol|Wh)[²³23]?(?:/\w+)?"
    r"|K|h|min|(?i:units?|sec|seconds|minutes|hours|days|years|met(?:er|re)s|volts?|count|percent|usd|eur|ppm)"
)
_PROSE_WORD = re.compile(r".*[:!]|the|of|by|from|for|with|and|is|are|der|von|und|mit|des|du|del|por")


def find_header(
    rows: Sequence[Row], above: list[int], data: list[int], valued: list[int], delimiter: str
) -> int | None:
    """The header's lowest row. ``above`` are the filled rows between any earlier table and ``data``."""
    first, width = data[0], len(rows[data[0]])
    below = [rows[i] for i in data[1:20]]

    def is_heading(i: int) -> bool:
        cells = [cell for j, cell in enumerate(rows[i]) if j in valued]
        signs = sum(bool(_PROSE_WORD.fullmatch(word)) for cell in rows[i] for word in cell.split())
        is_prose = signs >= (1 if is_comment(rows[i]) and delimiter == SPACES else 2)
        fits = (
            len(rows[i]) in (width, width - 1) and not is_prose
            if delimiter == SPACES
            else not (is_prose and is_comment(rows[i]))
        )
        named = any(cell.strip() for cell in rows[i][1:])
        return fits and named and any(map(is_text, cells)) and value_count(cells) == 0

    plain = [i for i in above if not is_comment(rows[i])]
    comments = [i for i in above[-2:] if is_comment(rows[i]) and len(rows[i]) == width]
    headings = [i for i in plain if is_heading(i)] or [i for i in comments if is_heading(i)]
    is_named = bool(headings) and all(j < len(rows[headings[-1]]) and rows[headings[-1]][j] for j in valued)
    is_named = is_named and headings[-1] == first - 1 and 2 * len(set(rows[first - 1])) > len(valued) + 1
    # A header may hold numbers itself, such as wavelengths or years.
    if not is_named and is_row_of_periods(rows[first], below):
        return first
    if headings:
        return headings[-1]
    last = rows[plain[-1]] if plain else ()
    if len(last) == width and value_count(last) and any(is_text(last[j]) for j in valued):
        return plain[-1]
    top = first_of_data(rows, above, first)
    is_corner = not rows[top][0].strip() and all(map(str.strip, rows[top][1:]))  # as above an index column
    if is_corner and any(row and row[0].strip() for row in rows[top + 1 : top + 2]):
        return top
    is_unlike = not any(cell.strip("- ").isdigit() for row in below for cell in row)
    return first if is_unlike and may_number_the_columns(rows[first], below) else None


def first_of_data(rows: Sequence[Row], above: list[int], first: int) -> int:
    """Without a header, rows with gaps just above the first clean one are data too."""
    width = len(rows[first])
    while (
        first - 1 in above
        and len(row := rows[first - 1]) == width
        and value_count(row)
        and not is_comment(row)
    ):
        first -= 1
    return first


def is_row_of_periods(row: Row, others: Sequence[Row]) -> bool:
    """Whether its values are all years in order, or all dates, in columns where other rows hold neither."""

    def is_period(cell: str) -> bool:
        return bool(YEAR.fullmatch(cell)) or isinstance(form_of(cell), DateForm)

    places = [j for j, cell in enumerate(row) if form_of(cell)]
    if len(places) < 2 or not others or not all(is_period(row[j]) for j in places):
        return False
    years = [int(row[j]) for j in places if YEAR.fullmatch(row[j])]
    steps = {b - a for a, b in pairwise(years)}
    if years and (len(years) < len(places) or min(steps) <= 0 <= max(steps)):
        return False
    cells = [other[j] for other in others for j in places if j < len(other)]
    if len(years) > 2 and len(steps) == 1:  # hardly a point, even among amounts that look like years
        return not all(map(is_period, cells))
    is_close = all(abs(step) <= 10 for step in steps)
    alike = [is_period(cell) or not (is_close or not re.fullmatch(r"[12]\d{3}", cell)) for cell in cells]
    return 2 * sum(alike) < len(alike)


def may_number_the_columns(row: Row, below: Sequence[Row]) -> bool:
    """As pandas heads columns that have no names: 0, 1, 2… But x may as well step evenly from 0."""
    if list(row) != [str(j) for j in range(len(row))] or len(below) < 2:
        return False
    try:
        one, two = (float(other[0].replace(",", ".")) for other in below[:2])
    except ValueError:
        return False
    return abs(two - 2 * one) > 0.02 * abs(one)


def has_row_names(cells: Row) -> bool:
    """R and pandas write no name above them. They may have gaps and repeats, in any order."""
    fractions = sum(isinstance(form_of(cell), NumberForm) and not cell.isdigit() for cell in cells)
    return 2 * fractions < len(cells)  # R calls the repeat of row 7 “7.1”


def header_rows(rows: Sequence[Row], lowest: int) -> list[int]:
    """The rows of a stacked header, from the lowest upwards."""
    stack = [lowest]
    for i in range(lowest - 1, max(-1, lowest - _TALLEST_HEADER), -1):
        is_data = value_count(rows[i]) and all(rows[i])
        if len(rows[i]) != len(rows[lowest]) or not any(rows[i][1:]) or is_data:
            break
        if is_comment(rows[i]) and not is_comment(rows[lowest]):
            break
        stack.append(i)
    return stack


def name_columns(stack: Sequence[Row]) -> tuple[list[tuple[str, ...]], range]:
    """Each column's name followed by its cells in the header, and which rows of the stack gave the names."""
    rows = [_cleaned(row) for row in stack]
    for lower, upper in pairwise(rows):  # a cell that is merged downwards is one name
        lower[:] = ["" if cell == over else cell for cell, over in zip(lower, upper, strict=True)]
    start = next(i for i, row in enumerate(rows) if not any(_is_units(row, upper) for upper in rows[i + 1 :]))
    names, stop = rows[start], start + 1
    for upper in rows[stop:]:
        filled = [name for name in names if name]
        if len(set(filled)) == len(filled) and all(
            name for name, over in zip(names, upper, strict=True) if over
        ):
            break
        spread = accumulate(upper, _spread)  # a name spans the empty cells to its right
        names = [
            f"{span} {name}".strip() if name else over
            for name, over, span in zip(names, upper, spread, strict=True)
        ]
        stop += 1
    return list(zip(names, *rows, strict=True)), range(start, stop)


def _spread(left: str, cell: str) -> str:
    return cell or left


def _cleaned(row: Row) -> list[str]:
    first = COMMENT.sub("", row[0], count=1) if is_comment(row) and row[0].lstrip()[0] != "%" else row[0]
    return [one_line(cell) for cell in (first or row[0], *row[1:])]


def _is_units(row: Row, upper: Row) -> bool:
    named = [cell for cell in upper if cell]
    if len(set(named)) < len(named) or any(cell and not name for cell, name in zip(row, upper, strict=True)):
        return False
    is_sparse = not all(row) or len(set(row)) < len(row)
    return not value_count(row) and (
        is_sparse or 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row) >= len(row)
    )
