"""A plot that shows a table as an item view, under the picture's note."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from regviz.ui.drawing.plot import Plot
from regviz.ui.drawing.view import View
from regviz.ui.stage.cells import Cells
from regviz.ui.state.context import Context
from regviz.ui.views.tabular import Tabular

_PROGRESS_HEIGHT = 3


class TablePlot(Plot):
    """Any other picture it shows as a Plot does."""

    cells: Cells | None = None

    def __init__(self, parent: QWidget, context: Context, view: View) -> None:
        super().__init__(parent, context, view)
        context.frame.connect(self._show_cells)

    @property
    def _tabular(self) -> Tabular | None:
        return self.view if isinstance(self.view, Tabular) and self.view.table.header else None

    def compose(self, message: str = "") -> None:
        super().compose(message)
        if self._tabular:
            self.picture = replace(self.picture, cached=())

    def draw_into(self, painter: QPainter) -> None:
        self.picture = self.view.shown
        super().draw_into(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.cells:
            self._show_cells()

    def _show_cells(self) -> None:
        if not self.isVisible():
            return
        if view := self._tabular:
            self.cells = self.cells or Cells(self, self.context, view)
            self.cells.setGeometry(self.frame.rect.toRect().adjusted(0, _PROGRESS_HEIGHT, 0, 0))
            self.cells.follow(view)
        if self.cells and self.cells.isHidden() == bool(view):
            self._hand_over(self.cells, to_cells=bool(view))

    def _hand_over(self, cells: Cells, *, to_cells: bool) -> None:
        """Of the plot and its cells, only one takes the keyboard."""
        had_focus = self.hasFocus()
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if to_cells else Qt.FocusPolicy.StrongFocus)
        if to_cells:
            cells.show()
            self.setFocusProxy(cells)
        if had_focus:
            self.setFocus()
        cells.setVisible(to_cells)
