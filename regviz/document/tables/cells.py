"""What a cell holds: a number or a date as people write them, a mark for a missing value, or text.

A shape is a cell with every digit turned into 9. Cells that share one are converted together.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from regviz.document.tables.source import Row
from regviz.support.arrays import Array, Indices

_SYMBOL = (
    r"(?:[A-Z]{0,2}\$|[€£¥￥₹₽₩₺₪₫₴₦₱฿¢円元%‰℃℉]|[°º˚] ?[CF]?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|zł|Kč)"
)
_NUMBER = re.compile(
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

MICROSECONDS_A_DAY = 86_400_000_000
FIRST_SHORT_YEAR = 1969  # as in POSIX

_DAY = r"(?P<day>99?)(?:st|nd|rd|th)?"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>9999)"
_ANY_YEAR = r"(?P<year>9999|99)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>99?):(?P<minute>99)(?::(?P<second>99)(?:[.,](?P<fraction>9{1,9}))?)?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?(?:(?P<zone>[-+])(?P<zone_hour>99):?(?P<zone_minute>99)?)?)?"
)
_LAYOUTS = (
    rf"{_YEAR}(?P<gap>[-/.]) ?(?P<month>99?)(?P=gap) ?{_DAY}\.?",
    rf"(?P<day>99?)(?P<either>[-/.]) ?(?P<month>99?)(?P=either) ?{_ANY_YEAR}",
    rf"{_DAY}\.?[-/ ]?{_NAME},?[-/ ]?{_ANY_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_ANY_YEAR}",
    rf"{_YEAR}[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
    rf"{_NAME},?[-/ ]{_YEAR}",
    rf"{_NAME}-(?P<year>99)",  # how Excel shows a month
    rf"{_YEAR}[年년] ?(?P<month>99?)[月월](?: ?{_DAY}[日일])?",
    rf"{_YEAR}[-/M](?P<month>99)",
    rf"(?P<month>99?)[-/]{_YEAR}",
    rf"{_YEAR}[- ]?Q(?P<quarter>9)",
    rf"Q(?P<quarter>9)[-/ ]{_YEAR}",
)


_COMPACT_DATES = {6: "9999-99", 8: "9999-99-99", 12: "9999-99-99 99:99", 14: "9999-99-99 99:99:99"}
# With a fraction, 1:23.45 is minutes and seconds.
_CLOCK = re.compile(
    r"(?=.*:) *(?:(?P<hour>9{1,4}):(?=99(?::| ?[ap]m| *$)))?(?P<minute>99?)"
    r"(?::(?P<second>99)(?:[.,](?P<fraction>9{1,9}))?)? ?(?P<half>[ap]m)? *",
    re.IGNORECASE,
)
AS_SECONDS = "as times in seconds"

STARTS_AS_VALUE = re.compile(r"\W{0,3}\d").match
COMMENT = re.compile(r"\s*(?:#+(?! of )|%+(?![\d.,]+$)|//)\s*")
_RULE = re.compile(r"[\s:+|]*(?:[-=_─]{3}[-=_─\s:+|]*|```\w*\s*)?")
LONGEST_VALUE = 200
_PLAIN = str.maketrans(
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {zero + digit: ord("0") + digit for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    | dict.fromkeys(map(ord, "−–—‐‑‒"), ord("-"))
    | dict.fromkeys(map(ord, "\t\r\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"), ord(" "))
    | {ord("’"): ord("'")}
)
_NINES = str.maketrans("012345678", "9" * 9)
_MISSING = re.compile(
    r"[-.?*_/… ]*|na|n/a|n\.a\.?|n\.d\.?|<na>|nat|null|none|nil|missing|[-+]?(?:nan|inf|infinity|∞)"
    r"|#(?:n/a|nv|[a-z/09]+[!?])|#{3,}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class NumberForm:
    """Where the parts of a number lie in every cell of one shape."""

    parts: re.Match[str]
    negative: bool

    @classmethod
    def of(cls, shape: str) -> "NumberForm | None":
        parts = _NUMBER.fullmatch(shape)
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


@cache
def _patterns() -> list[re.Pattern[str]]:
    weekday = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    return [re.compile(f" *{weekday}{layout}{_TIME} *", re.IGNORECASE) for layout in _LAYOUTS]


@lru_cache
def _month(name: str) -> int | None:
    from dateutil.parser import parserinfo

    return parserinfo().month(name)


def days_since_1970(moments: NDArray[np.datetime64]) -> Array:
    return np.divide(moments.astype("datetime64[us]").astype(np.int64), MICROSECONDS_A_DAY)


def iso_date(days: float) -> str:
    return str(np.datetime64(int(np.floor(days)), "D"))


@dataclass(frozen=True)
class DateForm:
    """Where the parts of a date lie in every cell of one shape.

    dateutil names the months, but its parser is not used: it goes cell by cell, swaps day and month where
    they do not fit, and fills in what is missing from today's date.
    """

    parts: re.Match[str]
    named_month: int | None

    @classmethod
    def of(cls, shape: str) -> "DateForm | None":
        parts = next(filter(None, (pattern.fullmatch(shape) for pattern in _patterns())), None)
        if not parts:
            return None
        if name := parts.groupdict().get("name"):
            return cls(parts, month) if (month := _month(name)) else None
        return cls(parts, None)

    @property
    def is_dotted(self) -> bool:
        """Like 01.02.2024, which only people who put the day first write."""
        return self.parts.groupdict().get("either") == "."

    @property
    def remarks(self) -> list[str]:
        short_years = f"with the last two digits as a year from {FIRST_SHORT_YEAR} to {FIRST_SHORT_YEAR + 99}"
        return [short_years] * (len(self.parts["year"]) == 2) + ["in UTC"] * bool(self.parts["zone"])

    def readings(self, characters: NDArray[np.uint32]) -> tuple[Array, Array]:
        """The days with the day first and with the month first; NaN where there is no such date."""
        present = {name: text for name, text in self.parts.groupdict().items() if text}
        field = partial(_field, self.parts, characters)
        year, day = field("year"), field("day", 1)
        month = 3 * field("quarter") - 2 if "quarter" in present else field("month", self.named_month or 1)
        if len(present["year"]) == 2:
            year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
        microseconds, on_the_clock = _time_of_day(self.parts, characters)
        on_the_clock &= field("hour") <= 24
        offset = (60 * field("zone_hour") + field("zone_minute")) * (-1 if present.get("zone") == "-" else 1)
        microseconds -= offset * 60 * 10**6

        def days(month: Any, day: Any) -> Array:
            months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
            dates = months.astype("datetime64[D]") + np.asarray(day - 1, "timedelta64[D]")
            exists = on_the_clock & (month >= 1) & (month <= 12) & (dates.astype("datetime64[M]") == months)
            moments = dates + np.asarray(microseconds, "timedelta64[us]")
            return np.where(exists, days_since_1970(moments), np.nan)

        as_written = days(month, day)
        return as_written, days(day, month) if "either" in present else as_written


@dataclass(frozen=True)
class ClockForm:
    """Where the parts of a time of day, or of a duration, lie in every cell of one shape."""

    parts: re.Match[str]

    @classmethod
    def of(cls, shape: str) -> "ClockForm | None":
        return cls(parts) if (parts := _CLOCK.fullmatch(shape)) else None

    @property
    def remarks(self) -> list[str]:
        is_hours = self.parts["hour"] and not self.parts["second"]
        return [AS_SECONDS, "with 1:30 as an hour and a half"] if is_hours else [AS_SECONDS]

    def readings(self, characters: NDArray[np.uint32]) -> tuple[Array, Array]:
        microseconds, is_valid = _time_of_day(self.parts, characters)
        seconds = np.where(is_valid, microseconds / 10**6, np.nan)
        return seconds, seconds


def _field(parts: re.Match[str], characters: NDArray[np.uint32], name: str, default: int = 0) -> Any:
    if not parts.groupdict().get(name):
        return default
    digits = characters[:, slice(*parts.span(name))].astype(np.int64) - ord("0")
    return digits @ 10 ** np.arange(digits.shape[1])[::-1]


def _time_of_day(parts: re.Match[str], characters: NDArray[np.uint32]) -> tuple[Any, Any]:
    """In microseconds, and whether the minutes and seconds are on a clock."""
    hour, minute, second, fraction = (
        _field(parts, characters, name) for name in ("hour", "minute", "second", "fraction")
    )
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    part = fraction * 10**6 // 10 ** len(parts["fraction"] or "")
    microseconds = ((60 * hour + minute) * 60 + second) * 10**6 + part
    return microseconds, (minute < 60) & (second <= 60)


def compact_dates(values: Array) -> Array | None:
    """As days, if each is a date from 1900 to 2099, written as 202312, 20231231 or 202312312359."""
    first = f"{values[np.isfinite(values).argmax()]:.0f}"
    if not (layout := _COMPACT_DATES.get(len(first))) or not first.startswith(("19", "20")):
        return None
    filled = ~np.isnan(values)
    found = values[filled]
    if len(found) < 2 or (found % 1).any() or not np.isin(found // 10 ** (len(first) - 2), (19, 20)).all():
        return None
    # Prices have six digits too, but do not come a month or a quarter apart.
    if len(first) == 6 and np.count_nonzero(np.diff(np.unique(found)) <= 3) < 2:
        return None
    characters = np.zeros((len(found), len(layout)), np.uint32)
    for power, place in enumerate(reversed([i for i, char in enumerate(layout) if char == "9"])):
        characters[:, place] = found.astype(np.int64) // 10**power % 10 + ord("0")
    days = values.copy()
    days[filled] = cast(DateForm, DateForm.of(layout)).readings(characters)[0]
    return None if np.isnan(days[filled]).any() else days


Form: TypeAlias = NumberForm | DateForm | ClockForm


class StoredNumber(str):
    """The text of a number that a workbook holds as one, so that its point is a decimal point for sure."""

    __slots__ = ()


def _plain(text: str) -> str:
    return text.replace("\t", " ") if text.isascii() else text.translate(_PLAIN)


@lru_cache(maxsize=4096)
def _form(shape: str) -> Form | None:
    return NumberForm.of(shape) or DateForm.of(shape) or ClockForm.of(shape)


def form_of_shape(shape: str) -> Form | None:
    return _form(shape) if "9" in shape and len(shape) <= LONGEST_VALUE else None


def form_of(cell: str) -> Form | None:
    return form_of_shape(_plain(cell).strip().translate(_NINES))


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(_plain(cell).strip()) is not None


def is_text(cell: str) -> bool:
    return not form_of(cell) and not is_missing(cell)


def value_count(row: Row) -> int:
    return sum(form_of(cell) is not None for cell in row)


def is_blank(row: Row) -> bool:
    """Empty, or only a ruled line or a code fence."""
    return all(map(_RULE.fullmatch, row))


def is_comment(row: Row) -> bool:
    return bool(row and COMMENT.match(row[0])) and not is_missing(row[0])


class Shapes:
    """The cells of a stretch of one column, sorted by shape."""

    def __init__(self, cells: Sequence[str]) -> None:
        text = "\n".join(map(str.strip, cells))
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.strip().replace("\n", " ") for cell in cells)
        self.lines, self._text = text, _plain(text)
        shapes = self._text.translate(_NINES).split("\n")
        self.distinct = {shape: code for code, shape in enumerate(dict.fromkeys(shapes))}
        self.codes = np.fromiter(map(self.distinct.__getitem__, shapes), np.intp, len(shapes))

    def values(self) -> Iterator[tuple[Form, Indices, NDArray[np.uint32]]]:
        """Each form of number or date, the rows that have it, and their characters, a row a cell."""
        characters = np.frombuffer(f"\n{self._text}".encode("utf-32-le", "replace"), "<u4")
        starts = np.flatnonzero(characters == ord("\n")) + 1
        for shape, code in self.distinct.items():
            if form := form_of_shape(shape):
                rows = np.flatnonzero(self.codes == code)
                yield form, rows, characters[starts[rows, None] + np.arange(len(shape))]
