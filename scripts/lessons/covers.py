"""A lesson's picture in the gallery: the inside of one plot, without its axes and labels, in each theme."""

import io
from dataclasses import replace
from functools import reduce
from operator import or_

from PIL.Image import Dither, Quantize
from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QImage, QPainter

from regviz.document.document import Document
from regviz.document.lessons import cover_path
from regviz.ui.drawing.plot import Plot
from regviz.ui.io.pages import Page, PictureRequest, Steps, as_pillow
from regviz.ui.panels.dialogs.gallery import COVER_SIZE
from regviz.ui.render import start_without_display, wait_for
from regviz.ui.style.sizing import DESIGN_SIZE
from regviz.ui.style.theme import THEMES

_PIXELS = 2 * COVER_SIZE  # for a Retina screen
_EDGE = 3  # of the frame, cut off with its axis lines
_RESIZES = 3  # the plot's margins change with its size
_MOST_BYTES = 25_000


def write_covers(name: str, document: Document, title: str, view: str) -> None:
    titles = [scene.narration.title if not scene.narration.words_only else None for scene in document.scenes]
    if title not in titles:
        raise SystemExit(f"The COVER of {name} names “{title}”, but no scene with a plot has that title.")
    start_without_display()
    scene = document.scenes[titles.index(title)]
    scene = replace(scene, pins=(), layers=scene.layers - {"plots"})  # or a probe would stand on the canvas
    for theme in THEMES.values():
        page = Page(PictureRequest(Document((scene,), answered=True), theme, view, DESIGN_SIZE))
        try:
            png = wait_for(_cover(page))
        finally:
            page.close()
        path = cover_path(name, theme.name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(png)


def _inside(plot: Plot) -> QRect:
    return reduce(or_, (frame.rect for frame in plot.frames)).toRect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)


def _cover(page: Page) -> Steps:
    yield from page.settle(0.0)
    plot = page.stage.grown.plot
    for _ in range(_RESIZES):
        spare = _inside(plot).size() - _PIXELS
        page.stage.setContentsMargins(page.stage.contentsMargins() + QMargins(0, 0, *spare.toTuple()))
        page.context.invalidate()
        yield from page.settle(0.0)
    image = QImage(_PIXELS, QImage.Format.Format_RGB32)
    image.fill(page.context.theme.paper)
    with QPainter(image) as painter:
        painter.translate(image.rect().center() - _inside(plot).center())
        plot.draw_into(painter)
    return _small_png(image)


def _small_png(image: QImage) -> bytes:
    for colours in (128, 64, 32, 16):
        output = io.BytesIO()
        few = as_pillow(image).quantize(colours, Quantize.MAXCOVERAGE, kmeans=3, dither=Dither.NONE)
        few.save(output, "PNG", optimize=True)
        if output.tell() <= _MOST_BYTES:
            break
    return output.getvalue()
