"""The one reader of tables, behind File ▸ Open, drop, paste and the command line.

``read_table`` turns a file into typed columns, and ``to_data`` turns a choice of them into points.
``reader`` opens a ``source`` of rows, ``text`` or a ``workbook``, and may ``transpose`` it. ``layout`` finds
the table, its ``header`` and its ``names``. ``build`` passes the ``rows`` to ``columns`` of ``cells``, then
asks ``summaries`` and ``defaults`` which rows and columns are not data.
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
