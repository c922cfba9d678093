"""A column's values under both conventions, kept until the whole column has shown which is meant.

The conventions are decimal point and decimal comma for numbers, and day first and month first for dates.
"""

from dataclasses import dataclass

import numpy as np

from regviz.support.arrays import Array


@dataclass(frozen=True)
class Example:
    line: int
    text: str
    readings: tuple[float, float]


class Tally:
    def __init__(self) -> None:
        self.count = 0
        self.shown: set[int] = set()  # the conventions, 0 or 1, that some cell can only be read in
        self.undecided: Example | None = None  # the first cell that has a different value in each
        self.remarks: dict[str, None] = {}
        self._pieces: list[tuple[int, Array, Array]] = []

    def add_plain(self, start: int, values: Array) -> None:
        """Numbers that were read with a decimal point."""
        self.count += len(values)
        if 0 not in self.shown and (values != np.rint(values)).any():
            self.shown.add(0)
        self._pieces.append((start, values, values))

    def add(self, start: int, first: Array, second: Array) -> int | None:
        """Returns the index of the first cell that reads two ways, if there is one."""
        has_first, has_second = ~np.isnan(first), ~np.isnan(second)
        self.count += int(np.count_nonzero(has_first | has_second))
        self.shown.update(
            i for i, only in enumerate((has_first > has_second, has_second > has_first)) if only.any()
        )
        same = np.array_equal(first, second, equal_nan=True)
        self._pieces.append((start, first, first if same else second))
        differ = has_first & has_second & (first != second)
        return int(differ.argmax()) if differ.any() else None

    def values(self, length: int, convention: int) -> Array:
        """A cell that can only be read the other way is read that way. Call it once."""
        values = np.full(length, np.nan)
        while self._pieces:
            start, *readings = self._pieces.pop()
            chosen, other = readings[convention], readings[1 - convention]
            if chosen is not other:
                chosen = np.where(np.isnan(chosen), other, chosen)
            values[start : start + len(chosen)] = chosen
        return values
