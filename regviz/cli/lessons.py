"""List the bundled lessons, one a line, each with its name first."""

from argparse import ArgumentParser, Namespace

from regviz.cli.output import say
from regviz.document.lessons import lesson_titles
from regviz.support.numbers import aligned


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "`regviz NAME` opens one."


def run(options: Namespace) -> None:
    say(aligned(lesson_titles().items()))
