"""The window's steps from a file to points. An error is a result, since it holds what the preview shows."""

from pathlib import Path
from typing import Any

from regviz.document import tables
from regviz.document.edits.term_edits import check_levels
from regviz.document.names import default_names, named
from regviz.document.tables import Imported, ReadOptions, Table, UnusableError
from regviz.support.errors import InputError
from regviz.support.tasks import Task


def table_or_error(source: Path | bytes, options: ReadOptions) -> Task[Any]:
    try:
        return (yield from tables.read_table(source, options))
    except UnusableError as error:
        return error


def points_or_error(
    table: Table, x: tuple[int, ...], y: int, group: int | None, names: int | None
) -> Imported | InputError:
    try:
        imported = tables.to_data(table, x, y, group)
        for position in imported.data.levels:
            check_levels(imported.data, position)
        return named(imported, table, names)
    except InputError as error:
        return error


def points_if_plain(source: Path | bytes, options: ReadOptions) -> Task[Any]:
    """The points where there is nothing to ask about, and otherwise the table or its error."""
    found = yield from table_or_error(source, options)
    if not isinstance(found, Table) or len(found.numeric) != 2 or len(found.sheets) > 1:
        return found
    points = points_or_error(found, *found.default_choice(), found.default_group, default_names(found))
    return points if isinstance(points, Imported) else found
