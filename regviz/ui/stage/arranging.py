"""Where the plots' panes stand, and how they glide there when the scene changes."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMoveEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from regviz.ui.drawing.motion import Motion
from regviz.ui.stage.panes import PlotPane

_CANVAS_PERCENT_IN_A_ROW = 40


def places(room: QRect, percent: int, weights: Sequence[float], least_height: int) -> list[QRect]:
    """The canvas's, then up to two beside it: stacked, or in a row if that would leave them too low."""
    if not weights:
        return [room]
    is_row = len(weights) > 1 and room.height() < 2 * least_height
    wide = room.width() * (_CANVAS_PERCENT_IN_A_ROW if is_row else percent) // 100
    canvas, rest = QRect(room.left(), room.top(), wide, room.height()), room.adjusted(wide, 0, 0, 0)
    if len(weights) == 1:
        return [canvas, rest]
    if is_row:
        half = rest.width() // 2
        return [canvas, rest.adjusted(0, 0, half - rest.width(), 0), rest.adjusted(half, 0, 0, 0)]
    tall = round(rest.height() * weights[0] / sum(weights))
    tall = min(max(tall, least_height), rest.height() - least_height)
    return [canvas, rest.adjusted(0, 0, 0, tall - rest.height()), rest.adjusted(0, tall, 0, 0)]


class Departure(QWidget):
    """The last picture of a pane that has been hidden, which fades as it leaves."""

    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane.parentWidget())
        self._picture, self._start, self._opacity = pane.grab(), pane.geometry(), 1.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(self._start)
        self.show()

    def advance(self, progress: float, edge: int | None) -> None:
        """Towards that edge on the right, or else where it stands."""
        self._opacity = 1 - progress
        distance = 0 if edge is None else edge - self._start.left()
        self.setGeometry(self._start.translated(round(progress * distance), 0))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(0, 0, self._picture)


class PlotArea(QWidget):
    """It holds the panes' room in the stage's layout. They are its siblings, free to glide past its edges."""

    def __init__(self, stage: QWidget, motion: Motion, *, is_page: bool) -> None:
        super().__init__(stage)
        self._motion = motion
        self._panes: Sequence[PlotPane] = ()
        self._percent, self._least_height, self._lift = 100, 0, 0
        self._starts: dict[PlotPane, QRect] = {}
        self._departures: list[Departure] = []
        if not is_page:
            motion.has_audience = True
            motion.began.connect(self._begin)
            motion.moved.connect(self._place)

    def arrange(self, panes: Sequence[PlotPane], percent: int, least_height: int, lift: int) -> None:
        """``lift`` tucks an empty header under the caption."""
        self._panes, self._percent, self._least_height, self._lift = panes, percent, least_height, lift
        self._place()

    def _begin(self) -> None:
        self._end()
        self._starts = {pane: pane.geometry() for pane in self._panes if pane.isVisible()}
        for pane in self._starts:
            pane.leaving.connect(self._see_off)

    def _see_off(self, pane: QWidget) -> None:
        self._departures.append(Departure(pane))

    def _end(self) -> None:
        for pane in self._starts:
            pane.leaving.disconnect(self._see_off)
        for departure in self._departures:
            departure.hide()
            departure.deleteLater()
        self._starts, self._departures = {}, []

    def _place(self) -> None:
        progress = self._motion.progress if self._starts else 1.0
        has_plots = any(not pane.isHidden() for pane in self._panes)
        for departure in self._departures:
            departure.advance(progress, self.geometry().right() + 1 if has_plots else None)
        if self._panes:
            self._place_panes(progress)
        if progress == 1:
            self._end()

    def _place_panes(self, progress: float) -> None:
        weights = [pane.plot.view.weight for pane in self._panes[1:]]
        ends = places(
            self.geometry().adjusted(0, -self._lift, 0, 0), self._percent, weights, self._least_height
        )
        for pane, end in zip(self._panes, ends, strict=True):
            # A new pane slides in from the right.
            start = self._starts.get(pane) or end.translated(self.geometry().right() + 1 - end.left(), 0)
            corners = zip(_corners(start), _corners(end), strict=True)
            left, top, right, bottom = (round(a + (b - a) * progress) for a, b in corners)
            now = QRect(left, top, right - left, bottom - top)
            pane.plot.growth = end.size() - now.size()
            pane.setGeometry(now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def moveEvent(self, event: QMoveEvent) -> None:
        self._place()


def _corners(rect: QRect) -> tuple[int, int, int, int]:
    return rect.x(), rect.y(), rect.x() + rect.width(), rect.y() + rect.height()
