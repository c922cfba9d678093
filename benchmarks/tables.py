"""Reading tables, from a file on disk to points. The files are written once, since nothing is cached."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, compare, sample
from regviz.document.tables import read_table, to_data
from regviz.support.tasks import finish

COUNT = 1_000_000


def read(path):
    table = finish(read_table(path))
    group = 2 if len(table.columns) > 2 else None
    return to_data(table, *table.default_choice(), group).data


def same_numbers(_, data, matrix):
    return np.array_equal(np.column_stack([data.x, data.y]), matrix)


def rows() -> Iterator[Row]:
    x, y = (values.tolist() for values in sample("clean", COUNT, 0))
    short = [f"{a:.6f},{b:.6f}" for a, b in zip(x, y, strict=True)]
    minutes = np.arange(COUNT).astype("datetime64[m]").astype("datetime64[s]").astype(str).tolist()
    clean = {"6 decimals": short, "every digit": (f"{a!r},{b!r}" for a, b in zip(x, y, strict=True))}
    untidy = {
        "1 cell in 1,000 missing": (line if i % 500 else "NA,1" for i, line in enumerate(short)),
        "a column of groups": (f"{line},site {i % 7}" for i, line in enumerate(short)),
        "decimal commas": (line.replace(",", ";").replace(".", ",") for line in short),
        "ISO dates and times": (f"{moment},{b:.6f}" for moment, b in zip(minutes, y, strict=True)),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        timed = partial(
            compare, size=f"{COUNT:,} rows", data=lambda _: (path,), ours=read, agree=same_numbers
        )
        loadtxt = {"numpy.loadtxt": partial(np.loadtxt, delimiter=",", skiprows=1)}
        for form, lines in clean.items():
            path.write_text("\n".join(["x,y", *lines, ""]))
            yield timed(f"Read a clean CSV, {form}", baselines=loadtxt, target=0.5, seconds=3)
        for form, lines in untidy.items():
            path.write_text("\n".join(lines))
            yield timed(f"Read a CSV with {form}", baselines={})

        path.write_text("\n".join(short * 2))
        tracemalloc.start()
        read(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield Row("Peak memory of reading a clean CSV", f"{2 * COUNT:,} rows", "", peak / 1e6, unit="MB")
