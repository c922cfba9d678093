"""The fit as an equation that, evaluated as it is written, gives the drawn curve.

Each basis offers its forms, the plainest first. Raw powers of years, for one, will not do at degree 6.
"""

import itertools
import keyword
import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from regviz.core.bases.basis import Factor
from regviz.core.fit import Fit
from regviz.core.solvers.curve import Space
from regviz.support.arrays import EPSILON, Array, ignore_float_errors
from regviz.support.numbers import decimal_parts, number_text, subscript, superscript

_ALL_DIGITS = 17

_Product: TypeAlias = tuple[tuple[int, Factor], ...]  # each factor with its predictor
_Terms: TypeAlias = list[tuple[float, _Product]]


@dataclass(frozen=True)
class _Precision:
    """Errors are shares of the curve's rise and fall over the data."""

    wanted: float  # digits are added until the error is this small
    enough: float  # a plainer form is kept if its error is this small
    fewest_digits: int
    most_plain_digits: int
    spread_share: float  # of the SD of y, below which a curve is all but level


_TO_THE_EYE = _Precision(1e-3, 1e-3, 4, 7, spread_share=0.1)
_UNWRITABLE = "Too large to write in these units"
_IN_FULL = _Precision(1e-14, 1e-10, 12, _ALL_DIGITS, spread_share=0.0)


@dataclass(frozen=True)
class _Notation:
    name: str
    number: Callable[[float], str]
    power: Callable[[int], str]
    times: Callable[[str, str], str]  # what stands between a coefficient and its variable
    minus: str
    quote: Callable[[str], str]


def equation_text(
    fit: Fit, names: Sequence[str] | None = None, held: Mapping[int, float] | None = None
) -> str:
    """ŷ = 0.2 + 1.667x, with the fewest digits that reproduce the curve to the eye.

    ``held`` fixes some predictors at these values, which gives one level of a category its own equation.
    """
    terms, digits = _terms(fit, _TO_THE_EYE, held or {})
    if _overflows(terms):
        return _UNWRITABLE

    def times(before: str, variable: str) -> str:
        if variable.startswith("("):
            return "" if re.fullmatch(r"[\d.]+|.*\)", before) else "·"
        return "" if re.fullmatch(r"[\d.]+", before) and _is_symbol(variable) else "·"

    notation = _Notation(
        "text", lambda size: number_text(size, _shown(size, digits)), superscript, times, "−", str
    )
    variables = [
        name
        if re.sub(r"^log\((.*)\)$", r"\1", name).replace(" ", "_").isidentifier() or _is_symbol(name)
        else f"[{name}]"
        for name in names or _default_names(fit, lambda j: f"x{subscript(j)}")
    ]
    return "ŷ = " + _written(terms, variables, notation)


def equation_latex(fit: Fit, names: Sequence[str] | None = None) -> str:
    terms, digits = _terms(fit, _TO_THE_EYE, {})
    if _overflows(terms):
        return rf"\text{{{_UNWRITABLE}}}"

    def number(size: float) -> str:
        mantissa, exponent = decimal_parts(size, _shown(size, digits))
        return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa

    notation = _Notation("latex", number, lambda power: f"^{{{power}}}", lambda *_: r"\,", "-", _latex_name)
    variables = [_latex_name(name) for name in names] if names else _default_names(fit, "x_{{{}}}".format)
    return r"\hat{y} = " + _written(terms, variables, notation)


def equation_code(fit: Fit, names: Sequence[str] = ()) -> str:
    """A Python expression in these names, or else in x or x1, x2…, good to the curve's last few digits."""

    def number(size: float) -> str:
        return repr(size).removesuffix(".0")

    # Whole-number arrays would overflow silently under a whole-number power.
    notation = _Notation("code", number, lambda power: f"**{power}.0", lambda *_: "*", "-", _literal)
    is_code = names and all(name.isidentifier() and not keyword.iskeyword(name) for name in names)
    return _written(
        _terms(fit, _IN_FULL, {})[0], names if is_code else _default_names(fit, "x{}".format), notation
    )


def _literal(label: str) -> str:
    return label if re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", label) else repr(label)


def _default_names(fit: Fit, numbered: Callable[[int], str]) -> list[str]:
    count = fit.points.width
    return ["x"] if count == 1 else [numbered(j + 1) for j in range(count)]


def _is_symbol(name: str) -> bool:
    return re.fullmatch(r"[^\W\d][₀-₉]*", name) is not None


def _latex_name(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    words = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    escaped = re.sub(r"[\\^~#$%&_{}]", lambda match: words.get(match[0], "\\" + match[0]), name)
    return rf"\text{{{escaped}}}"


def _overflows(terms: _Terms) -> bool:
    """As a spline's cubes do where x is tiny enough."""
    return not all(math.isfinite(coefficient) for coefficient, _ in terms)


def _shown(size: float, digits: int) -> int:
    """Numbers arrive rounded. A root may have more digits than the coefficients, and keeps them."""
    return next(count for count in range(digits, _ALL_DIGITS + 1) if _rounded(size, count) == size)


def _written(terms: _Terms, names: Sequence[str], notation: _Notation) -> str:
    text = ""
    for coefficient, product in terms:
        piece = notation.number(abs(coefficient))
        for (predictor, factor), repeats in itertools.groupby(product):
            variable, root, power = names[predictor], factor.root, len(list(repeats))
            if root:
                variable = f"({variable} {notation.minus if root > 0 else '+'} {notation.number(abs(root))})"
            if factor.unit != 1:
                variable = f"({variable}/({notation.number(factor.unit)}))"
            variable = factor.written[notation.name].format(variable, notation.quote(factor.label))
            piece = variable if piece == "1" else piece + notation.times(piece, variable) + variable
            piece += notation.power(power) if power > 1 else ""
        sign = notation.minus if coefficient < 0 else "+"
        text += f" {sign} {piece}" if text else sign.strip("+") + piece
    return text or "0"


@ignore_float_errors
def _terms(fit: Fit, precision: _Precision, held: Mapping[int, float]) -> tuple[_Terms, int]:
    """Rounded terms and their number of digits, in the plainest form that is accurate enough."""
    curve, (places, count) = fit.curve, _places(fit)
    x = places.copy()
    x[:, list(held)] = list(held.values())
    heights = curve(x)
    # Where the curve strays far beyond its heights at the data, so may the equation's error.
    swings = np.fmax(np.abs(heights - heights[0]) / np.ptp(heights[:count]), 1)
    rise = float(np.ptp(heights[:count]))
    noise = 4 * EPSILON * (abs(curve.level) + abs(curve.weights[0]) + rise)
    scale = max(rise, precision.spread_share * math.sqrt((fit.metrics.sst or 0.0) / fit.n)) or abs(heights[0])
    # Where the curve itself varies by little more than rounding, nothing can be told from roundoff.
    roundoff = 16 * noise if rise > 1e4 * noise else 0.0
    is_seen = np.arange(len(curve.weights)) < fit.rank if fit.points.width == 1 else True
    weights = tuple(np.where((np.abs(curve.weights) <= roundoff) & is_seen, 0.0, curve.weights).tolist())
    attempts = []
    last = max((len(columns.forms()) for columns in curve.space.columns), default=1) - 1
    for form in range(last + 1):
        exact, products = _gathered(_expanded(curve.space, weights, form), held)
        exact[0] += curve.level
        ones = np.ones(len(x))
        values = np.array([math.prod((f(x[:, j]) for j, f in each), start=ones) for each in products])
        floors = np.append(max(roundoff, 4 * EPSILON * abs(curve.level)), [roundoff] * (len(exact) - 1))
        # A spline's last cube is zero at every point, yet is what straightens the curve beyond them.
        sizes = np.abs(exact) * np.where(values.any(axis=1), np.abs(values).max(axis=1), math.inf)
        kept = np.flatnonzero((exact != 0) & ~(sizes <= floors))
        # What evaluating the terms may lose counts against them.
        lost = EPSILON * np.abs(exact[kept[kept > 0]]) @ np.abs(values[kept[kept > 0]])
        for digits in range(
            precision.fewest_digits, (_ALL_DIGITS if form or not last else precision.most_plain_digits) + 1
        ):
            rounded = [_rounded(value, digits) for value in exact[kept].tolist()]
            worst = float(((np.abs(rounded @ values[kept] - heights) + lost) / swings).max()) - noise
            error = 0.0 if worst <= 0 else float(np.nan_to_num(np.divide(worst, scale), nan=math.inf))
            if error <= precision.wanted:
                break
        attempts.append((error, digits, list(zip(rounded, (products[j] for j in kept), strict=True))))
        if error <= precision.enough:
            break
    _, digits, terms = min(attempts, key=lambda attempt: attempt[0])
    return terms, digits


@lru_cache(maxsize=1)  # each level of a category asks in turn
def _places(fit: Fit) -> tuple[Array, int]:
    """Where to hold an equation against the curve, and how many of those places, the first, are data."""
    data = fit.points.x[[*fit.curve.space.anchors, *range(0, fit.n, fit.n // 32 + 1)]]
    between = np.linspace(data.min(axis=0), data.max(axis=0), 41)
    between[:, list(fit.points.levels)] = data[np.arange(41) % len(data)][:, list(fit.points.levels)]
    return np.vstack([data, between]), len(data)


@lru_cache(maxsize=1)
def _expanded(space: Space, weights: tuple[float, ...], form: int) -> _Terms:
    """The weighted sum of the columns, multiplied out in that form. The first term is a constant."""
    terms: _Terms = [(weights[0], ())]
    for term in space.features.terms:
        part = np.take(weights, space.own[term]).reshape([space.columns[j].basis.size for j in term])
        if not part.size:
            continue
        choices = []
        for axis, j in enumerate(term):
            write = space.columns[j].forms()[: form + 1][-1]
            _, products = write(np.zeros(part.shape[axis]))
            choices.append([(), *(tuple((j, factor) for factor in product) for product in products)])
            part = np.apply_along_axis(lambda some, write=write: write(some)[0], axis, part)
        wholes = (sum(products, ()) for products in itertools.product(*choices))
        terms += zip(part.ravel().tolist(), wholes, strict=True)
    return terms


def _gathered(terms: _Terms, held: Mapping[int, float]) -> tuple[Array, list[_Product]]:
    """Like terms added up, once the held predictors have their values: coefficients, and their products."""
    totals = defaultdict[_Product, float](float)
    for coefficient, product in terms:
        fixed = math.prod(float(factor(np.array(held[j]))) for j, factor in product if j in held)
        totals[tuple(each for each in product if each[0] not in held)] += coefficient * fixed
    return np.array(list(totals.values())), list(totals)


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")
