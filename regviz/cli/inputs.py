"""The options that choose the data and the model, which fit, descend and select share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal

from regviz.cli.output import warn
from regviz.cli.parser import name, number, whole
from regviz.core.data import Data
from regviz.core.errors import InputError
from regviz.core.losses import LOSSES
from regviz.core.model import MAX_DEGREE, REDUCTIONS, SCALINGS, Model
from regviz.core.tasks import finish
from regviz.document.tables import Imported, ReadOptions, read_table, to_data
from regviz.document.tables.source import MAX_BYTES

_DECIMAL_MARKS: dict[str, Literal[".", ","]] = {"point": ".", "comma": ","}


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table", metavar="TABLE", help="a CSV, text or workbook file, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")

    add_data_options(parser)

    add = parser.add_argument_group("model").add_argument
    add("--loss", choices=LOSSES, help=f"default {Model.loss}")
    add("--degree", type=whole, metavar="N", help=f"from 0 to {MAX_DEGREE}, default {Model.degree}")
    add(
        "--delta",
        type=number,
        metavar="D",
        help=f"δ of huber and tukey, in units of y, default {Model.delta:g}",
    )
    add("--tau", type=number, metavar="T", help=f"τ of the quantile loss, default {Model.tau:g}")
    add("--lambda", type=number, metavar="L", dest="lam", help=f"the ridge penalty, default {Model.lam:g}")
    add("--scaling", choices=SCALINGS, help=f"the features that the weights act on, default {Model.scaling}")
    add("--reduction", choices=REDUCTIONS, help=f"the factor in J, default {Model.reduction}")


def add_data_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("data", "A column is its name, or its position from 1.").add_argument
    add("--x", action="append", type=name, metavar="COLUMN", help="a predictor; repeat it for several")
    add(
        "--y",
        type=name,
        metavar="COLUMN",
        help="by default, x and y are the first two numeric columns that are not IDs",
    )
    add("--group", type=name, metavar="COLUMN", help="also treat each of this column's groups alone")
    add("--sheet", type=name, metavar="NAME", help="the sheet of a workbook")
    add("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark, where the file leaves it open")
    add("--date-order", choices=("dmy", "mdy"), help="day or month first, where the file leaves it open")
    add("--header", type=_header, metavar="LINE|none", help="the line that names the columns, from 1")
    add("--transpose", action=BooleanOptionalAction, help="whether each row is a variable")
    add("--encoding", metavar="NAME", help="of a text file, such as utf-8, cp1251, gbk or shift_jis")


def _header(text: str) -> int | str:
    if text.lower() != "none" and not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not the number of a line, or none")
    return whole(text) if text.isdecimal() else "none"


def given(options: Namespace, settings: type) -> dict[str, Any]:
    """The fields of that dataclass for which the user gave a value."""
    values = {field.name: getattr(options, field.name) for field in fields(settings)}
    return {key: value for key, value in values.items() if value is not None}


def read_model(options: Namespace) -> Model:
    return Model(**given(options, Model))


def read_data(options: Namespace) -> Data:
    imported = read_points(_standard_input() if options.table == "-" else Path(options.table), options)
    warn(*imported.notes)
    return imported.data


def read_points(source: Path | bytes, options: Namespace, *, keeps_groups: bool = False) -> Imported:
    """``keeps_groups``: the group of an exported table comes back without being named."""
    reading = given(options, ReadOptions)
    reading["decimal"] = _DECIMAL_MARKS.get(options.decimal)
    table = finish(read_table(source, ReadOptions(**reading)))
    y, group = (None if column is None else table.find(column) for column in (options.y, options.group))
    x, y, group = table.choose(tuple(map(table.find, options.x or ())), y, group)
    return to_data(table, x, y, table.default_group if group is None and keeps_groups else group)


def has_data_options(options: Namespace) -> bool:
    return bool(given(options, ReadOptions) or options.x or options.y or options.group)


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("There is no standard input to read the table from.")
    return sys.stdin.buffer.read(MAX_BYTES + 1)
