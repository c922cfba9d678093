"""A view that is a table. The window shows it as an item view, and an export paints it."""

from dataclasses import dataclass, replace

from regviz.ui.drawing import Call, Picture, Pointer, View
from regviz.ui.drawing.table import Table, draw_table


@dataclass(frozen=True)
class OnRow(Pointer):
    """The pointer, or the keyboard, on one of a table's rows."""

    row: int = 0


class Tabular(View):
    beat = 0.1  # figures cannot be read any faster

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
        return pointer.row if isinstance(pointer, OnRow) and pointer.row < len(self.table.rows) else None

    def tooltip(self, pointer: Pointer) -> str:
        row = self.row_under(pointer)
        return self.tip if row is None else self.table.rows[row].tip

    def arrive(self, pointer: OnRow) -> None:
        """The arrow keys have reached another row."""

    def scroll_to(self, row: int) -> None:
        if self.shown.subject:
            self.shown = replace(self.shown, subject=replace(self.table, first_row=row))
            self.context.invalidate()
