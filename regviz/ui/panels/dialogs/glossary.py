"""The glossary: its terms, a search over them, and the window that shows one at a time."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QScrollArea, QWidget

from regviz.explain.markup import Text, parse
from regviz.resources import RESOURCES
from regviz.ui.panels.prose import Prose
from regviz.ui.panels.widgets import Pane, column, plain_label, row
from regviz.ui.style.theme import RADIUS, Theme

_SIZE = (820, 460)
_LIST_WIDTH = 250
_TEXT_SIZE = 1.2
_NOTATION = (
    "In formulas, n is the number of points and p the number of weights. "
    "Σ is a sum, E an average over many samples, and ← means “becomes”."
)
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class Term:
    name: str
    text: str
    also: tuple[str, ...]  # other names to find it by


@cache
def terms() -> tuple[Term, ...]:
    entries = tomllib.loads((RESOURCES / "glossary.toml").read_text(encoding="utf-8"))
    found = (Term(name, entry["text"], tuple(entry.get("also", ()))) for name, entry in entries.items())
    return tuple(sorted(found, key=lambda term: _words(term.name)))


def matching(query: str) -> list[Term]:
    """Terms of that very name, then those with it in a name, then those whose definitions use it."""
    wanted = _words(query)

    def rank(term: Term) -> int | None:
        names = [_words(name) for name in (*term.name.split(":"), *term.also)]
        spans = (span for paragraph in parse(term.text) for span in paragraph.spans)
        said = _words(" ".join(span.text for span in spans if isinstance(span, Text)))
        named = [word for name in names for word in name]
        tests = (
            wanted in names,
            _begin(wanted, names[0][:1]),
            _begin(wanted, named),
            _begin(wanted, named + said),
        )
        return tests.index(True) if any(tests) else None

    ranks = {term: found for term in terms() if (found := rank(term)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def _words(text: str) -> list[str]:
    """As they might be typed: “R²” is “r2”, a dash is a space, and apostrophes do not count."""
    return re.findall(r"[\w∇]+", unicodedata.normalize("NFKC", text).casefold().replace("'", ""))


def _begin(starts: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in starts)


class Glossary(QDialog):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self._theme, px = theme, theme.px
        self._found: list[Term] = []
        self.search = QLineEdit(self, placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the glossary")
        self.search.setTextMargins(px(4), px(3), px(4), px(3))
        self.names = QListWidget(self)
        self.names.setAccessibleName("Terms")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setStyleSheet(
            f"QListWidget {{ background: transparent; border: none; outline: none; }}"
            f"QListWidget::item {{ padding: {px(4)}px; border-radius: {px(RADIUS)}px; }}"
            f"QListWidget::item:hover {{ background: {theme.wash}; }}"
            f"QListWidget::item:selected {{ background: {theme.accent}; color: {theme.paper}; }}"
        )
        side, page, scroller = QWidget(self), Pane(None, "paper"), QScrollArea(self, widgetResizable=True)
        side.setFixedWidth(px(_LIST_WIDTH))
        column(side, self.search, self.names, margins=(px(10), px(10)), spacing=px(8))
        self.heading, self.definition = plain_label(style="headline", wraps=True), Prose(page)
        self.heading.setStyleSheet(f"font-size: {theme.font(1.6).pixelSize()}px")
        notation = plain_label(_NOTATION, "hint", wraps=True)
        column(page, self.heading, self.definition, None, notation, margins=(px(28), px(24)), spacing=px(12))
        scroller.setWidget(page)
        row(self, side, scroller, spacing=0)
        self.resize(QSize(*map(px, _SIZE)).boundedTo(parent.size()))
        self.names.currentRowChanged.connect(self._define)
        self.search.textChanged.connect(self._find)
        self._find("")
        self.search.setFocus()

    def _find(self, query: str) -> None:
        self.names.clear()
        self._found = matching(query)
        self.names.addItems([term.name for term in self._found])
        self.names.setCurrentRow(0)
        if not self._found:
            self.heading.setText("No term matches")
            self.definition.show_text(self._theme, "Try fewer words, or the start of one.", _TEXT_SIZE)

    def _define(self, index: int) -> None:
        if index >= 0:
            self.heading.setText(self._found[index].name)
            self.definition.show_text(self._theme, self._found[index].text, _TEXT_SIZE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows work the list while the search keeps the keyboard."""
        if event.key() in _LIST_KEYS and self.search.hasFocus():
            self.names.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
