"""A command's result, for the whole table and for each group, as text or as JSON."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from regviz.cli.output import say, say_json, warn
from regviz.core.data import Data, Points
from regviz.core.model import Model
from regviz.support.errors import InputError
from regviz.support.numbers import number_text


@dataclass(frozen=True)
class Report:
    values: dict[str, Any]
    text: Callable[[], str]
    note: str = ""


def publish(whole: Report, groups: dict[str, Report], as_json: bool, footer: str = "") -> None:
    warn(whole.note, *(f"{label}: {report.note}" for label, report in groups.items() if report.note))
    if as_json:
        by_label = {label: report.values for label, report in groups.items()}
        say_json(whole.values | ({"groups": by_label} if groups else {}))
    else:
        parts = [whole.text(), *(f"[{label}]\n{report.text()}" for label, report in groups.items()), footer]
        say("\n\n".join(filter(None, parts)))


def for_each_group(data: Data, analyse: Callable[[Points], Report]) -> dict[str, Report]:
    """A group that is too small for the request gets a note, and does not stop the others."""
    reports = {}
    for label, points in data.training_by_group().items():
        try:
            reports[label] = analyse(points)
        except InputError as error:
            reports[label] = Report({"n": len(points), "note": str(error)}, error.__str__, str(error))
    return reports


def heading(data: Data, n: int) -> str:
    return f"{data.y_name} against {', '.join(data.predictor_names)}, {n:,} point{'s' * (n != 1)}"


def loss_text(model: Model) -> str:
    loss = model.rho
    symbols = {
        "delta": f" (δ = {number_text(model.delta)})",
        "tau": f" (τ = {number_text(model.tau)})",
        None: "",
    }
    return loss.title + symbols[loss.parameter]


def model_text(model: Model) -> str:
    return f"{loss_text(model)}, degree {model.degree}, λ = {number_text(model.lam)}, {model.scaling} scaling"


def numbers_text(values: Iterable[float]) -> str:
    """As Python writes them, so that they can be copied."""
    return ", ".join(f"{value:.10g}" for value in values)
