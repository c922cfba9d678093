"""Cells and line numbers as they appear in messages."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

MAX_LISTED = 5
MAX_QUOTED = 30


def one_line(text: str) -> str:
    """Without control characters or stray spaces, and with accents composed, so that equal names match."""
    visible = "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)
    return unicodedata.normalize("NFC", " ".join(visible.replace("\ufeff", "").split()))


def quoted(text: str) -> str:
    text = one_line(text.strip()[: 2 * MAX_QUOTED])
    return f"“{text}”" if len(text) <= MAX_QUOTED else f"“{text[: MAX_QUOTED - 1]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], count: int, most: int = MAX_LISTED) -> str:
    """The first few of ``count`` items."""
    shown = ", ".join(islice(items, most))
    return shown if count <= most else f"{shown} and {count - most:,} more"


def at_lines(places: Iterable[tuple[int, str | None]], count: int) -> str:
    """Such as: lines 4 (“?”), 9 (empty). A place is a line number and its text, if that is known."""
    items = (
        str(line) if text is None else f"{line} ({quoted(text) if text.strip() else 'empty'})"
        for line, text in places
    )
    return f"{'line' if count == 1 else 'lines'} {listed(items, count)}"
