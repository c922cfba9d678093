"""Workbooks, known by their content."""

import contextlib
import io
import zipfile
from datetime import date, datetime
from functools import cache

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from regviz.document.tables import ReadOptions, read_table, to_data, workbook
from regviz.support.errors import InputError
from regviz.support.tasks import finish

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


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell, *[as_date] * isinstance(cell, date))
    return saved(book)


def ods_cell(value):
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(ods_cell(value))
    return saved(book)


@cache
def sample(write):
    return write(SHEETS)


def read(source, **options):
    return finish(read_table(source, ReadOptions(**options)))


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
