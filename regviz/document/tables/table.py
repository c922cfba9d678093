"""A table that has been read, before any columns are chosen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.core.errors import InputError
from regviz.document.tables.columns import Column
from regviz.document.tables.exported import Export
from regviz.document.tables.wording import listed, one_line, quoted


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: NDArray[np.int32]  # each row's line in the file
    preview: tuple[tuple[str, ...], ...]
    totals: dict[int, str | None]  # the rows that sum up the others, and their labels
    notes: tuple[str, ...]
    export: Export | None = None  # if regviz wrote the file
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def numeric(self) -> tuple[int, ...]:
        return tuple(j for j, column in enumerate(self.columns) if column.kind != "text")

    @property
    def groupable(self) -> tuple[int, ...]:
        """Columns of a few labels, or of a few numbers that repeat."""
        return tuple(
            j
            for j, column in enumerate(self.columns)
            if column.labels
            and column.labels.names
            and (
                column.kind == "text"
                or 2 * len(column.labels.names) <= self.row_count
                or (self.export and j == self.export.group)
            )
        )

    def find(self, name_or_position: str) -> int:
        """The position from 0 of the column with this name or, failing that, this position from 1."""
        wanted = one_line(name_or_position)
        names = [column.name for column in self.columns]
        if wanted in names:
            return names.index(wanted)
        if wanted in (positions := [str(j + 1) for j in range(len(names))]):
            return positions.index(wanted)
        for spellings in ([(name,) for name in names], [column.aliases for column in self.columns]):
            found = [j for j, own in enumerate(spellings) if wanted.casefold() in map(str.casefold, own)]
            if len(found) == 1:
                return found[0]
        known = listed(map(quoted, names), len(names), most=20)
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {known}.")

    def choose(
        self, x: tuple[int, ...] = (), y: int | None = None, group: int | None = None
    ) -> tuple[tuple[int, ...], int, int | None]:
        """What is not named is what an export was fitted with, or else the first free numeric column."""
        if self.export:
            y = self.export.y if y is None and self.export.y not in (*x, group) else y
            x = x or tuple(j for j in self.export.x if j not in (y, group))
        free = [j for j in self.numeric if j not in (*x, y, group)]
        if len(free) < (not x) + (y is None):
            raise InputError(
                f"No numeric column is left for {'x' if y is not None else 'y'}. Name one with --x and --y."
            )
        x = x or (free.pop(0),)
        return x, free[0] if y is None else y, group

    def default_choice(self) -> tuple[tuple[int, ...], int]:
        return self.choose()[:2]

    @property
    def default_group(self) -> int | None:
        return self.export.group if self.export else None
