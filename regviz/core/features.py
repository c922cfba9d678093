"""The features φ that the weights multiply, learnt from the training points alone.

θ = (b, w…) lists each predictor's own features in turn, and then each interaction's. A capped feature keeps
its place there, and is zero at every x.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product
from typing import TypeAlias

import numpy as np

from regviz.core.bases import BASES
from regviz.core.bases.basis import Basis
from regviz.core.bases.indicators import Indicators
from regviz.core.data import Points
from regviz.core.model import Model
from regviz.support.arrays import Array, Indices, ignore_float_errors, mean_and_sd
from regviz.support.errors import InputError
from regviz.support.numbers import subscript

MAX_LEVELS = 50

Term: TypeAlias = tuple[int, ...]  # one predictor, or the two of an interaction


def terms_of(points: Points, model: Model) -> list[Term]:
    if (last := max(map(max, model.interactions), default=-1)) >= points.width:
        raise InputError(f"An interaction names predictor {last}, and they run from 0 to {points.width - 1}.")
    return [*((predictor,) for predictor in range(points.width)), *model.interactions]


def coefficient_count(points: Points, model: Model) -> int:
    """The length of θ."""
    widths = _widths(points, model)
    return 1 + sum(math.prod(widths[predictor] for predictor in term) for term in terms_of(points, model))


def _widths(points: Points, model: Model) -> list[int]:
    """How many places in θ each predictor has of its own."""
    return [max(points.level_counts.get(j, model.degree + 1) - 1, 0) for j in range(points.width)]


def capped_degrees(points: Points, degree: int) -> list[int]:
    """Among several predictors, each one's degree stops at its distinct values less one.

    The square of a 0/1 column is itself. A lone predictor is not capped: too many coefficients is a lesson.
    """
    if points.width == 1:
        return [degree]
    # The first few points nearly always settle it.
    counts = (len(np.unique(x if len(np.unique(x[:200])) <= degree else x[:200])) for x in points.x.T)
    return [min(degree, max(count - 1, 0)) for count in counts]


def crossed(first: Array, second: Array) -> Array:
    """Each row of one times each row of the other."""
    return (first[:, None] * second).reshape(-1, first.shape[1])


@dataclass(frozen=True, eq=False)
class Features:
    model: Model
    bases: tuple[Basis, ...]  # one for each predictor
    widths: tuple[int, ...]
    terms: tuple[Term, ...]
    # What z-scores the interactions' products, with an entry for each place in θ. A basis scales its own.
    means: Array
    sds: Array

    @classmethod
    @ignore_float_errors
    def of(cls, points: Points, model: Model) -> "Features":
        size, degrees = coefficient_count(points, model), capped_degrees(points, model.degree)
        bases = tuple(_basis(points, model, predictor, degree) for predictor, degree in enumerate(degrees))
        features = cls(
            model,
            bases,
            tuple(_widths(points, model)),
            tuple(terms_of(points, model)),
            np.zeros(size),
            np.ones(size),
        )
        for pair in model.interactions if model.scaling == "standard" else ():
            own = features.own_places[pair]
            features.means[own], features.sds[own] = mean_and_sd(partial(features._products, pair), points.x)
        return features

    @property
    def size(self) -> int:
        return len(self.means)

    @ignore_float_errors
    def design(self, x: Array) -> Array:
        """A row (1, φ₁, φ₂…) for each row of x, so that ŷ = design @ θ."""
        rows = np.zeros((self.size, len(x)))
        rows[0] = 1
        for predictor, basis in enumerate(self.bases):
            rows[self.own_places[(predictor,)]] = basis.scaled(x[:, predictor])
        for pair in self.model.interactions:
            own, products = self.own_places[pair], crossed(*(rows[self.own_places[(j,)]] for j in pair))
            rows[own] = (products - self.means[own, None]) / self.sds[own, None]
        return rows.T

    def _products(self, pair: Term, x: Array) -> Array:
        return crossed(*(self.bases[predictor].scaled(x[:, predictor]) for predictor in pair))

    @cached_property
    def places(self) -> dict[Term, Indices]:
        """Where in θ each of 1, φ₁, φ₂… of a predictor is. For a pair, where each of their products is."""
        places, start = dict[Term, Indices](), 1
        for term in self.terms:
            widths = [self.widths[predictor] for predictor in term]
            own = np.arange(start, start := start + math.prod(widths)).reshape(widths)
            own = own[tuple(slice(self.bases[predictor].size) for predictor in term)]
            if len(term) == 1:
                places[term] = np.append(0, own)
            else:
                places[term] = np.column_stack([places[term[:1]], np.vstack([places[term[1:]][1:], own])])
        return places

    @cached_property
    def own_places(self) -> dict[Term, Indices]:
        """Those that a term shares with no simpler one."""
        return {term: places[(slice(1, None),) * len(term)].ravel() for term, places in self.places.items()}

    @cached_property
    def used(self) -> Indices:
        """The places in θ that are not capped. There are p + 1."""
        return np.concatenate([[0], *self.own_places.values()])

    def converted(self, weights: Array, maps: Sequence[Callable[[Array], Array]]) -> Array:
        """The same curve in other functions. A predictor's map gives a constant, then its new weights."""
        result = np.zeros(self.size)
        result[0] = weights[0]
        for term, places in self.places.items():
            part = weights[places[(slice(1, None),) * len(term)]]
            if part.size:
                for axis, predictor in enumerate(term):
                    part = (
                        maps[predictor](part)
                        if len(term) == 1
                        else np.apply_along_axis(maps[predictor], axis, part)
                    )
                result[places] += part
        return result

    @ignore_float_errors
    def coefficients(self, theta: Array) -> Array:
        """θ in the user's units."""
        unscaled = theta / self.sds
        unscaled[0] -= self.means @ unscaled
        return self.converted(unscaled, [basis.in_units[:, 1:].__matmul__ for basis in self.bases])

    @ignore_float_errors
    def theta(self, coefficients: Array) -> Array:
        table = np.column_stack([self.coefficients(unit) for unit in np.eye(self.size)[self.used]])
        theta = np.zeros(self.size)
        theta[self.used] = np.linalg.solve(table[self.used], coefficients[self.used])
        return theta

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("b", "w") if self.size == 2 else ("b", *(f"w{subscript(j)}" for j in range(1, self.size)))

    def names(self, predictors: Iterable[str]) -> list[str]:
        """What each coefficient multiplies, given the predictors' names."""
        own = [
            basis.names(name, width)
            for basis, name, width in zip(self.bases, predictors, self.widths, strict=True)
        ]
        return [
            "intercept",
            *(" × ".join(each) for term in self.terms for each in product(*(own[j] for j in term))),
        ]


def _basis(points: Points, model: Model, predictor: int, degree: int) -> Basis:
    x = points.x[:, predictor]
    if predictor not in points.levels:
        basis = BASES[model.basis].of(x, degree)
    elif (count := points.level_counts[predictor]) <= MAX_LEVELS:
        basis = replace(Indicators.of(x, degree), levels=points.levels[predictor])
    else:
        raise InputError(
            f"“{points.names[predictor]}” has {count:,} levels, and a category can have {MAX_LEVELS}."
        )
    return basis.standardised(x) if model.scaling == "standard" else basis
