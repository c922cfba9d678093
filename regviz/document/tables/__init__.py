"""The one reader of tables, behind File ▸ Open, drop, paste and the command line.

``read_table`` turns a file into typed columns, and ``to_data`` turns a choice of them into points.
Rows come from a ``source``: ``text`` or a ``workbook``. ``layout`` finds the table among them and
``header`` its names. ``columns`` gathers the ``cells``. ``summaries`` and ``defaults`` find the rows and
columns that are not data. ``reader`` runs these steps.
"""

from regviz.document.tables.columns import AmbiguityError, Column
from regviz.document.tables.reader import ReadOptions, read_table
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
