"""The words that go with a loss surface: what its heights are, and which curve its star is."""

import math
from functools import lru_cache

import numpy as np

from regviz.analysis.contours import Contours
from regviz.analysis.fits import Fitted
from regviz.core.fit import Fit
from regviz.core.model import Model
from regviz.core.surface.plane import axis_symbols
from regviz.support.numbers import number_text


def loss_name(model: Model, quantity: str = "J", *, is_log: bool = False) -> str:
    """For an axis. It says whether J is a sum or a mean."""
    return f"{quantity} ({model.reduction.replace('-', ' ')}{', log' * is_log})"


def surface_note(contours: Contours, shows_fits: bool) -> str:
    pair = contours.plane.pair if contours.plane.is_slice else None
    return note_for(contours.fitted, pair, bool(contours.constraints), shows_fits)


@lru_cache(maxsize=2)
def note_for(fitted: Fitted, pair: tuple[int, int] | None, has_constraints: bool, shows_fits: bool) -> str:
    fit, size = fitted.fit, fitted.fit.features.size
    if has_constraints:
        held = " The other weights stay as each fit has them." * (len(fit.features.used) > 3)
        return f"The loss alone, and where it meets each penalty.{held}"
    parts = []
    if size == 2:
        parts.append(_line(fitted, shows_fits))
    elif size > 2:
        parts.append(f"A slice through the optimum of {size} parameters.")
        if pair and shows_fits:
            symbols = axis_symbols(fit.features)
            parts.append(
                "★ " + ", ".join(_whole(f"{symbols[j]} = {number_text(fit.theta[j])}") for j in pair)
            )
    if fit.model.reduction != "mean" and size > 1:
        parts.append(_whole(f"(J is {'a sum' if fit.model.reduction == 'sum' else 'half the mean'})"))
    return "   ".join(parts)


def _line(fitted: Fitted, shows_fits: bool) -> str:
    """In the weights that the axes measure."""
    fit = fitted.fit
    if fit.model.scaling == "raw":
        return _whole(f"★ {fitted.equation}") * shows_fits
    b, w = fit.theta.tolist()
    line = f"★ ŷ = {number_text(b)} {_signed(w, 4)}z" if shows_fits else "ŷ = b′ + w′z"
    return f"{_whole(line)}, with {_whole(_z_score(fit))}"


def _z_score(fit: Fit) -> str:
    constant, slope = fit.features.coefficients(np.array([0.0, 1.0])).tolist()
    name = fit.features.names(fit.points.names)[1]
    if not slope:
        return "z = 0"
    # The further the mean is from 0, in SDs, the more of its digits matter.
    digits = 3 + math.ceil(math.log10(min(max(abs(constant), 1.0), 1e13)))
    name = name if name.replace(" ", "_").isidentifier() else f"[{name}]"
    centred = f"({name} {_signed(constant / slope, digits)})" if abs(constant) > 1e-9 else name
    return f"z = {centred}/{number_text(1 / slope, 3)}".removesuffix("/1")


def _signed(value: float, digits: int) -> str:
    return f"{'−' if value < 0 else '+'} {number_text(abs(value), digits)}"


def _whole(formula: str) -> str:
    """So that a short formula is not broken across lines."""
    return formula.replace(" ", "\N{NO-BREAK SPACE}") if len(formula) < 32 else formula
