"""In front of a class: the remote, the laser and the pen, pinned labels, and what is kept afterwards."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from regviz.core.data import RESPONSE, Data
from regviz.document.document import Document
from regviz.document.edits import data_edits, model_edits, term_edits
from regviz.document.edits.pin_edits import with_pins_following
from regviz.document.io import storage
from regviz.document.scene import Entry, Narration, Pin, Scene
from regviz.support.tasks import finish
from regviz.ui.drawing.picture import Axis, Frame
from regviz.ui.style.theme import LIGHT
from regviz.ui.views.canvas.pins import Shown, shapes
from tests.ui.driver import LEFT, NO_MODIFIER, RIGHT, send_text

PLAIN = Scene(Data.of([1, 3, 5, 7], [2, 3, 5, 6]), layers=frozenset({"fits"}))
PANELS = replace(PLAIN, models=(Entry(), Entry(colour=1)), layers=frozenset({"fits", "panels"}))


def lesson(*scenes):
    titled = (replace(s, narration=replace(s.narration, title=f"T{n}")) for n, s in enumerate(scenes, 1))
    return Document(tuple(titled))


def hold_key(app, key):
    """As X11 sends it: only some of the repeats are marked as such."""
    QTest.keyPress(QApplication.focusWidget(), key)
    for instant, is_marked in enumerate((False, True, False), 1):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            event = QKeyEvent(kind, key, NO_MODIFIER, "", is_marked)
            event.setTimestamp(instant)
            QApplication.sendEvent(QApplication.focusWidget(), event)
    app.settle()


def on_screen(app, x, y):
    return app.canvas.mapTo(app.window, app.at(x, y))


def label_middle(app):
    (shape,) = shapes(app.canvas.view.pins_in(0), app.context.theme, app.canvas.frame)
    return app.canvas.frame.values(shape.middle.x(), shape.middle.y())


def test_a_remote_runs_a_lesson(launch):
    question = replace(PANELS, narration=Narration(choices=("a", "b"), correct=1))
    app = launch(lesson(PLAIN, question, PLAIN, PLAIN))
    scenes, curtain = app.document.scenes, app.window.presenting.curtain
    app.press("Right", "2", "5", "Shift+F5", "Shift+F5")
    assert (app.document.current, app.document.guess, app.window.isFullScreen()) == (1, 1, True)
    assert [each.is_selected for each in app.canvas.picture.panels] == [False, False]
    app.press("Down")
    assert [each.is_selected for each in app.canvas.picture.panels] == [False, True]
    app.press("F5", "N", "Up")
    hold_key(app, Qt.Key.Key_Right)
    assert (app.document.current, app.document.asking) == (1, True)
    for blank, wake in (("B", "PgDown"), (".", "Esc"), ("B", "B")):
        app.press(blank)
        assert app.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
        app.press(wake)
        assert (curtain.isVisible(), app.document.asking, app.window.isFullScreen()) == (False, True, True)
    app.press("B")
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=on_screen(app, 2, 8))
    app.press("Space", "Space")
    assert (curtain.isVisible(), app.document.current, app.document.scenes) == (False, 2, scenes)
    app.press("N", "Ctrl+Right")
    assert app.point(0)[0] == pytest.approx(1.1)
    app.press("R", "Esc")
    assert (app.news, app.window.isWindowModified()) == ("", False)
    app.press("N", "Right")
    assert (app.document.current, app.point(0)[0]) == (2, pytest.approx(1.1))


def test_the_laser_and_the_pen_change_nothing_and_ink_stays_with_its_scene(launch):
    app = launch(lesson(PLAIN, PLAIN))
    scenes, handle = app.document.scenes, app.window.windowHandle()
    app.press("F5", "L")
    place = on_screen(app, 2, 8)

    def is_inked():
        return app.window.grab().toImage().pixelColor(place).name() == app.context.theme.warning

    QTest.mouseClick(handle, LEFT, pos=place)
    app.tap(app.window.presenting.pen)
    QTest.mousePress(handle, LEFT, pos=place - QPoint(20, 0))
    QTest.mouseMove(handle, place + QPoint(20, 0))
    QTest.mouseRelease(handle, LEFT, pos=place + QPoint(20, 0))
    seen = []
    for key in ("Esc", "Right", "Left", "X"):
        app.press(key)
        seen.append(is_inked())
    assert seen == [True, False, True, False]
    assert (app.document.scenes, app.window.isFullScreen()) == (scenes, True)


def test_changes_in_the_hall_wait_for_an_answer_and_earlier_work_is_safe(launch, tmp_path):
    app = launch(lesson(PLAIN, PLAIN, PLAIN))
    app.click(2, 8)
    app.press("F5")
    assert not app.document.is_changed
    app.click(4, 8)
    assert app.document.is_changed
    app.press("R")
    assert len(app.scene.data) == 5
    app.press("Ctrl+S")
    app.name_file(tmp_path / "a.regviz")
    saved = app.document.scenes
    app.click(4, 8)
    app.press("Right", "Right", "+", "Esc", "F5", "Esc")
    assert "Scenes 1 “T1” and 3 “T3” changed" in app.news
    app.tap(app.button("Put back"))
    assert (app.document.scenes, app.window.isWindowModified(), app.news) == (saved, False, "")
    app.press("Ctrl+Z")
    assert (len(app.scene.data), app.window.isWindowModified(), app.news) == (6, True, "")

    app.press("F5", "Right")
    app.click(4, 8)
    app.press("Esc", "PgDown")
    app.click(6, 1)  # work of its own, while the question is ignored
    app.press("Ctrl+Q")
    assert (app.news.endswith("before quitting?"), app.dialog(QMessageBox)) == (True, None)
    app.press("Ctrl+S")
    assert [len(each.data) for each in finish(storage.load(tmp_path / "a.regviz")).scenes] == [5, 4, 4]
    app.tap(app.button("Put back"))
    assert [len(each.data) for each in finish(storage.load(tmp_path / "a.regviz")).scenes] == [6, 4, 5]


def test_a_label_is_pinned_worded_moved_and_removed(launch, tmp_path):
    app = launch(PLAIN)
    app.hover(3, 3)
    app.press("Ctrl+T")
    send_text("<b>B.1</b>", app.window.label_field)
    app.press("Return")
    app.drag((3, 3), (3, 7))
    (pin,) = app.scene.pins
    assert (pin.at, pin.text, len(app.scene.data)) == (app.point(1), "<b>B.1</b>", 4)
    app.drag(label_middle(app), (6, 9))
    assert label_middle(app) == pytest.approx((6, 9), abs=0.05)
    app.click(6, 9)
    send_text("Odd & high", app.window.label_field)
    app.press("Return", "C", "Shift+Down")
    assert app.scene.pins[0].at == pytest.approx((3, 6.5), abs=0.05)
    app.window.exports.picture(tmp_path / "a.svg", "canvas")
    app.settle()
    assert "Odd &amp; high" in (tmp_path / "a.svg").read_text()
    app.click(*label_middle(app), button=RIGHT)
    assert app.scene.pins == ()
    app.press("Ctrl+Z", "Ctrl+T", "Esc")
    assert [each.text for each in app.scene.pins] == ["Odd & high"]
    app.press("C", "Delete")
    assert (app.scene.pins, len(app.scene.data)) == ((), 4)


def test_labels_stay_in_view_and_off_each_other_and_their_places(qapp):
    frame, random = Frame(QRectF(0, 0, 420, 300), Axis(0, 1), Axis(0, 1)), np.random.default_rng(0)
    for _ in range(100):
        pins = [
            Pin(tuple(random.random(2)), "The outlier pulls", tuple(random.normal(0, 0.2, 2))) for _ in "ab"
        ]
        shown = [Shown(index, pin, pin.at, False) for index, pin in enumerate(pins)]
        boxes = [each.box for each in shapes(shown, replace(LIGHT, scale=1.4), frame)]
        tips = [QPointF(*map(float, frame.pixels(*pin.at))) for pin in pins]
        assert all(frame.rect.contains(box) and not any(map(box.contains, tips)) for box in boxes)
        assert not boxes[0].intersects(boxes[1])


def test_pins_follow_what_they_point_at_or_go():
    def places(scene, edit):
        return [(pin.at, pin.panel) for pin in with_pins_following(scene, edit(scene)).pins]

    pins = Pin((3, 3)), Pin((4, 9), panel=1)
    scene, both = replace(PANELS, pins=pins), [((3, 3), 0), ((4, 9), 1)]
    assert places(scene, lambda s: data_edits.remove_point(s, 0)) == both
    assert places(scene, lambda s: data_edits.remove_point(s, 1)) == both[1:]
    assert places(scene, lambda s: term_edits.toggle_log(s, RESPONSE)) == [((3, np.log(3)), 0)]
    assert places(scene, lambda s: data_edits.plot_against(s, None)) == both[:1]
    assert places(scene, lambda s: model_edits.remove_model(s, 0)) == [((4, 9), 0)]
    assert places(scene, data_edits.clear) == []
    assert places(replace(data_edits.generate(PLAIN), pins=pins), data_edits.another_sample) == []
