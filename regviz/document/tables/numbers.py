"""Numbers as people write them. A shape is a cell with every digit turned into 9."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regviz.support.arrays import Array

_SYMBOL = (
    r"(?:[A-Z]{0,2}\$|[€£¥￥₹₽₩₺₪₫₴₦₱฿¢円元%‰]|° ?[CF]?|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|zł|Kč)"
)
_DRESSED = re.compile(
    rf"(?P<before>[-+( ]*(?P<prefix>{_SYMBOL})?[-+( ]*)"
    r"(?P<digits>[.,]?9(?:[9.,' ]*9)?\.?)(?P<exponent>[eEdD][-+]?9+)?"
    rf"(?P<after>[-) ]*(?P<suffix>{_SYMBOL})?[-) ]*)"
)
_IS_NEGATIVE = {("", ""): False, ("+", ""): False, ("-", ""): True, ("", "-"): True, ("(", ")"): True}
# Groups of three, or the Indian 12,34,567.
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>9*|9{{1,3}}(?P<gap>[{other}' ])(?:(?:999(?P=gap))*|(?:99,)+)999)(?:[{mark}]9*)?"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class NumberForm:
    """Where the parts of a number lie in every cell of one shape."""

    parts: re.Match[str]
    negative: bool

    @classmethod
    def of(cls, shape: str) -> "NumberForm | None":
        parts = _DRESSED.fullmatch(shape)
        if not parts or not any(pattern.fullmatch(parts["digits"]) for pattern in _DIGITS.values()):
            return None
        before, after = (re.sub(r"[^-+()]", "", parts[side]) for side in ("before", "after"))
        negative = _IS_NEGATIVE.get((before, after))
        return None if negative is None else cls(parts, negative)

    @property
    def remarks(self) -> list[str]:
        """What reading this form involves beyond the decimal mark."""
        remarks = [f"without “{symbol}”" for symbol in self.parts.group("prefix", "suffix") if symbol]
        if " " in self.parts["digits"]:
            remarks.append("with spaces between thousands")
        if "(" in self.parts["before"]:
            remarks.append("with brackets as a minus sign")
        return remarks

    def readings(self, characters: NDArray[np.uint32]) -> tuple[Array, Array]:
        """The values with a decimal point and with a decimal comma; NaN where that cannot be."""
        with_point = self._read(characters, ".")
        has_mark = "." in self.parts["digits"] or "," in self.parts["digits"]
        return with_point, self._read(characters, ",") if has_mark else with_point

    def _read(self, characters: NDArray[np.uint32], mark: str) -> Array:
        digits = _DIGITS[mark].fullmatch(self.parts["digits"])
        if not digits:
            return np.full(len(characters), np.nan)
        shape, start = self.parts.string, self.parts.start("digits")
        kept = [i for i in range(*self.parts.span("digits")) if shape[i] in ("9", mark)]
        kept += range(*self.parts.span("exponent"))
        plain = characters[:, kept].astype(np.uint8, order="C")
        plain[plain == ord(",")] = ord(".")
        plain[plain >= ord("D")] = ord("e")
        with np.errstate(all="ignore"):
            values = plain.view(f"S{len(kept)}")[:, 0].astype(float)
        if digits["gap"]:  # neither 0,981 nor 1,234e5 has a thousands separator
            values[(characters[:, start] == ord("0")) | bool(self.parts["exponent"])] = np.nan
        return -values if self.negative else values
