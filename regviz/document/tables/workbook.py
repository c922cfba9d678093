"""Rows from xlsx, xls and ods workbooks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from regviz.core.errors import InputError
from regviz.document.tables.cells import StoredNumber
from regviz.document.tables.layout import SAMPLE_ROWS
from regviz.document.tables.source import MAX_CELLS, MAX_UNPACKED_BYTES, Block, check_limit, check_size
from regviz.document.tables.wording import listed, quoted

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BLOCK_CELLS = 4000


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        if "limit exceeded" in str(error):
            raise InputError(f"The table is too large: the limit is {MAX_CELLS:,} cells.") from error
        raise InputError("The file is damaged, or is not an xlsx, xls or ods workbook.") from error


class Workbook:
    def __init__(self, content: bytes) -> None:
        import zipfile

        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _blaming_the_file():
            if content.startswith(_ZIP):
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    unpacked = sum(member.file_size for member in archive.infolist())
                    check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes in an unpacked workbook")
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

    def open(self, name: str) -> "SheetSource":
        with _blaming_the_file():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None or sheet.end is None:
                raise InputError("The table is empty.")
            check_size(sheet.height, sheet.width)
            # The rows start at the top of the sheet, however far down the first cell is.
            rows: Iterator[Any] = islice(sheet.iter_rows(preserve_errors=True), sheet.start[0], None)
        return SheetSource(rows, sheet.start[0] + 1, sheet.end[0] + 1)


class SheetSource:
    delimiter = ""

    def __init__(self, rows: Iterator[Any], first_line: int, last_line: int) -> None:
        self._rows = rows
        self._next_line = first_line
        self._last_line = last_line
        self.head = self._take(SAMPLE_ROWS)

    def rest(self, width: int, *, has_points: bool) -> Iterator[Block]:
        while (block := self._take(max(100, _BLOCK_CELLS // width))).rows:
            yield block

    def _take(self, count: int) -> Block:
        with _blaming_the_file():
            stored = list(islice(self._rows, count))
        lines = range(self._next_line, self._next_line + len(stored))
        self._next_line = lines.stop
        return Block(lines, [list(map(_text, row)) for row in stored], (lines.stop - 1) / self._last_line)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return StoredNumber(repr(cell).removesuffix(".0"))
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has its text in .value
