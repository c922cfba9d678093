"""The models that a study compares: one loss and scaling, at some degrees and some λ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from regviz.core.model import Model
from regviz.core.numerics.incremental_qr import MAX_SIZE
from regviz.support.arrays import Array
from regviz.support.errors import InputError

MAX_MODELS = 2_500
DEFAULT_DEGREES = range(1, 11)


@dataclass(frozen=True, eq=False)
class Grid:
    base: Model
    degrees: tuple[int, ...]
    lams: tuple[float, ...]

    @classmethod
    def of(cls, model: Model, degrees: Iterable[int], lams: Iterable[float]) -> "Grid":
        degrees, lams = tuple(degrees), tuple(lams)
        if not (degrees and lams):
            raise InputError("Give at least one degree and one λ.")
        if len(degrees) * len(lams) > MAX_MODELS:
            raise InputError(f"A study compares at most {MAX_MODELS:,} pairs of degree and λ.")
        return cls(
            model,
            tuple(replace(model, degree=degree).degree for degree in degrees),
            tuple(replace(model, lam=lam).lam for lam in lams),
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.degrees), len(self.lams)

    def model(self, row: int, column: int) -> Model:
        return replace(self.base, degree=self.degrees[row], lam=self.lams[column])

    def blank(self, *more: int) -> Array:
        return np.full((*self.shape, *more), np.nan)

    def nested_rows(self, predictors: int) -> list[int]:
        """The rows that least squares can solve all at once."""
        if not self.base.rho.quadratic:
            return []
        return [row for row, degree in enumerate(self.degrees) if predictors * degree < MAX_SIZE]
