"""How large a table may be."""

from regviz.support.errors import InputError

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_GROUPS = 500


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The table is too large: the limit is {limit:,} {what}.")


def check_size(rows: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(rows * columns, MAX_CELLS, "cells")
