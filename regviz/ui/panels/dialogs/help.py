"""The shortcut sheet and the About box."""

import html
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from regviz.resources import RESOURCES
from regviz.ui.panels.widgets import column
from regviz.ui.style.theme import Theme
from regviz.version import VERSION

_IN_PLOTS = (
    ("Tab", "Go to the next control or plot"),
    ("Enter", "On the canvas: add a point"),
    ("N, P", "Choose the next or previous point"),
    ("Arrows", "Move the chosen point, the line, the probe or the view"),
    ("Shift+Arrows", "The same, five times as far"),
    ("Right, Left", "In a lesson: turn the page. In Present, Down and Up too"),
    ("Ctrl+Arrows", "In Present: what the arrows do elsewhere"),
    ("1 to 6", "While a question is open: guess"),
    ("C", "Choose the next label, or its arrow's tip. Enter rewords it"),
    ("Delete", "Remove the chosen point or label"),
    ("+, −", "Zoom"),
    ("Arrows", "In a side plot: move the start, turn, step or choose"),
    ("Esc", "Let go of the point, shrink the plot, leave Present"),
)


def _page(parent: QWidget, theme: Theme, title: str, body: str, size: tuple[int, int]) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    text = QTextBrowser()
    text.setAccessibleName(title)
    text.document().setDocumentMargin(theme.px(14))
    text.setHtml(body)
    column(dialog, text)
    dialog.resize(QSize(*map(theme.px, size)).boundedTo(parent.size()))
    return dialog


def shortcut_sheet(parent: QWidget, theme: Theme, shortcuts: Iterable[tuple[str, str]]) -> QDialog:
    lines = [
        f"<tr><td><b>{html.escape(keys)}</b>&nbsp;</td><td>{html.escape(text)}</td></tr>"
        for keys, text in (*shortcuts, *_IN_PLOTS)
    ]
    half = (len(lines) + len(_IN_PLOTS) // 2) // 2
    columns = "".join(
        f"<td width='50%'><table cellpadding='2'>{''.join(part)}</table></td>"
        for part in (lines[:half], lines[half:])
    )
    return _page(
        parent, theme, "Keyboard shortcuts", f"<table width='100%'><tr>{columns}</tr></table>", (900, 560)
    )


def about_box(parent: QWidget, theme: Theme) -> QDialog:
    credits = (RESOURCES / "datasets" / "CREDITS.txt").read_text(encoding="utf-8").split("\n\n")
    body = f"<h2>regviz {VERSION}</h2><p>Makes regression visible.</p>"
    body += "<p>Built with Qt for Python, pyqtgraph, numpy and scipy.</p>"
    body += _licences(RESOURCES / "licences")
    body += "<h3>Data</h3>" + "".join(f"<p>{html.escape(each)}</p>" for each in credits)
    return _page(parent, theme, "About regviz", body, (620, 520))


def _licences(folder: Path) -> str:
    """Only a bundle holds others' software. It has a file for each part, whose first line names it."""
    parts = [each.read_text(encoding="utf-8").partition("\n")[0] for each in folder.glob("*.txt")]
    if not parts:
        return ""
    items = "".join(f"<li>{html.escape(each)}</li>" for each in sorted(parts, key=str.casefold))
    return (
        "<h3>Licences</h3><p>This copy includes the software below. Each licence in full, and where to get "
        f"Qt’s source, is in<br>{html.escape(str(folder))}</p><ul>{items}</ul>"
    )
