"""What a basis must say about itself, and what follows from that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regviz.support.arrays import Array, mean_and_sd

Matrix: TypeAlias = NDArray[Any]  # of floats, or of Decimals where floats have too few digits
Convert: TypeAlias = Callable[[Any], Matrix]


@dataclass(frozen=True)
class Factor:
    """(x − root)/unit, in an equation. A subclass applies a function to that, and says how to write it."""

    root: float = 0.0
    unit: float = 1.0
    label: str = ""  # the user's own word, which ``written`` calls {1}

    written: ClassVar[Mapping[str, str]] = {"text": "{}", "latex": "{}", "code": "{}"}

    def __call__(self, x: Array) -> Array:
        return (x - self.root) / self.unit


# A constant and then a coefficient for each product of factors: one way to write a predictor's part of ŷ.
Form: TypeAlias = tuple[Sequence[float], Sequence[tuple[Factor, ...]]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Basis(ABC):
    """One predictor's features f₁(x), f₂(x)…, and the φ = (f − mean)/sd that the weights multiply."""

    size: int
    means: Array | float = 0.0
    sds: Array | float = 1.0
    knots: tuple[float, ...] = ()  # where its pieces join

    title: ClassVar[str]
    script: ClassVar[str]  # for an exported script: the body of a function of x and degree

    @classmethod
    @abstractmethod
    def of(cls, x: Array, degree: int) -> Self:
        """Unscaled, for these training values."""

    @abstractmethod
    def features(self, x: Array) -> Array:
        """A row for each feature."""

    @abstractmethod
    def names(self, name: str, count: int) -> list[str]:
        """Of the first so many features of a predictor with that name."""

    @abstractmethod
    def written(self, coefficients: Array) -> Form:
        """c₀ + Σ cⱼ fⱼ(x), for an equation."""

    def standardised(self, x: Array) -> Self:
        means, sds = mean_and_sd(self.features, x)
        return replace(self, means=means, sds=sds)

    def scaled(self, x: Array) -> Array:
        rows = self.features(x)
        rows -= np.asarray(self.means)[..., None]
        rows /= np.asarray(self.sds)[..., None]
        return rows

    @cached_property
    def in_units(self) -> Array:
        """Column j holds the coefficients, in the user's units, of the jth of 1, φ₁, φ₂…."""
        table = self.unscaled_in_units()
        table[0, 1:] -= self.means
        table[:, 1:] /= self.sds
        return table

    def unscaled_in_units(self) -> Array:
        """The same for 1, f₁, f₂…, which only a basis that first rescales x need say."""
        return np.eye(self.size + 1)

    def columns(self, x: Array, rows: Array) -> "Columns":
        """Write into the rows what the solvers work on: the same curves, from columns of moderate size."""
        standard = self.standardised(x)
        rows[:] = standard.scaled(x)
        return _StandardColumns(self, (int(x.argmin()), int(x.argmax())), self.size, standard)


@dataclass(frozen=True, eq=False)
class Columns(ABC):
    """Functions N₁, N₂… that span the same curves as a basis does, and the way back from their weights."""

    basis: Basis
    anchors: tuple[int, ...]  # the training points that pin the curve down, the two ends among them
    rank: int  # only N₁…N_rank are not zero at every point

    @abstractmethod
    def values(self, x: Array) -> Array:
        """A row for each of them."""

    @abstractmethod
    def coefficients(self, weights: Array) -> Array:
        """Σ weightⱼ Nⱼ in the user's units, its constant first."""

    @abstractmethod
    def theta(self, weights: Array) -> Array:
        """That sum as weights of 1, φ₁, φ₂…."""

    @abstractmethod
    def features(self, convert: Convert) -> Matrix:
        """Column j holds the weights of 1, N₁, N₂… in φⱼ₊₁."""

    def forms(self) -> list[Callable[[Array], Form]]:
        """Ways to write the sum, the plainest first. Later ones keep more digits."""
        return [lambda weights: self.basis.written(self.coefficients(weights))]


@dataclass(frozen=True, eq=False)
class _StandardColumns(Columns):
    standard: Basis

    def values(self, x: Array) -> Array:
        return self.standard.scaled(x)

    def coefficients(self, weights: Array) -> Array:
        return self.standard.in_units[:, 1:] @ weights

    def theta(self, weights: Array) -> Array:
        unscaled = weights / self.standard.sds
        return np.append(
            np.sum(unscaled * (self.basis.means - self.standard.means)), unscaled * self.basis.sds
        )

    def features(self, convert: Convert) -> Matrix:
        ones, basis, standard = np.ones(self.basis.size), self.basis, self.standard
        return convert(
            np.vstack([ones * (standard.means - basis.means), np.diag(ones * standard.sds)]) / basis.sds
        )
