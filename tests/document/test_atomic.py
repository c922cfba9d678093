"""Replacing a file: what is kept, what is refused, and what a killed save leaves behind."""

import errno
import os
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from regviz.document.io.atomic import write_atomically
from regviz.document.io.on_disk import open_document
from regviz.support.errors import InputError
from regviz.support.tasks import finish

_SLOW_WRITER = """
import sys
from pathlib import Path
from regviz.document.io.atomic import replacing
with replacing(Path(sys.argv[1])) as draft:
    draft.write_text("half")
    print("writing", flush=True)
    sys.stdin.read()
"""


@contextmanager
def writing(path):
    command, pipe = [sys.executable, "-c", _SLOW_WRITER, path], subprocess.PIPE
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=pipe, stdout=pipe) as process:
        assert process.stdout.readline()
        yield process


@pytest.mark.skipif(sys.platform == "win32", reason="there a draft goes by its age alone")
@pytest.mark.parametrize(
    "use", [lambda path: write_atomically(path, b"new"), lambda path: finish(open_document(path))]
)
def test_a_killed_writers_draft_goes_when_the_folder_is_next_used_but_a_live_ones_stays(tmp_path, use):
    (path := tmp_path / "a.regviz").write_bytes(Path(__file__).with_name("version-1.regviz").read_bytes())
    with writing(tmp_path / "live"), writing(path) as victim:
        victim.kill()
        victim.wait()
        assert len(list(tmp_path.glob(".*.part"))) == 2
        use(path)
        assert len(list(tmp_path.glob(".*.part"))) == 1
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.regviz", "live"]


def test_another_machines_draft_goes_by_its_age_and_other_files_never(tmp_path):
    fresh, old = (tmp_path / f".regviz-00000000-999999999-{digit * 32}.part" for digit in "01")
    others = [tmp_path / ".regviz-notes.part", tmp_path / "film.part"]
    fresh.touch()
    for path in (old, *others):
        path.touch()
        os.utime(path, (0, 0))
    write_atomically(new := tmp_path / "new", b"")
    assert set(tmp_path.iterdir()) == {fresh, new, *others}


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_writing_keeps_a_files_mode_and_follows_a_link(tmp_path):
    (path := tmp_path / "real").write_bytes(b"old")
    path.chmod(0o600)
    (link := tmp_path / "link").symlink_to(path)
    write_atomically(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (True, b"new", 0o600)


def test_a_read_only_file_or_a_folder_is_not_replaced(tmp_path, monkeypatch):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="folder was not saved"):
        write_atomically(folder, b"new")
    (path := tmp_path / "locked").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # modes do not bind an administrator
    with pytest.raises(InputError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert len(list(tmp_path.iterdir())) == 2


def test_on_windows_a_file_held_by_another_program_is_kept_and_the_message_says_what_to_do(
    tmp_path, monkeypatch
):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    (path := tmp_path / "points.csv").write_text("old")
    with path.open(), monkeypatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(sys, "platform", "win32")
            patch.setattr(Path, "replace", refuse)
        with pytest.raises(InputError, match=r"points\.csv was not saved.*open in another program, close it"):
            write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
