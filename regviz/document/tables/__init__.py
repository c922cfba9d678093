"""The one reader of tables, behind File ▸ Open, drop, paste and the command line.

``read_table`` turns a file into typed columns, and ``to_data`` turns a choice of them into points.
``reader`` opens a ``source`` of rows, from ``text`` or a ``workbook``, and may transpose it. ``layout`` finds
the table and its ``header``. ``build`` passes the rows to ``columns`` of ``cells``, then asks ``summaries``
and ``defaults`` which rows and columns are not data. ``table`` holds the result.
"""

from regviz.document.tables.columns import AmbiguityError, Column
from regviz.document.tables.reader import read_table
from regviz.document.tables.source import ReadOptions
from regviz.document.tables.table import Imported, Table, UnusableError, to_data

__all__ = [
    "AmbiguityError",
    "Column",
    "Imported",
    "ReadOptions",
    "Table",
    "UnusableError",
    "read_table",
    "to_data",
]
