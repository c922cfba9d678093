"""From one picture to the next: marks ease, settings travel, descents carry on, and panes glide."""

from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.edits import data_edits
from regviz.document.scene import Entry, Narration, Scene
from regviz.ui.drawing import Call, Sketch
from regviz.ui.drawing.journey import JOURNEY_MS
from regviz.ui.drawing.motion import DURATION_MS
from regviz.ui.drawing.picture import Axis, Picture
from regviz.ui.stage.arranging import Departure
from regviz.ui.state.workers import Queue
from tests.ui.afresh import colours, differing_pixels
from tests.ui.driver import LEFT, pixels, send_key, wait_until
from tests.ui.staging import RED, UNIT, show_picture

X, Y = np.array([1.0, 2, 4, 7, 9]), np.array([2.0, 3, 3, 9, 8])
PLAIN = Scene(Data.of(X, Y), layers=frozenset({"fits"}), narration=Narration("A scene"))


@pytest.fixture(autouse=True)
def no_fit_is_too_slow(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr("regviz.ui.drawing.journey._SLOWEST_FIT_SECONDS", 1e9)


def ridge(lam, **changes):
    return replace(PLAIN, models=(Entry(Model(lam=lam, scaling="raw")),), **changes)


def watching(launch, *scenes):
    app = launch(Document(scenes))
    app.motion.is_on = True
    return app


def turn(app, key="PgDown", share=0.5):
    """Stops that share of the way through the settings' journey."""
    send_key(key, app.canvas)
    app.motion.clock.setCurrentTime(DURATION_MS)
    app.motion.journey.clock.pause()
    app.settle()
    app.motion.journey.clock.setCurrentTime(round(share * JOURNEY_MS))
    app.settle()


def test_lambda_travels_through_true_fits_while_the_document_has_already_arrived(launch, monkeypatch):
    app = watching(launch, ridge(1), ridge(100), ridge(0))
    turn(app)
    x = X - X.mean()
    assert app.fit().coefficients[1] == pytest.approx(x @ Y / (x @ x + 10))
    assert app.row("lam").field.text() == "10"
    assert app.document.scene.model.lam == 100
    assert not app.context.editor.state.modified

    turn(app, share=0)  # another turn sets out from where this one had got to
    assert app.scene.model.lam == 10
    app.motion.journey.clock.resume()
    wait_until(lambda: not app.context.is_passing)
    assert app.scene is app.document.scenes[2]

    turn(app, "PgUp")
    assert 0 < app.scene.model.lam < 100
    QTest.mouseClick(app.canvas, LEFT, pos=app.at(*app.point(0)))
    assert app.scene.model.lam == 100

    turn(app, "PgUp")
    with monkeypatch.context() as patch:  # a fit that takes too long
        patch.setattr("regviz.ui.drawing.journey._SLOWEST_FIT_SECONDS", -1)
        patch.setattr(app.context.workers, "is_busy", lambda *queues: Queue.FIT in queues)
        app.motion.journey.clock.setCurrentTime(JOURNEY_MS * 2 // 3)
    assert app.scene.model.lam == 1

    app.motion.is_on = False
    send_key("PgDown", app.canvas)
    assert app.scene.model.lam == 100


def test_a_descent_carries_on_from_scene_to_scene(clock, launch):
    entry = Entry(Model(scaling="raw"), Descent(alpha=0.001, steps=200))
    going = replace(PLAIN, models=(entry,), layers=frozenset({"descent"}))
    reworded = replace(going, narration=Narration("Other words"))
    app = watching(launch, replace(going, paused_at=0), replace(going, paused_at=99), going, reworded)
    playback = app.context.playback
    turn(app)
    assert playback.step == 9
    app.motion.finish()
    app.settle()
    assert playback.step == 99
    app.press("PgDown")
    assert (playback.step, playback.is_playing) == (99, True)
    app.press("End", "PgDown")
    assert (playback.step, playback.is_playing) == (200, False)


def test_panes_glide_out_and_leave_nothing_behind(launch):
    words = replace(PLAIN, narration=Narration("Recap", words_only=True))
    app = watching(launch, replace(PLAIN, layers=frozenset({"fits", "plots"})), PLAIN, words, PLAIN)
    stage = app.window.stage

    def half_way():
        send_key("PgDown", app.window.focusWidget())
        app.motion.clock.pause()
        app.settle()
        app.motion.clock.setCurrentTime(DURATION_MS // 2)
        places = [each.geometry() for each in stage.findChildren(Departure) if each.isVisible()]
        canvas, image = stage.canvas.geometry(), app.canvas.grab().toImage()
        app.motion.finish()
        assert not any(each.isVisible() for each in stage.findChildren(Departure))
        return places, canvas, image

    leaving, canvas, _ = half_way()
    assert [each.left() for each in leaving] == pytest.approx([canvas.right() + 1] * 2, abs=1)
    whole = stage.canvas.geometry()
    assert half_way()[0] == [whole]
    _, canvas, faint = half_way()
    assert canvas == whole
    point, paper = app.at(*app.point(3)), 255
    full = app.canvas.grab().toImage().pixelColor(point).red()
    assert faint.pixelColor(point).red() == pytest.approx((full + paper) / 2, abs=5)


def test_motion_is_switched_off_and_stays_off(launch, monkeypatch):
    monkeypatch.setattr("regviz.ui.drawing.motion.QGuiApplication", Mock(platformName=lambda: "xcb"))
    app = launch()
    assert app.motion.is_on
    app.menu("View", "Motion")
    assert not app.motion.is_on
    assert not launch().motion.is_on


def test_a_drag_ends_the_panes_glide(app):
    motion, canvas = app.motion, app.window.stage.canvas
    motion.is_on, before = True, canvas.size()
    send_key("2", app.canvas)
    motion.clock.pause()
    app.settle()
    assert canvas.size() == before
    app.context.editor.begin_gesture("drag")
    assert canvas.size() != before
    assert app.canvas.growth.isNull()


def place_of_red(plot):
    blue, green, red, _ = colours(plot.grab().toImage()).transpose(2, 0, 1)
    down, across = np.nonzero((red > 240) & (green < 20) & (blue < 20))
    return across.mean() + 0.5, down.mean() + 0.5


@pytest.fixture
def gliding(launch):
    """A red point, at the start of its way from one scene to the next, with the clock stopped."""
    scenes = Scene(Data.of([2], [2])), Scene(Data.of([16], [12]), axes=(0, 20, 0, 20))
    app = launch(Document(scenes))

    def picture(scene):
        point = Call(Sketch.markers, scene.data.x[0], scene.data.y, RED)
        return Picture(Axis(*scene.axes[:2]), Axis(*scene.axes[2:]), ((point,),))

    app.start = place_of_red(show_picture(app, picture))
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
    plot = show_picture(gliding, picture)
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
    motion = app.motion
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
