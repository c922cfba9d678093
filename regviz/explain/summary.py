"""A fit set out as the tables that ``regviz fit`` prints and a notebook shows."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Self, TypeAlias

from regviz.core.data import Points
from regviz.core.fit import Fit
from regviz.core.inference import Inference, why_no_inference
from regviz.core.losses import PARAMETER_SYMBOLS
from regviz.core.model import Model
from regviz.explain.equation import equation_code, equation_text
from regviz.support.numbers import aligned, counted, number_text

_TITLES = {"r2": "R²", "adjusted_r2": "Adjusted R²"}
_SMALLEST_P = 1e-300

Rows: TypeAlias = list[Sequence[str]]


class Summary(str):
    tables: Sequence[Rows]

    def __new__(cls, *tables: Rows) -> Self:
        summary = super().__new__(cls, "\n\n".join(map(aligned, tables)))
        summary.tables = tables
        return summary

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        def row(cells: Sequence[str]) -> str:
            return "".join(f'<td style="text-align: left">{html.escape(cell)}</td>' for cell in cells)

        return "".join(
            f"<table>{''.join(f'<tr>{row(each)}</tr>' for each in rows)}</table>" for rows in self.tables
        )


def summarise(fit: Fit, inference: Inference | None, y_name: str) -> Summary:
    names = fit.points.names if fit.points.width > 1 or fit.points.levels else None
    about: Rows = [
        ("Data", heading(fit.points, y_name)),
        ("Model", model_text(fit.model)),
        ("Status", fit.status),
        ("Fit", equation_text(fit, names)),
        ("In full", equation_code(fit)),
        ("Coefficients", numbers_text(fit.coefficients)),
        ("J", number_text(fit.objective, 6)),
    ]
    scores: Rows = [
        (_TITLES.get(name, name.upper()), f"{number_text(value, 6)}  {fit.metrics.why_undefined(name)}")
        for name, value in asdict(fit.metrics).items()
    ]
    if fit.metrics.sst and not fit.metrics.sums_add_up:
        scores.append(("", "SSE + SSR is not SST here: only least squares with λ = 0 promises that."))
    if inference:
        scores.append(
            ("Residual SE", f"{number_text(inference.rse, 6)} on {inference.dof:,} degrees of freedom")
        )
        scores += [(name.upper(), number_text(getattr(inference, name), 6)) for name in ("f", "aic", "bic")]
    else:
        scores.append(("", why_no_inference(fit)))
    return Summary(about, coefficient_table(fit, inference, 6), scores)


def coefficient_table(fit: Fit, inference: Inference | None, digits: int) -> Rows:
    """The header, and a row for each term."""
    columns = {
        "Term": fit.features.names(fit.points.names),
        "Coefficient": [number_text(value, digits) for value in fit.coefficients.tolist()],
    }
    if inference:
        columns |= {
            "Std. error": [number_text(value, digits) for value in inference.standard_errors.tolist()],
            "t": [number_text(value) for value in inference.t.tolist()],
            "p": [p_text(value) for value in inference.p.tolist()],
            "95% interval": [interval_text(each) for each in inference.intervals.tolist()],
        }
    return [tuple(columns), *zip(*columns.values(), strict=True)]


def p_text(p: float) -> str:
    return f"< {number_text(_SMALLEST_P)}" if p < _SMALLEST_P else number_text(p, 3)


def interval_ends(ends: Sequence[float], fewest: int = 4) -> list[str]:
    """With enough digits to tell them apart."""
    texts = ([number_text(end, digits) for end in ends] for digits in range(fewest, 16))
    return next((each for each in texts if each[0] != each[1]), [number_text(ends[0])] * 2)


def interval_text(ends: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(interval_ends(ends)))


def heading(points: Points, y_name: str) -> str:
    return f"{y_name} against {', '.join(points.names)}, {counted(len(points), 'point')}"


def loss_text(model: Model) -> str:
    loss = model.rho
    if loss.parameter is None:
        return loss.title
    return (
        f"{loss.title} ({PARAMETER_SYMBOLS[loss.parameter]} = {number_text(getattr(loss, loss.parameter))})"
    )


def model_text(model: Model) -> str:
    basis = f"{model.basis} of " * (model.basis != Model.basis)
    penalty = f" ({model.penalty})" * (model.lam > 0)
    lam = number_text(model.lam)
    return f"{loss_text(model)}, {basis}degree {model.degree}, λ = {lam}{penalty}, {model.scaling} scaling"


def numbers_text(values: Iterable[float]) -> str:
    """As Python writes them, so that they can be copied."""
    return ", ".join(f"{value:.10g}" for value in values)
