"""Small vector icons in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_SIDE = 96
# Outlines on a 24-unit square. A closed one is filled.
_OUTLINES = {
    "play": "M8 5L19 12L8 19Z",
    "pause": "M7 5h2v14h-2ZM15 5h2v14h-2Z",
    "back": "M14.500 7L9.500 12L14.500 17",
    "forward": "M9.500 7L14.500 12L9.500 17",
    "down": "M7 9.500L12 14.500L17 9.500",
    "undo": "M9 5L4 10L9 15M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "M15 5L20 10L15 15M20 10h-10a5 5 0 0 0 0 10h3",
    "close": "M7 7L17 17M17 7L7 17",
    "duplicate": "M9 9h11v11h-11v-11M15 5v-1h-11v11h1",
    "delete": "M4 7h16M9 7v-3h6v3M6 7l1 13h10l1 -13",
    "grow": "M14 4h6v6M20 4L14 10M10 20h-6v-6M4 20L10 14",
    "shrink": "M14 4v6h6M20 4L14 10M10 20v-6h-6M4 20L10 14",
    "shown": "M2 12Q12 1 22 12Q12 23 2 12M10 12a2 2 0 0 0 4 0a2 2 0 0 0 -4 0",
    "hidden": "M2 12Q12 1 22 12Q12 23 2 12M5 20L19 4",
    "laser": "M10 12a2 2 0 0 0 4 0a2 2 0 0 0 -4 0M12 3v3M12 18v3M3 12h3M18 12h3M5.500 5.500l2 2"
    "M16.500 16.500l2 2M5.500 18.500l2 -2M16.500 7.500l2 -2",
    "pen": "M4 20l1 -5L16 4l4 4L9 19L4 20M13.500 6.500l4 4",
    "eraser": "M8 20L3 15L14 4l7 7L12 20M8 20h12M8.500 9.500l7 7",
}


@lru_cache(maxsize=64)
def icon(name: str, colour: str) -> QIcon:
    outline = _OUTLINES[name]
    fill = colour if outline.endswith("Z") else "none"
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{outline}" fill="{fill}" stroke="{colour}" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
