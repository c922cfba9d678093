"""What cells hold. Those that differ only in their digits share a shape, and are converted together."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from regviz.document.tables.dates import DateForm
from regviz.document.tables.numbers import NumberForm
from regviz.support.arrays import Indices

Form: TypeAlias = NumberForm | DateForm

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


class StoredNumber(str):
    """The text of a number that a workbook holds as one, so that its point is a decimal point for sure."""

    __slots__ = ()


def _plain(text: str) -> str:
    return text.replace("\t", " ") if text.isascii() else text.translate(_PLAIN)


@lru_cache(maxsize=4096)
def _form(shape: str) -> Form | None:
    return NumberForm.of(shape) or DateForm.of(shape)


def form_of_shape(shape: str) -> Form | None:
    return _form(shape) if "9" in shape and len(shape) <= LONGEST_VALUE else None


def form_of(cell: str) -> Form | None:
    return form_of_shape(_plain(cell).strip().translate(_NINES))


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(_plain(cell).strip()) is not None


def is_text(cell: str) -> bool:
    return not form_of(cell) and not is_missing(cell)


class Shapes:
    """The cells of a stretch of one column, sorted by shape."""

    def __init__(self, cells: Sequence[str]) -> None:
        text = "\n".join(map(str.strip, cells))
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.strip().replace("\n", " ") for cell in cells)
        self._text = _plain(text)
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
