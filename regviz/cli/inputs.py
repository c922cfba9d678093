"""The options that choose the data and the model, which fit, descend and select share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import fields, replace
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from regviz.cli.output import warn
from regviz.cli.parser import name, number, whole
from regviz.core.bases import BASES
from regviz.core.data import RESPONSE, Data
from regviz.core.losses import LOSSES
from regviz.core.model import MAX_DEGREE, REDUCTIONS, SCALINGS, Model
from regviz.core.penalties import PENALTIES
from regviz.document.tables import ReadOptions, Table, read_table, to_data
from regviz.document.tables.source import MAX_BYTES
from regviz.support.errors import InputError
from regviz.support.tasks import finish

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
        help="δ of huber and tukey, in units of y, by default automatic",
    )
    add("--tau", type=number, metavar="T", help=f"τ of the quantile loss, default {Model.tau:g}")
    add(
        "--lambda",
        type=number,
        metavar="L",
        dest="lam",
        help=f"the size of the penalty, default {Model.lam:g}",
    )
    add("--penalty", choices=PENALTIES, help=f"default {Model.penalty}")
    add("--basis", choices=BASES, help=f"the features of a numeric predictor, default {Model.basis}")
    add(
        "--interact",
        action="append",
        nargs=2,
        type=name,
        metavar=("A", "B"),
        help="two predictors; repeatable",
    )
    add("--scaling", choices=SCALINGS, help=f"the features that the weights act on, default {Model.scaling}")
    add("--reduction", choices=REDUCTIONS, help=f"the factor in J, default {Model.reduction}")


def add_data_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("data", "A column is its name, or its position from 1.").add_argument
    add(
        "--x",
        action="append",
        type=name,
        metavar="COLUMN",
        help="a predictor, which is a category if it holds text; repeatable",
    )
    add(
        "--y",
        type=name,
        metavar="COLUMN",
        help="by default, x and y are the first two numeric columns that are not IDs",
    )
    add("--group", type=name, metavar="COLUMN", help="also treat each of this column's groups alone")
    add("--log", action="append", type=name, metavar="COLUMN", help="use its natural log; repeatable")
    add(
        "--category",
        action="append",
        type=name,
        metavar="COLUMN",
        help="treat a predictor's numbers as levels",
    )
    add("--sheet", type=name, metavar="NAME", help="the sheet of a workbook")
    add("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark, where the file leaves it open")
    add("--date-order", choices=("dmy", "mdy"), help="day or month first, where the file leaves it open")
    add("--header", type=_header, metavar="LINE|none", help="the line that names the columns, from 1")
    add("--transpose", action=BooleanOptionalAction, help="whether each row is a variable")
    add("--encoding", metavar="NAME", help="of a text file, such as utf-8, cp1251, gbk or shift_jis")
    add("--keep", action="append", type=whole, metavar="LINE", help="a row that is no summary; repeatable")


def _header(text: str) -> int | str:
    if text.lower() != "none" and not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not the number of a line, or none")
    return whole(text) if text.isdecimal() else "none"


def given(options: Namespace, settings: type) -> dict[str, Any]:
    """The fields of that dataclass for which the user gave a value."""
    values = {field.name: getattr(options, field.name, None) for field in fields(settings)}
    return {key: value for key, value in values.items() if value is not None}


def read_inputs(options: Namespace) -> tuple[Data, Model]:
    model = Model(**given(options, Model))
    table = _read_table(_standard_input() if options.table == "-" else Path(options.table), options)
    data, x = _chosen_points(table, options)

    def position(column: str) -> int:
        if table.find(column) not in x:
            raise _not_a_predictor("--interact", column)
        return x.index(table.find(column))

    return data, replace(
        model, interactions=tuple((position(a), position(b)) for a, b in options.interact or ())
    )


def read_points(source: Path, options: Namespace) -> Data:
    """For a picture, where the group of an exported table comes back without being named."""
    table = _read_table(source, options)
    return _chosen_points(table, options, table.default_group)[0]


def has_data_options(options: Namespace) -> bool:
    return bool(given(options, ReadOptions)) or any(
        vars(options)[key] for key in ("x", "y", "group", "log", "category")
    )


def _read_table(source: Path | bytes, options: Namespace) -> Table:
    reading = given(options, ReadOptions)
    reading["decimal"] = _DECIMAL_MARKS.get(options.decimal)
    return finish(read_table(source, ReadOptions(**reading)))


def _chosen_points(
    table: Table, options: Namespace, usual_group: int | None = None
) -> tuple[Data, tuple[int, ...]]:
    """And which of the table's columns are the predictors."""
    y, group = (None if column is None else table.find(column) for column in (options.y, options.group))
    x, logs, categories = (
        tuple(map(table.find, each or ())) for each in (options.x, options.log, options.category)
    )
    x, y, group = table.choose(x, y, group)
    for option, columns, allowed in (("--log", logs, (*x, y)), ("--category", categories, x)):
        if strays := [table.columns[column].name for column in columns if column not in allowed]:
            raise _not_a_predictor(option, strays[0])
    imported = to_data(table, x, y, usual_group if group is None else group, categories)
    logged = [j for j, column in (*enumerate(x), (RESPONSE, y)) if column in logs]
    data = reduce(Data.with_log, logged, imported.data)
    warn(*imported.notes)
    return data, x


def _not_a_predictor(option: str, column: str) -> InputError:
    return InputError(f"{option} names “{column}”, which is not a predictor. Give it to --x as well.")


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("There is no standard input to read the table from.")
    return sys.stdin.buffer.read(MAX_BYTES + 1)
