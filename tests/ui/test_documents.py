"""Saving, opening and closing: work is never lost without undo or a question."""

import errno
import os
import random
from contextlib import suppress
from itertools import islice

import pytest
from PySide6.QtCore import QThread

from regviz.document.history import Origin
from regviz.document.io import storage
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.documents import VERSION_2, mutated, mutations
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import send_key, spare_copies, wait_until
from tests.ui.tables import table
from tests.ui.written import scene_in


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
    assert len(scene_in(path).data) == 22


def fill_the_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)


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
    assert len(scene_in(document).data) == 20
    assert not (tmp_path / "marks.csv").exists()


def test_whatever_replaces_unsaved_points_can_be_undone(app, path):
    app.save_as(path)
    app.click(2, 15)
    mine = app.scene.data
    for replace_them in (
        lambda: app.press("Ctrl+N"),
        lambda: app.menu("Data", "Data set", "Five points"),
        app.open_lesson,
        lambda: app.paste(table((1, 2), (3, 4))),
        lambda: app.open(path),
    ):
        replace_them()
        assert len(app.scene.data) != len(mine)
        app.press("Ctrl+Z")
        assert app.scene.data is mine
        assert app.window.isWindowModified()
        assert path.name in app.window.windowTitle()


def test_a_lesson_from_the_gallery_has_no_file_to_be_saved_over(app):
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
    assert len(scene_in(path).data) == 21


def test_closing_while_busy_stops_every_worker(app, tmp_path):
    app.window.exports.picture(tmp_path / "descent.gif")
    wait_until(app.window.notice.progress.isVisible)
    send_key("4", app.canvas)
    app.context.refresh()
    assert app.context.workers.is_busy()
    assert not app.window.close()
    assert "descent.gif" in app.answer("Quit without it")
    assert not [thread for thread in app.window.findChildren(QThread) if thread.isRunning()]
    assert not app.window.exports.is_busy
    assert not (tmp_path / "descent.gif").exists()


def changed_files_that_open(current):
    stored, changes = mutations(current, VERSION_2)
    random.Random(current).shuffle(changes)
    for change in changes:
        with suppress(InputError):
            yield change, finish(storage.decode(mutated(stored, *change), "odd.regviz"))


@pytest.mark.parametrize("current", [1, 2])
def test_a_changed_file_that_opens_can_be_shown(app, qtbot, current):
    documents = list(islice(changed_files_that_open(current), 30))
    assert len(documents) == 30
    for change, document in documents:
        with qtbot.captureExceptions() as errors:
            app.context.editor.open(document, Origin("odd.regviz"))
            app.settle()
            screenshot(app.window)
        assert not errors + app.crashes, change
