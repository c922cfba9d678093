"""Several documents in one window, and files that others change: nothing goes without a question."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from regviz.document import history, lessons
from regviz.document.document import Document
from regviz.document.scene import Narration
from tests.scenes import plain_scene
from tests.ui.driver import give_keyboard, overtype, send_key, spare_copies
from tests.ui.tables import table
from tests.ui.written import scene_in, wait_for_copies


def test_quitting_asks_about_a_document_that_a_saved_one_displaced(edited, path, home):
    edited.press("Ctrl+N")
    edited.click(2, 5)
    wait_for_copies(edited, 21, 1)
    edited.save_as(path.with_name("other.regviz"))
    wait_for_copies(edited, 21)
    edited.press("Ctrl+Q")
    assert len(edited.scene.data) == 21
    assert path.name in edited.answer("Save")
    assert not edited.window.isVisible()
    assert len(scene_in(path).data) == 21
    assert not list(home.glob("unsaved*"))


def test_quitting_asks_about_each_and_cancel_takes_back_every_answer(edited, path):
    edited.press("Ctrl+N")
    edited.click(2, 5)
    edited.press("Ctrl+Q")
    assert "Untitled" in edited.answer("Discard")
    assert path.name in edited.answer("Cancel")
    wait_for_copies(edited, 21, 1)
    edited.press("Ctrl+Q")
    edited.answer("Discard all")
    assert not edited.window.isVisible()
    assert (spare_copies(), len(scene_in(path).data)) == ([], 20)


def test_work_beyond_the_reach_of_undo_is_in_the_file_menu(edited, path, monkeypatch):
    monkeypatch.setattr(history, "MAX_UNDO_STEPS", 1)
    edited.press("Ctrl+N")
    assert "Unsaved work" in edited.news
    edited.click(2, 5)
    edited.click(3, 5)
    edited.menu("File", "Unsaved work", path.name)
    edited.press("Ctrl+S")
    assert len(scene_in(path).data) == 21
    wait_for_copies(edited, 2)


def test_saving_asks_before_replacing_what_another_window_saved(launch, edited, path):
    other = launch()
    other.open(path)
    other.set(degree=4)
    other.press("Ctrl+S")
    edited.press("Ctrl+S")
    assert (scene_in(path).model.degree, edited.window.isWindowModified()) == (4, True)
    edited.tap(edited.button("Replace it"))
    assert len(scene_in(path).data) == 21
    other.press("Ctrl+S")
    other.tap(other.button("Save as…"))
    other.name_file(path.with_name("mine.regviz"))
    assert (len(scene_in(path).data), scene_in(path.with_name("mine.regviz")).model.degree) == (21, 4)


def test_a_change_is_told_by_content_and_its_question_goes_with_the_document(edited, path):
    os.utime(path, (0, 0))
    give_keyboard(edited.window)
    for _ in range(2):
        send_key("Ctrl+S", edited.canvas)
    edited.settle()
    assert edited.news == "Saved work.regviz."
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"mse", b"mae"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited.press("Ctrl+S")
    assert "Replace it" in edited.window.notice.buttons
    edited.press("Ctrl+N")
    assert "Replace it" not in edited.window.notice.buttons


def test_saving_includes_the_value_being_typed_in_a_field_or_a_cell(edited, path):
    overtype(edited.row("lam").field, "2.5")
    edited.press("Ctrl+S")
    assert scene_in(path).model.lam == 2.5
    edited.menu("Data", "Table of points")
    cells = edited.window.stage.sides[0].table
    cells.setFocus()
    cells.setCurrentIndex(cells.model().index(0, 1))
    edited.press("F2")
    overtype(cells.findChild(QLineEdit), "42")
    edited.press("Ctrl+S")
    assert (scene_in(path).data.y[0], edited.window.isWindowModified()) == (42, False)
    assert QApplication.focusWidget() is cells
    overtype(edited.row("lam").field, "3")
    edited.menu("File", "Save")
    assert scene_in(path).model.lam == 3
    overtype(edited.row("lam").field, "lots")
    edited.press("Ctrl+S")
    assert "without the value being typed" in edited.news


@pytest.mark.parametrize("key", ["Ctrl+Q", "Ctrl+N", "PgDown"])
def test_a_value_being_typed_stays_with_its_own_scene(launch, key):
    app = launch(Document((plain_scene(),) * 2))
    overtype(app.row("lam").field, "2.5")
    app.press(key)
    (state,) = app.context.editor.history.unsaved
    assert [scene.model.lam for scene in state.document.scenes] == [2.5, 0]
    assert (app.dialog(QMessageBox) is not None) == (key == "Ctrl+Q")


@pytest.mark.parametrize("is_lesson", [False, True])
def test_a_table_never_takes_a_saved_documents_name(launch, path, is_lesson):
    app = launch(replace(plain_scene(), narration=Narration("One" * is_lesson)))
    app.save_as(path)
    (marks := path.with_name("marks.csv")).write_text(table((1, 2), (3, 4)))
    app.open(marks)
    assert ("marks.csv" in app.window.windowTitle(), app.document.is_lesson) == (True, False)
    app.press("Ctrl+S")
    assert app.dialog() is not None
    assert len(scene_in(path).data) == 20


def test_a_table_can_be_put_in_a_lessons_scene(launch):
    app = launch(Document((plain_scene(),) * 2))
    app.paste(table((1, 2), (3, 4)))
    app.tap(app.button("Put it in the lesson's scene"))
    assert [len(scene.data) for scene in app.document.scenes] == [2, 20]
    assert app.context.editor.history.unsaved == [app.context.editor.state]


def test_a_bundled_lesson_is_not_overwritten_however_its_path_is_spelt(app, tmp_path, monkeypatch):
    folder = shutil.copytree(lessons.RESOURCES / "lessons", tmp_path / "lessons")
    monkeypatch.setattr(lessons, "RESOURCES", tmp_path)
    monkeypatch.chdir(folder)
    before = (lesson := lessons.lesson_paths()["descent"]).read_bytes()
    app.window.files.open(Path("..", "lessons", lesson.name))
    app.settle()
    app.press("PgDown", "Ctrl+S")
    assert (app.document.is_lesson, lesson.read_bytes()) == (True, before)
    assert app.dialog() is not None


def test_r_leaves_a_plain_document_and_its_copy_alone(app):
    app.press("Ctrl+N")
    app.click(2, 5)
    app.press("R")
    assert (len(app.scene.data), "not a lesson" in app.news) == (1, True)
    wait_for_copies(app, 1)


def test_a_ready_made_set_does_not_take_a_saved_documents_name(app, path):
    app.save_as(path)
    app.pick(app.window.top_bar.data, "Penguins")
    assert (app.context.editor.state.origin.path, len(app.scene.data)) == (None, 342)


def test_the_news_of_where_changes_went_soon_leaves_the_plot(app):
    app.click(5, 12)
    app.menu("Lessons", "Set-ups", "Hold b still")
    assert "Unsaved work" in app.news
    assert app.window.notice.glance.isActive()
    app.window.notice.glance.timeout.emit()
    assert not app.window.notice.isVisible()
