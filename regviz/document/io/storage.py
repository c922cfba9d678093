"""The .regviz file: JSON that holds data and settings, and nothing that runs or points elsewhere."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from regviz.core.data import LARGEST_VALUE, NO_GROUP, RESPONSE, Data, Role
from regviz.core.features import coefficient_count
from regviz.document.document import Document
from regviz.document.io.atomic import replacing
from regviz.document.io.migrations import upgraded
from regviz.document.scene import Scene
from regviz.support.errors import InputError
from regviz.support.files import why_refused
from regviz.support.tasks import Progress, Task

VERSION = 2
MAX_BYTES = 2_000_000_000
# Long lists are converted a piece at a time, so that the window keeps its turn at the interpreter.
_PIECE_VALUES = 10_000
_PIECE_BYTES = 200_000
_EMPTY = msgspec.Raw(b"[]")


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _StoredData(msgspec.Struct, forbid_unknown_fields=True):
    x_names: tuple[str, ...]
    y_name: str
    predictors: tuple[int, ...]
    x: list[msgspec.Raw]
    y: msgspec.Raw
    roles: msgspec.Raw = _EMPTY
    groups: msgspec.Raw = _EMPTY
    date_columns: tuple[int, ...] = ()
    group_name: str = ""
    group_labels: tuple[str, ...] = ()
    levels: dict[int, tuple[str, ...]] = {}
    log_columns: tuple[int, ...] = ()
    point_names: tuple[str, ...] = ()
    names_title: str = ""


@dataclass(frozen=True)
class _StoredScene(Scene):
    data: int  # type: ignore[assignment]  # a position in the file's list of data sets


class _StoredDocument(msgspec.Struct):
    scenes: list[_StoredScene]
    data: list[_StoredData]
    current: int = 0
    answered: bool = False
    title: str = ""
    summary: str = ""


# The fields of Data that are stored as they are. The arrays go a piece at a time.
_DETAILS = [name for name in _StoredData.__struct_fields__ if name not in ("x", "y", "roles", "groups")]


def save(document: Document, path: Path) -> Task[None]:
    with replacing(path) as draft, draft.open("wb") as file:
        values = sum(array.size for data in _data_sets(document) for array in data.arrays)
        for count, piece in enumerate(_pieces(document)):
            file.write(piece)
            yield Progress(min(1.0, count * _PIECE_VALUES / (values + 1)))


def _recast(scene: Scene, kind: type[Scene], data: Data | int) -> Scene:
    values: dict[str, Any] = {each.name: getattr(scene, each.name) for each in fields(Scene)}
    values["data"] = data
    return kind(**values)


def _data_sets(document: Document) -> list[Data]:
    return list(dict.fromkeys(scene.data for scene in document.scenes))


def _pieces(document: Document) -> Iterator[bytes]:
    sets = _data_sets(document)
    head = {
        "format": "regviz",
        "version": VERSION,
        "title": document.title,
        "summary": document.summary,
        "current": document.current,
        "answered": document.answered,
        "scenes": [_recast(scene, _StoredScene, sets.index(scene.data)) for scene in document.scenes],
    }
    # The settings are indented to be read; the numbers take one line a column.
    yield msgspec.json.format(msgspec.json.encode(head, order="deterministic"), indent=1).removesuffix(b"\n}")
    yield b',\n "data": ['
    for index, data in enumerate(sets):
        details = msgspec.json.encode({name: getattr(data, name) for name in _DETAILS})
        yield (b",\n  " if index else b"\n  ") + details.removesuffix(b"}") + b',\n   "x": ['
        for column in range(data.x.shape[1]):
            yield b",\n    " if column else b"\n    "
            yield from _list_pieces(data.x[:, column])
        yield b"]"
        lists = {b"y": data.y, b"roles": data.roles if data.roles.any() else None, b"groups": data.groups}
        for name, values in lists.items():
            if values is not None:
                yield b',\n   "%s": ' % name
                yield from _list_pieces(values)
        yield b"}"
    yield b"\n ]\n}\n"


def _list_pieces(values: NDArray[Any]) -> Iterator[bytes]:
    yield b"["
    for start in range(0, len(values), _PIECE_VALUES):
        piece = msgspec.json.encode(values[start : start + _PIECE_VALUES].tolist())
        yield (b"," if start else b"") + piece[1:-1]
    yield b"]"


def load(path: Path) -> Task[Document]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path.name} is larger than the limit of {MAX_BYTES // 10**9} GB for a document."
            )
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {why_refused(error)}.") from error
    return (yield from decode(content, path.name))


def decode(content: bytes, name: str) -> Task[Document]:
    try:
        # Windows editors put a byte-order mark first.
        content = content.removeprefix(b"\xef\xbb\xbf")
        header = msgspec.json.decode(content, type=_Header)
        if header.format == "regviz" and 1 <= header.version <= VERSION:
            yield Progress(0.0)
            content = upgraded(content, header.version)
            return (yield from _document(msgspec.json.decode(content, type=_StoredDocument)))
    except (ValueError, OverflowError, RecursionError) as error:
        cause = "it is empty" if not content.strip() else str(error).rstrip(".")
        raise InputError(f"{name} is damaged, or not a regviz document: {cause}.") from error
    if header.format == "regviz" and header.version > VERSION:
        raise InputError(
            f"{name} was saved by a newer regviz (format {header.version}). Update regviz to open it."
        )
    raise InputError(f"{name} is not a regviz document: it names no known format and version.")


def _document(stored: _StoredDocument) -> Task[Document]:
    sets = []
    for each in stored.data:
        sets.append((yield from _data(each)))
    scenes = tuple(_scene(scene, sets) for scene in stored.scenes)
    return Document(scenes, stored.current, stored.answered, stored.title, stored.summary)


def _scene(stored: _StoredScene, sets: list[Data]) -> Scene:
    _require(0 <= stored.data < len(sets), "a scene names a data set that is not there")
    data = sets[stored.data]
    _require(stored.against in data.predictors, "the canvas names a column that is not a predictor")
    _require(0 <= stored.truth_column < len(data.x_names), "the truth names a column that is not there")
    scene = _recast(stored, Scene, data)
    for entry in scene.models:
        start = entry.descent.start
        size = coefficient_count(scene.data_of(entry).training, entry.model)
        _require(start is None or len(start) == size, "a start has the wrong number of values")
    return scene


def _data(stored: _StoredData) -> Generator[Progress[Document], None, Data]:
    columns = []
    for index, raw in enumerate([*stored.x, stored.y]):
        columns.append((yield from _numbers(raw, float, index / (len(stored.x) + 1))))
    *x, y = columns
    roles = yield from _numbers(stored.roles, int, 1.0)
    groups = yield from _numbers(stored.groups, int, 1.0)
    positions = set(range(len(x)))
    _require(len(stored.x_names) == len(x), "the columns of x do not match their names")
    _require(bool(stored.predictors) and set(stored.predictors) <= positions, "a predictor is not a column")
    _require(len(set(stored.predictors)) == len(stored.predictors), "a predictor is listed twice")
    _require(set(stored.date_columns) <= positions, "a date column is not a column")
    lengths = {len(column) for column in columns} | ({len(roles), len(groups), len(stored.point_names)} - {0})
    _require(len(lengths) == 1, "the columns differ in length")
    _require(all((abs(column) <= LARGEST_VALUE).all() for column in columns), "a number is too large")
    _require(set(stored.log_columns) <= positions | {RESPONSE}, "a log is of no column")
    for column, levels in stored.levels.items():
        is_coded = column in positions and np.isin(x[column], np.arange(len(levels))).all()
        _require(
            bool(is_coded) and len(set(levels)) == len(levels) > 0, "a category does not match its levels"
        )
    _require(bool(((roles >= 0) & (roles < len(Role))).all()), "a point has an unknown role")
    _require(bool(((groups >= NO_GROUP) & (groups < len(stored.group_labels))).all()), "a group has no label")
    data = Data.of(np.column_stack(x), y, **{name: getattr(stored, name) for name in _DETAILS})
    return replace(
        data,
        roles=roles.astype(np.uint8) if len(roles) else data.roles,
        groups=groups.astype(np.int32) if len(groups) or (stored.group_name and not len(y)) else None,
    )


def _numbers(raw: msgspec.Raw, kind: type, share: float) -> Generator[Progress[Document], None, NDArray[Any]]:
    text = bytes(raw)
    _require(text.startswith(b"["), "a column is not a list of numbers")
    decoder = msgspec.json.Decoder(list[kind])  # type: ignore[valid-type]
    pieces: list[NDArray[Any]] = []
    start = 1
    while start < len(text):
        comma = text.find(b",", start + _PIECE_BYTES)
        end = len(text) - 1 if comma < 0 else comma
        pieces.append(np.array(decoder.decode(b"[" + text[start:end] + b"]"), dtype=kind))
        start = end + 1
        yield Progress(share)
    return np.concatenate(pieces)


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise InputError(problem)
