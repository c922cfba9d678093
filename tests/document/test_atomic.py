"""What a killed save leaves behind."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from regviz.document.io.atomic import write_atomically
from regviz.document.io.on_disk import open_document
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
