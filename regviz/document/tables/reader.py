"""From a file or pasted text to a Table: which sheet, from which line, and which way round."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from regviz.document.tables.build import PREVIEW_ROWS, build_table
from regviz.document.tables.cells import is_blank, is_comment, is_text
from regviz.document.tables.layout import find_layout
from regviz.document.tables.source import (
    MAX_BYTES,
    MAX_COLUMNS,
    SPACES,
    ReadOptions,
    Row,
    Source,
    check_limit,
    check_size,
)
from regviz.document.tables.table import Table, UnusableError
from regviz.document.tables.text import TextSource, decode
from regviz.document.tables.wording import at_lines, listed, quoted
from regviz.document.tables.workbook import Workbook, is_workbook
from regviz.support.errors import InputError
from regviz.support.files import why_refused
from regviz.support.tasks import Progress, Task

_MOST_VARIABLES_ACROSS = 20
_TRANSPOSED = "Transposed the table, since its values run along rows. Lines now count its columns."
_NOT_TRANSPOSED = "The table has more columns than rows. If each row is a variable, transpose it."
_AS_FOUND = ReadOptions()


def read_table(source: Path | bytes, options: ReadOptions = _AS_FOUND) -> Task[Table]:
    """A table with at least two columns of numbers or dates, or an InputError that says why there is none."""
    content = _load(source) if isinstance(source, Path) else source
    check_limit(len(content), MAX_BYTES, "bytes")
    yield Progress(0.0)
    if is_workbook(content):
        return (yield from _read_workbook(Workbook(content), options))
    if options.sheet is not None:
        raise InputError(f"There is no sheet {quoted(options.sheet)}: this is a text file, not a workbook.")
    text, notes = decode(content, options.encoding)
    del content
    yield Progress(0.0)
    return (yield from _read_source(partial(TextSource, text), options, notes))


def _load(path: Path) -> bytes:
    try:
        check_limit(size := path.stat().st_size, MAX_BYTES, "bytes")
        with path.open("rb") as file:
            return file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file “{path}”.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read “{path}”: {why_refused(error)}.") from None


def _read_workbook(book: Workbook, options: ReadOptions) -> Task[Table]:
    """The chosen sheet, or else the first that holds a table."""
    faults = []
    for name in book.sheets if options.sheet is None else (book.find(options.sheet),):
        try:
            table = yield from _read_source(partial(book.open, name), options)
        except UnusableError as error:
            shown = replace(error.table, sheets=book.sheets, sheet=name)
            faults.append(UnusableError(f"Sheet {quoted(name)}: {error}", shown))
            continue
        notes = table.notes
        if options.sheet is None and (others := [quoted(other) for other in book.sheets if other != name]):
            notes = (f"Read sheet {quoted(name)}, not {listed(others, len(others))}.", *notes)
        return replace(table, sheets=book.sheets, sheet=name, notes=notes)
    raise max(faults, key=lambda fault: len(str(fault)))  # the longest says the most


def _read_source(
    open_at: Callable[[int], Source], options: ReadOptions, notes: Sequence[str] = ()
) -> Task[Table]:
    """``open_at`` gives the rows from a line onwards."""
    line = options.header if isinstance(options.header, int) else 1
    has_header = None if options.header is None else options.header != "none"
    shown, turns = Table(), bool(options.transpose)
    try:
        source = open_at(1 if turns else line)
        notes = [*notes, *source.notes]
        if not turns:
            _check_header_exists(source, line)
            shown = Table(opening=_opening(source))
            if len(source.head.rows) > _MOST_VARIABLES_ACROSS:
                check_size(0, max(map(len, source.head.rows)))
            layout = find_layout(source, has_header)
            if options.transpose is None and not has_header and layout.runs_across != "no":
                turns = layout.runs_across == "surely"
                notes.append(_TRANSPOSED if turns else _NOT_TRANSPOSED)
        if turns:
            source = yield from _transposed(source, line)
            _check_header_exists(source, line)
            shown, notes = Table(opening=_opening(source), is_transposed=True), [*notes, *source.notes]
            layout = find_layout(source, has_header)
        check_size(0, layout.width)
        table = yield from build_table(source, layout, options)
    except InputError as error:
        raise UnusableError(" ".join([str(error), *notes]), shown) from error
    return replace(
        table, notes=(*notes, *table.notes), opening={**shown.opening, **table.opening}, is_transposed=turns
    )


def _check_header_exists(source: Source, line: int) -> None:
    if line > 1 and not source.head.rows:
        raise InputError(f"There is no line {line} to be the header.")


def _opening(source: Source) -> dict[int, Row]:
    rows = zip(source.head.lines, source.head.rows, strict=True)
    return dict(islice(((line, row) for line, row in rows if not is_blank(row)), PREVIEW_ROWS))


def _transposed(source: Source, first_line: int) -> Generator[Progress[Any], None, Source]:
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
