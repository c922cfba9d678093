"""The one reader of tables, behind File ▸ Open, drop, paste and the command line.

``read_table`` turns a file into typed columns, and ``to_data`` turns a choice of them into points.
Rows come from ``text`` or ``workbook``; ``layout`` finds the header, ``body`` sorts the rows below it, and
``columns`` gathers their ``cells``. ``reader`` runs these steps.
"""

from regviz.document.tables.columns import AmbiguityError, Column
from regviz.document.tables.reader import ReadOptions, read_table
from regviz.document.tables.table import Imported, Table, to_data

__all__ = ["AmbiguityError", "Column", "Imported", "ReadOptions", "Table", "read_table", "to_data"]
