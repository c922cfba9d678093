"""The bundled lessons: ordinary documents, named by their files."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from regviz.resources import RESOURCES

if TYPE_CHECKING:
    from regviz.document.document import Document


@dataclass(frozen=True)
class Lesson:
    number: int
    name: str
    path: Path
    title: str
    summary: str


def lesson_paths() -> dict[str, Path]:
    """By name, in teaching order: ``3-outliers.regviz`` is the third, and is called ``outliers``."""
    paths = sorted((RESOURCES / "lessons").glob("[0-9]*-*.regviz"), key=_number)
    return {path.stem.partition("-")[2]: path for path in paths}


def _number(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def cover_path(name: str, theme_name: str) -> Path:
    return RESOURCES / "lessons" / "covers" / f"{name}-{theme_name}.png"


def is_bundled(path: Path) -> bool:
    """However the path is spelt."""
    with suppress(OSError):
        return any(path.samefile(lesson) for lesson in lesson_paths().values())
    return False


@cache
def bundled_lessons() -> tuple[Lesson, ...]:
    import msgspec

    class Heading(msgspec.Struct):
        title: str
        summary: str = ""

    def read(name: str, path: Path) -> Lesson:
        heading = msgspec.json.decode(path.read_bytes(), type=Heading)
        return Lesson(_number(path), name, path, heading.title, heading.summary)

    return tuple(read(name, path) for name, path in lesson_paths().items())


def lesson_titles() -> dict[str, str]:
    return {lesson.name: lesson.title for lesson in bundled_lessons()}


def following(document: "Document") -> tuple[Path, str] | None:
    """The next lesson's path and title, if the document has a bundled lesson's title."""
    pairs = pairwise(bundled_lessons()) if document.title else ()
    return next(((after.path, after.title) for this, after in pairs if this.title == document.title), None)
