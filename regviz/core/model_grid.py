"""The models that a study compares: one loss and scaling, at some degrees and some λ."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeAlias

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.fit import MAX_COEFFICIENTS, with_delta
from regviz.core.model import Model
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.errors import InputError

MAX_MODELS = 2_500
DEFAULT_DEGREES = range(1, 11)

Cell: TypeAlias = tuple[int, int]  # a position among the degrees, and one among the λ


@dataclass(frozen=True)
class Grid:
    base: Model
    degrees: tuple[int, ...]
    lams: tuple[float, ...]

    @classmethod
    def of(cls, points: Points, model: Model, degrees: Iterable[int], lams: Iterable[float]) -> "Grid":
        degrees, lams = tuple(degrees), tuple(lams)
        if not len(points):
            raise InputError("There are no points to fit.")
        if not (degrees and lams):
            raise InputError("Give at least one degree and one λ.")
        if len(degrees) * len(lams) > MAX_MODELS:
            raise InputError(f"A study compares at most {MAX_MODELS:,} pairs of degree and λ.")
        degrees = tuple(replace(model, degree=degree).degree for degree in degrees)
        lams = tuple(replace(model, lam=lam).lam for lam in lams)
        return cls(with_study_delta(points, model, degrees), degrees, lams)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.degrees), len(self.lams)

    @property
    def is_lasso(self) -> bool:
        return self.base.penalty_term.absolute and any(self.lams)

    def cells(self) -> Iterator[Cell]:
        return product(range(len(self.degrees)), range(len(self.lams)))

    def model(self, cell: Cell) -> Model:
        return replace(self.base, degree=self.degrees[cell[0]], lam=self.lams[cell[1]])

    def blank(self, *more: int) -> Array:
        return np.full((*self.shape, *more), np.nan)


def with_study_delta(points: Points, model: Model, degrees: tuple[int, ...]) -> Model:
    """One δ for all, so that scores compare: that of the most flexible with at most n/2 coefficients."""
    if not model.needs_delta:
        return model
    choices = (replace(model, degree=each) for each in (*sorted(degrees)[::-1], *range(min(degrees))[::-1]))
    modest = (
        each
        for each in choices
        if len(Features.of(points, each).used) <= min(len(points) / 2, MAX_COEFFICIENTS)
    )
    return replace(model, delta=with_delta(points, next(modest, replace(model, degree=0))).delta)


@dataclass(frozen=True, eq=False)
class Scores:
    """What validation finds for each model of a grid. It is NaN where undefined, or not yet known."""

    train: Array  # the mean loss
    sse: Array
    weights: dict[Cell, Array]  # θ without b
    tests: Array  # the mean loss on each test set, along a third axis
    folds: Array  # the same for each fold
    losses: Array  # of the held-out points one by one, with shape (degrees, lams, folds, points)
    stride: int  # only every so many of a large fold's points are kept there

    @ignore_float_errors
    def keep_fold(self, rows: int | list[int], column: int, fold: int, losses: Array) -> None:
        """From the losses of the points that it holds out, for one row of the grid or for several."""
        kept = losses[..., :: self.stride]
        self.folds[rows, column, fold] = losses.mean(axis=-1)
        self.losses[rows, column, fold, : kept.shape[-1]] = kept
