"""The bundled lessons: ordinary documents, named by their files."""

from contextlib import suppress
from pathlib import Path

from regviz.resources import RESOURCES


def lesson_paths() -> dict[str, Path]:
    """By name, in teaching order: ``3-outliers.regviz`` is the third, and is called ``outliers``."""
    paths = sorted((RESOURCES / "lessons").glob("*.regviz"))
    return {path.stem.partition("-")[2]: path for path in paths}


def is_bundled(path: Path) -> bool:
    """However the path is spelt."""
    with suppress(OSError):
        return any(path.samefile(lesson) for lesson in lesson_paths().values())
    return False


def lesson_titles() -> dict[str, str]:
    import msgspec

    class Titled(msgspec.Struct):
        title: str

    return {
        name: msgspec.json.decode(path.read_bytes(), type=Titled).title
        for name, path in lesson_paths().items()
    }
