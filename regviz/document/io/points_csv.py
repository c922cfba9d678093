"""Points, fitted values and residuals as CSV that a spreadsheet opens safely."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Data
from regviz.core.fit import Fit
from regviz.document.tables.cells import MICROSECONDS_A_DAY, NumberForm, days_since_1970, form_of
from regviz.document.tables.defaults import ROLE_NAMES
from regviz.support.arrays import Array
from regviz.support.tasks import Progress, Task

_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=\s*[-=+@])")
_BLOCK_CELLS = 4000
_FOUR_DIGIT_YEARS = days_since_1970(np.array(["1000-01-01", "9999-12-31"], "datetime64[D]"))


def points_csv(data: Data, fits: Mapping[str, Fit]) -> Task[bytes]:
    """UTF-8 with a byte-order mark, which Excel needs, and every number to its last digit."""
    is_named, has_groups = bool(data.point_names), data.groups is not None and data.group_column is None
    names = [*[data.names_title or "name"] * is_named, *data.x_names, data.y_name, "role"]
    names += [data.group_name or "group"] * has_groups
    names += [f"{what} ({label})" for label in fits for what in ("fitted", "residual")]
    uses_all = not (is_named or data.levels) and data.predictors == tuple(range(len(data.x_names)))
    names += [] if uses_all else ["predictors"]
    used = " + ".join(
        f"column {j + 1 + is_named}" + " (levels)" * (j in data.levels) for j in data.predictors
    )
    labels = [*map(escape_formula, data.group_labels), ""]  # NO_GROUP indexes the last
    levels = {j: np.array([*map(escape_formula, each)], object) for j, each in data.levels.items()}
    date_units = {j: _date_unit(data.x[:, j]) for j in data.date_columns}

    # A name such as 2020 is marked as text too, or the header could pass for a point.
    parts = [
        "\ufeff".encode(),
        _encoded([[f"'{name}" if form_of(name) else escape_formula(name) for name in names]]),
    ]
    step = max(1, _BLOCK_CELLS // len(names))
    for start in range(0, len(data), step):
        rows = slice(start, start + step)
        x, y = data.x[rows], data.y[rows]
        columns = [[*map(escape_formula, data.point_names[rows])]] * is_named
        columns += [
            levels[j][values.astype(np.intp)].tolist() if j in levels else _cells(values, date_units.get(j))
            for j, values in enumerate(x.T)
        ]
        columns += [_cells(y), [ROLE_NAMES[role] for role in data.roles[rows].tolist()]]
        if has_groups and data.groups is not None:
            columns.append([labels[code] for code in data.groups[rows].tolist()])
        for fit in fits.values():
            with np.errstate(all="ignore"):
                fitted = fit.predict(x[:, _columns_of(fit, data)])
                columns += [_cells(fitted), _cells(y - fitted)]
        if not uses_all:
            columns.append([used] * len(y))
        parts.append(_encoded(zip(*columns, strict=True)))
        yield Progress(start / len(data))
    return b"".join(parts)


def _columns_of(fit: Fit, data: Data) -> tuple[int, ...]:
    names = fit.points.names
    return data.predictors if names == data.predictor_names else tuple(map(data.x_names.index, names))


def _encoded(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def escape_formula(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run, also where it splits at semicolons or tabs."""
    return text if isinstance(form_of(text), NumberForm) else _FORMULA_START.sub("'", text)


def _moments(days: Array) -> NDArray[np.datetime64]:
    return np.rint(days * MICROSECONDS_A_DAY).astype(np.int64).astype("datetime64[us]")


def _date_unit(days: Array) -> str | None:
    """The coarsest unit in which dates read back as exactly these days; None if there is none."""
    if not ((days >= _FOUR_DIGIT_YEARS[0]) & (days <= _FOUR_DIGIT_YEARS[1])).all():
        return None
    moments = _moments(days)
    units = (f"datetime64[{unit}]" for unit in ("D", "s", "us"))
    return next((unit for unit in units if np.array_equal(days_since_1970(moments.astype(unit)), days)), None)


def _cells(values: Array, date_unit: str | None = None) -> list[str]:
    if date_unit:
        return [text.replace("T", " ") for text in _moments(values).astype(date_unit).astype(str).tolist()]
    return [repr(value) if math.isfinite(value) else "" for value in values.tolist()]
