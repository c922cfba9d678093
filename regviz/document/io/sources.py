"""What a name on the command line, or a dropped file, turns out to be."""

from pathlib import Path

from regviz.document.lessons import lesson_paths
from regviz.support.errors import InputError

DOCUMENT_SUFFIX = ".regviz"


def locate(source: str) -> Path:
    """A file, or failing that the bundled lesson of that name."""
    path = Path(source)
    found = path if path.is_file() else lesson_paths().get(source)
    if found is None:
        raise InputError(f"There is no file or lesson called {source}. `regviz lessons` lists the lessons.")
    return found


def is_document(path: Path) -> bool:
    return path.suffix.lower() == DOCUMENT_SUFFIX
