"""What a text file and a worksheet both hand over: a limited number of rows, a stretch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, TypeAlias

from regviz.support.arrays import Array
from regviz.support.errors import InputError

Row: TypeAlias = Sequence[str]

SPACES = " "  # as a delimiter: any run of white space
SAMPLE_ROWS = 500
_BLOCK_CELLS = 4000

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_GROUPS = 500


@dataclass(frozen=True)
class ReadOptions:
    """What the user can settle where a file leaves it open."""

    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    header: int | Literal["none"] | None = None  # a line, from 1, of the table as it is after any transposing
    transpose: bool | None = None
    encoding: str | None = None
    keep: Sequence[int] | None = None  # lines that are points, though they look like summaries

    def __post_init__(self) -> None:
        if isinstance(self.header, int) and not 1 <= self.header <= MAX_ROWS:
            raise InputError("The header must be the number of a line, from 1, or none.")


@dataclass(frozen=True, eq=False)
class Block:
    lines: Sequence[int]  # each row's line in the file, from 1
    rows: Sequence[Row]
    share: float  # of the file, up to the end of this block
    numbers: Array | None = None  # when all of the rows are plain numbers; only the first is then in rows


class Source:
    """Rows that are already parted into cells, each with its line."""

    quotes_first_cells = False
    hidden_columns: frozenset[int] = frozenset()

    def __init__(self, rows: Iterator[tuple[int, Row]], last_line: int, delimiter: str = "") -> None:
        self._rows, self._last_line, self.delimiter = rows, last_line, delimiter
        self.notes: list[str] = []
        self.head = self._next_rows(SAMPLE_ROWS)  # enough to find the header in

    def rest(self, width: int, *, has_points: bool) -> Iterator[Block]:
        """``has_points``: 1.234 is known to be a little over one. A ``width`` of 0 asks for text only."""
        while (block := self._next_rows(max(100, _BLOCK_CELLS // max(1, width)))).rows:
            yield block

    def _next_rows(self, count: int) -> Block:
        found = list(islice(self._rows, count))
        share = found[-1][0] / self._last_line if len(found) == count else 1
        return Block([line for line, _ in found], [row for _, row in found], share)


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The table is too large: the limit is {limit:,} {what}.")


def check_size(rows: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(rows * columns, MAX_CELLS, "cells")
