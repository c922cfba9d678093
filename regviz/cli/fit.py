"""The exact fit of a table, its scores, and how sure it is."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from regviz.cli.inputs import add_inputs, read_inputs
from regviz.cli.output import warn
from regviz.cli.parser import name, number
from regviz.cli.report import Report, publish
from regviz.core.data import RESPONSE, Data, natural_log
from regviz.core.fit import Fit, fit_points
from regviz.core.groups import fit_groups
from regviz.core.inference import Inference, infer
from regviz.document.typed import parse_date
from regviz.explain.equation import equation_code
from regviz.explain.fit import fit_note
from regviz.explain.summary import interval_text, summarise
from regviz.support.arrays import Array
from regviz.support.checks import finite_number
from regviz.support.errors import InputError
from regviz.support.numbers import aligned, number_text

_INFERENCE = ("standard_errors", "t", "p", "intervals", "rse", "dof", "f", "aic", "bic")

_Place = tuple[list[float | str], Array]  # as given, and as the model takes it


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("prediction").add_argument
    add("--at", action="append", type=name, metavar="X[,X...]", help="a value for each predictor; repeatable")


def run(options: Namespace) -> None:
    data, model = read_inputs(options)
    places = [_place(text, data) for text in options.at or ()]
    overall = fit_points(data.training, model)
    if places and (unseen := overall.unseen_level(np.array([row for _, row in places]))):
        raise InputError(f"No training point has {unseen}, so there is no prediction for it.")
    whole = _report(overall, data, places)
    if data.groups is None:
        publish(whole, {}, options.json)
        return
    grouped = fit_groups(data, model)
    groups = {
        label: _report(grouped.fits[label] or fit_points(points, model), data, places)
        for label, points in data.training_by_group().items()
    }
    errors = {"rmse_before": grouped.rmse_before, "rmse_after": grouped.rmse_after}
    before, after = (number_text(error, 6) for error in errors.values())
    footer = f"RMSE {before} with one fit, and {after} with a fit to each group."
    warn(grouped.note)
    publish(replace(whole, values=whole.values | errors), groups, options.json, footer)


def _place(text: str, data: Data) -> _Place:
    """From the table's own units: a level by its name, a date as written, and a value before its log."""
    cells, names = [text] if len(data.x_names) == 1 else text.split(","), ", ".join(data.x_names)
    if len(cells) != len(data.x_names):
        raise InputError(f"--at {text} needs a value for each predictor, in this order: {names}.")
    given, row = list[float | str](), []
    for column, cell in enumerate(map(str.strip, cells)):
        if levels := data.levels.get(column):
            if cell not in levels:
                raise InputError(
                    f"“{data.x_names[column]}” has no level “{cell}”. It has {', '.join(levels)}."
                )
            given.append(cell)
            row.append(float(levels.index(cell)))
            continue
        try:
            value = finite_number("--at", parse_date(cell) if column in data.date_columns else number(cell))
        except ArgumentTypeError as error:
            raise InputError(f"--at {text}: {error}. It takes one value for each of {names}.") from None
        given.append(value)
        row.append(natural_log(f"--at {cell}", np.array([value]))[0] if column in data.log_columns else value)
    return given, np.array(row)


def _report(fit: Fit, data: Data, places: list[_Place]) -> Report:
    inference, note = infer(fit), fit_note(fit)
    predictions = [_prediction(fit, inference, *place) for place in places]
    values = {
        "n": fit.n,
        "status": fit.status,
        "terms": fit.features.names(data.predictor_names),
        "coefficients": fit.coefficients.tolist(),
        "objective": fit.objective,
        "delta": fit.delta,
        "equation": equation_code(fit),
        "metrics": asdict(fit.metrics),
        "inference": inference and {key: np.array(getattr(inference, key)).tolist() for key in _INFERENCE},
        "note": note,
        "x": data.predictor_names,
        "y": data.y_name,
    }

    def text() -> str:
        return "\n\n".join(
            [summarise(fit, inference, data.y_name), *[_table(predictions, data)] * bool(places)]
        )

    return Report(values | ({"predictions": predictions} if places else {}), text, note)


def _prediction(
    fit: Fit, inference: Inference | None, given: list[float | str], row: Array
) -> dict[str, Any]:
    return {
        "x": given,
        "value": float(fit.curve(row[None])[0]),
        "confidence": inference and inference.interval(row[None], "confidence")[0].tolist(),
        "prediction": inference and inference.interval(row[None], "prediction")[0].tolist(),
    }


def _table(predictions: list[dict[str, Any]], data: Data) -> str:
    rows = [["At", data.y_name, "95% confidence", "95% prediction"]]
    for each in predictions:
        place = ", ".join(value if isinstance(value, str) else number_text(value, 10) for value in each["x"])
        value = number_text(each["value"], 6)
        if RESPONSE in data.log_columns and abs(each["value"]) < 700:
            value += f" = log({number_text(float(np.exp(each['value'])))})"
        ends = (
            interval_text(each[kind]) if each[kind] else number_text(None)
            for kind in ("confidence", "prediction")
        )
        rows.append([place, value, *ends])
    return aligned(rows)
