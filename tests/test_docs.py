"""Runs the examples in the README and in docs/.

``python`` blocks are run and ``pycon`` blocks are checked as doctests. In any block, a line that is a
``regviz`` command is run, and the output that a ``console`` block shows under it must appear. Not run are
usage lines with placeholders, commands that open the window, and a block after ``<!-- not run -->``.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from regviz.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\s*)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    rf"^(?:\$ )?regviz ((?:{'|'.join(COMMANDS)}|--version)\b.*)\n((?:(?!\$ ).*\n)*?)(?=\$ |regviz |\Z)", re.M
)
PLACEHOLDER = re.compile(r"[\[<|>]|\b(TABLE|FILE|LESSON)\b")


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [(language, code) for skipped, language, code in BLOCK.findall(text) if not skipped]


def commands(page):
    return [
        pytest.param(command, shown if language == "console" else "", id=f"{page.stem}: {command[:50]}")
        for language, code in blocks(page)
        for command, shown in COMMAND.findall(code.replace("\\\n", " "))
        if not PLACEHOLDER.search(command)
    ]


PYTHON_PAGES = [page for page in PAGES if {"python", "pycon"} & dict(blocks(page)).keys()]
COMMAND_EXAMPLES = [example for page in PAGES for example in commands(page)]


@pytest.fixture(autouse=True)
def beside_the_datasets(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "resources/datasets", tmp_path / "resources/datasets")
    monkeypatch.chdir(tmp_path)


def test_examples_of_every_command_and_of_python_are_found():
    assert {example.values[0].split()[0] for example in COMMAND_EXAMPLES} >= COMMANDS.keys()
    assert PYTHON_PAGES


@pytest.mark.parametrize("page", PYTHON_PAGES, ids=lambda page: page.stem)
def test_python_examples(page, monkeypatch):
    monkeypatch.setattr("regviz.show", lambda x, y, **model: None)
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
            assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
            names = examples.globs


@pytest.mark.parametrize(("command", "shown"), COMMAND_EXAMPLES)
def test_command_examples(command, shown, capsys):
    assert main(shlex.split(command, comments=True)) == 0
    printed = " ".join("\n".join(capsys.readouterr()).split())
    for line in shown.splitlines():
        assert line == "..." or " ".join(line.split()) in printed
