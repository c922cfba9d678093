"""Names for the points, from a table's column of text."""

from dataclasses import replace
from itertools import compress

from regviz.document.tables import Imported, Table


def name_columns(table: Table) -> tuple[int, ...]:
    role = table.export.role_column if table.export else None
    return tuple(j for j, each in enumerate(table.columns) if each.kind == "text" and each.text and j != role)


def default_names(table: Table) -> int | None:
    """The first column of text in which most rows differ."""
    for j in name_columns(table):
        labels = table.columns[j].labels
        if labels is None or 2 * len(labels.names) > max(table.row_count, 2):
            return j
    return None


def named(imported: Imported, table: Table, column: int | None) -> Imported:
    if column is None:
        return imported
    source = table.columns[column]
    names = tuple(map(str.strip, compress(source.text.split("\n"), imported.kept.tolist())))
    return replace(imported, data=replace(imported.data, point_names=names, names_title=source.name))
