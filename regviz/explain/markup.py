"""What a caption may hold besides text: emphasis, lists, formulas, and names that stand for live values.

Reading one runs nothing. Whatever is not one of these stays as it was typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

MAX_LETTERS = 2000

# As in Pandoc, the dollars hug a formula and no digit follows, so that “$5 and $10” stays text.
_INLINE = r"\$(?![\s$])(?:\\.|[^$\\\n])++(?<!\s)\$(?!\d)"
_EMPHASISED = rf"(?![\s*])(?>{_INLINE}|\\.|.)+?(?<!\s)"
_MARK = re.compile(
    r"\\(?P<escaped>[\\$*{-])"
    rf"|(?P<formula>{_INLINE})"
    r"|\{(?P<name>[a-z][a-z0-9-]*)(?: (?P<model>[1-8]))?(?:: ?(?P<words>[^{}\n]+))?\}"
    rf"|(?<![A-Za-z0-9*])(?P<stars>\*{{1,3}})(?P<inner>{_EMPHASISED})(?P=stars)(?![A-Za-z0-9*])"
)
_DISPLAY = re.compile(r"\n?(?<!\\)\$\$([^$]*[^$\s][^$]*)\$\$ *\n?")
_BULLET = "- "


@dataclass(frozen=True)
class Text:
    text: str
    is_bold: bool = False
    is_italic: bool = False
    colour: int | None = None  # a model's


@dataclass(frozen=True)
class Maths:
    latex: str
    typed: str


@dataclass(frozen=True)
class Value:
    """``{mse}``, ``{mse 2}`` or ``{model 2: other words}``."""

    name: str
    colour: int | None  # of the model that it is about. None is the selected one
    words: str
    typed: Text


Span: TypeAlias = Text | Maths | Value


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]  # none, for a blank line
    kind: Literal["plain", "bullet", "display"] = "plain"


@lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Paragraph, ...]:
    shown = text if len(text) <= MAX_LETTERS else text[:MAX_LETTERS] + "…"
    paragraphs: list[Paragraph] = []
    for index, part in enumerate(_DISPLAY.split("\n".join(shown.strip().splitlines()))):
        if index % 2:
            paragraphs.append(Paragraph((Maths(part, f"$${part}$$"),), "display"))
        elif part:
            paragraphs += map(_paragraph, part.split("\n"))
    return tuple(paragraphs)


def _paragraph(line: str) -> Paragraph:
    spans = tuple(_spans(line.removeprefix(_BULLET), Text("")))
    return Paragraph(spans, "bullet" if line.startswith(_BULLET) else "plain")


def _spans(line: str, style: Text) -> Iterator[Span]:
    end = 0
    for mark in _MARK.finditer(line):
        if mark.start() > end:
            yield replace(style, text=line[end : mark.start()])
        end = mark.end()
        if mark["escaped"]:
            yield replace(style, text=mark["escaped"])
        elif mark["formula"]:
            yield Maths(mark[0][1:-1], mark[0])
        elif mark["name"]:
            colour = int(mark["model"]) - 1 if mark["model"] else None
            yield Value(mark["name"], colour, mark["words"] or "", replace(style, text=mark[0]))
        else:
            stars = len(mark["stars"])
            yield from _spans(
                mark["inner"], Text("", style.is_bold or stars > 1, style.is_italic or stars != 2)
            )
    if end < len(line):
        yield replace(style, text=line[end:])


def escaped(text: str) -> str:
    """Markup that reads exactly as this text."""
    return re.sub(r"[$*{]|\\(?=[\\$*{-])|(?<!\S)-(?= )", r"\\\g<0>", text)
