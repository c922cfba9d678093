"""A ring round the first screen's outlier, which asks for a drag until the points have been touched."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from regviz.document.openings import OUTLIER, opening_scene
from regviz.ui.drawing.plot import Plot

_WORDS = "Drag me, or click to add a point"
_RADIUS = 14


class Invitation(QWidget):
    def __init__(self, canvas: Plot) -> None:
        super().__init__(canvas)
        self._canvas, self._context = canvas, canvas.context
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._context.frame.connect(self._follow)

    def _follow(self) -> None:
        context, first = self._context, opening_scene()
        scene, theme = context.scene, context.theme
        is_wanted = (
            np.array_equal(scene.data.y, first.data.y)
            and np.array_equal(scene.data.x, first.data.x)
            and (scene.axes, scene.workspace) == (first.axes, first.workspace)
            and not scene.split
            and not context.editor.document.is_lesson
        )
        if is_wanted:
            across, down = (round(float(each)) for each in self._canvas.frame.pixels(*OUTLIER))
            half = theme.px(_RADIUS + 2)
            width = QFontMetrics(theme.font()).horizontalAdvance(_WORDS) + 2 * half + theme.px(10)
            self.setGeometry(across + half - width, down - half, width, 2 * half)
            is_wanted = self.x() > self._canvas.frame.rect.left()
        self.setVisible(is_wanted)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, half = self._context.theme, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.accent), 1.5))
            painter.drawEllipse(QPointF(self.width() - half, half), theme.px(_RADIUS), theme.px(_RADIUS))
            painter.setFont(theme.font())
            painter.drawText(QRectF(self.rect()), Qt.AlignmentFlag.AlignVCenter, _WORDS)
