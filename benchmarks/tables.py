"""Reading tables, from a file on disk to points. The files are written once, since nothing is cached."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, compare, cost, peak_memory, sample
from regviz.document.tables import read_table, to_data
from regviz.support.tasks import finish

COUNT = 1_000_000


def read(path):
    table = finish(read_table(path))
    group = 2 if len(table.columns) > 2 else None
    return to_data(table, *table.default_choice(), group).data


def same_numbers(_, data, matrix):
    return np.array_equal(np.column_stack([data.x, data.y]), matrix)


def has_response(y, data):
    """To the six decimals that were written."""
    return len(data) == len(y) and np.allclose(data.y, y, rtol=0, atol=1e-6)


def rows() -> Iterator[Row]:
    x, y = sample("clean", COUNT, 0)
    pairs = list(zip(x.tolist(), y.tolist(), strict=True))
    short = [f"{a:.6f},{b:.6f}" for a, b in pairs]
    minutes = np.arange(COUNT).astype("datetime64[m]").astype("datetime64[s]").astype(str).tolist()
    clean = {"6 decimals": short, "every digit": (f"{a!r},{b!r}" for a, b in pairs)}
    is_whole = np.arange(COUNT) % 500 > 0
    untidy = {  # the lines, and the y that they should give
        "1 cell in 1,000 missing": (np.where(is_whole, short, "NA,1"), y[is_whole]),
        "a column of groups": ((f"{line},site {i % 7}" for i, line in enumerate(short)), y),
        "decimal commas": ((line.replace(",", ";").replace(".", ",") for line in short), y),
        "ISO dates and times": ((f"{moment},{b:.6f}" for moment, b in zip(minutes, y, strict=True)), y),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        reading = f"{COUNT:,} rows", lambda _: (path,), read
        loadtxt = {"numpy.loadtxt": partial(np.loadtxt, delimiter=",", skiprows=1)}
        for form, lines in clean.items():
            path.write_text("\n".join(["x,y", *lines, ""]))
            yield compare(f"Read a clean CSV, {form}", *reading, loadtxt, same_numbers, target=0.5, seconds=3)
        for form, (lines, expected) in untidy.items():
            path.write_text("\n".join(lines))
            yield cost(f"Read a CSV with {form}", *reading, partial(has_response, expected))

        path.write_text("\n".join(short * 2))
        yield peak_memory("Peak memory of reading a clean CSV", f"{2 * COUNT:,} rows", partial(read, path))
