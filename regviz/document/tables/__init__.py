"""The one reader of tables, behind File ▸ Open, drop, paste and the command line.

``read_table`` turns a file into typed columns, and ``to_data`` turns a choice of them into points.
"""

from regviz.document.tables.choice import Imported, to_data
from regviz.document.tables.columns import Column
from regviz.document.tables.options import AmbiguityError, ReadOptions
from regviz.document.tables.reader import read_table
from regviz.document.tables.table import Table

__all__ = ["AmbiguityError", "Column", "Imported", "ReadOptions", "Table", "read_table", "to_data"]
