"""Workbooks in each format, from the rows of each sheet."""

import io
from datetime import date

import openpyxl
import xlwt
from odf import opendocument, table, text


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
