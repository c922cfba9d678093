"""Spare copies of unsaved work: kept however the program ends, and offered when it next starts."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.ui.driver import PATIENCE_SECONDS, spare_copies, wait_until
from tests.ui.processes import printed, started
from tests.ui.tables import table
from tests.ui.written import scene_in, wait_for_copies


def offered(launch):
    app = launch()
    app.window.recovery.offer()
    app.settle()
    return app


def test_points_are_recovered_after_a_kill_but_not_from_a_live_window(launch):
    with started("edit_and_wait") as victim:
        points = json.loads(victim.stdout.readline())
        survivor = launch()
        survivor.click(2, 15)
        wait_until(lambda: len(spare_copies()) == 2)
        assert offered(launch).news == ""
        victim.kill()
    app = offered(launch)
    assert offered(launch).news == ""
    app.tap(app.button("Restore"))
    assert app.scene.data.y.tolist() == points
    assert len(points) == 17
    assert app.window.isWindowModified()
    assert app.news == ""
    survivor.abandon()
    assert "Unsaved work" in offered(launch).news


def test_an_interrupt_keeps_even_the_last_edit(home):
    printed("edit_and_interrupt", status=130)
    (kept,) = home.glob("unsaved-*.regviz")
    assert len(scene_in(kept).data) == 17


@pytest.mark.skipif(sys.platform == "win32", reason="there are no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_last_edit_of_every_document_and_still_ends_the_program(name):
    with started("edit_two_and_idle") as process:
        assert process.stdout.readline()
        assert not spare_copies()
        process.send_signal(signal.Signals[name])
        assert process.wait(PATIENCE_SECONDS) == -signal.Signals[name]
    scenes = [scene_in(path) for path in spare_copies()]
    assert sorted((len(scene.data), scene.model.lam) for scene in scenes) == [(1, 7), (17, 0)]


def test_logging_out_keeps_the_last_edit_before_the_session_goes_on():
    printed("edit_and_log_out", status=9)
    assert [len(scene_in(path).data) for path in spare_copies()] == [17]


def leave_work_behind(launch, y):
    app = launch()
    app.click(2, y)
    app.abandon()
    return app.scene.data.y.tolist()


def test_the_work_of_two_windows_is_offered_in_turn(launch):
    left = [leave_work_behind(launch, y) for y in (12, 18)]
    app = offered(launch)
    app.tap(app.button("Restore"))
    assert app.scene.data.y.tolist() in left
    app.tap(app.button("Discard"))
    assert app.news == ""
    assert [scene_in(path).data.y.tolist() for path in spare_copies()] == [app.scene.data.y.tolist()]


def test_the_offer_outlasts_other_news_and_dismissing_it_keeps_the_work(launch):
    leave_work_behind(launch, 12)
    app = offered(launch)
    app.paste(table((1, 2), (3, 4)))
    assert "2 points" in app.news
    app.tap(app.window.notice.cross)
    assert "Unsaved work" in app.news
    app.tap(app.window.notice.cross)
    assert app.news == ""
    app.window.close_unsaved()
    assert "Unsaved work" in offered(launch).news


def test_the_spare_copy_goes_once_the_work_is_saved(app, home, path):
    app.click(2, 15)
    wait_until(spare_copies)
    app.save_as(path)
    app.press("Ctrl+N")
    wait_until(lambda: not spare_copies())
    assert app.window.close()
    assert not list(home.glob("unsaved*"))


def test_a_damaged_spare_copy_is_named_and_can_be_discarded(launch, home):
    home.mkdir()
    (damaged := home / "unsaved-0.regviz").write_text('{"format": "regviz", "ver')
    app = offered(launch)
    app.tap(app.button("Restore"))
    assert "damaged" in app.news
    app.tap(app.button("Discard"))
    assert not damaged.exists()


def restart(launch, app):
    app.abandon()
    return offered(launch)


def test_a_lesson_and_a_restore_each_leave_the_other_copies_alone(launch, edited):
    edited.open_lesson()
    app = restart(launch, edited)
    app.click(2, 15)
    app.click(3, 15)
    app.tap(app.button("Restore"))
    wait_for_copies(app, 21, 22)
    app.press("Ctrl+Z")
    app.click(4, 15)
    wait_for_copies(app, 21, 23)


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_restored_document_remembers_its_file_and_what_was_in_it(launch, edited, path, is_changed):
    app = restart(launch, edited)
    if is_changed:
        path.write_bytes(path.read_bytes() + b"\n")
    assert path.name in app.news
    app.tap(app.button("Restore"))
    app.press("Ctrl+S")
    assert len(scene_in(path).data) == (20 if is_changed else 21)
    assert ("has changed" in app.news) == is_changed


@pytest.mark.parametrize("note", [None, "[1", '{"name": 3}'])
def test_a_copy_with_no_usable_note_is_restored_even_behind_a_damaged_one(app, home, note):
    old = shutil.copy(Path(__file__).parents[1] / "document/version-1.regviz", home / "unsaved-0.regviz")
    os.utime(old, (1e9, 1e9))
    if note:
        old.with_suffix(".json").write_text(note)
    (home / "unsaved-1.regviz").write_text("{")
    app.window.recovery.offer()
    app.tap(app.button("Restore"))
    app.tap(app.window.notice.cross)
    app.tap(app.button("Restore"))
    assert app.scene.data.y.tolist() == scene_in(old).data.y.tolist()
    assert app.window.isWindowModified()
