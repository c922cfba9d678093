"""The fit as an equation that, evaluated as it is written, gives the drawn curve.

Raw powers of x cannot always do that (years at degree 6). The equation is then in powers of (x − x₀), or,
where no one x₀ will do (a far-out x at a high degree), in Newton's products (x − x₀)(x − x₁)….
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from regviz.core.curve import Basis, Curve
from regviz.support.arrays import EPSILON, Array, ignore_float_errors
from regviz.support.numbers import decimal_parts, number_text, subscript, superscript

if TYPE_CHECKING:
    from regviz.core.fit import Fit

_ALL_DIGITS = 17


@dataclass(frozen=True)
class _Precision:
    """Errors are shares of the curve's rise and fall over the data."""

    wanted: float  # digits are added until the error is this small
    enough: float  # a plainer form is kept if its error is this small
    fewest_digits: int
    most_raw_digits: int


_TO_THE_EYE = _Precision(1e-3, 1e-3, 4, 7)
_IN_FULL = _Precision(1e-14, 1e-10, 12, _ALL_DIGITS)


@dataclass(frozen=True)
class _Term:
    """The coefficient times (x − root)/unit for each of the roots."""

    coefficient: float
    roots: tuple[float, ...] = ()
    predictor: int = 0
    unit: float = 1.0

    def __call__(self, x: Array) -> Array:
        values: Array = self.coefficient * ((x[:, None] - self.roots) / self.unit).prod(axis=1)
        return values


@dataclass(frozen=True)
class _Notation:
    number: Callable[[float], str]
    power: Callable[[int], str]
    times: Callable[[str, str], str]  # what stands between a coefficient and its variable
    minus: str


def equation_text(fit: "Fit", names: Sequence[str] | None = None) -> str:
    """ŷ = 0.2 + 1.667x, with the fewest digits that reproduce the curve to the eye."""
    terms, digits = _terms(fit, _TO_THE_EYE)

    def times(before: str, variable: str) -> str:
        if variable.startswith("("):
            return "" if re.fullmatch(r"[\d.]+|.*\)", before) else "·"
        return "" if re.fullmatch(r"[\d.]+", before) and _is_symbol(variable) else "·"

    notation = _Notation(lambda size: number_text(size, _shown(size, digits)), superscript, times, "−")
    variables = [
        name if name.replace(" ", "_").isidentifier() or _is_symbol(name) else f"[{name}]"
        for name in names or _default_names(fit, lambda j: f"x{subscript(j)}")
    ]
    return "ŷ = " + _written(terms, variables, notation)


def equation_latex(fit: "Fit", names: Sequence[str] | None = None) -> str:
    terms, digits = _terms(fit, _TO_THE_EYE)

    def number(size: float) -> str:
        mantissa, exponent = decimal_parts(size, _shown(size, digits))
        return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa

    notation = _Notation(number, lambda power: f"^{{{power}}}", lambda *_: r"\,", "-")
    variables = [_latex_name(name) for name in names] if names else _default_names(fit, "x_{{{}}}".format)
    return r"\hat{y} = " + _written(terms, variables, notation)


def equation_code(fit: "Fit") -> str:
    """A Python expression in x, or in x1, x2…, good to the last few digits of the curve."""
    terms, _ = _terms(fit, _IN_FULL)

    def number(size: float) -> str:
        return repr(size).removesuffix(".0")

    # Whole-number arrays would overflow silently under a whole-number power.
    notation = _Notation(number, lambda power: f"**{power}.0", lambda *_: "*", "-")
    return _written(terms, _default_names(fit, "x{}".format), notation)


def _default_names(fit: "Fit", numbered: Callable[[int], str]) -> list[str]:
    count = len(fit.curve.bases)
    return ["x"] if count == 1 else [numbered(j + 1) for j in range(count)]


def _is_symbol(name: str) -> bool:
    return re.fullmatch(r"[^\W\d][₀-₉]*", name) is not None


def _latex_name(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    words = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    escaped = re.sub(r"[\\^~#$%&_{}]", lambda match: words.get(match[0], "\\" + match[0]), name)
    return rf"\text{{{escaped}}}"


def _shown(size: float, digits: int) -> int:
    """Numbers arrive rounded. A root may have more digits than the coefficients, and keeps them."""
    return next(count for count in range(digits, _ALL_DIGITS + 1) if _rounded(size, count) == size)


def _written(terms: list[_Term], names: Sequence[str], notation: _Notation) -> str:
    text = ""
    for term in terms:
        piece = notation.number(abs(term.coefficient))
        for root, repeats in groupby(term.roots):
            factor, power = names[term.predictor], len(list(repeats))
            if root:
                factor = f"({factor} {notation.minus if root > 0 else '+'} {notation.number(abs(root))})"
            if term.unit != 1:
                factor = f"({factor}/({notation.number(term.unit)}))"
            piece = factor if piece == "1" else piece + notation.times(piece, factor) + factor
            piece += notation.power(power) if power > 1 else ""
        sign = notation.minus if term.coefficient < 0 else "+"
        text += f" {sign} {piece}" if text else sign.strip("+") + piece
    return text or "0"


@ignore_float_errors
def _terms(fit: "Fit", precision: _Precision) -> tuple[list[_Term], int]:
    """Rounded terms and their number of digits, in the plainest form that is accurate enough."""
    curve, check = fit.curve, _Check.of(fit)
    # Where the curve itself varies by little more than rounding, nothing can be told from roundoff.
    roundoff = 16 * check.noise if check.rise > 1e4 * check.noise else 0.0
    attempts = []
    for form in (_raw_powers, _centred_powers, _products):
        exact = _whole(curve, form, roundoff)
        most_digits = precision.most_raw_digits if form is _raw_powers else _ALL_DIGITS
        for digits in range(precision.fewest_digits, most_digits + 1):
            terms = [replace(term, coefficient=_rounded(term.coefficient, digits)) for term in exact]
            error = check.error(terms)
            if error <= precision.wanted:
                break
        if error <= precision.enough:
            return terms, digits
        attempts.append((error, digits, terms))
    _, digits, terms = min(attempts, key=lambda attempt: attempt[0])
    return terms, digits


@dataclass(frozen=True, eq=False)
class _Check:
    """Each predictor's part of the curve on a grid, to hold an equation against."""

    curve: Curve
    grids: Array
    parts: Array
    swings: Array  # how many times further than at the data the curve strays here, at least 1
    rise: float
    noise: float

    @classmethod
    def of(cls, fit: "Fit") -> "_Check":
        curve = fit.curve
        grids = np.array([[*b.nodes, b.high, *np.linspace(b.low, b.high, 41)] for b in curve.bases])
        parts = np.array(
            [b.evaluate(w, x) for b, w, x in zip(curve.bases, curve.weights, grids, strict=True)]
        )
        at_data = parts[:, : fit.model.degree + 2]
        swings = np.fmax(np.abs(parts) / np.abs(at_data).max(axis=1, keepdims=True), 1)
        rise = float(np.ptp(at_data, axis=1).sum())
        if len(parts) > 1 and fit.metrics.ssr:
            rise = min(rise, 4 * math.sqrt(fit.metrics.ssr / fit.n))  # the predictors' parts may cancel
        elif fit.metrics.ssr:
            rise = max(rise, 2 * math.sqrt(fit.metrics.ssr / fit.n))  # the nodes may all miss its peaks
        return cls(
            curve, grids, parts, swings, rise, 4 * EPSILON * (abs(curve.level) + abs(curve.constant) + rise)
        )

    def error(self, terms: list[_Term]) -> float:
        """The worst miss beyond rounding, with what evaluating the terms may lose, as a share of the rise."""
        misses, sizes = -self.parts, np.zeros_like(self.parts)
        constant = sum(term.coefficient for term in terms if not term.roots)
        for term in terms:
            if term.roots:
                values = term(self.grids[term.predictor])
                misses[term.predictor] += values
                sizes[term.predictor] += np.abs(values)
        # Each part is compared with its miss at the first node, and these misses go with the constant.
        offset = constant - self.curve.level - self.curve.constant + misses[:, 0].sum()
        varying = (np.abs(misses - misses[:, :1]) + EPSILON * sizes) / self.swings
        worst = abs(offset) + float(varying.max(axis=1).sum()) - self.noise
        if worst <= 0:
            return 0.0
        error = float(np.divide(worst, self.rise or abs(self.curve.level + self.curve.constant)))
        return math.inf if math.isnan(error) else error


def _whole(curve: Curve, form: Callable[[Basis, Array], list[_Term]], roundoff: float) -> list[_Term]:
    """Every predictor's terms, but for those that never move the curve by more than rounding."""
    constant, terms = curve.constant, []
    for predictor, (basis, weights) in enumerate(zip(curve.bases, curve.weights, strict=True)):
        is_roundoff = (np.abs(weights) <= roundoff) & (np.arange(len(weights)) < basis.rank)
        first, *rest = form(basis, np.where(is_roundoff, 0.0, weights))
        constant += first.coefficient
        grid = np.linspace(basis.low, basis.high, 8)
        terms += [
            replace(term, predictor=predictor) for term in rest if not np.abs(term(grid)).max() <= roundoff
        ]
    constant += curve.level
    return (
        terms if abs(constant) <= max(roundoff, 4 * EPSILON * abs(curve.level)) else [_Term(constant), *terms]
    )


def _raw_powers(basis: Basis, weights: Array) -> list[_Term]:
    return [_Term(coefficient, (0.0,) * power) for power, coefficient in enumerate(basis.expand(weights))]


def _centred_powers(basis: Basis, weights: Array) -> list[_Term]:
    """About a round x₀ amid the points."""
    if basis.rank == 0:
        return _raw_powers(basis, weights)
    centre = float(np.median([*basis.nodes[: basis.rank + 1], basis.low, basis.high]))
    near = min(centre - basis.low, basis.high - centre) or basis.high - basis.low
    origin, unit = round(centre, -math.floor(math.log10(near) - 0.3)), _unit(basis)
    coefficients = basis.expand(weights, origin, unit)
    return [
        _Term(coefficient, (origin,) * power, unit=unit) for power, coefficient in enumerate(coefficients)
    ]


def _products(basis: Basis, weights: Array) -> list[_Term]:
    unit = _unit(basis)
    coefficients = (weights * np.cumprod(unit / np.array(basis.scales))).tolist()
    return [_Term(0.0), *(_Term(c, basis.nodes[: j + 1], unit=unit) for j, c in enumerate(coefficients))]


def _unit(basis: Basis) -> float:
    """1, unless the powers would leave a float's range."""
    exponent = round(math.log10(basis.high - basis.low or 1))
    return float(f"1e{exponent}") if abs(exponent) * len(basis.nodes) > 150 else 1.0


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")
