"""A view that is a table."""

from dataclasses import replace

from regviz.ui.drawing import Call, Picture, Pointer, View
from regviz.ui.drawing.table import Table, draw_table, row_at


class Tabular(View):
    @property
    def table(self) -> Table:
        """The one on show."""
        return self.shown.subject or Table((), ())

    def showing(self, table: Table, note: str = "", progress: float | None = None) -> Picture:
        """Scrolled as it was, until another row's owner is to be kept in view."""
        first = self.table.first_row
        if table.in_view != self.table.in_view:
            first = [row.owner for row in table.rows].index(table.in_view) - 2
        table = replace(table, first_row=max(min(first, len(table.rows) - 1), 0))
        cached = ((Call(draw_table, table),),)
        return Picture(cached=cached, note=note, description=table.spoken, progress=progress, subject=table)

    def row_under(self, pointer: Pointer) -> int | None:
        if not self.table.rows:
            return None
        return row_at(self.context.theme, pointer.frame.rect, self.table, pointer.position.y())

    def tooltip(self, pointer: Pointer) -> str:
        row = self.row_under(pointer)
        return self.tip if row is None else self.table.rows[row].tip

    def wheel(self, pointer: Pointer, notches: float) -> None:
        self.scroll_to(self.table.first_row - round(2 * notches))

    def arrow(self, right: int, up: int) -> None:
        self.scroll_to(self.table.first_row - up)

    def scroll_to(self, row: int) -> None:
        self.shown = replace(self.shown, subject=replace(self.table, first_row=max(0, row)))
        self.context.invalidate()
