"""A handout's paper: its margins, title and page numbers, and a worksheet's lines to write on."""

from PySide6.QtCore import QLineF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from regviz.document.document import Document
from regviz.ui.style.theme import LIGHT

_MM = 96 / 25.4  # in the writer's pixels
# Landscape, as long as Letter and as wide as A4, so that it prints at full size on either.
PAPER = QSizeF(279.4, 210) * _MM
_MARGIN = 15 * _MM
_BAND = 8 * _MM  # of the header, and of the footer
_LINES, _LINE_PITCH = 3, 8.5 * _MM
_NAME_LINE = 65 * _MM

_PRINTED = QRectF(0, 0, PAPER.width(), PAPER.height()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
_BODY = _PRINTED.adjusted(0, _BAND, 0, -_BAND)


def slide_place(slide: QSize, document: Document) -> QRectF:
    room = _BODY.adjusted(0, 0, 0, -_LINES * _LINE_PITCH * document.asking)
    place = QRectF(room.topLeft(), QSizeF(slide).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place


def draw_paper(painter: QPainter, document: Document) -> None:
    """What goes round the document's present scene."""
    left, right, top, bottom = _BODY.left(), _BODY.right(), _BODY.top(), _BODY.bottom()
    align = Qt.AlignmentFlag
    rules = [QLineF(left, top, right, top)]
    if document.asking:
        heights = (bottom - line * _LINE_PITCH for line in range(_LINES))
        rules += [QLineF(left, height, right, height) for height in heights]
    painter.save()
    painter.setPen(QColor(LIGHT.faint))
    painter.setFont(LIGHT.font(0.9))
    page = f"Page {document.current + 1} of {len(document.scenes)}"
    painter.drawText(_PRINTED, align.AlignRight | align.AlignBottom, page)
    header = QRectF(_PRINTED.topLeft(), _BODY.topRight())
    if not document.answered:
        painter.drawText(_PRINTED, align.AlignLeft | align.AlignBottom, "Worksheet")
        if document.current == 0:
            header.setRight(right - _NAME_LINE)
            name = QRectF(header.topRight(), _BODY.topRight())
            painter.drawText(name, align.AlignLeft | align.AlignVCenter, "Name:")
    painter.setFont(LIGHT.font(bold=True))
    title = " ".join(document.title.split())
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(header.width() - _BAND))
    painter.drawText(header, align.AlignLeft | align.AlignVCenter, title)
    painter.setPen(QPen(QColor(LIGHT.faint), 0.5))
    painter.drawLines(rules)
    painter.restore()
