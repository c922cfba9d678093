"""Saving, opening, closing and settings: work is never lost without undo or a question."""

import errno
import os

import pytest
from PySide6.QtCore import QThread

from regviz.document.io import storage
from regviz.support.tasks import finish
from regviz.ui.shell.looks import remembered_theme
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import send_key, spare_copies, wait_until
from tests.ui.tables import table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.regviz"


def fill_the_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


def test_a_saved_document_reopens_to_the_same_picture_and_numbers(launch, path):
    app = launch("Penguins")
    app.set(loss="Huber", degree=3, lam=2, steps=300, batch=20)
    app.press("Space", ".", "+")
    assert app.window.isWindowModified()
    app.press("Ctrl+S")
    app.name_file(path.with_suffix(""))
    assert not app.window.isWindowModified()
    app.tap(app.window.notice.cross)
    other = launch()
    other.menu("File", "Open recent", path.name)
    assert other.window.windowTitle() == app.window.windowTitle()
    assert other.table() == app.table()
    assert other.run.path.tolist() == app.run.path.tolist()
    assert differing_pixels(other.window.stage.grab().toImage(), app.window.stage.grab().toImage()) == 0


def test_the_modified_mark_follows_undo_across_a_save(app, path):
    app.click(2, 15)
    app.save_as(path)
    app.press("Ctrl+Z")
    assert app.window.isWindowModified()
    app.press("Ctrl+Shift+Z")
    assert not app.window.isWindowModified()
    app.click(3, 15)
    app.press("Ctrl+S")
    assert app.dialog() is None
    assert len(finish(storage.load(path)).scene.data) == 22


def test_a_failed_save_says_so_and_leaves_the_old_file(app, path, monkeypatch):
    app.save_as(path)
    old = path.read_bytes()
    app.click(2, 15)
    fill_the_disk(monkeypatch)
    app.press("Ctrl+S")
    assert "work.regviz was not saved" in app.news
    assert app.window.isWindowModified()
    assert path.read_bytes() == old
    assert not list(path.parent.glob(".*"))


def test_a_failed_save_stays_on_show_when_keeping_a_spare_copy_fails_too(app, path, monkeypatch):
    fill_the_disk(monkeypatch)
    app.click(2, 15)
    wait_until(lambda: "cannot be kept safe" in app.news)
    app.save_as(path)
    app.click(3, 15)
    assert "work.regviz was not saved" in app.news


def test_saving_under_a_tables_name_replaces_nothing_unasked(app, tmp_path):
    (document := tmp_path / "marks.csv.regviz").write_text("precious")
    app.save_as(tmp_path / "marks.csv")
    assert document.read_text() == "precious"
    app.tap(app.button("Replace it"))
    assert len(finish(storage.load(document)).scene.data) == 20
    assert not (tmp_path / "marks.csv").exists()


def test_whatever_replaces_unsaved_points_can_be_undone(app, path):
    app.save_as(path)
    app.click(2, 15)
    mine = app.scene.data
    for replace_them in (
        lambda: app.press("Ctrl+N"),
        lambda: app.menu("Data", "Data set", "Five points"),
        lambda: app.open_lesson(),
        lambda: app.paste(table((1, 2), (3, 4))),
        lambda: app.open(path),
    ):
        replace_them()
        assert len(app.scene.data) != len(mine)
        app.press("Ctrl+Z")
        assert app.scene.data is mine
        assert app.window.isWindowModified()
        assert path.name in app.window.windowTitle()


def test_saving_never_writes_over_a_bundled_lesson(app):
    app.open_lesson()
    assert app.document.is_lesson
    assert app.context.editor.state.origin.path is None


def test_closing_asks_about_unsaved_work(app, home):
    app.click(2, 15)
    wait_until(spare_copies)
    app.press("Ctrl+Q")
    app.answer("Cancel")
    assert app.window.isVisible()
    app.press("Ctrl+Q")
    app.answer("Discard")
    assert not app.window.isVisible()
    app.window.stop(forget_unsaved=False)
    assert not list(home.glob("unsaved*"))


def test_closing_waits_for_the_save_and_stays_open_if_it_fails(app, path, monkeypatch):
    app.click(2, 15)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        app.press("Ctrl+Q")
        app.answer("Save")
        app.name_file(path)
    assert app.window.isVisible()
    app.press("Ctrl+Q")
    app.answer("Save")
    app.name_file(path)
    assert not app.window.isVisible()
    assert len(finish(storage.load(path)).scene.data) == 21


def test_closing_while_busy_stops_every_worker(launch, tmp_path):
    app = launch()
    app.window.exports.picture(tmp_path / "descent.gif")
    wait_until(app.window.notice.progress.isVisible)
    send_key("4", app.canvas)
    wait_until(app.context.workers.is_busy)
    assert not app.window.close()
    assert "descent.gif" in app.answer("Quit without it")
    assert not [thread for thread in app.window.findChildren(QThread) if thread.isRunning()]
    assert not app.window.exports.is_busy
    assert not (tmp_path / "descent.gif").exists()


def test_size_theme_and_text_size_are_remembered(launch):
    app = launch()
    app.window.resize(800, 560)
    app.press("Ctrl+D", "Ctrl+-", "F5", "Ctrl+Q")
    again = launch()
    assert (again.context.theme.name, again.context.theme.scale) == ("dark", 0.85)
    assert (again.window.height(), again.window.isFullScreen()) == (560, False)
    assert screenshot(again.window).pixelColor(again.window.rect().center()).lightness() < 128


def test_damaged_settings_are_ignored(launch, home):
    home.mkdir()
    (home / "settings.ini").write_text("[General]\ntheme=plaid\ntext_size=nan\ngeometry=7\nrecent=a, b\n")
    app = launch()
    assert (app.context.theme, app.window.width()) == (remembered_theme(), 1280)
    assert (app.context.theme.name, app.context.theme.scale) == ("light", 1)
