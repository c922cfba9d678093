"""Rows from xlsx, xls and ods workbooks."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice
from typing import TYPE_CHECKING, Any

from regviz.document.tables.cells import StoredNumber, value_count
from regviz.document.tables.source import MAX_CELLS, MAX_UNPACKED_BYTES, Row, Source, check_limit, check_size
from regviz.document.tables.wording import at_lines, counted, listed, quoted
from regviz.support.errors import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from zipfile import ZipFile

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_XLSX_PARTS = ("workbook.xml", "_rels/workbook.xml.rels")
_TALLEST, _WIDEST = 2**20, 2**14  # a sheet


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


@contextmanager
def _as_input_errors() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        if "limit exceeded" in str(error):
            raise InputError(f"The table is too large: the limit is {MAX_CELLS:,} cells.") from error
        raise InputError("The file is damaged, or is not an xlsx, xls or ods workbook.") from error


class Workbook:
    def __init__(self, content: bytes) -> None:
        import zipfile

        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._content = content
        with _as_input_errors():
            self._archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
            parts = self._archive.infolist() if self._archive else []
            size = sum(each.file_size for each in parts)
            check_limit(size, MAX_UNPACKED_BYTES, "bytes in an unpacked workbook")
            self._is_ods = any(each.filename == "content.xml" for each in parts)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)
        if not sheets:
            raise InputError("The workbook has no worksheets.")

    def find(self, wanted: str) -> str:
        for name in (wanted, *self.sheets):
            if name in self.sheets and name.strip().casefold() == wanted.strip().casefold():
                return name
        names = listed(map(quoted, self.sheets), len(self.sheets), most=12)
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {names}.")

    def open(self, name: str, first_line: int) -> Source:
        with _as_input_errors():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not self._is_ods)
            if sheet.start is None or sheet.end is None:
                raise InputError("The table is empty.")
            check_size(max(sheet.height, sheet.width), min(sheet.height, sheet.width))
            extras = _Extras(merged=[] if self._is_ods else sheet.merged_cell_ranges)
            with suppress(Exception):  # a file that calamine reads is not refused for them
                if self._archive:
                    (_add_ods_extras if self._is_ods else _add_xlsx_extras)(self._archive, name, extras)
                else:
                    _add_xls_extras(self._content, name, extras)
            (top, left), (bottom, right) = sheet.start, sheet.end
            # The rows start at the top of the sheet, however far down the first cell is.
            stored = islice(enumerate(sheet.iter_rows(preserve_errors=True)), max(top, first_line - 1), None)
        source = Source(_shown_rows(stored, left, extras), bottom + 1)
        source.hidden_columns = frozenset(j - left for j in extras.hidden_columns if j <= right)
        if hidden := sorted(i + 1 for i in extras.hidden_rows if top <= i <= bottom):
            places = at_lines(((line, None) for line in hidden), len(hidden))
            source.notes.append(f"Left out {counted(len(hidden), 'hidden row')}: {places}.")
        lines = zip(source.head.lines, source.head.rows, strict=True)
        titles = {line - 1 for line, row in lines if not value_count(row)}
        if any(first not in titles for (first, _), _ in extras.merged):
            source.notes.append("Counted a merged cell in each of its rows, but only in its first column.")
        if extras.uncomputed:
            source.notes.append(
                f"The file stores no value for {counted(extras.uncomputed, 'formula')}. "
                "Open it in a spreadsheet program and save it again."
            )
        return source


@dataclass
class _Extras:
    """What shapes a sheet on the screen but is not among its values. Rows and columns count from 0."""

    merged: list[tuple[tuple[int, int], tuple[int, int]]]
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncomputed: int = 0


def _add_xlsx_extras(archive: "ZipFile", name: str, extras: _Extras) -> None:
    from xml.etree.ElementTree import fromstring

    book, links = (fromstring(archive.read(f"xl/{part}")) for part in _XLSX_PARTS)
    sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    path = next(each.get("Target", "") for each in links if each.get("Id") == link)
    # A search, since parsing a large sheet again would take longer than reading it did.
    xml = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
    for found in re.finditer(rb' hidden="(?:1|true)"', xml):
        tag = xml[xml.rfind(b"<", 0, found.start()) : xml.find(b">", found.end())]
        places = {key: int(value) for key, value in re.findall(rb' (r|min|max)="(\d{1,7})"', tag)}
        if b"r" in places:
            extras.hidden_rows.add(places[b"r"] - 1)
        extras.hidden_columns.update(range(places.get(b"min", 1) - 1, min(places.get(b"max", 0), _WIDEST)))
    values = re.findall(rb"</f>(?:<v>([^<]*))?", xml)
    # A formula may rightly give empty text. Some libraries store 0 for every formula.
    empty = values.count(b"") - len(re.findall(rb't="str"[^>]*><f[^>]*>[^<]*</f><v ?/?></[vc]', xml))
    extras.uncomputed = len(values) if len(values) > 2 and set(values) == {b"0"} else empty


def _add_xls_extras(content: bytes, name: str, extras: _Extras) -> None:
    from xlrd import open_workbook

    book = open_workbook(file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(name)
    extras.hidden_rows.update(i for i, row in sheet.rowinfo_map.items() if row.hidden)
    extras.hidden_columns.update(j for j, column in sheet.colinfo_map.items() if column.hidden)


def _add_ods_extras(archive: "ZipFile", name: str, extras: _Extras) -> None:
    from xml.etree.ElementTree import fromstring

    xml = archive.read("content.xml")
    if not re.search(rb"table:(?:visibility|number-rows-spanned=\"(?!1\"))", xml):
        return

    def each(parent: "Element", tags: tuple[str, ...], along: str) -> Iterator[tuple["Element", range]]:
        start = 0
        for element in parent.iter():
            if element.tag.removeprefix(_ODS) in tags:
                stop = start + int(element.get(f"{_ODS}number-{along}-repeated", 1))
                yield element, range(start, min(stop, _TALLEST))
                start = stop

    sheet = next(each for each in fromstring(xml).iter(f"{_ODS}table") if each.get(f"{_ODS}name") == name)
    for tag, hidden in (("column", extras.hidden_columns), ("row", extras.hidden_rows)):
        for element, places in each(sheet, (f"table-{tag}",), f"{tag}s"):
            hidden.update(places if element.get(f"{_ODS}visibility", "visible") != "visible" else ())
    for row, rows in each(sheet, ("table-row",), "rows"):
        for cell, columns in each(row, ("table-cell", "covered-table-cell"), "columns"):
            if (span := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                extras.merged.append(((rows.start, columns.start), (rows.start + span - 1, columns.start)))


def _shown_rows(stored: Iterator[tuple[int, Any]], left: int, extras: _Extras) -> Iterator[tuple[int, Row]]:
    """Without hidden rows. A cell merged downwards counts in each of its rows that has anything else."""
    starts = defaultdict[int, list[tuple[int, int]]](list)
    for (top, column), (bottom, _) in extras.merged:
        starts[top].append((column - left, bottom))
    spans: list[tuple[int, int, str]] = []
    with _as_input_errors():
        for i, cells in stored:
            row, spans = list(map(_text, cells)), [span for span in spans if span[1] >= i]
            for j, _, text in spans if any(row) else ():
                row[j] = text
            spans += [(j, bottom, row[j]) for j, bottom in starts.get(i, ()) if 0 <= j < len(row)]
            if i not in extras.hidden_rows:
                yield i + 1, row


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return StoredNumber(repr(cell).removesuffix(".0"))
    if isinstance(cell, timedelta) and cell.days > 0:
        hours, _, rest = str(cell - timedelta(cell.days)).partition(":")
        return f"{24 * cell.days + int(hours)}:{rest}"
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has its text in .value
