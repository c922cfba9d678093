"""Numbers as a class reads them: real minus signs, and powers of ten in place of e-notation."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

UNDEFINED = "—"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")


def superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    """1 point, and 1,000 points."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


@lru_cache(maxsize=1024)  # the window writes the same scores many times a second
def number_text(value: float | None, digits: int = 4) -> str:
    """To so many significant digits, without trailing zeros: −1.667, 12910, 1.2×10⁻⁷."""
    if value is None or math.isnan(value):
        return UNDEFINED
    sign = "−" if value < 0 else ""
    if math.isinf(value):
        return f"{sign}∞"
    mantissa, exponent = decimal_parts(abs(value), digits)
    return f"{sign}{mantissa}×10{superscript(exponent)}" if exponent else sign + mantissa


def decimal_parts(size: float, digits: int) -> tuple[str, int]:
    """The digits and the power of ten to write after them, which is 0 where the digits read well alone."""
    rounded = f"{size:.{digits - 1}e}"
    if float(rounded) == size:
        rounded = repr(float(size))  # without the binary noise that 17 digits would show
    figures, _, power = f"{Decimal(rounded):e}".partition("e")
    if size == 0 or -4 <= int(power) < max(6, digits):
        figures, power = f"{Decimal(rounded):f}", "0"
    return figures.rstrip("0").rstrip(".") if "." in figures else figures, int(power)


def aligned(rows: Iterable[Sequence[str]]) -> str:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
