"""A category's features: a 0/1 column for each level but the first."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Self

import numpy as np

from regviz.core.bases.basis import Basis, Factor, Form
from regviz.support.arrays import Array


@dataclass(frozen=True)
class IsLevel(Factor):
    code: float = 0.0

    written = MappingProxyType({"text": "[{0} = {1}]", "latex": "[{0} = {1}]", "code": "({0} == {1})"})

    def __call__(self, x: Array) -> Array:
        return np.asarray(x == self.code, dtype=float)


@dataclass(frozen=True, eq=False, kw_only=True)
class Indicators(Basis):
    """x holds positions among the sorted ``levels``. One that no training point has gives NaN."""

    seen: Array
    levels: tuple[str, ...] = ()

    title = "Category"
    script = "levels = np.unique(x)\nreturn [1.0 * (x == level) for level in levels[1:]], np.eye(len(levels))"

    @classmethod
    def of(cls, x: Array, degree: int) -> Self:
        seen = np.flatnonzero(np.bincount(x.astype(np.intp))).astype(float)
        return cls(size=max(len(seen) - 1, 0), seen=seen)

    def features(self, x: Array) -> Array:
        matches = x == self.seen[:, None]
        return np.where(matches.any(axis=0), matches[1:], np.nan)

    def names(self, name: str, count: int) -> list[str]:
        return [f"{name} = {self.levels[int(code)]}" for code in self.seen[1:]]

    def written(self, coefficients: Array) -> Form:
        return coefficients.tolist(), [(IsLevel(label=self.levels[int(c)], code=c),) for c in self.seen[1:]]
