"""Tables on screen: selecting, copying and reading aloud."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from regviz.document.openings import in_workspace
from regviz.ui.drawing.table import Row, Table
from regviz.ui.stage.table_model import TableModel
from tests.scenes import plain_scene


def test_cells_are_selected_and_copied(launch):
    app = launch(in_workspace(plain_scene(), "losses", "cross-scores"))
    cells, table = app.side(0).cells, app.side(0).view.table
    app.tap_cell(cells, 0, 1)
    app.press("Shift+Right", "Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "\n".join("\t".join(row.cells[1:]) for row in table.rows)
    app.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[0] == "Fit\tMSE\tMAE"
    app.press("Tab")
    assert not cells.hasFocus()
    assert not cells.selectedIndexes()
    app.press("Shift+Tab")
    assert cells.hasFocus()
    assert cells.selectedIndexes()


def test_a_spreadsheet_gets_numbers_as_numbers_and_text_as_text(qapp):
    model = TableModel(None)
    model.show(Table(("Term", "w"), (Row(("=1+1", "−1.2×10⁻⁷")), Row(("x²", "−40.5")))))
    assert model.as_text([]) == "Term\tw\n'=1+1\t-1.2e-7\nx²\t-40.5"


def test_only_changed_cells_are_announced(qapp):
    model, heard = TableModel(None), []
    table = Table(("a", "b", "c"), (Row(("p", "1", "2")), Row(("q", "3", "4"))))
    model.show(table)
    model.modelReset.connect(lambda: heard.append("reset"))
    model.dataChanged.connect(lambda first, last: heard.append((first.row(), first.column(), last.column())))
    model.show(replace(table, rows=(table.rows[0], Row(("q", "3", "5")))))
    assert heard == [(1, 2, 2)]


def test_a_screen_reader_reaches_every_cell(launch):
    app = launch(in_workspace(plain_scene(), "losses", "cross-scores"))

    def cells_under(node):
        if node.role() == QAccessible.Role.Cell:
            yield node.text(QAccessible.Text.Name)
        for index in range(node.childCount()):
            yield from cells_under(node.child(index))

    found = [*cells_under(QAccessible.queryAccessibleInterface(app.side(0)))]
    assert found == [cell for row in app.side(0).view.table.rows for cell in row.cells]


def test_a_row_of_scores_selects_its_model_and_each_score_has_a_formula(launch):
    app = launch(in_workspace(plain_scene(), "losses", "loss"))
    cells = app.window.stage.scores.cells
    app.tap_cell(cells, 1, 3)
    assert app.scene.selected == 1
    app.press("Up")
    assert app.scene.selected == 0
    model, role = cells.model(), Qt.ItemDataRole.ToolTipRole
    tips = [model.headerData(j, Qt.Orientation.Horizontal, role) for j in range(2, model.columnCount())]
    assert len(tips) > 3
    assert all("/" in tip.removesuffix("</p>") for tip in tips)
