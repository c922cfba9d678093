"""Workbooks, known by their content."""

import contextlib
import io
import zipfile
from datetime import date, datetime, time, timedelta
from functools import cache

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table

from regviz.document.tables import to_data, workbook
from regviz.support.errors import InputError
from tests.document.tables.forms import (
    POINTS,
)
from tests.document.tables.reading import load, pairs, read
from tests.document.tables.writers import ods, ods_cell, saved, xls, xlsx

SHEETS = {
    "About": [["Made by us"]],
    "Sales": [
        ["Sales by day"],
        [],
        ["day", "sold", "shop"],
        [date(1970, 1, 2), 1.234, "a"],
        [date(1970, 2, 1), "2,5", "b"],
        [date(1970, 2, 2), "n/a", "a"],
        ["Total", 3.734],
    ],
    "Squares": [[i, i * i] for i in range(600)],
}


@cache
def sample(write):
    return write(SHEETS)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_first_sheet_with_a_table_is_read_whatever_the_file_is_called(write, tmp_path):
    (path := tmp_path / "book.csv").write_bytes(sample(write))
    found = read(path)
    imported = to_data(found, [0], 1, 2)
    data, notes = imported.data, " ".join(imported.notes)
    assert (found.sheets, found.sheet) == (tuple(SHEETS), "Sales")
    assert (data.x[:, 0].tolist(), data.y.tolist(), data.date_columns) == ([1, 31], [1.234, 2.5], (0,))
    for note in ("Read sheet “Sales”", "line 6 (“n/a”)", "line 7 (“Total”)"):
        assert note in notes


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_choosing_a_sheet(write):
    assert to_data(read(sample(write), sheet="squares"), [0], 1).data.y.tolist() == [
        i * i for i in range(600)
    ]
    with pytest.raises(InputError, match="Sheet “About”: The table has no numbers"):
        read(sample(write), sheet="About")
    with pytest.raises(InputError, match="The sheets are “About”, “Sales”, “Squares”"):
        read(sample(write), sheet="Cubes")


def test_times_errors_and_a_table_away_from_the_corner():
    rows = [
        [],
        [],
        [None, "t", "y"],
        [None, datetime(1970, 1, 1, 6), 1e-7],
        [None, datetime(1970, 1, 3), "#N/A"],
    ]
    imported = to_data(read(xlsx({"S": rows})), [0], 1)
    assert (imported.data.x.tolist(), imported.data.y.tolist()) == ([[0.25]], [1e-7])
    assert "line 5 (“#N/A”)" in imported.notes[0]


def test_a_sheet_or_an_archive_that_is_too_large_is_refused(monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(InputError, match="too large"):
        read(saved(book))
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="1,000 bytes in an unpacked workbook"):
        read(sample(xlsx))


@cache
def small(write):
    return write({"Sales": SHEETS["Sales"]})


def mutated(content, edits):
    content = bytearray(content)
    for place, new in edits:
        start = place % len(content)
        content[start : start + len(new)] = new
    return bytes(content)


@settings(max_examples=200)
@given(
    st.sampled_from([xlsx, xls, ods]),
    st.lists(st.tuples(st.integers(0, 6000), st.binary(min_size=1, max_size=3)), min_size=1, max_size=3),
    st.booleans(),
)
def test_mutated_workbooks_raise_only_input_errors(write, edits, inside):
    content = mutated(small(write), edits)
    if inside and write is not xls:  # past the archive's checksums
        with (
            zipfile.ZipFile(io.BytesIO(small(write))) as old,
            zipfile.ZipFile(file := io.BytesIO(), "w") as new,
        ):
            for name in old.namelist():
                holds_cells = name.endswith(("sheet1.xml", "content.xml"))
                new.writestr(name, mutated(old.read(name), edits) if holds_cells else old.read(name))
        content = file.getvalue()
    with contextlib.suppress(InputError):
        to_data(found := read(content), *found.default_choice())


def sheet_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_hidden_rows_and_columns_are_passed_over_with_a_note():
    book, sheet = sheet_of(
        [[], [None, "old", "x", "y"], [None, 0, 99, 99], *([None, 7, *point] for point in POINTS)]
    )
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    data, notes = load(saved(book))
    assert pairs(data) == POINTS
    assert "1 hidden row: line 3" in notes
    assert "“old” (hidden)" in notes


def test_hidden_rows_and_columns_of_an_xls_file():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate([["old", "x", "y"], [0, 99, 99], *([7 * x % 5, x, y] for x, y in POINTS)]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    sheet.row(1).hidden = sheet.col(0).hidden = True
    data, notes = load(saved(book))
    assert pairs(data) == POINTS
    assert "1 hidden row: line 2" in notes


def test_hidden_and_merged_cells_of_an_ods_file():
    book = opendocument.load(io.BytesIO(ods({"S": [["x", "y"], [1, 2], [9, 9]]})))
    (sheet,) = book.spreadsheet.getElementsByType(table.Table)
    sheet.childNodes[-1].setAttribute("visibility", "collapse")
    merged = table.TableCell(valuetype="float", value=4, numberrowsspanned=2)
    for cells in ([merged, ods_cell(5)], [table.CoveredTableCell(), ods_cell(6)]):
        sheet.addElement(row := table.TableRow())
        for cell in cells:
            row.addElement(cell)
    data, notes = load(saved(book))
    assert pairs(data) == [[1, 2], [4, 5], [4, 6]]
    assert "1 hidden row: line 3" in notes


def test_merged_cells_make_no_points_of_their_own():
    book, sheet = sheet_of([["Title"], ["x", "y"], [1, 2], [], [3, 4], [5]])
    for cells in ("A1:B1", "A3:A4", "B3:B4", "A6:B6"):
        sheet.merge_cells(cells)
    data, notes = load(saved(book))
    assert (pairs(data), data.x_names) == ([[1, 2], [3, 4]], ("x",))
    assert "merged" in notes


def test_a_merged_title_gets_no_note_of_its_own():
    book, sheet = sheet_of([["Title"], ["x", "y"], *POINTS])
    sheet.merge_cells("A1:B1")
    assert "merged" not in load(saved(book))[1]


def test_formulas_with_no_stored_value_are_named_as_the_cause():
    with pytest.raises(InputError, match="no value for 3 formulas"):
        load(xlsx({"S": [["x", "y"], *([i, f"=2*{i}"] for i in range(3))]}))
    assert "no value for 1 formula" in load(xlsx({"S": [["x", "y"], *POINTS, [4, "=B2"]]}))[1]


def test_a_workbooks_times_and_durations_are_seconds():
    rows = [["t", "d"], [time(9, 2), timedelta(hours=30)], [time(9, 4, 5), timedelta(minutes=5)]]
    assert pairs(load(xlsx({"S": rows}))[0]) == [[32520, 108000], [32645, 300]]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_workbooks_can_run_along_rows(write):
    assert pairs(load(write({"S": [["Lab"], *zip(["x", "y"], *POINTS, strict=True)]}))[0]) == POINTS
