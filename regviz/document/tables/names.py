"""The columns' names, from a header of one row or of several."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from regviz.document.tables.cells import COMMENT, is_comment, value_count
from regviz.document.tables.source import Row
from regviz.document.tables.wording import one_line

_TALLEST_HEADER = 4
_UNIT = re.compile(
    r"[(\[<{].*[)\]>}]|in .+|[-%‰°℃$€£1]|(?:°|[Dd]eg ?)[CF]|TS|RN"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|V|A|W|J|N|Hz|Pa|Ω|mol|Wh)[²³23]?(?:/\w+)?"
    r"|K|h|min|(?i:units?|sec|seconds|minutes|hours|days|years|met(?:er|re)s|volts?|count|percent|usd|eur|ppm)"
)


def name_columns(rows: Sequence[Row], lowest: int) -> tuple[list[tuple[str, ...]], list[int]]:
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
