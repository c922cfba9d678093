"""The drawing layer: the gutter, panels, easing, and which plots are painted in a drag."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.document.document import Document
from regviz.document.edits import data_edits
from regviz.document.scene import Scene
from regviz.ui.drawing import Axis, Call, EndLabel, Key, Picture, Sketch, View
from regviz.ui.drawing.motion import DURATION_MS, Motion
from regviz.ui.views.canvas import Canvas
from tests.ui.afresh import colours, differing_pixels, screenshot
from tests.ui.driver import LEFT, pixels, wait_until
from tests.ui.texts import drawn_texts, text_faults

UNIT = Axis(0, 1, "across"), Axis(0, 1, "up")
RED = "#ff0000"


def show(app, picture):
    """On the canvas's plot. It is a picture, or a function of the scene."""

    class Fixed(View):
        title = tip = "Fixed"

        def picture(self):
            return picture(self.context.scene) if callable(picture) else picture

    app.canvas.set_view(Fixed(app.context))
    app.context.invalidate()
    app.settle()
    return app.canvas


def ending(*ends):
    return Picture(*UNIT, ends=tuple(EndLabel(text, RED, y) for text, y in ends))


def gutter_texts(plot):
    return {text: box for text, box, _ in drawn_texts(plot) if box.left() > plot.frame.rect.right()}


def place_of_red(plot):
    blue, green, red, _ = colours(plot.grab().toImage()).transpose(2, 0, 1)
    down, across = np.nonzero((red > 240) & (green < 20) & (blue < 20))
    return across.mean() + 0.5, down.mean() + 0.5


def test_the_text_check_finds_overlaps_and_clipping(app):
    def write(sketch):
        for text, shift in (("one", 20), ("two", 30), ("far", 120), ("edge", -15)):
            sketch.text(QRectF(sketch.rect.left() + shift, 100, 80, 20), text, RED)

    plot = show(app, Picture(*UNIT, ((Call(write),),)))
    assert text_faults(plot) == ["Fixed: “edge” is clipped", "Fixed: “one” overlaps “two”"]


@pytest.mark.parametrize("seed", range(3))
def test_gutter_labels_keep_their_curves_order_and_stay_off_the_data(app, seed):
    heights = np.random.default_rng(seed).choice([-1e9, 0.0, 0.5, 0.51, 0.52, 1.0, 7.0, np.inf], 8)
    plot = show(app, ending(*((f"model {index}", y) for index, y in enumerate(heights))))
    found = gutter_texts(plot)
    assert not text_faults(plot)
    downwards = [heights[int(text[-1])] for text in sorted(found, key=lambda text: found[text].top())]
    assert downwards == sorted(heights, reverse=True)


def test_a_lone_label_stands_at_its_curves_end_and_a_repeated_one_is_said_once(app):
    plot = show(app, ending(("fit", 0.3), ("fit", 0.3), ("undefined", np.nan)))
    (box,) = (box for text, box, _ in drawn_texts(plot) if text in ("fit", "undefined"))
    assert box.center().y() == pytest.approx(plot.frame.pixels(1, 0.3)[1], abs=3)


def test_long_names_are_elided_and_too_many_are_counted(app):
    plot = show(app, ending(*((f"{'very ' * 30}long {index}", index / 99) for index in range(99))))
    *names, rest = sorted(gutter_texts(plot), key=lambda text: text.startswith("+"))
    assert all("…" in name for name in names)
    assert rest == f"+{99 - len(names)} more"
    assert plot.frame.rect.width() > plot.width() / 2
    assert not text_faults(plot)


def test_the_gutter_holds_its_width_until_a_drag_ends(app):
    plot = show(app, lambda scene: ending(("a much longer name" if scene.hand else "a", 0.5)))
    before, editor = plot.frame.rect, app.context.editor
    editor.begin_gesture("drag")
    editor.preview(partial(replace, hand=(0.0, 1.0)))
    app.settle()
    assert plot.frame.rect == before
    editor.end_gesture()
    app.settle()
    assert plot.frame.rect.width() < before.width()


class ThreePanels(Canvas):
    def picture(self):
        whole = super().picture()
        panels = (
            replace(whole, title=Key(f"Panel {n}", RED), note="A note", is_selected=n == 2) for n in (1, 2, 3)
        )
        return replace(whole, panels=tuple(panels))

    def drag(self, pointer):
        self.dragged_in = pointer.panel
        super().drag(pointer)


def test_a_point_is_dragged_in_any_panel_and_moves_in_all(launch):
    data = Data.of([1, 5, 9], [2, 3, 8])
    app = launch(Scene(data, workspace="losses", layers=frozenset({"fits"})))
    plot = app.canvas
    plot.set_view(ThreePanels(app.context))
    app.context.invalidate()
    app.settle()
    first, second, third = plot.frames
    assert first.rect.right() < second.rect.left() < second.rect.right() < third.rect.left()
    assert {"Panel 1", "Panel 2", "Panel 3"} <= {text for text, _, _ in drawn_texts(plot)}
    assert not text_faults(plot)

    def at(frame, x, y):
        return QPoint(*(round(float(each)) for each in frame.pixels(x, y)))

    QTest.mousePress(plot, LEFT, pos=at(third, 5, 3))
    QTest.mouseMove(plot, at(first, 5, 7))
    assert (plot.view.dragged_in, app.point(1)[0]) == (2, pytest.approx(0, abs=0.05))
    QTest.mouseMove(plot, at(third, 4, 7))
    app.let_go(at(third, 4, 7))
    assert app.point(1) == pytest.approx((4, 7), abs=0.05)
    image = plot.grab().toImage()
    assert {image.pixelColor(at(frame, 4, 7)).name() for frame in plot.frames} == {app.context.theme.ink}


@pytest.fixture
def gliding(launch):
    """A red point, at the start of its way from one scene to the next, with the clock stopped."""
    scenes = Scene(Data.of([2], [2])), Scene(Data.of([16], [12]), axes=(0, 20, 0, 20))
    app = launch(Document(scenes))

    def picture(scene):
        point = Call(Sketch.markers, scene.data.x[0], scene.data.y, RED)
        return Picture(Axis(*scene.axes[:2]), Axis(*scene.axes[2:]), ((point,),))

    app.start = place_of_red(show(app, picture))
    app.motion = Motion.of(app.context)
    app.motion.is_on = True
    app.context.editor.navigate(Document.forward)
    app.motion.clock.pause()
    app.settle()
    app.end = tuple(map(float, app.canvas.frame.pixels(16, 12)))
    return app


def test_a_point_glides_to_its_place_in_the_next_scene(gliding):
    for share in (0, 0.5, 1):
        gliding.motion.clock.setCurrentTime(round(share * DURATION_MS))
        expected = (1 - share) * np.array(gliding.start) + share * np.array(gliding.end)
        assert place_of_red(gliding.canvas) == pytest.approx(expected, abs=1)


def test_what_both_scenes_have_keeps_its_colour_on_the_way(gliding):
    def picture(scene):
        block = Call(Sketch.band, np.array([0.0, 1.0]), np.zeros(2), np.ones(2), "#4080c0")
        return Picture(*UNIT, ((block, Call(Sketch.horizontal, scene.axes[1] / 100, RED)),))

    gliding.motion.finish()
    plot = show(gliding, picture)
    plot.grab()
    gliding.context.editor.navigate(partial(replace, current=0))
    gliding.motion.clock.pause()
    gliding.settle()
    gliding.motion.clock.setCurrentTime(DURATION_MS // 2)
    colour = plot.grab().toImage().pixelColor(gliding.at(0.5, 0.5))
    assert colour.getRgb()[:3] == pytest.approx((0x40, 0x80, 0xC0), abs=2)


def test_an_export_never_shows_a_half_way_frame(gliding):
    def exported():
        image = QImage(gliding.canvas.size(), QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            gliding.canvas.draw_into(painter)
        return pixels(image)

    gliding.motion.clock.setCurrentTime(DURATION_MS // 2)
    half_way = exported()
    gliding.motion.finish()
    assert half_way == exported()


def test_a_drag_ends_the_easing_and_is_never_eased(gliding):
    editor = gliding.context.editor
    editor.begin_gesture("drag")
    assert place_of_red(gliding.canvas) == pytest.approx(gliding.end, abs=1)
    editor.preview(partial(replace, data=Data.of([4, 4, 4], [5, 5, 5])))
    editor.end_gesture()
    editor.edit("", partial(data_edits.move_point, row=0, x=4.0, y=6.0))
    assert gliding.motion.progress == 1


def test_motion_can_be_turned_off(gliding):
    gliding.motion.finish()
    gliding.motion.is_on = False
    gliding.context.editor.navigate(partial(replace, current=0))
    gliding.settle()
    assert place_of_red(gliding.canvas) == pytest.approx(gliding.start, abs=1)


def test_every_workspace_eases_into_the_picture_it_would_have_shown(app):
    motion = Motion.of(app.context)
    motion.is_on = True
    for workspace in ("losses", "overfitting", "variance", "descent"):
        app.window.grab()
        app.context.editor.look(partial(replace, workspace=workspace, paused_at=3))
        motion.clock.pause()
        app.settle()
        motion.clock.setCurrentTime(DURATION_MS - 1)
        nearly = app.canvas.grab().toImage()
        app.window.grab()
        motion.finish()
        assert differing_pixels(nearly, app.canvas.grab().toImage()) < nearly.width() * nearly.height() / 100


def test_side_plots_catch_up_while_the_hand_rests(launch):
    app = launch(Scene(Data.of([1, 5, 9], [2, 3, 8]), workspace="losses"))
    app.hold((5, 3), (5, 9))
    app.settle()

    def is_up_to_date(plot):
        on_screen = screenshot(app.window).copy(plot.rect().translated(plot.mapTo(app.window, QPoint())))
        return not differing_pixels(on_screen, plot.grab().toImage())

    wait_until(lambda: all(map(is_up_to_date, app.plots)))
    app.let_go(app.at(5, 9))
    assert app.point(1) == pytest.approx((5, 9), abs=0.05)
