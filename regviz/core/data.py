"""Points, and the editable data set that holds them. Both are immutable and compare by identity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regviz.support.arrays import Array, Indices
from regviz.support.errors import InputError
from regviz.support.numbers import counted

NO_GROUP = -1
RESPONSE = -1  # stands for y where a column of x is asked for
# Squares of larger values, summed over millions of points, would overflow.
LARGEST_VALUE = 1e150


class Role(IntEnum):
    TRAINING = 0
    TEST = 1
    MUTED = 2
    FRESH = 3  # the second test set


@dataclass(frozen=True, eq=False)
class Points:
    """What a fit sees: finite x of shape (n, k) and y of shape (n,).

    A category's column holds positions among its ``levels``, which are sorted.
    """

    x: Array
    y: Array
    given_names: tuple[str, ...] = ()
    levels: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by column

    def __len__(self) -> int:
        return len(self.y)

    @property
    def width(self) -> int:
        """The number of predictors."""
        return int(self.x.shape[1])

    @property
    def names(self) -> tuple[str, ...]:
        return self.given_names or _usual_names(self.width)

    @cached_property
    def level_counts(self) -> dict[int, int]:
        """How many of each category's levels these points have."""
        return {j: int(np.count_nonzero(np.bincount(self.x[:, j].astype(np.intp)))) for j in self.levels}

    def take(self, rows: NDArray[Any] | slice) -> "Points":
        return Points(self.x[rows], self.y[rows], self.given_names, self.levels)

    def using(self, columns: tuple[int, ...]) -> "Points":
        if columns == tuple(range(self.width)):
            return self
        levels = {new: self.levels[old] for new, old in enumerate(columns) if old in self.levels}
        return Points(self.x[:, columns], self.y, tuple(self.names[j] for j in columns), levels)


@dataclass(frozen=True, eq=False)
class Data:
    """Every column and point on hand. ``predictors`` are the columns of x that a model uses."""

    x: Array
    y: Array
    roles: NDArray[np.uint8]
    x_names: tuple[str, ...] = ("x",)
    y_name: str = "y"
    predictors: tuple[int, ...] = (0,)
    date_columns: tuple[int, ...] = ()  # columns of x that hold days since 1970
    groups: NDArray[np.int32] | None = None  # an index into group_labels, or NO_GROUP
    group_labels: tuple[str, ...] = ()
    group_name: str = ""
    levels: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # of the columns that are categories
    log_columns: tuple[int, ...] = ()  # the columns that hold natural logs, with RESPONSE for y
    point_names: tuple[str, ...] = ()  # one for each point, or none at all
    names_title: str = ""  # of the column that those came from

    def __post_init__(self) -> None:
        if (column := self.group_column) is not None:
            vars(self).update(groups=self.x[:, column].astype(np.int32), group_labels=self.levels[column])
        for array in self.arrays:
            array.flags.writeable = False

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike, **details: Any) -> "Data":
        """Training points that use every column of x, copied from finite values."""
        columns = np.array(x, dtype=float)
        if columns.ndim == 1:
            columns = columns[:, None]
        count, width = columns.shape
        details.setdefault("x_names", _usual_names(width))
        details.setdefault("predictors", tuple(range(width)))
        return cls(columns, np.array(y, dtype=float), np.zeros(count, np.uint8), **details)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return (self.x, self.y, self.roles, *(() if self.groups is None else (self.groups,)))

    @property
    def predictor_names(self) -> tuple[str, ...]:
        return tuple(self.x_names[column] for column in self.predictors)

    @property
    def equation_names(self) -> tuple[str, ...] | None:
        """None for a lone predictor, which an equation calls x unless it is a log or a category."""
        is_plain = len(self.predictors) == 1 and self.predictors[0] not in (*self.log_columns, *self.levels)
        return None if is_plain else self.predictor_names

    @property
    def group_column(self) -> int | None:
        """Where the groups are also a category in x, its column. They then follow that."""
        return next((j for j in self.levels if self.group_name and self.x_names[j] == self.group_name), None)

    @property
    def first_numeric(self) -> int:
        """The first predictor that is not a category, if there is one."""
        return min(self.predictors, key=self.levels.__contains__)

    def name_of(self, row: int) -> str:
        return self.point_names[row] if self.point_names else ""

    def using(self, predictors: tuple[int, ...]) -> "Data":
        """With other predictors. Asked twice it gives one object, so what is known about that still holds."""
        if predictors == self.predictors:
            return self
        other = self._variants.setdefault(predictors, replace(self, predictors=predictors))
        vars(other)["_variants"] = self._variants
        return other

    @cached_property
    def _variants(self) -> "WeakValueDictionary[tuple[int, ...], Data]":
        return WeakValueDictionary({self.predictors: self})

    @cached_property
    def everything(self) -> Points:
        return Points(self.x, self.y, self.x_names, self.levels).using(self.predictors)

    @cached_property
    def training(self) -> Points:
        return self.points(Role.TRAINING) if self.roles.any() else self.everything

    @cached_property
    def tests(self) -> tuple[Points, Points]:
        """The test set and the second, fresh one. Either may be empty."""
        return self.points(Role.TEST), self.points(Role.FRESH)

    def rows(self, role: Role) -> Indices:
        return np.flatnonzero(self.roles == np.uint8(role))

    def points(self, role: Role) -> Points:
        return self.everything.take(self.rows(role))

    def training_by_group(self) -> dict[str, Points]:
        if self.groups is None:
            return {}
        groups = self.groups[self.rows(Role.TRAINING)]
        return {label: self.training.take(groups == code) for code, label in enumerate(self.group_labels)}

    def adding(self, x: Array, y: Array, role: Role = Role.TRAINING, group: int = NO_GROUP) -> "Data":
        """With more points; x has every column."""
        return replace(
            self,
            x=np.concatenate([self.x, _in_range(x)]),
            y=np.concatenate([self.y, _in_range(y)]),
            roles=np.concatenate([self.roles, np.full(len(y), role, np.uint8)]),
            groups=None if self.groups is None else np.append(self.groups, np.full(len(y), group, np.int32)),
            point_names=self.point_names and self.point_names + ("",) * len(y),
        )

    def keeping(self, rows: NDArray[Any]) -> "Data":
        groups = None if self.groups is None else self.groups[rows]
        names = self.point_names and tuple(np.array(self.point_names, object)[rows])
        x, y, roles = self.x[rows], self.y[rows], self.roles[rows]
        return replace(self, x=x, y=y, roles=roles, groups=groups, point_names=names)

    def without(self, rows: int | Indices) -> "Data":
        return self.keeping(_changed(np.ones(len(self), bool), rows, False))

    def with_x(self, row: int, column: int, value: float) -> "Data":
        return replace(self, x=_changed(self.x, (row, column), _in_range(value)))

    def with_y(self, row: int, value: float) -> "Data":
        return replace(self, y=_changed(self.y, row, _in_range(value)))

    def with_role(self, rows: int | Indices, role: Role) -> "Data":
        return replace(self, roles=_changed(self.roles, rows, role))

    def with_group(self, row: int, group: int) -> "Data":
        return self if self.groups is None else replace(self, groups=_changed(self.groups, row, group))

    def with_predictor(self, name: str, values: Array) -> "Data":
        return replace(
            self,
            x=np.column_stack([self.x, values]),
            x_names=(*self.x_names, name),
            predictors=(*self.predictors, len(self.x_names)),
        )

    def with_name(self, row: int, name: str) -> "Data":
        return replace(self, point_names=(*self.point_names[:row], name, *self.point_names[row + 1 :]))

    def with_level(self, row: int, column: int, label: str) -> "Data":
        """The label may be a new one."""
        if not label:
            raise InputError(f"Every point needs a level of “{self.x_names[column]}”.")
        labels = tuple(dict.fromkeys([*self.levels[column], label]))
        x = _changed(self.x, (row, column), labels.index(label))
        return replace(self, x=x, levels={**self.levels, column: labels}).with_tidy_levels()

    def with_groups_as_column(self) -> "Data":
        """As a category, last among the columns, that no model uses yet."""
        assert self.groups is not None
        if count := int(np.count_nonzero(self.groups == NO_GROUP)):
            raise InputError(
                f"{count:,} point{' has' if count == 1 else 's have'} no “{self.group_name}”, so it cannot "
                "be a predictor. Fill that in, in the table of points."
            )
        return replace(
            self,
            x=np.column_stack([self.x, self.groups]),
            x_names=(*self.x_names, self.group_name),
            levels={**self.levels, len(self.x_names): self.group_labels},
        ).with_tidy_levels()

    def with_tidy_levels(self) -> "Data":
        """Each category's levels sorted, and only those that some point has."""
        if not (self.levels and len(self)):
            return self
        x, levels = self.x.copy(), {}
        for column, labels in self.levels.items():
            codes, places = np.unique(x[:, column].astype(np.intp), return_inverse=True)
            levels[column] = sorted_levels(labels[code] for code in codes)
            x[:, column] = np.array([levels[column].index(labels[code]) for code in codes])[places]
        return replace(self, x=x, levels=levels)

    def with_log(self, column: int) -> "Data":
        """The column's natural log in its place."""
        name, values = self._column(column)
        if column in self.levels or column in self.date_columns:
            raise InputError(
                f"“{name}” holds {'levels' if column in self.levels else 'dates'}, which have no log."
            )
        if column in self.log_columns:
            return self
        logged = self._with_column(column, f"log({name})", natural_log(name, values))
        return replace(logged, log_columns=(*self.log_columns, column))

    def without_log(self, column: int) -> "Data":
        name, logs = self._column(column)
        with np.errstate(over="ignore"):
            values = _in_range(np.exp(logs))
        # What was typed with a few digits comes back as it was, and not a rounding error away.
        short = np.char.mod("%.12g", values).astype(float)
        with np.errstate(divide="ignore"):
            values = np.where(np.log(short) == logs, short, values)
        plain = self._with_column(column, name.removeprefix("log(").removesuffix(")"), values)
        return replace(plain, log_columns=tuple(each for each in self.log_columns if each != column))

    def _column(self, column: int) -> tuple[str, Array]:
        return (self.y_name, self.y) if column == RESPONSE else (self.x_names[column], self.x[:, column])

    def _with_column(self, column: int, name: str, values: Array) -> "Data":
        if column == RESPONSE:
            return replace(self, y=values, y_name=name)
        names = (*self.x_names[:column], name, *self.x_names[column + 1 :])
        return replace(self, x=_changed(self.x, (slice(None), column), values), x_names=names)


def natural_log(name: str, values: Array) -> Array:
    if count := int(np.count_nonzero(values <= 0)):
        raise InputError(f"“{name}” has {counted(count, 'value')} of 0 or less, so it has no log.")
    return np.log(values)


def sorted_levels(labels: Iterable[str]) -> tuple[str, ...]:
    """Numbers by their value, and words by the alphabet whatever their case."""
    distinct = sorted(set(labels), key=lambda label: (label.casefold(), label))
    try:
        return tuple(sorted(distinct, key=float))
    except ValueError:
        return tuple(distinct)


def _usual_names(width: int) -> tuple[str, ...]:
    return ("x",) if width == 1 else tuple(f"x{j + 1}" for j in range(width))


def _in_range(values: Any) -> Any:
    if not np.all(np.abs(values) <= LARGEST_VALUE):
        raise InputError(f"A value cannot be larger than {LARGEST_VALUE:g}.")
    return values


def _changed(array: NDArray[Any], where: Any, value: float | Array) -> NDArray[Any]:
    copy = array.copy()
    copy[where] = value
    return copy
