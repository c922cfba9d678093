"""A view that is a table."""

from dataclasses import replace

from regviz.ui.drawing.picture import Picture
from regviz.ui.drawing.table import Table, draw_table, row_at
from regviz.ui.drawing.view import Pointer, View
from regviz.ui.state.calls import Call


class Tabular(View):
    table = Table((), ())

    def showing(self, table: Table, note: str = "", progress: float | None = None) -> Picture:
        self.table = replace(table, first_row=min(self.table.first_row, max(len(table.rows) - 1, 0)))
        calls = (Call(draw_table, self.table),)
        return Picture(cached=(calls,), note=note, description=table.spoken, progress=progress)

    def row_under(self, pointer: Pointer) -> int | None:
        if not self.table.rows:
            return None
        return row_at(self.context.theme, pointer.frame.rect, self.table, pointer.position.y())

    def tooltip(self, pointer: Pointer) -> str:
        row = self.row_under(pointer)
        return self.tip if row is None else self.table.rows[row].tip

    def wheel(self, pointer: Pointer, notches: float) -> None:
        self._scroll(-round(2 * notches))

    def arrow(self, right: int, up: int) -> None:
        self._scroll(-up)

    def _scroll(self, rows: int) -> None:
        self.table = replace(self.table, first_row=max(0, self.table.first_row + rows))
        self.context.invalidate()
