"""A command's result, for the whole table and for each group, as text or as JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from regviz.cli.output import say, say_json, warn
from regviz.core.data import Data, Points
from regviz.support.errors import InputError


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
