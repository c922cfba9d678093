"""Turning the page: settings travel, descents carry on, and panes leave gently."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.scene import Entry, Narration, Scene
from regviz.ui.drawing.journey import JOURNEY_MS
from regviz.ui.drawing.motion import DURATION_MS
from regviz.ui.panels.controls.offering import offered
from regviz.ui.stage.arranging import Departure
from regviz.ui.state.workers import Queue
from tests.ui.driver import LEFT, send_key, wait_until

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
    app.motion = app.window.looks.motion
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


def test_a_descent_carries_on_from_scene_to_scene(launch):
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
    assert playback.is_playing
    assert playback.step >= 99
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


def test_a_scene_offers_what_it_varies():
    def of(*scenes):
        return offered(Document(scenes, current=1))

    cubic = replace(PLAIN, models=(Entry(Model(degree=3, lam=1, scaling="raw")),))
    assert of(ridge(0), ridge(1), cubic) == ("lam", "degree")
    assert of(ridge(1), ridge(1)) == ()
    assert of(ridge(0, data=Data.of(X, -Y)), ridge(1)) == ()
    assert of(ridge(0), ridge(1, narration=Narration(controls=("n",)))) == ("n",)
    assert of(ridge(0), ridge(1, narration=Narration(words_only=True))) == ()
    assert offered(Document((ridge(0), ridge(1)), current=1).with_scene(ridge(0))) == ("lam",)
    assert offered(Document((ridge(0), ridge(0)), current=1).with_scene(ridge(1))) == ("lam",)
