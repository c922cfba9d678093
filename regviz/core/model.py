"""The settings that define an objective, J = c · [Σ ρ(rᵢ) + λ Σ wⱼ²]."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from numbers import Real

from regviz.core.errors import InputError
from regviz.core.losses import LOSSES, Loss

MAX_DEGREE = 20
SCALINGS = ("standard", "raw")
REDUCTIONS = ("mean", "half-mean", "sum")


@dataclass(frozen=True)
class Model:
    loss: str = "mse"
    degree: int = 1
    delta: float = 1.0
    tau: float = 0.5
    lam: float = 0.0
    scaling: str = "standard"
    reduction: str = "mean"

    def __post_init__(self) -> None:
        _check_choice("loss", self.loss, LOSSES)
        _check_choice("scaling", self.scaling, SCALINGS)
        _check_choice("reduction", self.reduction, REDUCTIONS)
        degree = _number("The degree", self.degree)
        delta = _number("δ (delta)", self.delta)
        tau = _number("τ (tau)", self.tau)
        lam = _number("λ (lambda)", self.lam)
        if not (degree.is_integer() and 0 <= degree <= MAX_DEGREE):
            raise InputError(f"The degree must be a whole number from 0 to {MAX_DEGREE}, not {degree:g}.")
        if delta <= 0:
            raise InputError(f"δ (delta) must be above 0, not {delta:g}.")
        if not 0 < tau < 1:
            raise InputError(f"τ (tau) must lie strictly between 0 and 1, not {tau:g}.")
        if lam < 0:
            raise InputError(f"λ (lambda) must be 0 or more, not {lam:g}.")
        # Plain Python numbers, so that a model made from numpy's can be saved.
        vars(self).update(degree=int(degree), delta=delta, tau=tau, lam=lam)

    @property
    def rho(self) -> Loss:
        kind = LOSSES[self.loss]
        return kind(**{kind.parameter: getattr(self, kind.parameter)}) if kind.parameter else kind()

    def factor(self, n: int) -> float:
        """The c in J for n points. It never moves the minimum."""
        if self.reduction == "sum":
            return 1.0
        return (0.5 if self.reduction == "half-mean" else 1.0) / max(n, 1)

    @property
    def canonical(self) -> "Model":
        """With the settings that its loss ignores at their defaults, so equal objectives compare equal."""
        used = LOSSES[self.loss].parameter
        return replace(
            self,
            delta=self.delta if used == "delta" else Model.delta,
            tau=self.tau if used == "tau" else Model.tau,
        )


def _check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"The {name} must be one of {', '.join(choices)}, not {value!r}.")


def _number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, float | int | Real):
        raise InputError(f"{name} must be a number, not {value!r}.")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise InputError(f"{name} must be a finite number, not {number}.")
    return number
