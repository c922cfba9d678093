"""LaTeX as formulas of our own notation, by way of latex2mathml's MathML."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from regviz.explain.notation import (
    Accent,
    Fenced,
    Formula,
    Fraction,
    Gap,
    Grid,
    Root,
    Scripts,
    Small,
    Sum,
    Words,
)
from regviz.support.errors import InputError

_MOST_NESTED = 24
_RELATIONS = frozenset("=<>≤≥≠≈∼~≃≡∝←→↦⇒⇐⇔⟹⟶⟵⟺∈∉⊂⊆∣≪≫:≔")
_OPERATORS = frozenset("+−±∓×·⋅÷∗∘∪∩")
_OPENERS, _CLOSERS = frozenset("([{|‖⟨"), frozenset(")]}|‖⟩")
_TAKE_LIMITS = frozenset({"∑", "∏", "min", "max", "lim", "sup", "inf", "argmin", "argmax"})
_ACCENTS = {"^": "hat", "¯": "bar", "―": "bar", "~": "tilde", "→": "arrow", "˙": "dot", "⏞": "bar"}
_SAME_SIGNS = str.maketrans({"⊤": "T", "∣": "|", "\N{NO-BREAK SPACE}": " "})  # which every face has
_ENVIRONMENTS = {"matrix", "bmatrix", "pmatrix", "vmatrix", "Vmatrix", "Bmatrix", "cases", "array", "align*"}
_DEFINING = re.compile(r"\\(newcommand|renewcommand|def|newenvironment|DeclareMathOperator)(?![A-Za-z])")


@lru_cache(maxsize=512)
def from_latex(latex: str, *, is_display: bool = False) -> Formula:
    from latex2mathml.converter import convert_to_element

    latex = re.sub(r"(\\(?:begin|end))\{(?:aligned|align|split)\}", r"\1{align*}", latex)
    latex = re.sub(r"\\arg(?:\s*\\(min|max))?(?![A-Za-z])", r"\\operatorname{arg\1}", latex)
    _check(latex)
    try:
        tree = convert_to_element(latex)
    except Exception as error:  # it has no common class for what it raises
        cause = re.sub(r"(?<=.)([A-Z])", r" \1", type(error).__name__.removesuffix("Error")).lower()
        is_named = type(error).__module__.startswith("latex2mathml") and "token" not in cause
        raise InputError(cause if is_named else "it is unfinished") from error
    return _Reader(is_display).read(tree, 0)


def _check(latex: str) -> None:
    """For what the converter would pass over in silence."""
    bare = re.sub(r"\\[\\{}%]", "", latex)
    if bare.count("{") != bare.count("}"):
        raise InputError("its braces do not pair up")
    if "%" in bare:
        raise InputError("% begins a comment in LaTeX, so write \\%")
    if found := _DEFINING.search(latex):
        raise InputError(f"{found[0]} is not supported")
    if unknown := set(re.findall(r"\\begin\{(.*?)\}", latex)) - _ENVIRONMENTS:
        raise InputError(f"there is no environment called {min(unknown)}")


class _Reader:
    def __init__(self, is_display: bool, is_tight: bool = False) -> None:
        self._is_display, self._is_tight = is_display, is_tight

    def read(self, node: Element, depth: int) -> Formula:
        if depth > _MOST_NESTED:
            raise InputError("it is nested too deeply")
        match node.tag, list(node):
            case ("mi" | "mn" | "mo" | "mtext", []):
                return _token(node)
            case "mspace", _:
                return _space(node.get("width", "1em"))
            case "mstyle", parts if "displaystyle" in node.attrib:
                return _Reader(node.get("displaystyle") == "true", self._is_tight)._row(parts, depth)
            case "mfrac", [above, below]:
                return self._fraction(node, self.read(above, depth + 1), self.read(below, depth + 1))
            case "msqrt", parts:
                return Root(self._row(parts, depth))
            case "mroot", [body, index]:
                return Scripts((), above=self.read(index, depth + 1)), Root(self.read(body, depth + 1))
            case "mover", [base, mark] if _text(mark) in _ACCENTS:
                return Accent(self.read(base, depth + 1), _ACCENTS[_text(mark)])
            case "munder", [base, mark] if _text(mark) in ("⏟", "―"):
                return Accent(self.read(base, depth + 1), "under")
            case "msup", [base, mark] if _text(mark) in ("′", "″"):
                return self.read(base, depth + 1), Words(_text(mark))
            case ("msub" | "munder", [base, below]):
                return self._scripts(node, base, below, None, depth)
            case ("msup" | "mover", [base, above]):
                return self._scripts(node, base, None, above, depth)
            case ("msubsup" | "munderover", [base, below, above]):
                return self._scripts(node, base, below, above, depth)
            case "mtable", rows if any(len(row) for row in rows):
                return self._table(rows, depth)
            case ("math" | "mrow" | "mstyle" | "mtd" | "mpadded" | "menclose" | "mi" | "mo", parts):
                return self._row(parts, depth)
        raise InputError("a part of it is missing, or not supported")

    def _fraction(self, node: Element, above: Formula, below: Formula) -> Formula:
        has_bar = node.get("linethickness") != "0"
        whole = Fraction(above, below) if has_bar else Grid(((above,), (below,)), "centred")
        return whole if self._is_display else Small(whole)

    def _scripts(
        self, node: Element, base: Element, below: Element | None, above: Element | None, depth: int
    ) -> Formula:
        small = _Reader(is_display=False, is_tight=True)
        low, high = (() if each is None else small.read(each, depth + 1) for each in (below, above))
        are_limits = "sub" not in node.tag and "sup" not in node.tag
        are_limits |= self._is_display and _text(base) in _TAKE_LIMITS
        return Scripts(self.read(base, depth + 1), low, high, are_limits)

    def _table(self, rows: Sequence[Element], depth: int) -> Formula:
        width = max(map(len, rows))
        cells = tuple(
            (*(self.read(cell, depth + 1) for cell in row), *((),) * (width - len(row))) for row in rows
        )
        first = next(cell for row in rows for cell in row).get("columnalign")
        return Grid(cells, "aligned" if first == "right" else "left" if first == "left" else "centred")

    def _row(self, nodes: Sequence[Element], depth: int) -> Formula:
        """With TeX's spaces: wide round a relation, less round an operator, none after a sign."""
        if fenced := self._fenced(nodes, depth):
            return fenced
        parts: list[Formula] = []
        before = "("
        for index, node in enumerate(nodes):
            text, part = _text(node), self.read(node, depth + 1)
            is_binary = text in _OPERATORS and before not in _RELATIONS | _OPERATORS | {*"([{,"}
            gap = 0.0 if self._is_tight else 0.28 if text in _RELATIONS else 0.22 * is_binary
            after = _text(nodes[index + 1]) if index + 1 < len(nodes) else ")"
            is_spaced = text in (",", ";") or (_is_function(node) and after not in ("(", "[", ")"))
            is_spaced |= len(node) > 0 and _text(node[0]) in ("∑", "∏", "∫")
            lead = 0.17 * (_is_function(node) and before not in _RELATIONS | _OPERATORS | _OPENERS)
            parts += Gap(gap + lead), part, Gap(gap + 0.17 * (is_spaced and len(nodes) > 1))
            before = text
        return tuple(parts)

    def _fenced(self, nodes: Sequence[Element], depth: int) -> Formula:
        """Brackets grow where they are marked as a pair, or stand round a matrix."""
        if len(nodes) > 1 and nodes[0].get("form") == "prefix":
            is_closed = nodes[-1].get("form") == "postfix"
            inside = self._row(nodes[1 : len(nodes) - is_closed], depth + 1)
            return Fenced(_text(nodes[0]), inside, _text(nodes[-1]) * is_closed)
        for index in range(len(nodes) - 2):
            left, body, right = nodes[index : index + 3]
            is_tall = body.tag == "mtable" or body.get("linethickness") == "0"
            if is_tall and _text(left) in _OPENERS and _text(right) in _CLOSERS:
                pair = Element("mrow")
                pair.extend([_fence(left, "prefix"), body, _fence(right, "postfix")])
                return self._row([*nodes[:index], pair, *nodes[index + 3 :]], depth + 1)
        return ()


def _fence(node: Element, form: str) -> Element:
    fence = Element("mo", form=form)
    fence.text = node.text
    return fence


def _text(node: Element) -> str:
    """The converter writes its signs as entities, and leaves what was typed as it is."""
    return re.sub(r"&#x[0-9A-F]{4,5};", lambda found: html.unescape(found[0]), node.text or "")


def _is_function(node: Element) -> bool:
    name = node[0] if node.tag in ("msub", "msubsup", "munder", "munderover") and len(node) else node
    text = _text(name)
    return name.tag in ("mi", "mo") and (text in _TAKE_LIMITS or (len(text) > 1 and text.isalpha()))


def _space(width: str) -> Gap:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)em", width)
    return Gap(min(max(float(found[1]), -1.0), 10.0) if found else -0.17 if "negative" in width else 0.3)


def _token(node: Element) -> Formula:
    text, variant = _text(node), node.get("mathvariant", "")
    if node.tag != "mtext" and (re.match(r"\\.", text) or text == "&"):
        raise InputError(f"there is no command {text}" if text != "&" else "& belongs in a matrix")
    if text in ("∑", "⋮", "⋯", "⋱"):
        return Sum("") if text == "∑" else text
    if len(text) == 1 and (name := unicodedata.name(text, "")).startswith("MATHEMATICAL"):
        # Few faces have Unicode's mathematical alphabets.
        text, variant = unicodedata.normalize("NFKC", text), name.lower().replace("double-struck", "bold")
    is_variable = node.tag == "mi" and re.fullmatch("[A-Za-zα-ωϵϕŷ]", text) is not None
    is_italic = "italic" in variant or (is_variable and not variant)
    return Words(text.translate(_SAME_SIGNS), is_italic, "bold" in variant)
