"""The settings that define an objective, J = c · [Σ ρ(rᵢ) + λ P(w)]."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from regviz.core.bases import BASES
from regviz.core.losses import LOSSES, Loss
from regviz.core.penalties import PENALTIES, Penalty
from regviz.support.checks import finite_number, one_of, whole_number
from regviz.support.errors import InputError

MAX_DEGREE = 20
SCALINGS = ("standard", "raw")
REDUCTIONS = ("mean", "half-mean", "sum")


@dataclass(frozen=True)
class Model:
    loss: str = "mse"
    degree: int = 1
    delta: float | None = None  # None is automatic: each fit finds it from its points
    tau: float = 0.5
    lam: float = 0.0
    scaling: str = "standard"
    reduction: str = "mean"
    penalty: str = "ridge"
    basis: str = "polynomial"
    interactions: tuple[tuple[int, int], ...] = ()  # pairs of predictors, counted from 0

    def __post_init__(self) -> None:
        one_of("The loss", self.loss, LOSSES)
        one_of("The scaling", self.scaling, SCALINGS)
        one_of("The reduction", self.reduction, REDUCTIONS)
        one_of("The penalty", self.penalty, PENALTIES)
        one_of("The basis", self.basis, BASES)
        degree = finite_number("The degree", self.degree)
        delta = None if self.delta is None else finite_number("δ (delta)", self.delta)
        tau = finite_number("τ (tau)", self.tau)
        lam = finite_number("λ (lambda)", self.lam)
        if not (degree.is_integer() and 0 <= degree <= MAX_DEGREE):
            raise InputError(f"The degree must be a whole number from 0 to {MAX_DEGREE}, not {degree:g}.")
        if delta is not None and delta <= 0:
            raise InputError(f"δ (delta) must be above 0, not {delta:g}.")
        if not 0 < tau < 1:
            raise InputError(f"τ (tau) must lie strictly between 0 and 1, not {tau:g}.")
        if lam < 0:
            raise InputError(f"λ (lambda) must be 0 or more, not {lam:g}.")
        pairs = [
            tuple(whole_number("A predictor's position", each, 0) for each in pair)
            for pair in self.interactions
        ]
        if any(len(set(pair)) != 2 or len(pair) != 2 for pair in pairs):
            raise InputError("An interaction is of two different predictors. For a square, raise the degree.")
        vars(self).update(interactions=tuple({frozenset(pair): pair for pair in pairs}.values()))
        # Plain Python numbers, so that a model made from numpy's can be saved.
        vars(self).update(degree=int(degree), delta=delta, tau=tau, lam=lam)

    @property
    def rho(self) -> Loss:
        """An automatic δ has to be found first, so take this from a fit's model."""
        kind = LOSSES[self.loss]
        assert not self.needs_delta
        return kind(**{kind.parameter: getattr(self, kind.parameter)}) if kind.parameter else kind()

    @property
    def needs_delta(self) -> bool:
        return self.delta is None and LOSSES[self.loss].parameter == "delta"

    @property
    def penalty_term(self) -> Penalty:
        return PENALTIES[self.penalty](self.lam)

    @property
    def is_quadratic(self) -> bool:
        """Whether J is a bowl, with the same Hessian everywhere."""
        return LOSSES[self.loss].quadratic and (PENALTIES[self.penalty].quadratic or not self.lam)

    def using(self, predictors: Sequence[int]) -> "Model":
        """For points with only those of its predictors, in that order."""
        pairs = (
            (predictors.index(a), predictors.index(b))
            for a, b in self.interactions
            if {a, b} <= {*predictors}
        )
        return replace(self, interactions=tuple(pairs))

    def factor(self, n: int) -> float:
        """The c in J for n points. It never moves the minimum."""
        if self.reduction == "sum":
            return 1.0
        return (0.5 if self.reduction == "half-mean" else 1.0) / max(n, 1)

    @property
    def canonical(self) -> "Model":
        """With the settings that its loss ignores at their defaults, so equal objectives compare equal."""
        return _canonical(self)


@lru_cache(maxsize=64)  # the window asks many times a frame
def _canonical(model: Model) -> Model:
    used = LOSSES[model.loss].parameter
    return replace(
        model,
        delta=model.delta if used == "delta" else Model.delta,
        tau=model.tau if used == "tau" else Model.tau,
    )
