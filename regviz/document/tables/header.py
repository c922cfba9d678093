"""Headers: the one above the data and the names in it, and any further down that starts another table."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from regviz.document.tables.cells import (
    COMMENT,
    DateForm,
    form_of,
    is_blank,
    is_comment,
    is_text,
    value_count,
)
from regviz.document.tables.source import SPACES, Row
from regviz.document.tables.summaries import STATISTIC_LABEL
from regviz.document.tables.wording import one_line

YEAR = re.compile(r"\s*(?:1[89]|20)\d\d\s*")
_LOOSE_NUMBER = re.compile(r"(?<!\w)\d").search
_PROSE_WORD = re.compile(r".*[:!]|the|of|by|from|for|with|and|is|are|der|von|und|mit|des|du|del|por")
_TALLEST_HEADER = 4
_UNIT = re.compile(
    r"[(\[<{].*[)\]>}]|in .+|[-%‰°℃$€£1]|(?:°|[Dd]eg ?)[CF]|TS|RN"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|Ω|mol|Wh)[²³23]?(?:/\w+)?"
    r"|K|h|min|(?i:units?|sec|seconds|minutes|hours|days|years|met(?:er|re)s|volts?|count|percent|usd|eur|ppm)"
)


def find_header(
    rows: Sequence[Row], above: list[int], data: list[int], valued: list[int], delimiter: str
) -> int | None:
    """The header's lowest row. ``data`` is the first row with values, the first clean one, and the rest."""
    top, first, *rest = data
    width, below = len(rows[first]), [rows[i] for i in rest[:20]]

    def is_heading(i: int) -> bool:
        row, is_spaced = rows[i], delimiter == SPACES
        signs = sum(bool(_PROSE_WORD.fullmatch(word)) for cell in row for word in cell.split())
        # Spaces, and a comment mark, each make a sentence more likely.
        if (doubts := is_spaced + is_comment(row)) and signs + doubts > 2:
            return False
        cells = [cell for j, cell in enumerate(row) if j in valued]
        is_wide = width == 1 or any(map(str.strip, row[1:]))  # and so no title
        fits = is_wide and (not is_spaced or len(row) in (width, width - 1))
        return fits and any(map(is_text, cells)) and not value_count(cells)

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
    is_corner = not rows[top][0].strip() and all(map(str.strip, rows[top][1:]))  # as above an index column
    if is_corner and any(row and row[0].strip() for row in rows[top + 1 : top + 2]):
        return top
    is_unlike = not any(cell.strip("- ").isdigit() for row in below for cell in row)
    return first if is_unlike and may_number_the_columns(rows[first], below) else None


def heading_above(row: Row, candidates: Sequence[Row], delimiter: str) -> Row | None:
    """The first that has a word, and not always the same one, above each of the row's values."""
    for heading in candidates:
        if value_count(heading) or is_comment(heading) or (delimiter == SPACES and len(heading) > len(row)):
            continue
        cells = [*[""] * (len(heading) == len(row) - 1), *heading, *[""] * len(row)]
        words = [cells[j] for j, cell in enumerate(row) if form_of(cell) and (j or cells[0])]
        if len(set(words)) > 1 and all(map(is_text, words)):
            return heading
    return None


def next_header(previous: Row, between: Sequence[Row], row: Row, delimiter: str) -> Row | None:
    """The header of another table, if one comes between two rows of values or is the second of them."""
    heading = heading_above(row, between, delimiter)
    if any(map(is_blank, between)):
        return heading or (row if is_row_of_periods(row, [previous]) else None)
    # “Bob, ill, retake” and “5 kg, ca. 7” are only points that went wrong.
    pairs = list(zip(heading or (), previous, strict=False))
    words = [cell for cell, over in pairs if form_of(over)]
    is_point = any(is_text(cell) and is_text(over) for cell, over in pairs) or any(map(_LOOSE_NUMBER, words))
    return None if is_point and not any(map(STATISTIC_LABEL.fullmatch, words)) else heading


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


def read_headings(rows: Sequence[Row], lowest: int) -> tuple[list[tuple[str, ...]], list[int]]:
    """Each column's name followed by its cells in the header, and the rows that gave the names, upwards."""
    stack = [_cleaned(rows[lowest] or [""])]
    for row in reversed(rows[max(0, lowest + 1 - _TALLEST_HEADER) : lowest]):
        is_foreign = (value_count(row) and all(row)) or is_comment(row) > is_comment(rows[lowest])
        if len(row) != len(rows[lowest]) or not any(row[1:]) or is_foreign:
            break
        stack.append(_cleaned(row))
    for lower, upper in pairwise(stack):  # a cell that is merged downwards is one name
        lower[:] = ["" if cell == over else cell for cell, over in zip(lower, upper, strict=True)]
    start = next(i for i, row in enumerate(stack) if not any(_is_units(row, up) for up in stack[i + 1 :]))
    names, used = stack[start], [lowest - start]
    for upper in stack[start + 1 :]:
        needed = [name for name, over in zip(names, upper, strict=True) if name or over]
        if len(set(needed)) == len(needed) and all(name and name[0] not in "([" for name in needed):
            break
        spans = accumulate(upper[1:], lambda left, cell: cell or left, initial=upper[0])  # over empty cells
        cells = zip(names, upper, spans, strict=True)
        names = [f"{span} {name}".strip() if name else over for name, over, span in cells]
        used.append(used[-1] - 1)
    return list(zip(names, *stack, strict=True)), used


def _cleaned(row: Row) -> list[str]:
    first = COMMENT.sub("", row[0], count=1) if is_comment(row) and row[0].lstrip()[0] != "%" else row[0]
    return [one_line(cell) for cell in (first or row[0], *row[1:])]


def _is_units(row: Row, upper: Row) -> bool:
    named = [cell for cell in upper if cell]
    if len(set(named)) < len(named) or any(cell and not name for cell, name in zip(row, upper, strict=True)):
        return False
    is_sparse = not all(row) or len(set(row)) < len(row)
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in row)
    return not value_count(row) and (is_sparse or 2 * units >= len(row))
