"""The models, a card each: its name, its equation and its R². A click selects it."""

import re
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QEnterEvent, QFontMetricsF, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.edits.model_edits import remove_model, toggle_visible
from regviz.document.labels import model_labels
from regviz.document.scene import Entry
from regviz.support.numbers import UNDEFINED
from regviz.ui.panels.widgets import Tool, column, explain
from regviz.ui.results import latest_fits
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import hides_selection, looks_selected, told_score
from regviz.ui.style.theme import CURVE_WIDTH, DASHES, RADIUS

_TERMS = re.compile(r"(?= [+−] (?![^(]*\)))")  # at each sign outside brackets
_LINES_EACH, _MOST_LINES = 2, 4  # of an equation, and of the selected model's if it has only one
_MOST_EQUATIONS = 4  # a category has one for each level
_MOST_OPEN = 3  # with more models than this, only the selected one's card has its equation
_PADDING, _TITLE_HEIGHT, _LINE_HEIGHT, _SWATCH = 10, 30, 19, 20
_SCORE_SIZE = 0.86
_R2_TIP = "R² = 1 − SSE/SST: the share of y's variation that the fit accounts for."
_TEST_TIP = "The test score is the MSE on the test points: the mean of (y − ŷ)²."


@dataclass(frozen=True)
class Face:
    """What a card says."""

    label: str = ""
    colour: int = 0
    is_shown: bool = True
    score: str = ""
    score_tip: str = ""
    equations: tuple[str, ...] = ()


def wrapped(equations: tuple[str, ...], metrics: QFontMetricsF, width: float, most: int) -> list[str]:
    """Broken between terms. Each equation gets its share of the lines, and ends in … if it needs more."""
    lines: list[str] = []
    if len(equations) > (count := min(most, _MOST_EQUATIONS)):
        equations = (*equations[: count - 1], f"and {len(equations) - count + 1} more")
    for equation in equations:
        own = [""]
        for term in _TERMS.split(equation):
            if own[-1] and metrics.horizontalAdvance(own[-1] + term) > width:
                own.append("  ")
            own[-1] += term
        share = most // len(equations)
        if len(own) > share:  # cut between terms, since half a number would be another number
            own, terms = own[:share], _TERMS.split(own[share - 1])
            while (
                len(terms) > 1 + terms[0].isspace()
                and metrics.horizontalAdvance("".join(terms) + " …") > width
            ):
                terms.pop()
            own[-1] = "".join(terms) + " …"
        lines += [metrics.elidedText(each, Qt.TextElideMode.ElideRight, width + 1) for each in own]
    return lines


class _Card(Tool):
    def __init__(self, context: Context, index: int) -> None:
        super().__init__(context, "", "", partial(context.editor.look, partial(replace, selected=index)))
        self.face, self.has_tools = Face(), False
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(context.invalidate)

    def lines(self, most: int | None = None) -> list[str]:
        theme, count = self._context.theme, min(len(self.face.equations), _MOST_EQUATIONS)
        most = most or max(_MOST_LINES * self.isChecked(), _LINES_EACH * count)
        return wrapped(
            self.face.equations, QFontMetricsF(theme.font()), self.width() - theme.px(2 * _PADDING), most
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, face, px = self._context.theme, self.face, self._context.theme.px
        colour = theme.colour(face.colour) if face.is_shown else theme.faint
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = theme.accent if self.hasFocus() else theme.ink if self.isChecked() else theme.grid
            painter.setPen(QPen(QColor(outline), 1.5 if self.isChecked() or self.hasFocus() else 1))
            painter.setBrush(QColor(theme.paper if face.is_shown else theme.panel))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(1, 1, -1, -1), px(RADIUS + 2), px(RADIUS + 2)
            )
            title = QRectF(px(_PADDING), 0, self.width() - px(2 * _PADDING), px(_TITLE_HEIGHT))
            self._paint_title(painter, title, colour)
            painter.setFont(theme.font())
            painter.setPen(QColor(theme.ink))
            room = (self.height() - px(_TITLE_HEIGHT)) // px(_LINE_HEIGHT)
            lines = self.lines()
            for number, text in enumerate(self.lines(room) if 0 < room < len(lines) else lines[:room]):
                painter.drawText(QPointF(title.left(), title.bottom() + px(12 + number * _LINE_HEIGHT)), text)

    def _paint_title(self, painter: QPainter, place: QRectF, colour: str) -> None:
        theme, face, middle = self._context.theme, self.face, Qt.AlignmentFlag.AlignVCenter
        pen = QPen(QColor(colour), CURVE_WIDTH * theme.scale, c=Qt.PenCapStyle.FlatCap)
        if DASHES[face.colour]:
            pen.setDashPattern([part / 2 for part in DASHES[face.colour]])
        painter.setPen(pen)
        start = QPointF(place.left(), place.center().y())
        painter.drawLine(start, start + QPointF(theme.px(_SWATCH), 0))
        place = place.adjusted(theme.px(_SWATCH + 7), 0, -theme.px(40) * self.has_tools, 0)
        font, small = theme.font(0.96, bold=True), theme.font(_SCORE_SIZE)
        spare = place.width() - QFontMetricsF(font).horizontalAdvance(face.label + " ")
        if not self.has_tools and QFontMetricsF(small).horizontalAdvance(face.score) < spare:
            painter.setFont(small)
            painter.setPen(QColor(theme.faint))
            painter.drawText(place, middle | Qt.AlignmentFlag.AlignRight, face.score)
        painter.setFont(font)
        painter.setPen(theme.legible(colour))
        label = QFontMetricsF(font).elidedText(face.label, Qt.TextElideMode.ElideRight, place.width())
        painter.drawText(place, middle, label)


class _Line(QWidget):
    """A card, with the buttons that appear on it under the pointer, or while its model is hidden."""

    def __init__(self, parent: QWidget, context: Context, index: int) -> None:
        super().__init__(parent)
        self._context, editor = context, context.editor
        self.name = _Card(context, index)
        column(self, self.name)
        hide = partial(editor.edit, "hide or show a model", partial(toggle_visible, index=index))
        remove = partial(editor.edit, "remove a model", partial(remove_model, index=index))
        self.eye = Tool(context, f"Hide or show model {index + 1}", "Hide or show this model.", hide, "shown")
        self.cross = Tool(context, f"Remove model {index + 1}", "Remove this model.", remove, "close")
        for tool in (self.eye, self.cross):
            tool.setObjectName("compact")
            tool.setParent(self)

    def show_face(self, face: Face) -> None:
        card, context, px = self.name, self._context, self._context.theme.px
        is_new = len(face.equations) != len(card.face.equations) and not context.editor.gesture
        has_tools = self.underMouse() or not face.is_shown
        if (face, has_tools) != (card.face, card.has_tools):
            card.face, card.has_tools = face, has_tools
            explain(card, face.label, " ".join([f"Select {face.label}.", *face.equations, face.score_tip]))
            card.setAccessibleDescription(" ".join([*face.equations, face.score]))
            card.update()
        # The slider in hand must not move as an equation grows.
        if not context.is_adjusting or is_new:
            count = len(card.lines())
            self.setFixedHeight(px(_TITLE_HEIGHT) + count * px(_LINE_HEIGHT) + px(4) * bool(count))
        self.eye.set_symbol("shown" if face.is_shown else "hidden")
        self.cross.setEnabled(len(context.scene.models) > 1)
        for place, tool in enumerate((self.cross, self.eye), 1):
            tool.setGeometry(self.width() - px(4 + 22 * place), px(4), px(22), px(22))
            tool.setVisible(card.has_tools)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._context.invalidate()

    def leaveEvent(self, event: QEvent) -> None:
        self._context.invalidate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._context.invalidate()


class ModelList(QWidget):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.lines: list[_Line] = []
        self._layout = column(self, spacing=3)

    def follow(self) -> None:
        scene = self._context.scene
        for index in range(len(self.lines), len(scene.models)):
            self.lines.append(_Line(self, self._context, index))
            self._layout.addWidget(self.lines[index])
        for index, line in enumerate(self.lines):
            line.setVisible(index < len(scene.models))
            line.name.setChecked(index == scene.selected and not hides_selection(self._context))
        for line, entry in zip(self.lines, scene.models, strict=False):
            line.show_face(self._face(entry))

    def _face(self, entry: Entry) -> Face:
        scene, fits = self._context.scene, latest_fits(self._context)
        bare = Face(model_labels(scene.models)[entry.colour], entry.colour, entry.visible)
        if not entry.visible:
            return replace(bare, score="hidden")
        is_selected = looks_selected(self._context, entry)
        # Racers share one exact fit, and the score table already has each equation.
        is_shared = entry in scene.racers and len(scene.racers) > 1
        if not scene.shows("fits") or scene.shows("scores") or (is_shared and not is_selected):
            return bare
        fitted = fits.of(entry) if fits else None
        if is_selected or len(scene.models) <= _MOST_OPEN:
            bare = replace(bare, equations=(fitted.equation if fitted else f"ŷ = {UNDEFINED}",))
        if is_shared:  # it is not where this racer has got to
            return replace(bare, equations=("All aim for the fit", *bare.equations))
        if fitted and scene.shows("test") and (test := fitted.tests[0]):
            return replace(bare, score=f"test {told_score(self._context, test.mse, 3)}", score_tip=_TEST_TIP)
        if fitted and (r2 := fitted.fit.metrics.r2) is not None:
            digits = 3 if r2 < 0.999 else 5  # a near miss must not read as 1
            return replace(
                bare, score=f"R² {told_score(self._context, round(r2, 10), digits)}", score_tip=_R2_TIP
            )
        return bare
