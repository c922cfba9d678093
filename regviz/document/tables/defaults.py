"""What a column is for, unless the user says: a row number, or a part of regviz's own CSV of points."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import NO_GROUP, Role
from regviz.document.tables.columns import Column
from regviz.document.tables.header import YEAR
from regviz.support.arrays import Array

ROLE_NAMES = {Role.TRAINING: "training", Role.TEST: "test", Role.MUTED: "muted", Role.FRESH: "fresh test"}
_ROLES = {name: role for role, name in ROLE_NAMES.items()}
_ROLE_HEADING = re.compile(r"role(?: \(\d\))?")  # numbered if x or y has that name too
_ID_WORD = (
    r"(?i:id|key|code|no|nr|num|nº|n°|№|#|idx|index|obs|observation|rows?[ _]?(?:name|num|number)s?"
    r"|row|record|serial|seq|s/?no?|case|subject|participant|respondent|patient|student|pupil|person|sample"
    r"|item|identifier|unnamed: \d+|\w*nummer|roll|núm|número|numéro|lp|schüler|proband|élève|alumno"
    r"|номер|п/п|序号|编号|学号|編號|番号|번호)"
)
# The word alone, or as in “Student No.”, “lfd. Nr.”, “customer_id” and “PassengerId”.
ID_HEADING = re.compile(
    rf"(?:{_ID_WORD}|.+[-_ .](?i:id|key|code|nr|#|nummer)|[^_]+[-_ .](?i:no)|.*[a-z](?:Id|ID|No|Nr)"
    rf"|(?i:id)[-_ .].+|\.\.\.1|{_ID_WORD}[-_ .]*(?i:id|number|{_ID_WORD}))\.?"
)
_COUNTER_HEADING = re.compile(r"X|i|(?i:.*number|rank|order|entry)|")
_MEASURE_HEADING = re.compile(r"(?i)x\d?|t|n|.*(?:time|hour|day|week|month|year|age|dose|step|trial|epoch).*")


@dataclass(frozen=True, eq=False)
class Export:
    x: tuple[int, ...]
    y: int
    group: int | None
    role_column: int
    roles: NDArray[np.uint8]
    categories: tuple[int, ...]  # whose levels may look like numbers


def find_export(columns: Sequence[Column]) -> Export | None:
    """A column called “role” counts only in its place, and if it holds nothing but the four roles."""
    at = next(
        (j for j, each in enumerate(columns) if each.kind == "text" and _ROLE_HEADING.fullmatch(each.name)), 0
    )
    labels, after = columns[at].labels, columns[at + 1 :]
    if at < 2 or columns[at - 1].kind == "text" or not labels:
        return None
    if not labels.names or not _ROLES.keys() >= set(labels.names):
        return None
    used = after[-1].labels if after and after[-1].name == "predictors" else None
    after = after[:-1] if used else after
    is_fitted = [column.name.startswith("fitted (") for column in after]
    if not any(is_fitted) and (len(after) > 1 or NO_GROUP in labels.codes):
        return None
    if not (used or any(is_fitted)) and any(column.kind == "text" for column in columns[:at]):
        return None
    listed = re.findall(r"column (\d{1,4})( \(levels\))?", " ".join(used.names if used else ()))
    x = tuple(int(number) - 1 for number, _ in listed if 0 < int(number) < at) or tuple(range(at - 1))
    categories = tuple(int(number) - 1 for number, has_levels in listed if has_levels)
    has_group = after and not is_fitted[0] and after[0].labels and after[0].labels.names
    roles = np.array([*map(_ROLES.get, labels.names), Role.TRAINING], np.uint8)  # NO_GROUP indexes the last
    return Export(x, at - 1, at + 1 if has_group else None, at, roles[labels.codes], categories)


def find_passed_over(
    columns: Sequence[Column], headings: Sequence[str], hidden: Container[int], summaries: list[int]
) -> dict[int, str]:
    """The columns of numbers that are not x or y unless they are asked for or needed, and why."""
    numeric, passed_over = [j for j, column in enumerate(columns) if column.kind != "text"], {}
    for j in numeric:
        values = np.delete(columns[j].values, summaries) if summaries else columns[j].values
        may_be_id = columns[j].kind == "number" and (headings[j] or j == numeric[0])
        if j in hidden:
            passed_over[j] = "hidden"
        elif may_be_id and _is_identifier(values, headings[j].strip("'"), headings):
            passed_over[j] = "a row number or ID"
        elif len(values) > 2 and values[0] == values[-1] and (values == values[0]).all():
            passed_over[j] = "all one value"
        elif columns[j].is_clock and any(k < j and k not in passed_over for k in numeric):
            passed_over[j] = "times"
    return passed_over


def _is_counter(values: Array, starts: Container[float] = (0, 1)) -> bool:
    return len(values) > 2 and values[0] in starts and bool((np.diff(values[~np.isnan(values)]) == 1).all())


def _is_identifier(values: Array, heading: str, headings: Sequence[str]) -> bool:
    """Whole numbers headed as an ID or not at all, and a count with a vague name."""
    if ID_HEADING.fullmatch(heading):
        return not ((values < 0) | (values > np.floor(values))).any()
    if not heading and any(headings):
        first = [f"{value:.15g}" for value in values[np.isfinite(values)][:50]]
        return 2 * sum(map(str.isdigit, first)) > len(first) and not all(map(YEAR.fullmatch, first))
    is_axis = heading == "X" and any(other.startswith(("Y", "y")) for other in headings)
    return not is_axis and bool(_COUNTER_HEADING.fullmatch(heading)) and _is_counter(values)


def may_be_identifier(column: Column) -> bool:
    return not _MEASURE_HEADING.fullmatch(column.name) and _is_counter(column.values, (0, 1, 101, 1001))
