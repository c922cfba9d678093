"""Which points each fold of a validation holds out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from regviz.core.data import Points
from regviz.support.arrays import Indices
from regviz.support.checks import one_of, seed_number, whole_number
from regviz.support.errors import InputError

SCHEMES = ("kfold", "holdout", "loo")
USUAL_FOLDS = 10


@dataclass(frozen=True)
class Validation:
    """Hold-out uses only the first of the k folds. Leave-one-out ignores k and the seed."""

    scheme: str = "kfold"
    folds: int | None = None  # None suits the number of points
    seed: int = 0

    def __post_init__(self) -> None:
        one_of("The validation", self.scheme, SCHEMES)
        folds = None if self.folds is None else whole_number("The number of folds", self.folds, 2)
        vars(self).update(folds=folds, seed=seed_number(self.seed))

    @classmethod
    def of(cls, folds: int | str | None, seed: int) -> "Validation":
        """From a number of folds, or "loo"."""
        if not isinstance(folds, str):
            return cls("kfold", folds, seed)
        if folds != "loo":
            raise InputError(f"The folds must be a whole number or loo, not {folds!r}.")
        return cls("loo", seed=seed)

    def parts(self, n: int) -> int:
        """The k for n points. A lone tenth would be too few to judge by, so hold-out takes a fifth."""
        if self.scheme == "loo":
            return n
        return self.folds or max(min(USUAL_FOLDS // (1 + (self.scheme == "holdout")), n), 2)

    def count(self, n: int) -> int:
        """How many folds are held out in turn."""
        return 1 if self.scheme == "holdout" else self.parts(n)


def held_out(n: int, validation: Validation) -> Sequence[Indices]:
    """Each fold's rows, ascending. The k folds are scikit-learn's KFold(shuffle=True, random_state=seed)."""
    if n < 2:
        raise InputError("Validation needs at least 2 points: one to fit and one to hold out.")
    if validation.scheme == "loo":
        return cast(Sequence[Indices], np.arange(n)[:, None])
    k = validation.parts(n)
    if k > n:
        raise InputError(f"{k:,} folds need at least {k:,} points, and there are {n:,}. Use fewer folds.")
    folds = np.array_split(np.random.RandomState(validation.seed).permutation(n), k)
    return [np.sort(rows) for rows in folds[: validation.count(n)]]


def kept_in(points: Points, rows: Indices) -> Points:
    """The points that a fold trains on: all but those rows."""
    kept = np.ones(len(points), bool)
    kept[rows] = False
    return points.take(kept)
