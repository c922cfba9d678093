"""The gallery of lessons, and the glossary."""

from dataclasses import replace

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from regviz.document import lessons
from regviz.document.io import storage
from regviz.support.tasks import finish
from regviz.ui.panels.dialogs import gallery
from regviz.ui.panels.dialogs.glossary import Glossary, matching, terms
from regviz.ui.style.theme import THEMES


def test_ten_lessons_fit_and_open_by_keyboard_or_mouse(app, monkeypatch):
    ten = (lessons.bundled_lessons() * 2)[:10]
    monkeypatch.setattr(gallery, "bundled_lessons", lambda: ten)
    app.window.setFixedSize(1280, 720)
    dialog = gallery.gallery(app.window, app.context.theme, app.window.files.open)
    dialog.show()
    app.settle()
    cards = dialog.findChild(QListWidget)
    assert not dialog.isModal()
    assert dialog.size().boundedTo(app.window.size()) == dialog.size()
    assert all(cards.viewport().rect().contains(cards.visualItemRect(cards.item(i))) for i in range(10))
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Return):
        QTest.keyClick(dialog.focusWidget(), key)
    app.settle()
    assert (app.document.title, dialog.isVisible()) == (ten[4].title, False)
    dialog.show()
    app.tap(cards.viewport(), cards.visualItemRect(cards.item(6)).center())
    assert (app.document.title, dialog.isVisible()) == (ten[6].title, False)


def test_each_lesson_has_a_summary_small_covers_and_a_way_on():
    every = lessons.bundled_lessons()
    for lesson, after in zip(every, (*every[1:], None), strict=True):
        document = finish(storage.load(lesson.path))
        assert document.summary == lesson.summary != ""
        assert lessons.following(document) == (after and (after.path, after.title))
        assert lessons.following(replace(document, title="My own")) is None
        for path in (lessons.cover_path(lesson.name, theme) for theme in THEMES):
            assert path.stat().st_size <= 25_000
            with Image.open(path) as cover:
                assert cover.size == (2 * gallery.COVER_SIZE).toTuple()


def test_the_tenth_lesson_comes_after_the_second(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    for name in ("10-lasso", "2-learning-rate", "1-descent"):
        (tmp_path / "lessons" / f"{name}.regviz").touch()
    monkeypatch.setattr(lessons, "RESOURCES", tmp_path)
    assert list(lessons.lesson_paths()) == ["descent", "learning-rate", "lasso"]


def test_the_glossary_typesets_every_term_and_finds_it_as_it_is_typed(app):
    dialog = Glossary(app.window, app.context.theme)
    dialog.show()
    app.settle()
    for term in terms():
        assert dialog.heading.text() == term.name
        assert not dialog.definition.block.problems
        assert matching(term.name)[0] == term
        QTest.keyClick(dialog.search, Qt.Key.Key_Down)
    for typed, name in (("r2", "R²"), ("LAMBDA", "Penalty λ"), ("tukeys", "Tukey's loss"), ("zz", "No term")):
        dialog.search.selectAll()
        QTest.keyClicks(dialog.search, typed)
        assert dialog.heading.text().startswith(name)
    assert dialog.names.count() == 0
    QTest.keyClick(dialog.search, Qt.Key.Key_Escape)
    assert not dialog.isVisible()
