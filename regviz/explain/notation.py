"""Formulas as values, which the window typesets and a screen reader speaks.

A string is mathematics, written with Unicode's subscripts and superscripts. A tuple is its parts in a row.
"""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from regviz.support.numbers import number_text

GAP = "     "  # between two formulas on one line


@dataclass(frozen=True)
class Words:
    """Set exactly as it is written, so it may hold a user's text."""

    text: str
    is_italic: bool = False
    is_bold: bool = False


@dataclass(frozen=True)
class Gap:
    ems: float


@dataclass(frozen=True)
class Number:
    value: float
    is_factor: bool = False  # in brackets if it is negative

    @property
    def text(self) -> str:
        text = number_text(self.value)
        return f"({text})" if self.is_factor and self.value < 0 else text


@dataclass(frozen=True)
class Fraction:
    above: "Formula"
    below: "Formula"


@dataclass(frozen=True)
class Sum:
    index: str


@dataclass(frozen=True)
class Grid:
    """A matrix, the cases of a definition, or with one cell a pair of tall brackets. Other kinds are bare."""

    rows: tuple[tuple["Formula", ...], ...]
    kind: Literal["matrix", "cases", "centred", "left", "aligned"] = "matrix"


@dataclass(frozen=True)
class Scripts:
    base: "Formula"
    below: "Formula" = ()
    above: "Formula" = ()
    are_limits: bool = False  # under and over the base, not after it


@dataclass(frozen=True)
class Accent:
    base: "Formula"
    mark: str  # hat, bar, tilde, arrow, dot or under


@dataclass(frozen=True)
class Root:
    body: "Formula"


@dataclass(frozen=True)
class Fenced:
    """Between brackets as tall as it is."""

    left: str
    body: "Formula"
    right: str


@dataclass(frozen=True)
class Small:
    body: "Formula"


Formula: TypeAlias = (
    str
    | Words
    | Gap
    | Number
    | Fraction
    | Sum
    | Grid
    | Scripts
    | Accent
    | Root
    | Fenced
    | Small
    | tuple["Formula", ...]
)


@dataclass(frozen=True)
class Line:
    """It breaks between its parts where it must. A remark is a sentence, and breaks between words."""

    parts: tuple[Formula, ...]
    tone: Literal["plain", "main", "remark"] = "plain"


Sheet: TypeAlias = tuple[Line, ...]


def remark(text: str) -> Line:
    return Line(tuple(Words(word) for word in re.findall(r"\S+ ?", text)), "remark")


def bracketed(*parts: Formula) -> Grid:
    return Grid(((parts,),))


def by_cases(formula: str) -> Formula:
    """“a if c, else b” with a row for each case. Any other formula is left as it is."""
    if " if " not in formula:
        return formula
    rows = [
        (case.removeprefix("else "), Words("otherwise")) if case.startswith("else ") else _case(case)
        for case in formula.split(", ")
    ]
    return Grid(tuple(rows), "cases")


def _case(case: str) -> tuple[Formula, Formula]:
    value, condition = case.split(" if ")
    return value, (Words("if "), condition)


def written(formula: Formula) -> str:
    """On one line, in plain text."""
    match formula:
        case str():
            return formula
        case Words() | Number():
            return formula.text
        case Fraction(above, below):
            return "/".join(f"({text})" if " " in text else text for text in map(written, (above, below)))
        case Sum(index):
            return f" the sum over {index} of " if index else "Σ"
        case Gap(ems):
            return " " * (ems > 0)
        case Scripts(base, below, above):
            return written(base) + f"_{written(below)}" * bool(below) + f"^{written(above)}" * bool(above)
        case Accent(base, mark):
            return written(base) + f" {mark} " * (mark != "under")
        case Root(body):
            return f"√({written(body)})"
        case Fenced(left, body, right):
            return left + written(body) + right
        case Small(body):
            return written(body)
        case Grid(rows):
            return "[" + "; ".join(", ".join(map(written, row)) for row in rows) + "]"
    return "".join(map(written, formula))


def spoken(sheet: Sheet) -> str:
    lines = (" ".join(written(line.parts).replace(GAP, ", ").split()).rstrip(".,") for line in sheet)
    return ". ".join(lines) + "."
