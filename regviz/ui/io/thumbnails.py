"""The pictures in the list of scenes. They are drawn off screen, one at a time, while the window rests."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage

from regviz.document.document import Document
from regviz.document.scene import Scene
from regviz.ui.drawing.motion import Motion
from regviz.ui.panels.scenes.scene_list import SceneList
from regviz.ui.state.context import Context

if TYPE_CHECKING:
    from regviz.ui.io.pages import Page

REST_MS = 350  # how long the window must have been still
_POLL_MS = 10
# A slow scene is shown as far as it has got, and has one longer turn after the others.
_TURNS_SECONDS = (2.0, 10.0)
_KEPT_ROWS = 60  # on each side of the one being drawn
_DRAWN_SIZE = (640, 360)


@dataclass(frozen=True)
class _Thumbnail:
    scene: Scene
    look: tuple[str, int]  # the theme, and the width in the screen's pixels
    image: QImage | None
    given: float  # the seconds that it had, or infinity if more would add nothing


class Thumbnails(QObject):
    def __init__(self, parent: QObject, context: Context, view: SceneList) -> None:
        super().__init__(parent)
        self._context, self._view = context, view
        self._state = context.editor.state
        self._by_row: dict[int, _Thumbnail] = {}
        self._page: Page | None = None
        self._drawing: Iterator[object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        view.picture_of = self.picture_of
        view.view_changed.connect(self._give_way)
        context.changed.connect(self._give_way)
        context.editor.gesture_began.connect(self._give_way)
        context.editor.changed.connect(self._follow_rows)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def picture_of(self, row: int) -> QImage | None:
        """A scene that has changed keeps its last picture until the next is ready."""
        return self._by_row[row].image if row in self._by_row else None

    def stop(self) -> None:
        """Wait for the workers to end. Drawing starts again when the window next changes."""
        self._timer.stop()
        self._drawing = None
        if self._page:
            self._page.close()
            self._page = None

    def _follow_rows(self) -> None:
        """Pictures go with their scenes as those are added, moved and deleted."""
        before, self._state = self._state, self._context.editor.state
        old, new = before.document.scenes, self._state.document.scenes
        if before.origin is not self._state.origin:
            self._by_row = {}
        elif self._by_row and old is not new:
            known = {id(old[row]): thumbnail for row, thumbnail in self._by_row.items()}
            in_place = self._by_row if len(old) == len(new) else {}
            self._by_row = {
                row: thumbnail
                for row, scene in enumerate(new)
                if (thumbnail := known.get(id(scene)) or in_place.get(row))
            }
        self._give_way()

    def _give_way(self) -> None:
        if self._drawing:
            self._drawing = None
            self._rest_page()
        if self._context.editor.document.is_lesson:
            self._timer.start(REST_MS)
        else:
            self.stop()

    def _rest_page(self) -> None:
        """With nobody asking, its jobs are cancelled, and without waiting for them."""
        if self._page:
            self._page.context.blockSignals(True)
            self._page.context.playback.stop()
            self._page.context.refresh()

    def _advance(self) -> None:
        context = self._context
        if not self._view.isVisible():
            return
        if (
            context.editor.gesture
            or context.playback.is_playing
            or context.is_passing
            or not context.is_settled
            or Motion.of(context).progress < 1
            or QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        ):
            self._give_way()
            return
        self._drawing = self._drawing or self._draw_rows()
        if next(self._drawing, None) is None:
            self._drawing = None
            self._rest_page()
        else:
            self._timer.start(_POLL_MS)

    def _draw_rows(self) -> Iterator[object]:
        scenes, view = self._context.editor.document.scenes, self._view
        look = self._context.theme.name, round(view.picture_size.width() * view.devicePixelRatioF())
        for seconds in _TURNS_SECONDS:
            for row in view.rows_in_view:
                had = self._by_row.get(row)
                if not had or (had.scene, had.look) != (scenes[row], look) or had.given < seconds:
                    yield from self._draw(row, scenes[row], look, seconds)

    def _draw(self, row: int, scene: Scene, look: tuple[str, int], seconds: float) -> Iterator[object]:
        document = Document((scene,))  # unanswered
        page = self._page_for(document)
        self._rest_page()  # or a slow scene could be shown with the last one's results
        yield row
        page.context.blockSignals(False)
        page.context.editor.navigate(lambda _: document)
        deadline = time.perf_counter() + seconds
        try:
            for _ in page.settle(0.0):
                if time.perf_counter() > deadline:
                    break
                yield row
            image = page.image().scaledToWidth(look[1], Qt.TransformationMode.SmoothTransformation)
        except Exception:  # it is reported once, and the other scenes get a fresh page
            self._by_row[row] = _Thumbnail(scene, look, None, math.inf)
            self.stop()
            self._give_way()
            raise
        self._by_row = {each: kept for each, kept in self._by_row.items() if abs(each - row) <= _KEPT_ROWS}
        self._by_row[row] = _Thumbnail(scene, look, image, math.inf if page.context.is_settled else seconds)
        self._view.viewport().update()

    def _page_for(self, document: Document) -> "Page":
        """One page draws them all, since building it costs more than a picture."""
        from regviz.ui.io.pages import Page, PictureRequest

        theme = self._context.theme
        if self._page and self._page.request.theme.name != theme.name:
            self._page.close()
            self._page = None
        if not self._page:
            self._page = Page(PictureRequest(document, theme, None, _DRAWN_SIZE))
            self._page.stage.setUpdatesEnabled(False)
            Motion.of(self._page.context).is_on = False
        return self._page
