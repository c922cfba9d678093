"""Tables on screen: selecting, copying, reading aloud, and the fold table's suspense."""

from dataclasses import replace

from PySide6.QtGui import QAccessible, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from regviz.core.model import Model
from regviz.core.validation.splits import Validation
from regviz.document.datasets import DATA_SETS
from regviz.document.scene import Entry, Study
from regviz.ui.drawing.table import Row, Table
from regviz.ui.stage.table_model import TableModel
from tests.scenes import plain_scene
from tests.ui.driver import LEFT


def showing(*plots, workspace="losses", **changes):
    scene = DATA_SETS["Line with outliers"](plain_scene())
    models = (Entry(Model("mse"), colour=0), Entry(Model("mae"), colour=1))
    layers = scene.layers | {"scores", "folds"}
    return replace(
        scene, models=models, workspace=workspace, plots={workspace: plots}, layers=layers, **changes
    )


def click(app, cells, row, column, modifier=Qt.KeyboardModifier.NoModifier):
    place = cells.visualRect(cells.model().index(row, column)).center()
    QTest.mouseClick(cells.viewport(), LEFT, modifier, place)
    app.settle()


def test_cells_are_selected_and_copied(launch):
    app = launch(showing("cross-scores"))
    cells, table = app.side(0).cells, app.side(0).view.table
    click(app, cells, 0, 1)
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
    app = launch(showing("cross-scores"))

    def cells_under(node):
        if node.role() == QAccessible.Role.Cell:
            yield node.text(QAccessible.Text.Name)
        for index in range(node.childCount()):
            yield from cells_under(node.child(index))

    found = [*cells_under(QAccessible.queryAccessibleInterface(app.side(0)))]
    assert found == [cell for row in app.side(0).view.table.rows for cell in row.cells]


def test_a_row_of_scores_selects_its_model_and_each_score_has_a_formula(launch):
    app = launch(showing("loss"))
    cells = app.window.stage.scores.cells
    click(app, cells, 1, 3)
    assert app.scene.selected == 1
    app.press("Up")
    assert app.scene.selected == 0
    model, role = cells.model(), Qt.ItemDataRole.ToolTipRole
    tips = [model.headerData(j, Qt.Orientation.Horizontal, role) for j in range(2, model.columnCount())]
    assert all("/" in tip.removesuffix("</p>") for tip in tips)


def test_folds_are_revealed_in_turn_and_the_winner_last(launch):
    study = Study(Validation("kfold", folds=3), max_degree=3)
    app = launch(showing("folds", "reading", workspace="overfitting", study=study))
    for filled in (2, 3, 6):
        rows, is_last = app.side(0).view.table.rows, filled == 6
        assert {sum(map(bool, row.cells)) for row in rows} == {filled}
        assert sum(len(row.marked) for row in rows) == is_last
        assert bool(app.side(1).picture.message) != is_last
        app.press(".")
