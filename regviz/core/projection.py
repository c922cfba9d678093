"""The data as the canvas shows it: flat, whatever the number of predictors."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from regviz.core.data import Data
from regviz.core.fit import Fit
from regviz.support.arrays import Array, ignore_float_errors


@dataclass(frozen=True, eq=False)
class Projection:
    data: Data
    x: Array  # a value for every row of the data
    y: Array
    means: Array  # where each predictor is held
    along: int | None  # which predictor runs along the canvas; None if none of these does
    by: int | None = None  # the predictor with a curve for each of its levels

    def inputs(self, x: Array) -> Array:
        """Rows to predict from: these x, with the other predictors held."""
        rows = np.tile(self.means, (len(x), 1))
        if self.along is not None:
            rows[:, self.along] = np.rint(x) if self.along in self.data.everything.levels else x
        return rows

    @cached_property
    def levels(self) -> dict[str, "Projection"]:
        """Held at each level that a training point has. With no category there is one, which has no name."""
        if self.by is None:
            return {"": self}
        points, is_by = self.data.training, np.arange(len(self.means)) == self.by
        return {
            points.levels[self.by][code]: replace(self, means=np.where(is_by, code, self.means), by=None)
            for code in np.flatnonzero(np.bincount(points.x[:, self.by].astype(np.intp))).tolist()
        }


def typical_row(x: Array, data: Data, columns: tuple[int, ...]) -> Array:
    """The mean of each of these columns of the data, or a category's commonest level."""
    if not len(x):
        return np.zeros(len(columns))
    row: Array = x.mean(axis=0)
    for j, column in enumerate(columns):
        if column in data.levels:
            row[j] = np.bincount(x[:, j].astype(np.intp)).argmax()
    return row


def splitting(data: Data, against: int) -> int | None:
    """The column whose levels get a curve each: the first category that is not along the canvas."""
    return next((column for column in data.predictors if column in data.levels and column != against), None)


def is_adjusted(data: Data, against: int) -> bool:
    """Whether a predictor is held, so that where a point is drawn depends on the fit."""
    return bool(set(data.predictors) - {against, splitting(data, against)})


@lru_cache(maxsize=1)
def plain(data: Data, against: int | None = None) -> Projection:
    return unadjusted(data, data.predictors[0] if against is None else against)


def unadjusted(data: Data, against: int) -> Projection:
    columns, by = data.predictors, splitting(data, against)
    return Projection(
        data,
        data.x[:, against],
        data.y,
        np.zeros(1) if columns == (against,) else typical_row(data.training.x, data, columns),
        columns.index(against) if against in columns else None,
        None if by is None else columns.index(by),
    )


@ignore_float_errors
def project(data: Data, fit: Fit | None, against: int, predicted: bool) -> Projection:
    """Each y is moved by what the fit says that the held predictors add to it."""
    flat, x = plain(data, against), data.everything.x
    if fit is None or not (predicted or is_adjusted(data, against)):
        return flat
    if predicted:
        return replace(flat, x=fit.predict(x), along=None, by=None)
    held = flat.inputs(flat.x)
    if flat.by is not None:
        held[:, flat.by] = x[:, flat.by]
    return replace(flat, y=data.y - (fit.predict(x) - fit.predict(held)))
