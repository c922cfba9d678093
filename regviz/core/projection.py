"""The data as the canvas shows it: flat, whatever the number of predictors."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regviz.core.data import Data
from regviz.core.fit import Fit
from regviz.support.arrays import Array, ignore_float_errors


@dataclass(frozen=True, eq=False)
class Projection:
    data: Data
    x: Array  # a value for every row of the data
    y: Array
    means: Array
    along: int | None  # which predictor runs along the canvas; None for the prediction

    def inputs(self, x: Array) -> Array:
        """Rows to predict from: these x, with the other predictors at their means."""
        rows = np.tile(self.means, (len(x), 1))
        rows[:, self.along] = x
        return rows


@lru_cache(maxsize=1)
def plain(data: Data) -> Projection:
    return Projection(data, data.everything.x[:, 0], data.y, np.zeros(1), 0)


@ignore_float_errors
def project(data: Data, fit: Fit | None, against: int, predicted: bool) -> Projection:
    """Each y is moved by what the fit says that the other predictors add to it."""
    x = data.everything.x
    if x.shape[1] == 1 and not predicted:
        return plain(data)
    along = data.predictors.index(against)
    if fit is None:
        return Projection(data, x[:, along], data.y, np.zeros(x.shape[1]), along)
    means = data.training.x.mean(axis=0)
    if predicted:
        return Projection(data, fit.predict(x), data.y, means, None)
    flat = Projection(data, x[:, along], data.y, means, along)
    return Projection(
        data, flat.x, data.y - (fit.predict(x) - fit.predict(flat.inputs(flat.x))), means, along
    )
