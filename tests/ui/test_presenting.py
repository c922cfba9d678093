"""In front of a class: the slide, the remote, the laser and the pen, and what is kept afterwards."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.scene import Entry, Narration
from regviz.ui.panels.controls.offering import offered
from tests.ui.driver import LEFT, NO_MODIFIER
from tests.ui.staging import FOUR_POINTS, TWO_PANELS, narrated
from tests.ui.texts import slide_faults
from tests.ui.written import document_in


def test_present_fills_the_screen_and_comes_back(app):
    window, size = app.window, app.window.size()
    app.press("F5")
    assert window.isFullScreen()
    assert not any(part.isVisible() for part in (window.panel, window.top_bar, window.menuBar()))
    app.press("Esc")
    assert (window.isFullScreen(), window.size(), app.context.theme.scale) == (False, size, 1)
    assert window.panel.isVisible()


def test_present_enlarges_the_text_with_the_screen(app):
    app.press("F5")
    scales = []
    for size in ((1280, 720), (1920, 1080)):
        app.resize(*size)
        scales.append(app.context.theme.scale)
    app.press("Ctrl+=")
    assert 1.2 < scales[0] < scales[1] < app.context.theme.scale


def test_every_workspace_makes_a_slide(app):
    app.present()
    for workspace in "1234":
        app.press(workspace, "End")
        assert slide_faults(app) == [], workspace


def test_a_slide_keeps_to_the_scores_that_its_caption_names(app):
    app.press("2")
    app.narrate(caption="See the RMSE.")
    whole = app.table()[0]
    assert "MAE" in whole
    app.press("F5")
    assert app.table()[0] == {title: whole[title] for title in ("Model", "Exact fit", "RMSE")}


def test_buttons_fade_in_present_until_the_mouse_moves(app):
    app.press("Ctrl+K", "Ctrl+K", "F5")
    effect, stillness = app.window.stage.caption.forward.graphicsEffect(), app.window.fading.stillness
    stillness.timeout.emit()
    assert effect.opacity() == 0
    QTest.mouseMove(app.window.windowHandle(), QPoint(5, 300))
    assert (effect.opacity(), stillness.isActive()) == (1, True)
    app.press("Esc")
    assert (effect.opacity(), stillness.isActive()) == (1, False)


def test_present_has_no_cards_so_the_title_has_the_equations(first):
    first.present()
    assert "MAE:  ŷ = 3.75 + 1.441x" in first.window.stage.canvas.title.text()
    assert all(first.window.strip.rows[name].track.width() > 100 for name in ("degree", "alpha"))
    first.press("E")
    assert "ŷ" not in first.window.stage.canvas.title.text()


def titled(*scenes):
    found = (replace(s, narration=replace(s.narration, title=f"T{n}")) for n, s in enumerate(scenes, 1))
    return Document(tuple(found))


def hold_key(app, key):
    """As X11 sends it: only some of the repeats are marked as such."""
    QTest.keyPress(QApplication.focusWidget(), key)
    for instant, is_marked in enumerate((False, True, False), 1):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            event = QKeyEvent(kind, key, NO_MODIFIER, "", is_marked)
            event.setTimestamp(instant)
            QApplication.sendEvent(QApplication.focusWidget(), event)
    app.settle()


def in_window(app, x, y):
    return app.canvas.mapTo(app.window, app.at(x, y))


def test_a_remote_runs_a_lesson(launch):
    question = replace(TWO_PANELS, narration=Narration(choices=("a", "b"), correct=1))
    app = launch(titled(FOUR_POINTS, question, FOUR_POINTS, FOUR_POINTS))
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
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=in_window(app, 2, 8))
    app.press("Space", "Space")
    assert (curtain.isVisible(), app.document.current, app.document.scenes) == (False, 2, scenes)
    app.press("N", "Ctrl+Right")
    assert app.point(0)[0] == pytest.approx(1.1)
    app.press("R", "Esc")
    assert (app.news, app.window.isWindowModified()) == ("", False)
    app.press("N", "Right")
    assert (app.document.current, app.point(0)[0]) == (2, pytest.approx(1.1))


def test_the_laser_and_the_pen_change_nothing_and_ink_stays_with_its_scene(launch):
    app = launch(titled(FOUR_POINTS, FOUR_POINTS))
    scenes, handle = app.document.scenes, app.window.windowHandle()
    app.press("F5", "L")
    place = in_window(app, 2, 8)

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


def test_changes_made_in_present_wait_for_an_answer_and_earlier_work_is_safe(launch, path):
    app = launch(titled(FOUR_POINTS, FOUR_POINTS, FOUR_POINTS))
    app.click(2, 8)
    app.press("F5")
    assert not app.document.is_changed
    app.click(4, 8)
    assert app.document.is_changed
    app.press("R")
    assert len(app.scene.data) == 5
    app.press("Ctrl+S")
    app.name_file(path)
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
    assert [len(each.data) for each in document_in(path).scenes] == [5, 4, 4]
    app.tap(app.button("Put back"))
    assert [len(each.data) for each in document_in(path).scenes] == [6, 4, 5]


def test_a_slide_offers_the_controls_that_its_neighbours_vary():
    def ridge(lam, degree=1, **changes):
        scene = replace(narrated(FOUR_POINTS, "A scene"), models=(Entry(Model(degree=degree, lam=lam)),))
        return replace(scene, **changes)

    def of(*scenes):
        return offered(Document(scenes, current=1))

    assert of(ridge(0), ridge(1), ridge(1, degree=3)) == ("lam", "degree")
    assert of(ridge(1), ridge(1)) == ()
    assert of(ridge(0, data=Data.of(FOUR_POINTS.data.x, -FOUR_POINTS.data.y)), ridge(1)) == ()
    assert of(ridge(0), ridge(1, narration=Narration(controls=("n",)))) == ("n",)
    assert of(ridge(0), ridge(1, narration=Narration(words_only=True))) == ()
    assert offered(Document((ridge(0), ridge(1)), current=1).with_scene(ridge(0))) == ("lam",)
    assert offered(Document((ridge(0), ridge(0)), current=1).with_scene(ridge(1))) == ("lam",)
