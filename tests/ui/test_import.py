"""Tables coming in: by the Open dialog, a drop or a paste."""

import json
import threading
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from regviz.core.data import Role
from regviz.core.model import Model
from regviz.document.edits.model_edits import set_descent
from regviz.support.tasks import Progress
from regviz.ui.panels.dialogs.import_table import ImportDialog
from tests.ui.afresh import stale_parts
from tests.ui.driver import drop, wait_until
from tests.ui.staging import scene_on, small
from tests.ui.tables import AWKWARD, BAD, table

ENCODING_TITLES = {
    "gbk": "Chinese (GBK)",
    "cp1251": "Cyrillic (Windows)",
    "shift_jis": "Japanese (Shift-JIS)",
}


@pytest.fixture
def written(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_two_columns_just_open_and_what_is_left_out_is_named(app, written):
    before = app.document
    app.open(written("Title\nhours;mark\n1,5;10\n2,5;NA\n3,5;30\n"))
    assert app.scene.data.x.ravel().tolist() == [1.5, 3.5]
    assert (app.canvas.picture.x.label, app.canvas.picture.y.label) == ("hours", "mark")
    assert "Left out 1 of 3 rows" in app.news
    assert "table.csv" in app.window.windowTitle()
    app.press("Ctrl+Z")
    assert app.document == before


def test_pasted_cells_are_counted_fitted_and_unsaved(app):
    app.paste("a\tb\n1\t3\n")
    assert app.news == "Pasted table: 1 point."
    app.paste("a\tb\r\n1\t3\r\n2\t5\r\n")
    assert app.news == "Pasted table: 2 points."
    assert app.fit().coefficients == pytest.approx([1, 2])
    assert app.window.isWindowModified()


def test_pasting_nothing_says_so(app):
    QApplication.clipboard().clear()
    app.press("Ctrl+V")
    assert "no table to paste" in app.news


def test_a_file_or_text_can_be_dropped(app, written):
    assert drop(app.window, urls=[QUrl.fromLocalFile(written(table((0, 1), (1, 4))))])
    app.settle()
    assert app.fit().coefficients == pytest.approx([1, 3])
    assert drop(app.window, text=table((0, 2), (1, 7)))
    app.settle()
    assert app.fit().coefficients == pytest.approx([2, 5])
    assert not drop(app.window)


def test_the_preview_picks_x_y_and_group(app, written):
    app.open(written(AWKWARD["groups"]))
    dialog = app.dialog(ImportDialog)
    assert dialog.preview.item(1, 1).text() == "2"
    app.tick(dialog.predictors, 0)
    assert "at least one column" in dialog.report.text()
    assert not app.button("Open", dialog).isEnabled()
    app.tick(dialog.predictors, 0)
    app.tick(dialog.predictors, 1)
    app.select(dialog.response, "y")
    app.select(dialog.group, "kind")
    app.tap(app.button("Open", dialog))
    data = app.scene.data
    assert (data.predictor_names, data.y_name, sorted(data.group_labels)) == (("p", "q"), "y", list("abc"))
    assert app.dialog() is None


def test_exported_points_come_back_with_sealed_and_muted_ones_as_they_were(app, tmp_path):
    data = app.scene.data.with_role(np.arange(4), Role.TEST).with_role(7, Role.MUTED)
    app.look(data=data)
    app.open(app.export(tmp_path / "points.csv", "Export points"))
    app.tap(app.button("Open", app.dialog(ImportDialog)))
    assert app.scene.data is not data
    assert app.scene.data.y.tolist() == data.y.tolist()
    assert app.scene.data.roles.tolist() == data.roles.tolist()
    assert not app.scene.shows("test")


def test_a_cancelled_preview_changes_nothing(app, written):
    before = app.document
    app.open(written(AWKWARD["groups"]))
    app.tap(app.button("Cancel", app.dialog(ImportDialog)))
    assert app.document == before
    assert not app.context.editor.history.past


def test_a_second_preview_takes_the_place_of_the_first(app):
    app.paste(AWKWARD["groups"])
    app.paste(table((1, 2, 3), (2, 3, 5), (3, 5, 6), header="a,b,c"))
    (dialog,) = [each for each in app.window.findChildren(ImportDialog) if each.isVisible()]
    assert dialog.report.text() == "3 points."


@pytest.mark.parametrize(("answer", "first"), [(1, "2024-09-01"), (2, "2024-01-09")])
def test_ambiguous_dates_are_asked_about(app, answer, first):
    app.paste(AWKWARD["ambiguous dates"])
    dialog = app.dialog(ImportDialog)
    assert not app.button("Open", dialog).isEnabled()
    app.select(dialog.answer, dialog.answer.itemText(answer))
    app.tap(app.button("Open", dialog))
    assert app.scene.data.x[0, 0] == np.datetime64(first).astype(int)
    assert app.canvas.picture.x.kind == "date"


def test_a_sheet_can_be_chosen_even_after_one_without_numbers(app, tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "One": [(1, 1), (2, 2)],
        "Notes": [("only", "words")],
        "Two": [(1, 5), (2, 9)],
    }.items():
        sheet = book.create_sheet(title)
        for row in [("x", "y"), *rows]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    app.open(tmp_path / "book.xlsx")
    dialog = app.dialog(ImportDialog)
    app.select(dialog.sheet, "Notes")
    assert not app.button("Open", dialog).isEnabled()
    app.select(dialog.sheet, "Two")
    app.tap(app.button("Open", dialog))
    assert app.scene.data.y.tolist() == [5, 9]


def test_columns_can_be_chosen_again(app):
    app.paste(table((1, 2), (2, 4)))
    app.tap(app.window.notice.buttons["Choose columns…"])
    dialog = app.dialog(ImportDialog)
    app.tick(dialog.predictors, 0)
    app.tick(dialog.predictors, 1)
    app.select(dialog.response, "x")
    app.tap(app.button("Open", dialog))
    assert app.fit().coefficients == pytest.approx([0, 0.5])


def test_bad_files_get_their_cause_named_and_leave_the_document_alone(app, written, tmp_path):
    app.click(2, 15)
    before = app.context.editor.state
    as_tables = {
        "empty": "is empty",
        "prose": "no numbers",
        "binary": "not a table",
        "one column": "one column",
    }
    causes = {written(text, f"{name}.csv"): as_tables[name] for name, text in BAD.items()}
    causes |= {written(text, f"{name}.regviz"): f"{name}.regviz is damaged" for name, text in BAD.items()}
    causes |= {
        tmp_path / "missing.csv": "There is no file",
        tmp_path / "missing.regviz": "missing.regviz cannot be read",
        tmp_path: "Cannot read",
    }
    for path, cause in causes.items():
        app.window.notice.clear()
        drop(app.window, urls=[QUrl.fromLocalFile(path)])
        app.settle()
        assert cause in app.news
        assert app.news.endswith(".")
        assert app.context.editor.state is before
        assert app.dialog() is None


def preview(app, path):
    drop(app.window, urls=[QUrl.fromLocalFile(path)])
    app.settle()
    if not app.dialog(ImportDialog):
        app.tap(*app.window.notice.buttons.values())
    return app.dialog(ImportDialog)


def open_as(app, dialog, x, y, encoding):
    if encoding:
        app.select(dialog.encoding, ENCODING_TITLES[encoding])
    if x is not None:
        for position in {*dialog.predictors.ticked()} ^ {x}:
            app.tick(dialog.predictors, position)
        app.select(dialog.response, dialog.predictors.entries[y].text())
    app.tap(app.button("Open", dialog))
    return app.scene.data


def test_every_untidy_file_opens_through_the_preview(launch):
    app = launch(small("Five points", Model()))
    folder = Path(__file__).parents[1] / "document/untidy"
    for name, case in json.loads((folder / "expected.json").read_text(encoding="utf-8"))["files"].items():
        dialog = preview(app, folder / name)
        if case.get("refused"):
            assert "only one column" in dialog.report.text()
            app.tap(app.button("Cancel", dialog))
            continue
        data = open_as(app, dialog, None, None, case["args"][1] if "--encoding" in case["args"] else None)
        assert (len(data), *data.x_names, data.y_name) == (
            case["n"],
            case.get("x", data.x_names[0]),
            case.get("y", data.y_name),
        ), name
        assert app.fit().coefficients == pytest.approx(case["coefficients"]), name


def test_published_files_open_through_the_preview(launch, shared):
    app = launch(small("Five points", Model()))
    for case in json.loads((shared / "tables/expected.json").read_text(encoding="utf-8"))["files"]:
        dialog = preview(app, shared / "tables" / case["file"])
        data = open_as(app, dialog, case["x"] - 1, case["y"] - 1, case.get("encoding"))
        assert (len(data), data.y_name) == (case["n"], case["y_name"] or "Column 2"), case["file"]
        assert app.fit().coefficients == pytest.approx(case["coefficients"]), case["file"]


def test_a_table_that_fails_can_be_mended_in_the_preview(app, written):
    dialog = preview(app, written("name,a\nx,1\ny,2\nz,3\n"))
    assert dialog.preview.item(1, 0).text() == "x"
    assert not app.button("Open", dialog).isEnabled()
    app.tap(app.button("Cancel", dialog))
    dialog = preview(app, written("Run,7\nx,y\n1,5,2\n2,7,1\n3,8,4\n4,9,9\n"))
    assert "has 3 cells" in dialog.report.text()
    app.select(dialog.header, "None")
    app.tap(app.button("Open", dialog))
    assert len(app.scene.data) == 4


def test_the_preview_overrules_the_header_and_the_direction(app, written):
    dialog = preview(app, written("a,b\n1,2\n2,4\n3,7\n\nc,d\n5,1\n6,0\n"))
    app.select(dialog.header, "Line 6: c, d")
    assert (dialog.report.text(), dialog.response.currentText()) == ("2 points.", "d")
    app.tap(app.button("Cancel", dialog))
    dialog = preview(app, written("t,1,2,4,8\nh,3,5,9,17\n"))
    assert dialog.transpose.isChecked()
    app.tap(dialog.transpose)
    assert dialog.report.text() == "2 points."
    app.tap(dialog.transpose)
    app.tap(app.button("Open", dialog))
    assert app.fit().coefficients == pytest.approx([1, 2])


def test_the_preview_strikes_out_rows_that_are_not_points(app, written):
    dialog = preview(app, written("who,x,y\nAl,1,2\nBo,2,5\nCy,6,8\nMean,3,5\n"))
    assert [dialog.preview.item(i, 1).font().strikeOut() for i in range(4)] == [False, False, False, True]
    assert "line 5 (“Mean”)" in dialog.notes.text()


def test_a_long_read_shows_progress_and_can_be_cancelled(app, monkeypatch):
    was_dropped, before = threading.Event(), app.document

    def endless(*_):
        try:
            while not was_dropped.wait(0.005):
                yield Progress(0.5)
        finally:
            was_dropped.set()

    monkeypatch.setattr("regviz.document.tables.read_table", endless)
    drop(app.window, text="1,2")
    wait_until(app.window.notice.progress.isVisible)
    assert app.window.notice.progress.value() == 50
    app.tap(app.button("Cancel"))
    wait_until(was_dropped.is_set)
    assert (app.document, app.news) == (before, "")


@pytest.mark.parametrize("name", ["huge", "tiny", "timestamps", "dates"])
def test_extreme_numbers_show_in_every_workspace(launch, name, tmp_path):
    app = launch(set_descent(scene_on("Five points", Model()), steps=100))
    app.paste(AWKWARD[name])
    for workspace in "4321":
        app.press(workspace)
        assert app.table()[0]["Exact fit"].startswith("ŷ = ")
    app.press("End")
    assert stale_parts(app.window, tmp_path) == []


def test_a_summary_can_be_kept_and_the_preview_remembers_its_settings(app, written):
    app.open(written("firm,staff,sales\nA,1,4\nB,2,5\nC,4,9\nTotal,3,8\n"))
    assert len(app.scene.data) == 3
    app.menu("Data", "Choose columns…")
    dialog = app.dialog(ImportDialog)
    app.select(dialog.header, "Line 1: firm, staff, sales")
    app.tap(dialog.keep)
    app.tap(app.button("Open", dialog))
    assert len(app.scene.data) == 4
    app.menu("Data", "Choose columns…")
    dialog = app.dialog(ImportDialog)
    assert (dialog.keep.isChecked(), dialog.header.currentData()) == (True, 1)
    assert dialog.report.text() == "4 points."


def test_the_preview_offers_text_as_a_category_and_as_names(app):
    app.paste(
        "who,kind,a,b,c\n" + "".join(f"P{i}q,{'uv'[i % 2]},{i * i},{i % 3},{i % 5}\n" for i in range(8))
    )
    dialog = app.dialog(ImportDialog)
    app.tick(dialog.predictors, 1)
    app.tap(app.button("Open", dialog))
    assert app.scene.data.levels == {0: ("u", "v")}
    assert app.scene.data.name_of(2) == "P2q"
    assert app.canvas.picture.x.label == "a"
    assert [end.text for end in app.canvas.picture.ends if end.text != "descent"] == ["u", "v"]
