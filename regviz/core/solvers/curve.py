"""A fitted curve, held in the solver's own columns so that it keeps its digits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.core.bases.basis import Columns, Convert, Matrix
from regviz.core.data import Points
from regviz.core.features import Features, Term, crossed
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors


@dataclass(frozen=True, eq=False)
class Space:
    """The curves that the features can make, spanned by 1, each predictor's columns N, and their products.

    Weights are in the order of θ, less its capped places.
    """

    features: Features
    columns: tuple[Columns, ...]

    @classmethod
    def of(cls, points: Points, features: Features) -> tuple["Space", Array]:
        """And its values at the points."""
        rows, columns, start = np.empty((len(features.used), len(points))), [], 1
        for basis, x in zip(features.bases, points.x.T, strict=True):
            columns.append(basis.columns(x, rows[start : (start := start + basis.size)]))
        space = cls(features, tuple(columns))
        return space, space._completed(rows)

    def values(self, x: Array) -> Array:
        """A row for each column."""
        rows, start = np.empty((len(self.features.used), len(x))), 1
        for columns, values in zip(self.columns, x.T, strict=True):
            rows[start : (start := start + columns.basis.size)] = columns.values(values)
        return self._completed(rows)

    def _completed(self, rows: Array) -> Array:
        rows[0] = 1
        for pair in self.features.model.interactions:
            rows[self.own[pair]] = crossed(*(rows[self.own[(predictor,)]] for predictor in pair))
        return rows

    @cached_property
    def own(self) -> dict[Term, Indices]:
        """Where among the weights each term's are."""
        return {term: self.features.used.searchsorted(own) for term, own in self.features.own_places.items()}

    @property
    def anchors(self) -> list[int]:
        return [row for each in self.columns for row in each.anchors]

    def spread(self, weights: Array) -> Array:
        """With zeros in the capped places."""
        whole = np.zeros(self.features.size)
        whole[self.features.used] = weights
        return whole

    def coefficients(self, weights: Array) -> Array:
        return self.features.converted(self.spread(weights), [each.coefficients for each in self.columns])

    def theta(self, weights: Array) -> Array:
        theta = self.features.converted(self.spread(weights), [each.theta for each in self.columns])
        for pair in self.features.model.interactions:
            own = self.features.own_places[pair]
            theta[0] += self.features.means[own] @ theta[own]
            theta[own] *= self.features.sds[own]
        return theta

    def groups(self) -> list[list[Term]]:
        """Terms whose features share no column with another group's. Interactions tie theirs together."""
        pairs = self.features.model.interactions
        tied = [term for term in self.features.terms if any(term[0] in pair for pair in pairs)]
        return [*([term] for term in self.features.terms if term not in tied), *filter(None, [tied])]

    def features_of(self, group: list[Term], convert: Convert) -> Matrix:
        """Column j holds the weights of 1 and of the group's columns in the group's jth feature."""
        features = self.features
        own = np.concatenate([[0], *(features.own_places[term] for term in group)])
        table = convert(np.zeros((len(own), len(own))))
        for term in group:
            first, *second = (self.columns[predictor].features(convert) for predictor in term)
            block, places = np.kron(first, *second) if second else first, features.own_places[term]
            block[0] -= convert(features.means[places])
            where = np.ix_(np.searchsorted(own, features.places[term].ravel()), np.searchsorted(own, places))
            table[where] = block / convert(features.sds[places])
        return table[:, 1:]

    def table(self, convert: Convert) -> Matrix:
        """Column j holds the weights of the jth used feature, the constant being the first."""
        table = convert(np.eye(len(self.features.used)))
        for group in self.groups():
            own = np.concatenate([self.own[term] for term in group])
            table[np.ix_(np.append(0, own), own)] = self.features_of(group, convert)
        return table


@dataclass(frozen=True, eq=False)
class Curve:
    """ŷ = level + Σ weightⱼ Nⱼ(x). The level is a typical y."""

    space: Space
    level: float
    weights: Array

    @ignore_float_errors
    def __call__(self, x: Array) -> Array:
        heights = np.empty(len(x))
        for rows in blocks(len(x), 8192):
            heights[rows] = self.weights @ self.space.values(x[rows])
        heights += self.level
        return heights

    def coefficients(self) -> Array:
        return self._raised(self.space.coefficients(self.weights))

    def theta(self) -> Array:
        return self._raised(self.space.theta(self.weights))

    def _raised(self, vector: Array) -> Array:
        vector[0] += self.level
        return vector
