"""The table that edits the points."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit

from regviz.core.data import Data, Role
from regviz.document.edits import data_edits
from regviz.document.edits.term_edits import with_and_without
from regviz.ui.views.points_table import PointsView, _with_cell
from tests.ui.driver import overtype, send_key
from tests.ui.staging import scene_on, small
from tests.ui.texts import text_boxes


def test_an_open_cell_is_dropped_when_its_row_goes(launch):
    app = launch(small("Five points", plots={"descent": ("points",)}))
    table = app.window.stage.sides[0].table
    table.setFocus()
    table.setCurrentIndex(table.model().index(1, 1))
    app.press("7")
    assert table.findChild(QLineEdit).text() == "7"
    app.context.editor.edit("remove", lambda scene: data_edits.remove_point(scene, 0))
    app.settle()
    app.canvas.setFocus()
    app.settle()
    assert app.scene.data.y.tolist() == [2, 3, 4, 5]


@pytest.fixture
def cells(launch):
    app = launch("Five points")
    app.press("T")
    return app, app.window.stage.sides[0].table


def type_into_cell(app, table, row, column, text):
    app.tap_cell(table, row, column)
    send_key("F2", table)
    editor = next(each for each in table.findChildren(QLineEdit) if each.isVisible())
    overtype(editor, text)
    send_key("Return", editor)
    app.settle()


def test_the_table_edits_the_points_with_undo(cells):
    app, table = cells
    type_into_cell(app, table, 4, 1, "15")
    assert app.fit().coefficients == pytest.approx([-1, 3])
    type_into_cell(app, table, 4, 2, "muted")
    assert app.scene.data.roles[4] == Role.MUTED
    type_into_cell(app, table, 0, 0, "=1+1")
    assert "not a number" in app.news
    app.press("Ins")
    assert table.model().rowCount() == 6
    app.press("Delete", *["Ctrl+Z"] * 4)
    assert [table.model().index(4, column).data() for column in range(3)] == ["4", "5", "training"]


def test_the_table_and_the_canvas_follow_each_other(cells):
    app, table = cells
    app.drag((2, 3), (2, 4.5))
    assert table.currentIndex().row() == 2
    assert float(table.model().index(2, 1).data()) == pytest.approx(4.5, abs=0.03)
    app.tap_cell(table, 3, 0)
    assert app.context.selection.chosen == 3


def test_the_painted_table_of_points_counts_them_all(launch):
    x = np.arange(235.0)
    app = launch(scene_on(Data.of(x, x)))
    app.put_on_canvas(PointsView)
    (footer,) = (text for text in text_boxes(app.canvas) if text.startswith("Rows 1 to"))
    assert footer.endswith(" of 235")


def test_the_table_edits_a_level():
    scene = with_and_without(scene_on("Penguins"), (3,))
    assert _with_cell(scene, 0, 3, " gentoo").data.x[0, 3] == 2
    data = _with_cell(scene, 0, 3, "Emperor").data
    assert data.levels[3] == ("Adelie", "Chinstrap", "Emperor", "Gentoo")
    assert [data.group_labels[data.groups[row]] for row in (0, 1)] == ["Emperor", "Adelie"]
