"""Dates as people write them, as days since 1970. A shape is a cell with every digit turned into 9.

dateutil names the months, but its parser is not used: it goes cell by cell, swaps day and month where
they do not fit, and fills in what is missing from today's date.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from regviz.support.arrays import Array

if TYPE_CHECKING:
    from dateutil.parser import parserinfo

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


@cache
def _patterns() -> list[re.Pattern[str]]:
    weekday = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    return [re.compile(f" *{weekday}{layout}{_TIME} *", re.IGNORECASE) for layout in _LAYOUTS]


@cache
def _names() -> "parserinfo":
    from dateutil.parser import parserinfo

    return parserinfo()


def days_since_1970(moments: NDArray[np.datetime64]) -> Array:
    return np.divide(moments.astype("datetime64[us]").astype(np.int64), MICROSECONDS_A_DAY)


def date_text(days: float) -> str:
    return str(np.datetime64(int(np.floor(days)), "D"))


@dataclass(frozen=True)
class DateForm:
    """Where the parts of a date lie in every cell of one shape."""

    parts: re.Match[str]
    named_month: int | None

    @classmethod
    def of(cls, shape: str) -> "DateForm | None":
        parts = next(filter(None, (pattern.fullmatch(shape) for pattern in _patterns())), None)
        if not parts:
            return None
        if name := parts.groupdict().get("name"):
            return cls(parts, month) if (month := _names().month(name)) else None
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

        def field(name: str, default: int = 0) -> Any:
            if name not in present:
                return default
            digits = characters[:, slice(*self.parts.span(name))].astype(np.int64) - ord("0")
            return digits @ 10 ** np.arange(digits.shape[1])[::-1]

        year, day = field("year"), field("day", 1)
        month = 3 * field("quarter") - 2 if "quarter" in present else field("month", self.named_month or 1)
        if len(present["year"]) == 2:
            year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
        hour, minute, second = field("hour"), field("minute"), field("second")
        on_the_clock = (hour <= 24) & (minute < 60) & (second <= 60)
        if "half" in present:
            hour = hour % 12 + 12 * (present["half"].lower() == "pm")
        offset = (60 * field("zone_hour") + field("zone_minute")) * (-1 if present.get("zone") == "-" else 1)
        microseconds = ((60 * hour + minute - offset) * 60 + second) * 10**6
        microseconds += field("fraction") * 10**6 // 10 ** len(present.get("fraction", ""))

        def days(month: Any, day: Any) -> Array:
            months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
            dates = months.astype("datetime64[D]") + np.asarray(day - 1, "timedelta64[D]")
            exists = on_the_clock & (month >= 1) & (month <= 12) & (dates.astype("datetime64[M]") == months)
            moments = dates + np.asarray(microseconds, "timedelta64[us]")
            return np.where(exists, days_since_1970(moments), np.nan)

        as_written = days(month, day)
        return as_written, days(day, month) if "either" in present else as_written
