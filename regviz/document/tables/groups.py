"""A column's distinct values, for as long as they are few enough to be groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import NO_GROUP
from regviz.document.tables.limits import MAX_GROUPS
from regviz.document.tables.wording import one_line
from regviz.support.arrays import Array

# "None" and "-" are left alone: they are as often the name of a treatment.
_NO_LABEL = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "***"}


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    codes: NDArray[np.int16]  # an index into names, or NO_GROUP


class LabelCollector:
    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self._pieces: list[NDArray[np.int16] | Array] = []
        self._numbers: set[float] = set()
        self._too_many = False

    def add_cells(self, cells: Sequence[str]) -> None:
        if self._too_many:
            return
        for cell in dict.fromkeys(cells):
            self._codes.setdefault(cell, len(self._codes))
        self._too_many = len(self._codes) > 2 * MAX_GROUPS  # some may differ only in spaces
        if not self._too_many:
            self._pieces.append(np.fromiter(map(self._codes.__getitem__, cells), np.int16, len(cells)))

    def add_numbers(self, values: Array) -> None:
        if not self._too_many:
            self._numbers.update(np.unique(values).tolist())
            self._too_many = len(self._numbers) > MAX_GROUPS
            self._pieces.append(values)

    def finish(self) -> Labels | None:
        if self._too_many:
            return None
        found: dict[str | float, tuple[int, str]] = {}

        def code(label: str) -> int:
            if label in _NO_LABEL:
                return NO_GROUP
            try:  # where part of the column arrived as numbers, 1.0 and 1 must be one group
                key = float(label) if self._numbers else label
            except ValueError:
                key = label
            return found.setdefault(key, (len(found), label))[0]

        numbers = np.array(sorted(self._numbers))
        of_cells = np.array([code(one_line(cell)) for cell in self._codes], np.int16)
        of_numbers = np.array([code(repr(value).removesuffix(".0")) for value in numbers.tolist()], np.int16)
        if len(found) > MAX_GROUPS:
            return None
        codes = [
            of_cells[piece.astype(np.intp)]
            if piece.dtype == np.int16
            else of_numbers[numbers.searchsorted(piece)]
            for piece in self._pieces
        ]
        return Labels(tuple(label for _, label in found.values()), np.concatenate(codes))
