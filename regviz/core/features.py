"""The features φ that the weights multiply, learnt from the training points alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.core.bases import BASES
from regviz.core.bases.basis import Basis
from regviz.core.data import Points
from regviz.core.model import Model
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.numbers import subscript


def coefficient_count(points: Points, model: Model) -> int:
    """The length of θ = (b, w…), which lists each predictor's weights in turn."""
    return 1 + points.width * model.degree


def capped_degrees(points: Points, degree: int) -> list[int]:
    """Among several predictors, each one's degree stops at its distinct values less one.

    The square of a 0/1 column is itself. A lone predictor is not capped: too many coefficients is a lesson.
    """
    if points.width == 1:
        return [degree]
    # The first few points nearly always settle it.
    counts = (len(np.unique(x if len(np.unique(x[:200])) <= degree else x[:200])) for x in points.x.T)
    return [min(degree, max(count - 1, 0)) for count in counts]


@dataclass(frozen=True, eq=False)
class Features:
    """A capped feature keeps its place in θ, and is zero at every x."""

    model: Model
    bases: tuple[Basis, ...]  # one for each predictor
    size: int  # of θ

    @classmethod
    @ignore_float_errors
    def of(cls, points: Points, model: Model) -> "Features":
        degrees = capped_degrees(points, model.degree)
        bases = [BASES[model.basis].of(x, degree) for x, degree in zip(points.x.T, degrees, strict=True)]
        if model.scaling == "standard" and len(points):
            bases = [basis.standardised(x) for basis, x in zip(bases, points.x.T, strict=True)]
        return cls(model, tuple(bases), coefficient_count(points, model))

    @ignore_float_errors
    def design(self, x: Array) -> Array:
        """A row (1, φ₁, φ₂…) for each row of x, so that ŷ = design @ θ."""
        rows = np.zeros((self.size, len(x)))
        rows[0] = 1
        for basis, span, column in zip(self.bases, self.spans, x.T, strict=True):
            rows[span] = basis.scaled(column)
        return rows.T

    @cached_property
    def spans(self) -> list[slice]:
        """Where in θ each predictor's weights are."""
        starts = (1 + predictor * self.model.degree for predictor in range(len(self.bases)))
        return [slice(start, start + basis.size) for start, basis in zip(starts, self.bases, strict=True)]

    @cached_property
    def used(self) -> Indices:
        """The places in θ that are not capped. There are p + 1."""
        return np.array([0, *(place for span in self.spans for place in range(span.start, span.stop))])

    def joined(self, constant: float, parts: Sequence[Array]) -> Array:
        """θ, or the coefficients, from each predictor's own constant and weights."""
        whole = np.zeros(self.size)
        whole[0] = constant + sum(part[0] for part in parts)
        for span, part in zip(self.spans, parts, strict=True):
            whole[span] += part[1:]
        return whole

    @ignore_float_errors
    def coefficients(self, theta: Array) -> Array:
        """θ in the user's units."""
        pairs = zip(self.bases, self.spans, strict=True)
        return self.joined(theta[0], [basis.in_units[:, 1:] @ theta[span] for basis, span in pairs])

    @ignore_float_errors
    def theta(self, coefficients: Array) -> Array:
        pairs = zip(self.bases, self.spans, strict=True)
        parts = [np.linalg.solve(basis.in_units, np.append(0, coefficients[span])) for basis, span in pairs]
        return self.joined(coefficients[0], parts)

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("b", "w") if self.size == 2 else ("b", *(f"w{subscript(j)}" for j in range(1, self.size)))

    def terms(self, names: Sequence[str]) -> list[str]:
        """What each coefficient multiplies, given the predictors' names."""
        pairs = zip(self.bases, names, strict=True)
        return [
            "intercept",
            *(term for basis, name in pairs for term in basis.names(name, self.model.degree)),
        ]
