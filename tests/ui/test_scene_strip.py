"""Putting a lesson together in the strip of scenes."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QThread
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QApplication

from regviz.document.document import MAX_SCENES, Document
from regviz.document.scene import Narration
from regviz.ui.io.pages import Page
from tests.scenes import plain_scene
from tests.ui.afresh import colours
from tests.ui.driver import LEFT, NO_MODIFIER, overtype, send_text, wait_until, walk_menu


def test_a_first_scene_keeps_the_settings_and_an_opened_lesson_shows_its_scenes(app):
    panel = app.window.panel
    assert not any(each.isVisible() for each in (panel.scenes_tab, panel.scenes))
    app.press("Ctrl+K")
    assert [each.isVisible() for each in (panel.scenes_tab, panel.scenes, panel.models)] == [
        True,
        False,
        True,
    ]
    app.open_lesson()
    assert (panel.scenes.isVisible(), panel.models.isVisible()) == (True, False)
    app.press("Ctrl+N")
    assert (panel.scenes_tab.isVisible(), panel.models.isVisible()) == (False, True)


def lesson(*narrations):
    scene = replace(plain_scene(), workspace="losses")
    return Document(tuple(replace(scene, narration=each) for each in narrations))


def titles(app):
    return [scene.narration.title for scene in app.document.scenes]


def spoken(view):
    model = view.model()
    return [model.index(row).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(model.rowCount())]


def click_row(app, row):
    view = app.window.panel.scenes.list
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row)).center())
    app.settle()


def test_scenes_are_visited_ordered_copied_and_deleted_and_all_of_it_undone(launch):
    app = launch(first := lesson(Narration("<b>A"), Narration("B", "Why?", "Because."), Narration("C")))
    strip, view = app.window.panel.scenes, app.window.panel.scenes.list
    assert spoken(view) == ["1. <b>A", "2. B (a question)", "3. C"]
    assert "<b>" not in view.model().index(0).data(Qt.ItemDataRole.ToolTipRole)
    click_row(app, 1)
    app.press("Down", "Ctrl+Up", "Ctrl+Up", "Ctrl+Up")
    assert (titles(app), view.currentIndex().row()) == (["C", "<b>A", "B"], 0)
    place = QPointF(view.visualRect(view.model().index(1)).bottomLeft()) + QPointF(50, -5)
    content = QMimeData()
    view.dropEvent(QDropEvent(place, Qt.DropAction.MoveAction, content, LEFT, NO_MODIFIER))
    app.tap(strip.duplicate)
    assert titles(app) == ["<b>A", "C", "C", "B"]
    app.press("Del")
    QApplication.sendEvent(
        view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
    )
    walk_menu(QApplication.activePopupWidget(), ["Delete"])
    overtype(strip.title, "R & D, " * 9 + "at length")
    app.press("Return")
    assert (app.document.title[-12:], strip.title.text()[-1]) == ("D, at length", "…")
    app.tap(strip.add_words)
    assert (titles(app), app.scene.narration.words_only) == (["<b>A", "C", "Scene 3"], True)
    app.canvas.setFocus()
    app.press(*["Ctrl+Z"] * 8)
    assert (app.document.scenes, app.document.title) == (first.scenes, "")


def test_a_new_scene_leads_to_its_words_and_offers_the_change_back(launch):
    app = launch(lesson(Narration("A"), Narration("B")))
    panel = app.window.panel
    app.set(degree=3)
    app.tap(panel.scenes_tab)
    assert spoken(panel.scenes.list)[0] == "1. A (changed)"
    app.tap(panel.scenes.add)
    assert ([scene.model.degree for scene in app.document.scenes], app.document.current) == ([3, 3, 1], 1)
    send_text("A cubic", QApplication.focusWidget())
    app.tap(app.window.stage.caption.editor.done)
    assert titles(app) == ["A", "A cubic", "B"]
    app.tap(app.button("Put it back as it was"))
    assert ([scene.model.degree for scene in app.document.scenes], app.document.current) == ([1, 3, 1], 1)
    app.set(degree=4)
    app.press("Ctrl+K")
    assert "Put it back as it was" in app.window.notice.buttons
    app.press("PgDown")
    assert app.news == ""


@pytest.fixture
def drawn(monkeypatch):
    """The titles of the scenes that get a picture."""
    titles, image = [], Page.image
    monkeypatch.setattr("regviz.ui.io.thumbnails.REST_MS", 1)
    monkeypatch.setattr(
        Page, "image", lambda page: titles.append(page.context.scene.narration.title) or image(page)
    )
    return titles


def test_pictures_are_of_the_rows_in_view_unanswered_and_drawn_again_only_on_a_change(launch, drawn):
    rest = (Narration(str(number)) for number in range(2, MAX_SCENES))
    app = launch(replace(lesson(Narration("0", "Why?", "Because."), Narration("1"), *rest), answered=True))
    thumbnails, view = app.window.thumbnails, app.window.panel.scenes.list

    def newly_drawn():
        app.settle()
        wait_until(lambda: not thumbnails.is_busy)
        found, drawn[:] = list(drawn), []
        return found

    def has_a_fit(row):
        image = thumbnails.picture_of(row)
        canvas = colours(image)[image.height() // 4 : 3 * image.height() // 4, : image.width() // 2]
        blue, _, red, _ = canvas.transpose(2, 0, 1)
        return bool((blue - red > 40).any())

    assert newly_drawn() == ["0", "1", "2", "3", "4"]
    assert (has_a_fit(0), has_a_fit(1)) == (False, True)
    click_row(app, 1)
    app.press("Ctrl+Down")
    assert newly_drawn() == []
    place = app.hold(app.point(0), app.scene.middle)
    chances = QSignalSpy(thumbnails._timer.timeout)
    wait_until(lambda: drawn or chances.count() > 20)
    assert drawn == []
    app.let_go(place)
    assert newly_drawn() == ["1"]
    app.press("Shift+F5")
    app.press("Return")
    assert newly_drawn() == []
    app.press("Esc")
    assert newly_drawn() == ["1"]
    view.scrollToBottom()
    assert newly_drawn() == ["495", "496", "497", "498", "499"]


def test_closing_in_the_middle_of_a_picture_leaves_no_thread_running(launch, drawn):
    app = launch(lesson(Narration("A"), Narration("B")))

    def threads():
        stages = [each for each in QApplication.topLevelWidgets() if hasattr(each, "canvas")]
        return [thread for each in stages for thread in each.canvas.plot.context.findChildren(QThread)]

    wait_until(lambda: any(each.isRunning() for each in threads()))
    running = threads()
    assert app.window.close()
    assert not any(each.isRunning() for each in running)
    assert not app.window.thumbnails.is_busy
