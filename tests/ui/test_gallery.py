"""The gallery of lessons."""

from dataclasses import replace

from PIL import Image
from PySide6.QtWidgets import QListWidget

from regviz.document import lessons
from regviz.ui.panels.dialogs import gallery
from regviz.ui.style.theme import THEMES
from tests.ui.driver import send_key
from tests.ui.written import document_in


def test_every_lesson_is_in_view_and_opens_by_keyboard_or_mouse(app):
    every = lessons.bundled_lessons()
    app.press("Ctrl+L")
    dialog = app.dialog()
    cards = dialog.findChild(QListWidget)
    assert not dialog.isModal()
    assert dialog.size().boundedTo(app.window.size()) == dialog.size()
    places = [cards.visualItemRect(cards.item(index)) for index in range(len(every))]
    assert all(map(cards.viewport().rect().contains, places))
    for key in ("Down", "Left", "Return"):
        send_key(key, dialog.focusWidget())
    app.settle()
    assert (app.document.title, app.dialog()) == (every[4].title, None)
    app.press("Ctrl+L")
    app.tap(app.dialog().findChild(QListWidget).viewport(), places[6].center())
    assert (app.document.title, app.dialog()) == (every[6].title, None)


def test_each_lesson_has_a_summary_small_covers_and_a_way_on():
    every = lessons.bundled_lessons()
    for lesson, after in zip(every, (*every[1:], None), strict=True):
        document = document_in(lesson.path)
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
