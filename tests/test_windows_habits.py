"""What Windows does with names, open files and pipes, acted out on any system."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from regviz.cli import main
from regviz.core.data import Points
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.io.atomic import write_atomically
from regviz.document.io.script import python_script
from regviz.support.errors import InputError
from regviz.support.files import file_stem


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Outliers: MSE, MAE", "Outliers - MSE, MAE"),
        ('a<b>c"d/e\\f|g?h*i\nj:k.', "a b c d e f g h i j k"),
        ("aux", "aux file"),
        ("???", "Untitled"),
        ("回" * 300, "回" * 66),
    ],
)
def test_an_offered_name_is_legal_everywhere(title, stem):
    assert file_stem(title) == stem


def test_a_file_held_by_another_program_is_kept_and_the_message_says_what_to_do(tmp_path, monkeypatch):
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


def test_a_closed_pipe_is_silent(capsys, monkeypatch):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", Closed())
        assert main(["--version"]) == 141
    assert capsys.readouterr().err == ""


def test_an_exported_script_prints_to_a_pipe_that_lacks_its_letters():
    points = Points(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5]))
    script = python_script(points, Model(), Descent(), ["time"], "Δv").encode()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-"], input=script, env=environment, capture_output=True, check=True
    )
    assert rb"\u0394v against time" in done.stdout
    assert b"Descent:" in done.stdout
