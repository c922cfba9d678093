"""Python in a process of its own, from the repository's root."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.ui.driver import PATIENCE_SECONDS

ROOT = Path(__file__).parents[2]


@contextmanager
def started(*arguments, platform="offscreen", folder=ROOT):
    """The real program, under one of the scripts in scripted_run.py."""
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


def run_python(code, *arguments, env=None):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    assert done.returncode == 0, done.stderr
    return done
