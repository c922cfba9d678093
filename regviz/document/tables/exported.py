"""Knowing regviz's own CSV of points again: x columns, y, role, any group, and each model's values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import NO_GROUP, Role
from regviz.document.tables.columns import Column

ROLE_NAMES = {Role.TRAINING: "training", Role.TEST: "test", Role.MUTED: "muted", Role.FRESH: "fresh test"}
_ROLES = {name: role for role, name in ROLE_NAMES.items()}
_ROLE_HEADING = re.compile(r"role(?: \(\d\))?")  # numbered if x or y has that name too


@dataclass(frozen=True, eq=False)
class Export:
    x: tuple[int, ...]
    y: int
    group: int | None
    role_column: int
    roles: NDArray[np.uint8]


def find_export(columns: Sequence[Column]) -> Export | None:
    """A column called “role” counts only in its place, and if it holds nothing but the four roles."""
    at = next((j for j, column in enumerate(columns) if column.kind == "text"), 0)
    labels, after = columns[at].labels, columns[at + 1 :]
    if at < 2 or not _ROLE_HEADING.fullmatch(columns[at].name) or not labels:
        return None
    if not labels.names or not _ROLES.keys() >= set(labels.names):
        return None
    used = after[-1].labels if after and after[-1].name == "predictors" else None
    after = after[:-1] if used else after
    is_fitted = [column.name.startswith("fitted (") for column in after]
    if not any(is_fitted) and (len(after) > 1 or NO_GROUP in labels.codes):
        return None
    listed = [
        int(number) - 1 for number in re.findall(r"column (\d{1,4})", " ".join(used.names if used else ()))
    ]
    x = tuple(j for j in listed if 0 <= j < at - 1) or tuple(range(at - 1))
    has_group = after and not is_fitted[0] and after[0].labels and after[0].labels.names
    roles = np.array([*map(_ROLES.get, labels.names), Role.TRAINING], np.uint8)  # NO_GROUP indexes the last
    return Export(x, at - 1, at + 1 if has_group else None, at, roles[labels.codes])
