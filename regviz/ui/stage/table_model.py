"""A table as Qt's item views and screen readers take it."""

import csv
import html
import io
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from regviz.ui.drawing.table import NUMBER, Row, Table

Index = QModelIndex | QPersistentModelIndex
_TOP_LEVEL = QModelIndex()


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table((), ())

    def show(self, table: Table) -> list[tuple[Row, int]] | None:
        """Returns the cells that changed, or None for a table of another shape."""
        before = self.table
        if _shape(table) != _shape(before):
            self.beginResetModel()
            self.table = table
            self.endResetModel()
            return None
        self.table, changed = table, []
        if (table.header, table.colours) != (before.header, before.colours):
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(table.header) - 1)
        for line, (old, new) in enumerate(zip(before.rows, table.rows, strict=True)):
            if old != new:
                looks_alike = replace(old, cells=new.cells) == new
                columns = [j for j, text in enumerate(new.cells) if text != old.cells[j] or not looks_alike]
                changed += [(new, column) for column in columns]
                self.dataChanged.emit(self.index(line, columns[0]), self.index(line, columns[-1]))
        return changed

    def rowCount(self, parent: Index = _TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(self.table.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        table, is_column = self.table, orientation == Qt.Orientation.Horizontal
        if role == Qt.ItemDataRole.DisplayRole:
            return table.header[section] if is_column else table.rows[section].cells[0]
        if role == Qt.ItemDataRole.ToolTipRole and is_column and table.tips and table.tips[section]:
            sentences = html.escape(table.tips[section]).replace(". ", ".<br>")
            return f'<p style="white-space: nowrap">{sentences}</p>'  # a formula must not be broken
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._text(index.row(), index.column())
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return "boxed" if index.column() in self.table.rows[index.row()].marked else None
        return None

    def _text(self, row: int, column: int) -> str:
        cells = self.table.rows[row].cells
        return cells[column] if column < len(cells) else ""

    def as_text(self, indexes: Sequence[QModelIndex]) -> str:
        """Tab-separated, for a spreadsheet. The whole table, or no selection, brings the header too."""
        table, chosen = self.table, {(index.row(), index.column()) for index in indexes}
        every = {(i, j) for i, row in enumerate(table.rows) for j in range(len(row.cells))}
        chosen = chosen or every
        rows, columns = (sorted({cell[axis] for cell in chosen}) for axis in (0, 1))
        lines = [[self._text(i, j) if (i, j) in chosen else "" for j in columns] for i in rows]
        output = io.StringIO()
        csv.writer(output, csv.excel_tab, lineterminator="\n").writerows(
            map(_pasteable, line) for line in [table.header] * (chosen >= every) + lines
        )
        return output.getvalue().removesuffix("\n")


def _shape(table: Table) -> tuple[int, ...]:
    return len(table.header), *(len(row.cells) for row in table.rows)


def _pasteable(cell: str) -> str:
    """−1.2×10⁻⁷ becomes -1.2e-7."""
    from regviz.document.io.points_csv import escape_formula  # start-up can do without the table reader

    if not NUMBER.fullmatch(cell):
        return escape_formula(cell)
    return unicodedata.normalize("NFKC", cell.replace("×10", "e")).replace("−", "-").replace(",", "")
