"""Draw a table, a document or a lesson to a picture, with no display."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from regviz.cli.inputs import add_data_options, has_data_options, read_points
from regviz.cli.parser import whole
from regviz.document.document import Document
from regviz.document.edits.data_edits import with_data
from regviz.document.io import storage
from regviz.document.io.sources import is_document, locate
from regviz.document.layers import DEFAULT_LAYERS
from regviz.document.openings import empty_scene
from regviz.support.errors import InputError
from regviz.support.tasks import finish


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="FILE|LESSON", help="a table, a .regviz document, or a bundled lesson's name")
    add("-o", "--output", required=True, type=Path, metavar="OUT", help="a .png, .svg, .pdf or .gif file")
    add("--scene", type=whole, metavar="N", help="which scene, from 1")
    add("--view", metavar="NAME", help="one plot, in place of the whole workspace")
    add("--size", type=_size, metavar="1920x1080", help="in pixels")
    add("--no-answers", action="store_true", help="leave questions unanswered: a worksheet")
    add_data_options(parser)


def run(options: Namespace) -> None:
    from regviz.ui.render import render

    render(
        _document(options),
        options.source,
        options.output,
        options.scene,
        options.view,
        options.size,
        answers=not options.no_answers,
    )


def _document(options: Namespace) -> Document:
    if not is_document(path := locate(options.source)):
        scene = replace(empty_scene(), layers=DEFAULT_LAYERS)  # with scores, as it has no cards
        return Document((with_data(scene, read_points(path, options)),))
    if has_data_options(options):
        raise InputError(f"The data options are for tables, and {options.source} is a document.")
    return finish(storage.load(path))


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([1-9]\d{0,8})[xX×]([1-9]\d{0,8})", text)):
        raise ArgumentTypeError(f"{text!r} is not a size such as 1920x1080")
    return int(found[1]), int(found[2])
