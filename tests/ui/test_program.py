"""Starting, failing and being killed: mostly in real processes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from regviz.document.io import storage
from regviz.support.tasks import finish
from tests.ui.driver import PATIENCE_SECONDS, spare_copies, wait_until
from tests.ui.tables import table

ROOT = Path(__file__).parents[2]


@contextmanager
def started(*arguments, platform="offscreen", folder=ROOT):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"QT_QPA_PLATFORM": platform, "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "tests.ui.scripted_run", *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, env=environment, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def printed(*arguments, status=0, **options):
    with started(*arguments, **options) as process:
        output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status, errors
    assert "Traceback" not in errors
    return output.splitlines()


def offered(launch):
    app = launch()
    app.window.recovery.offer()
    app.settle()
    return app


def leave_work_behind(launch, y):
    app = launch()
    app.click(2, y)
    app.window.stop(forget_unsaved=False)
    app.window.hide()
    return app.scene.data.y.tolist()


def test_points_are_recovered_after_a_kill_but_not_from_a_live_window(launch):
    with started("edit_and_wait") as survivor, started("edit_and_wait") as victim:
        points = json.loads(victim.stdout.readline())
        assert survivor.stdout.readline()
        assert offered(launch).news == ""
        victim.kill()
        victim.wait()
        app = offered(launch)
        assert offered(launch).news == ""
        app.tap(app.button("Restore"))
        assert app.scene.data.y.tolist() == points
        assert len(points) == 17
        assert app.window.isWindowModified()
        assert app.news == ""
    assert "Unsaved work" in offered(launch).news


def test_an_interrupt_keeps_even_the_last_edit(home):
    printed("edit_and_interrupt", status=130)
    (kept,) = home.glob("unsaved-*.regviz")
    assert len(finish(storage.load(kept)).scene.data) == 17


@pytest.mark.skipif(sys.platform == "win32", reason="there are no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_last_edit_of_every_document_and_still_ends_the_program(name):
    with started("edit_two_and_idle") as process:
        assert process.stdout.readline()
        assert not spare_copies()
        process.send_signal(signal.Signals[name])
        assert process.wait(PATIENCE_SECONDS) == -signal.Signals[name]
    scenes = [finish(storage.load(path)).scene for path in spare_copies()]
    assert sorted((len(scene.data), scene.model.lam) for scene in scenes) == [(1, 7), (17, 0)]


def test_logging_out_keeps_the_last_edit_before_the_session_goes_on():
    printed("edit_and_log_out", status=9)
    assert [len(finish(storage.load(path)).scene.data) for path in spare_copies()] == [17]


@pytest.mark.parametrize(
    ("width", "height", "least"), [(1280, 720, 0.9), (1024, 768, 0.9), (960, 500, 0.9), (2560, 1440, 0.8)]
)
def test_the_first_window_fits_the_screen_and_uses_it(tmp_path, width, height, least):
    screens = {"screens": [{"name": "projector", "width": width, "height": height}]}
    (tmp_path / "screens.json").write_text(json.dumps(screens))
    # Qt would split a whole path at its drive's colon.
    (line,) = printed("measure", platform="offscreen:configfile=screens.json", folder=tmp_path)
    measures = json.loads(line)
    assert measures.pop("off the screen") == []
    assert min(measures["width"] / width, measures["height"] / height) >= least


def test_show_refuses_a_second_thread():
    (refusal,) = printed("show_on_a_thread")
    assert "main thread" in refusal


def test_the_work_of_two_windows_is_offered_in_turn(launch):
    left = [leave_work_behind(launch, y) for y in (12, 18)]
    app = offered(launch)
    app.tap(app.button("Restore"))
    assert app.scene.data.y.tolist() in left
    app.tap(app.button("Discard"))
    assert app.news == ""
    assert [finish(storage.load(path)).scene.data.y.tolist() for path in spare_copies()] == [
        app.scene.data.y.tolist()
    ]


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


def test_the_spare_copy_goes_once_the_work_is_saved(app, home, tmp_path):
    app.click(2, 15)
    wait_until(spare_copies)
    app.save_as(tmp_path / "work.regviz")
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


def test_an_unexpected_error_is_shown_and_logged_and_the_points_stay(home):
    first, second, count = printed("fail_twice")
    assert "KeyError" in first
    assert "ZeroDivisionError: <b>oops</b>" in second
    assert str(home / "errors.log") in second
    assert count == "18"
    assert (home / "errors.log").read_text(encoding="utf-8").count("Traceback") == 2


def test_a_table_named_on_the_command_line_opens(tmp_path):
    (path := tmp_path / "line.csv").write_text(table((0, 1), (1, 3), (2, 5)))
    assert printed("describe", path) == ["mse ŷ = 1 + 2x"]


def test_show_opens_the_window_again_and_again_and_leaves_python_as_it_was():
    assert printed("show_twice") == ["mae ŷ = 1 + 2x", "huber ŷ = 1 + 3x", "True"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_window_is_refused_in_words_but_render_works(tmp_path):
    (path := tmp_path / "line.csv").write_text(table((0, 1), (1, 3), (2, 5)))
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    code = "import sys; from regviz.cli import main; print(main([]), main(sys.argv[1:]))"
    command = [sys.executable, "-c", code, "render", path, "-o", tmp_path / "line.png"]
    result = subprocess.run(command, cwd=ROOT, env=bare, capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["2", "0"]
    assert "no display" in result.stderr
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")
