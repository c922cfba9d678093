"""The exact fit of a table, and its scores."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace

from regviz.cli.inputs import add_inputs, read_data, read_model
from regviz.cli.output import aligned, warn
from regviz.cli.report import Report, heading, model_text, numbers_text, publish
from regviz.core.data import Data
from regviz.core.fit import Fit, fit_points
from regviz.core.groups import fit_groups
from regviz.explain.equation import equation_code, equation_text
from regviz.explain.fit import fit_note
from regviz.support.numbers import number_text

_TITLES = {"r2": "R²", "adjusted_r2": "Adjusted R²"}


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)


def run(options: Namespace) -> None:
    model, data = read_model(options), read_data(options)
    whole = _report(fit_points(data.training, model), data)
    if data.groups is None:
        publish(whole, {}, options.json)
        return
    grouped = fit_groups(data, model)
    groups = {
        label: _report(grouped.fits[label] or fit_points(points, model), data)
        for label, points in data.training_by_group().items()
    }
    errors = {"rmse_before": grouped.rmse_before, "rmse_after": grouped.rmse_after}
    before, after = (number_text(error, 6) for error in errors.values())
    footer = f"RMSE {before} with one fit, and {after} with a fit to each group."
    warn(grouped.note)
    publish(replace(whole, values=whole.values | errors), groups, options.json, footer)


def _report(fit: Fit, data: Data) -> Report:
    metrics, code, note = asdict(fit.metrics), equation_code(fit), fit_note(fit)

    def text() -> str:
        rows = [
            ("Data", heading(data, fit.n)),
            ("Model", model_text(fit.model)),
            ("Status", fit.status),
            ("Fit", equation_text(fit)),
            ("In full", code),
            ("Coefficients", numbers_text(fit.coefficients)),
            ("J", number_text(fit.objective, 6)),
        ]
        for name, value in metrics.items():
            shown = f"{number_text(value, 6)}  {fit.metrics.why_undefined(name)}"
            rows.append((_TITLES.get(name, name.upper()), shown))
        if fit.metrics.sst and not fit.metrics.sums_add_up:
            rows.append(("", "SSE + SSR is not SST here: only least squares with λ = 0 promises that."))
        return aligned(rows)

    values = {
        "n": fit.n,
        "status": fit.status,
        "coefficients": fit.coefficients.tolist(),
        "objective": fit.objective,
        "delta": fit.delta,
        "equation": code,
        "metrics": metrics,
        "note": note,
        "x": data.predictor_names,
        "y": data.y_name,
    }
    return Report(values, text, note)
