"""Pictures of a document: PNG, SVG, PDF and GIF. They are drawn on a stage of their own, off screen."""

import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PIL.Image import Dither, Image, frombytes
from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from regviz.document.document import Document
from regviz.document.edits.model_edits import on_descent
from regviz.document.scene import Scene
from regviz.support.errors import InputError
from regviz.ui.io import handout
from regviz.ui.stage.layout import Stage
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.playback import step_at
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue
from regviz.ui.style.sizing import DESIGN_SIZE, Sizing
from regviz.ui.style.stylesheet import palette, style_sheet
from regviz.ui.style.theme import LIGHT, Theme
from regviz.ui.views import BY_WORKSPACE, VIEWS

Steps = Generator[float, None, bytes]  # yields its progress whenever it has to wait for the workers

CANVAS = "canvas"
_ALONE_SCALE, _WORKSPACE_SCALE = 1.4, 1.1
_GIF_FRAMES = 48
_FRAME_MS = 80
_LAST_FRAME_MS = 1500
# XML has no way to write these, and Qt copies them from a user's text.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class PictureRequest:
    document: Document
    theme: Theme
    view: str | None  # None is the whole workspace
    size: tuple[int, int]
    every_scene: bool = False  # a PDF handout. It is a worksheet unless the document is `answered`


class Page:
    """Close it when done, so that its workers stop."""

    def __init__(self, request: PictureRequest) -> None:
        if request.view not in (None, CANVAS, *VIEWS):
            raise InputError(
                f"There is no view called “{request.view}”. The views are {', '.join([CANVAS, *VIEWS])}."
            )
        self.request = request
        self._zoom = min(request.size[0] / DESIGN_SIZE[0], request.size[1] / DESIGN_SIZE[1])
        size = QSize(*(round(side / self._zoom) for side in request.size))
        theme = _theme_for(request, size)
        scenes = tuple(_showing(scene, request.view) for scene in request.document.scenes)
        if request.every_scene and not request.document.answered:
            scenes = tuple(map(_to_draw_on, scenes))
        self.context = Context(None, replace(request.document, scenes=scenes), theme)
        self._crash: BaseException | None = None
        self.context.workers.crashed.connect(partial(setattr, self, "_crash"))
        self.stage = Stage(None, self.context, is_page=True)
        self.stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.stage.setPalette(palette(theme))
        self.stage.setStyleSheet(style_sheet(theme))
        self.stage.setFixedSize(size)
        self.context.changed.connect(self._follow)
        self.stage.show()

    def _follow(self) -> None:
        stage = self.stage
        view = None if self.context.scene.narration.words_only else self.request.view
        stage.grown = {None: None, CANVAS: stage.canvas}.get(view, stage.sides[0])
        stage.follow()

    def close(self) -> None:
        self.context.stop()
        self.stage.hide()
        self.stage.deleteLater()
        self.context.deleteLater()

    def settle(self, share: float) -> Iterator[float]:
        playback = self.context.playback
        while True:
            yield share
            if self._crash:
                raise self._crash
            if playback.is_playing:
                playback.jump_to_end()
            elif self.context.is_settled:
                return

    def paint(self, painter: QPainter, zoom: float) -> None:
        stage = self.stage
        QApplication.sendPostedEvents()
        painter.save()
        painter.scale(zoom, zoom)
        painter.fillRect(stage.rect(), QColor(self.context.theme.paper))
        for widget in stage.findChildren(QWidget):  # from back to front
            if widget.isVisible() and (hasattr(widget, "draw_into") or isinstance(widget, QLabel)):
                painter.save()
                painter.translate(widget.mapTo(stage, QPoint()))
                _draw(widget, painter)
                painter.restore()
        painter.restore()

    def image(self) -> QImage:
        image = QImage(*self.request.size, QImage.Format.Format_RGB32)
        image.fill(QColor(self.context.theme.paper))
        with QPainter(image) as painter:
            self.paint(painter, self._zoom)
        return image

    def png(self) -> Steps:
        yield from self.settle(0.3)
        return (yield from self._on_worker(Call(_as_png, self.image())))

    def svg(self) -> Steps:
        yield from self.settle(0.3)
        output, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(output)
        generator.setSize(QSize(*self.request.size))
        generator.setResolution(96)
        generator.setViewBox(QRectF(self.stage.rect()))
        generator.setTitle("regviz")
        generator.setDescription("")
        with QPainter(generator) as painter:
            self.paint(painter, 1.0)
        text = _NOT_XML.sub(" ", bytes(output.data().data()).decode(errors="replace"))
        family = f'font-family="{QFont().family()}'
        return text.replace(family, f"{family}, sans-serif").encode()  # the reader may lack our face

    def pdf(self) -> Steps:
        output, is_handout = QBuffer(), self.request.every_scene
        output.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(output)
        writer.setResolution(96)
        writer.setTitle(self.request.document.title)
        points = (handout.PAPER if is_handout else QSizeF(self.stage.size())) * 0.75
        writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            if is_handout:
                yield from self._paint_handout(painter, writer)
            else:
                yield from self.settle(0.3)
                self.paint(painter, 1.0)
        return bytes(output.data().data())

    def _paint_handout(self, painter: QPainter, writer: QPdfWriter) -> Iterator[float]:
        editor, count = self.context.editor, len(self.request.document.scenes)
        for index in range(count):
            editor.navigate(partial(replace, current=index, guess=None))
            yield from self.settle(index / count)
            if index:
                writer.newPage()
            place = handout.slide_place(self.stage.size(), editor.document)
            painter.save()
            painter.translate(place.topLeft())
            self.paint(painter, place.width() / self.stage.width())
            painter.restore()
            handout.draw_paper(painter, editor.document)

    def gif(self) -> Steps:
        self.context.editor.look(on_descent)
        if self.context.editor.document.asking and not self.context.scene.shows("descent"):
            raise InputError("A GIF plays the descent, which this scene keeps back until its answer.")
        yield from self.settle(0.0)
        playback = self.context.playback
        frames: list[QImage] = []
        steps = sorted({step_at(frame / _GIF_FRAMES, playback.length) for frame in range(_GIF_FRAMES + 1)})
        for step in steps:
            playback.go_to(step)
            yield from self.settle(0.8 * len(frames) / len(steps))
            frames.append(self.image())
        frame_ms = _FRAME_MS * min(4, _GIF_FRAMES // len(steps) or 1)
        return (yield from self._on_worker(Call(as_gif, frames, frame_ms)))

    def _on_worker(self, job: Call) -> Steps:
        heard: list[Outcome[bytes]] = []
        self.context.workers.one_off(Queue.FILE, "encode", job, heard.append)
        yield from self.settle(0.9)
        return heard[-1].value or b""


FORMATS: dict[str, Callable[[Page], Steps]] = {
    ".png": Page.png,
    ".svg": Page.svg,
    ".pdf": Page.pdf,
    ".gif": Page.gif,
}


def default_size(suffix: str) -> tuple[int, int]:
    return DESIGN_SIZE if suffix.lower() == ".gif" else (1920, 1080)


def picture_steps(request: PictureRequest, suffix: str) -> Steps:
    kind = suffix.lower()
    if kind not in FORMATS:
        raise InputError(f"A picture's name must end in {', '.join(FORMATS)}, not “{suffix}”.")
    document = request.document
    needs_plot = kind == ".gif" or (request.view and not request.every_scene)
    if needs_plot and document.scene.narration.words_only:
        request = replace(request, document=replace(document, current=_nearest_with_plots(document)))
    if request.every_scene and kind != ".pdf":
        raise InputError(f"A handout's name must end in .pdf, not “{suffix}”.")
    page = Page(request)
    try:
        return (yield from FORMATS[kind](page))
    finally:
        page.close()


def _nearest_with_plots(document: Document) -> int:
    """The next such scene, or else the last before. A lesson may open on its title."""
    order = *range(document.current, len(document.scenes)), *reversed(range(document.current))
    for index in order:
        if not document.scenes[index].narration.words_only:
            return index
    raise InputError("Every scene has only words, so there is no plot to draw.")


def _theme_for(request: PictureRequest, size: QSize) -> Theme:
    theme = replace(
        LIGHT if request.every_scene else request.theme, scale=1.0, least_font=0
    )  # paper is white
    if request.document.is_lesson and not request.view:
        return Sizing(size.width(), size.height(), is_slide=True).theme(theme)
    return replace(theme, scale=_ALONE_SCALE if request.view else _WORKSPACE_SCALE)


def _draw(widget: QWidget, painter: QPainter) -> None:
    if hasattr(widget, "draw_into"):
        painter.setClipRect(widget.rect())
        widget.draw_into(painter)
    elif isinstance(widget, QLabel):
        painter.setFont(widget.font())
        painter.setPen(widget.palette().color(widget.foregroundRole()))
        flags = int(widget.alignment()) | int(Qt.TextFlag.TextWordWrap) * widget.wordWrap()
        painter.drawText(widget.rect().adjusted(widget.margin(), 0, 8, 0), flags, widget.text())


def _showing(scene: Scene, view: str | None) -> Scene:
    if view in (None, CANVAS) or scene.narration.words_only:
        return scene
    shown = (
        replace(on_descent(scene), paused_at=scene.paused_at)
        if view in BY_WORKSPACE["descent"] and scene.workspace != "descent"
        else scene
    )
    if not (scene.shows("plots") and view in scene.side_plots):  # its author never checked what it gives away
        shown = replace(shown, narration=replace(scene.narration, hides=scene.narration.hides | {"plots"}))
    return replace(shown, plots={shown.workspace: (str(view),)}, layers=shown.layers | {"plots"})


def _to_draw_on(scene: Scene) -> Scene:
    """On a worksheet, the student's line is drawn with a pencil."""
    return replace(scene, layers=scene.layers - {"hand"}) if scene.narration.is_question else scene


def _as_png(image: QImage) -> bytes:
    output = io.BytesIO()
    as_pillow(image).save(output, "PNG")
    return output.getvalue()


def as_pillow(image: QImage) -> Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    return frombytes(
        "RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine()
    )


def as_gif(images: Iterable[QImage], frame_ms: int) -> bytes:
    """With one palette for all the frames, which is several times quicker and does not flicker."""
    *earlier, last = map(as_pillow, images)
    shared = last.quantize(255)
    first, *rest = (frame.quantize(palette=shared, dither=Dither.NONE) for frame in (*earlier, last))
    # Pillow matches colours only roughly, which would tint the background.
    paper = last.crop((0, 0, 1, 1))
    slot, colours = paper.quantize(palette=shared).tobytes()[0], bytearray(first.getpalette() or ())
    colours[3 * slot : 3 * slot + 3] = paper.tobytes()
    for frame in (first, *rest):
        frame.putpalette(colours)
    output, durations = io.BytesIO(), [frame_ms] * len(earlier) + [_LAST_FRAME_MS]
    first.save(
        output,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else frame_ms,
        loop=0,
        optimize=False,
    )
    return output.getvalue()
