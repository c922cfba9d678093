"""What a text file and a worksheet both hand over: their rows, a stretch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from regviz.document.tables.layout import Row
from regviz.support.arrays import Array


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
