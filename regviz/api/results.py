"""What the Python functions give back: the core's results, with words and with checks on further input."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from regviz.api.inputs import like
from regviz.core import fit as exact
from regviz.core.inference import Inference, infer
from regviz.core.validation.cross_validation import Sweep
from regviz.core.validation.verdicts import judge_sweep
from regviz.explain.equation import equation_code
from regviz.explain.fit import fit_note
from regviz.explain.summary import Summary, summarise
from regviz.support.arrays import Array
from regviz.support.checks import finite_number, one_of
from regviz.support.errors import InputError
from regviz.support.tasks import finish


@dataclass(frozen=True, eq=False, repr=False)
class Fit(exact.Fit):
    """An exact fit. What holds only for least squares is None otherwise, and ``summary`` says why."""

    y_name: str = "y"

    @cached_property
    def equation(self) -> str:
        """A Python expression in the columns' names, or else in x or x1, x2…."""
        return equation_code(self, self.points.given_names)

    @property
    def note(self) -> str:
        return fit_note(self)

    @property
    def terms(self) -> list[str]:
        return self.features.names(self.points.names)

    def predict(self, x: Any) -> Array:
        """ŷ for named columns, or x of shape (m,) or (m, k). With several predictors, (k,) is one point."""
        return self.curve(like(x, self.points))

    @cached_property
    def inference(self) -> Inference | None:
        return infer(self)

    def interval(
        self, x: Any, kind: Literal["confidence", "prediction"] = "confidence", level: float = 0.95
    ) -> Array | None:
        """A row (low, high) for each x: for the curve there, or for one new point."""
        one_of("The kind", kind, ("confidence", "prediction"))
        if not 0 < finite_number("The level", level) < 1:
            raise InputError(f"The level must lie strictly between 0 and 1, not {level:g}.")
        return self.inference.interval(like(x, self.points), kind, level) if self.inference else None

    @property
    def leverage(self) -> Array | None:
        return self.inference.leverage if self.inference else None

    @property
    def studentized(self) -> Array | None:
        return self.inference.studentized if self.inference else None

    @property
    def cooks_distance(self) -> Array | None:
        return self.inference.cooks_distance if self.inference else None

    def summary(self) -> Summary:
        return summarise(self, self.inference, self.y_name)

    def __repr__(self) -> str:
        return f"Fit({self.equation}, loss={self.model.loss!r}, n={self.n}, status={self.status!r})"


class CrossValidation(Sweep):
    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        """With shape (degrees, lams). Finding them validates a few neighbouring models as well."""
        return np.reshape([str(each.verdict) for each in finish(judge_sweep(self))], self.grid.shape)


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """One value a degree, averaged over x. The expected squared ``error`` is bias² + variance + noise."""

    degrees: tuple[int, ...]
    bias2: Array
    variance: Array
    noise: Array
    error: Array
    note: str
