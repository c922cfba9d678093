"""Numbers and dates as they are typed into a field."""

import math
import re
from datetime import datetime, timedelta

from regviz.core.data import LARGEST_VALUE
from regviz.support.errors import InputError

_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_POWER_OF_TEN = re.compile(r"(?:(.+)×|(-?))10(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)


def parse_number(text: str) -> float:
    """Takes what the app itself shows, such as −1.2×10⁻⁷, and a decimal comma where that is plain."""
    plain = text.strip().replace("−", "-")
    if power := _POWER_OF_TEN.fullmatch(plain):
        figures, sign, exponent = power.groups()
        plain = f"{figures or sign + '1'}e{exponent.translate(_LOWERED)}"
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        raise InputError(
            f"“{text}” reads two ways. Type {plain.replace(',', '')} or {plain.replace(',', '.')}."
        )
    try:
        value = float(plain.replace(",", "."))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError(f"“{text[:40]}” is not a number.")
    if abs(value) > LARGEST_VALUE:
        raise InputError(f"“{text[:40]}” is too large: the limit is {LARGEST_VALUE:g}.")
    return value


def parse_whole(text: str) -> int:
    value = parse_number(text.replace(",", "") if re.fullmatch(r"\s*\d{1,3}(,\d{3})+\s*", text) else text)
    if not value.is_integer():
        raise InputError(f"“{text}” is not a whole number.")
    return int(value)


def parse_numbers(text: str) -> tuple[float, ...]:
    return tuple(parse_number(part) for part in re.split(r"[,;\s]+", text.strip("() ")))


def parse_date(text: str) -> float:
    """Days since 1970."""
    try:
        return (datetime.fromisoformat(text.strip()) - _EPOCH) / _DAY
    except (ValueError, TypeError) as error:
        raise InputError(f"“{text[:40]}” is not a date such as 2024-03-31 or 2024-03-31 14:30.") from error


def date_text(days: float) -> str:
    try:
        return str(_EPOCH + timedelta(seconds=round(days * _DAY.total_seconds()))).removesuffix(" 00:00:00")
    except OverflowError:
        return f"day {days:g}"
