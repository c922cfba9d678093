"""Writes the bundled lessons and their covers: ``python -m scripts.lessons [NAME…]``.

A lesson's module has a TITLE, a SUMMARY for the gallery, ``scenes()``, and a COVER: the title of one of its
scenes, and which plot of that scene to show, as ``regviz render --view`` names it.
"""

from argparse import ArgumentParser
from importlib import import_module

from regviz.document.document import Document
from regviz.document.io.storage import save
from regviz.resources import RESOURCES
from regviz.support.tasks import finish
from scripts.lessons.covers import write_covers

NAMES = (
    "descent",
    "learning-rate",
    "outliers",
    "quantiles",
    "scoring",
    "overfitting",
    "bias-variance",
    "cross-validation",
    "real-data",
    "lasso",
)


def write(name: str) -> None:
    lesson = import_module(f"scripts.lessons.{name.replace('-', '_')}")
    document = Document(tuple(lesson.scenes()), title=lesson.TITLE, summary=lesson.SUMMARY)
    path = RESOURCES / "lessons" / f"{NAMES.index(name) + 1}-{name}.regviz"
    finish(save(document, path))
    write_covers(name, document, *lesson.COVER)
    print(path.name)


def main() -> None:
    parser = ArgumentParser(prog="python -m scripts.lessons", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all of them")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no lesson called {unknown[0]}. The lessons are {', '.join(NAMES)}")
    for name in names:
        write(name)


if __name__ == "__main__":
    main()
