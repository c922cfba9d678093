"""The fit as an equation that, evaluated as it is written, gives the drawn curve.

Raw powers of x cannot always do that (years at degree 6). The equation is then in powers of (x − x₀).
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from regviz.core.arrays import EPSILON, quietly
from regviz.core.curve import Basis, Curve
from regviz.core.data import Array
from regviz.core.numbers import decimal_parts, number_text, subscript, superscript

if TYPE_CHECKING:
    from regviz.core.fitting import Fit

_ALL_DIGITS = 17


@dataclass(frozen=True)
class _Precision:
    tolerance: float  # as a share of the curve's rise and fall over the data
    fewest_digits: int
    most_raw_digits: int  # beyond this, powers of (x − x₀) are tried


_TO_THE_EYE = _Precision(1e-3, 4, 7)
_IN_FULL = _Precision(1e-13, 12, _ALL_DIGITS)


@dataclass(frozen=True)
class _Term:
    """coefficient · ((x − origin)/unit)^power."""

    coefficient: float
    power: int = 0
    predictor: int = 0
    origin: float = 0.0
    unit: float = 1.0


@dataclass(frozen=True)
class _Notation:
    number: Callable[[float], str]
    power: Callable[[int], str]
    times: Callable[[str, str], str]  # what stands between a coefficient and its variable
    minus: str


def equation_text(fit: "Fit", names: Sequence[str] | None = None) -> str:
    """ŷ = 0.2 + 1.667x, with the fewest digits that reproduce the curve to the eye."""
    terms, digits = _terms(fit.curve, _TO_THE_EYE)

    def times(number: str, variable: str) -> str:
        return "·" if "×" in number or not _is_symbol(variable) else ""

    notation = _Notation(lambda size: number_text(size, _shown(size, digits)), superscript, times, "−")
    variables = [
        name if name.replace(" ", "_").isidentifier() or _is_symbol(name) else f"[{name}]"
        for name in names or _default_names(fit, lambda j: f"x{subscript(j)}")
    ]
    return "ŷ = " + _written(terms, variables, notation)


def equation_latex(fit: "Fit", names: Sequence[str] | None = None) -> str:
    terms, digits = _terms(fit.curve, _TO_THE_EYE)

    def number(size: float) -> str:
        mantissa, exponent = decimal_parts(size, _shown(size, digits))
        return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa

    notation = _Notation(number, lambda power: f"^{{{power}}}", lambda *_: r"\,", "-")
    variables = [_latex_name(name) for name in names] if names else _default_names(fit, "x_{{{}}}".format)
    return r"\hat{y} = " + _written(terms, variables, notation)


def equation_code(fit: "Fit") -> str:
    """A Python expression in x, or in x1, x2…, good to the last few digits of the curve."""
    terms, _ = _terms(fit.curve, _IN_FULL)

    def number(size: float) -> str:
        return repr(size).removesuffix(".0")

    # Whole-number arrays would overflow silently under a whole-number power.
    notation = _Notation(number, lambda power: f"**{power}.0", lambda *_: "*", "-")
    return _written(terms, _default_names(fit, "x{}".format), notation)


def _default_names(fit: "Fit", numbered: Callable[[int], str]) -> list[str]:
    count = len(fit.curve.bases)
    return ["x"] if count == 1 else [numbered(j + 1) for j in range(count)]


def _is_symbol(name: str) -> bool:
    return re.fullmatch(r"\(.*|[^\W\d][₀-₉]*", name) is not None


def _latex_name(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    words = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    escaped = re.sub(r"[\\^~#$%&_{}]", lambda match: words.get(match[0], "\\" + match[0]), name)
    return rf"\text{{{escaped}}}"


def _shown(size: float, digits: int) -> int:
    """Numbers arrive rounded. An origin may have more digits than the coefficients, and keeps them."""
    return next(count for count in range(digits, _ALL_DIGITS + 1) if _rounded(size, count) == size)


def _written(terms: list[_Term], names: Sequence[str], notation: _Notation) -> str:
    text = ""
    for term in terms:
        piece = notation.number(abs(term.coefficient))
        if term.power:
            variable = names[term.predictor]
            if term.origin:
                sign = notation.minus if term.origin > 0 else "+"
                variable = f"({variable} {sign} {notation.number(abs(term.origin))})"
            if term.unit != 1:
                variable = f"({variable}/({notation.number(term.unit)}))"
            piece = variable if piece == "1" else piece + notation.times(piece, variable) + variable
            piece += notation.power(term.power) if term.power > 1 else ""
        sign = notation.minus if term.coefficient < 0 else "+"
        text += f" {sign} {piece}" if text else sign.strip("+") + piece
    return text or "0"


@quietly
def _terms(curve: Curve, precision: _Precision) -> tuple[list[_Term], int]:
    """Rounded terms and their number of digits: in raw powers if those will do, else about a round x₀."""
    grids = [_checkpoints(basis) for basis in curve.bases]
    parts = [b.evaluate(w, x) for b, w, x in zip(curve.bases, curve.weights, grids, strict=True)]
    # The rise and fall between the nodes, which are data points: a wild swing elsewhere excuses nothing.
    rise = sum(float(np.ptp(part[: len(curve.weights[0]) + 2])) for part in parts)
    height = abs(curve.level + curve.constant)
    noise = 4 * EPSILON * (height + rise)
    allowed = max(precision.tolerance * (rise or height), noise)

    def error(terms: list[_Term]) -> float:
        misses = [-part for part in parts]
        offset = -curve.level
        for term in terms:
            if term.power:
                t = (grids[term.predictor] - term.origin) / term.unit
                misses[term.predictor] += term.coefficient * t**term.power
            else:
                offset += term.coefficient
        offset -= curve.constant
        worst = max(offset + sum(m.max() for m in misses), -offset - sum(m.min() for m in misses))
        return float(worst) if math.isfinite(worst) else math.inf

    attempts = []
    for is_centred, most_digits in ((False, precision.most_raw_digits), (True, _ALL_DIGITS)):
        exact = _expanded(curve, is_centred, 16 * noise if rise > 1e4 * noise else 0.0)
        for digits in range(precision.fewest_digits, most_digits + 1):
            terms = [
                _Term(_rounded(t.coefficient, digits), t.power, t.predictor, t.origin, t.unit) for t in exact
            ]
            miss = error(terms)
            if miss <= allowed:
                return terms, digits
            attempts.append((miss * (100 if is_centred else 1), digits, terms))
    _, digits, terms = min(attempts, key=lambda attempt: attempt[0])
    return terms, digits


def _checkpoints(basis: Basis) -> Array:
    """The nodes and the ends of the data, then even steps between the ends."""
    return np.concatenate([basis.nodes, [basis.low, basis.high], np.linspace(basis.low, basis.high, 41)])


def _expanded(curve: Curve, is_centred: bool, dust: float) -> list[_Term]:
    """The curve's terms in full, but for those that never move it by more than rounding."""
    constant, terms = curve.constant, []
    for predictor, (basis, weights) in enumerate(zip(curve.bases, curve.weights, strict=True)):
        origin, unit = _round_frame(basis) if is_centred else (0.0, 1.0)
        is_dust = (np.abs(weights) <= dust) & (np.arange(len(weights)) < basis.rank)
        first, *rest = basis.expand(np.where(is_dust, 0.0, weights), origin, unit)
        constant += first
        reach = np.float64(max(origin - basis.low, basis.high - origin) / unit)
        terms += [
            _Term(coefficient, power, predictor, origin, unit)
            for power, coefficient in enumerate(rest, 1)
            if coefficient and not abs(coefficient) * reach**power <= dust
        ]
    constant += curve.level
    return [_Term(constant), *terms] if abs(constant) > dust else terms


def _round_frame(basis: Basis) -> tuple[float, float]:
    """A round origin amid the points, and a unit that is 1 unless the powers would leave a float's range."""
    if basis.rank == 0:
        return 0.0, 1.0
    centre = float(np.median([*basis.nodes[: basis.rank + 1], basis.low, basis.high]))
    near = min(centre - basis.low, basis.high - centre) or basis.high - basis.low
    origin = round(centre, -math.floor(math.log10(near) - 0.3))
    exponent = round(math.log10(basis.high - basis.low))
    return origin, float(f"1e{exponent}") if abs(exponent) * len(basis.nodes) > 150 else 1.0


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")
