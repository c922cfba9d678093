"""What a text file and a worksheet both hand over: a limited number of rows, a stretch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from regviz.core.data import Array
from regviz.core.errors import InputError

Row: TypeAlias = Sequence[str]

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_GROUPS = 500


@dataclass(frozen=True, eq=False)
class Block:
    lines: Sequence[int]  # each row's line in the file, from 1
    rows: Sequence[Row]
    share: float  # of the file, up to the end of this block
    numbers: Array | None = None  # in place of rows, when all of them are plain numbers


class Source(Protocol):
    @property
    def delimiter(self) -> str: ...

    @property
    def head(self) -> Block:
        """The first rows, enough to find the header in."""

    def rest(self, width: int, *, has_points: bool) -> Iterator[Block]:
        """``has_points``: 1.234 is known to be a little over one."""


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The table is too large: the limit is {limit:,} {what}.")


def check_size(rows: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(rows * columns, MAX_CELLS, "cells")
