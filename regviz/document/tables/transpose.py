"""A table whose values run along rows, turned so that they run down columns."""

from collections.abc import Generator
from itertools import chain, islice, zip_longest
from typing import Any

from regviz.document.tables.cells import is_blank, is_comment, is_text
from regviz.document.tables.source import MAX_COLUMNS, SPACES, Row, Source, check_limit, check_size
from regviz.document.tables.wording import at_lines
from regviz.support.tasks import Progress


def transposed(source: Source, first_line: int) -> Generator[Progress[Any], None, Source]:
    """Each column as a line. Titles and notes, which fill few cells, are not turned with the table."""
    rows = dict[int, Row]()
    for block in chain([source.head], source.rest(0, has_points=False)):
        rows.update(pair for pair in zip(block.lines, block.rows, strict=True) if not is_blank(pair[1]))
        check_limit(len(rows), MAX_COLUMNS, "rows to transpose")
        yield Progress(0.0)
    sizes = {line: 0 if is_comment(row) else sum(map(bool, row)) for line, row in rows.items()}
    most = max(sizes.values(), default=0)
    check_size(most, len(rows))
    full = [line for line, size in sizes.items() if 2 * size > most] or [0]
    skipped = [
        (line, " ".join(rows.pop(line)))
        for line in sizes
        if sizes[line] < 2 or not full[0] <= line <= full[-1]
    ]
    cells = [_with_one_label(row) if source.delimiter == SPACES else row for row in rows.values()]
    columns = islice(enumerate(zip_longest(*cells, fillvalue=""), 1), first_line - 1, None)
    turned = Source(
        ((line, list(row)) for line, row in columns if line - 1 not in source.hidden_columns),
        max(map(len, cells), default=1),
        source.delimiter,
    )
    turned.notes += [f"Did not transpose {at_lines(skipped, len(skipped))}."] * bool(skipped)
    turned.notes += ["Left out the hidden columns."] * bool(source.hidden_columns)
    return turned


def _with_one_label(row: Row) -> Row:
    """Where spaces part the cells, a label of two words would push its row out of step."""
    words = next((j for j, cell in enumerate(row) if not is_text(cell)), 1)
    return [" ".join(row[:words]), *row[words:]]
