"""Short ways to read a table and to say what it should hold."""

from datetime import datetime, timedelta

import numpy as np

from regviz.document.tables import ReadOptions, read_table, to_data
from regviz.support.tasks import finish


def read(content, **options):
    return finish(
        read_table(content.encode() if isinstance(content, str) else content, ReadOptions(**options))
    )


def load(content, group=None, **options):
    table = read(content, **options)
    imported = to_data(table, *table.default_choice(), group and table.find(group))
    return imported.data, " ".join(imported.notes)


def pairs(data):
    return np.column_stack([data.x, data.y]).tolist()


def days(*moment):
    return (datetime(*moment) - datetime(1970, 1, 1)) / timedelta(days=1)
