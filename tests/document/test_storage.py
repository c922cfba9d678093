import json
from dataclasses import MISSING, fields, is_dataclass, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regviz.core.data import Data
from regviz.document.document import Document
from regviz.document.edits.term_edits import toggle_log
from regviz.document.io import storage
from regviz.document.scene import Scene
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.documents import (
    DOCUMENTS,
    VERSION_1,
    VERSION_2,
    contents,
    mutated,
    mutations,
    version_1_document,
    version_2_document,
)
from tests.document.examples import scene_on, three_models

FIXTURE = VERSION_1.read_bytes()


@pytest.fixture(scope="module")
def reopened(tmp_path_factory):
    path = tmp_path_factory.mktemp("storage") / "work.regviz"

    def reopened(document):
        finish(storage.save(document, path))
        return finish(storage.load(path))

    return reopened


def decoded(content):
    return finish(storage.decode(content, "work.regviz"))


def sound_or_refused(content):
    """The document, which holds together, or None after a message that names the file."""
    try:
        document = decoded(content)
    except InputError as error:
        assert str(error).startswith("work.regviz")  # noqa: PT017
        return None
    for scene in document.scenes:
        assert {len(array) for array in scene.data.arrays} == {len(scene.data)}
    return document


@pytest.mark.parametrize(
    ("path", "document"), [(VERSION_1, version_1_document), (VERSION_2, version_2_document)]
)
def test_each_versions_file_still_opens(path, document):
    assert contents(finish(storage.load(path))) == contents(document())


def defaults_left(value):
    for field in fields(value):
        part = getattr(value, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if not isinstance(part, np.ndarray) and part == default:
            yield f"{type(value).__name__}.{field.name}"
        elif is_dataclass(part):
            yield from defaults_left(part)


def test_the_latest_versions_file_uses_every_field():
    document = finish(storage.load(VERSION_2))
    parts = (document, document.scene, document.scene.entry)
    left = [name for part in (*parts, *document.scene.pins) for name in defaults_left(part)]
    assert left == ["Document.guess"]  # which is never saved


@given(document=DOCUMENTS)
def test_save_then_open_is_the_identity(reopened, document):
    assert contents(reopened(document)) == contents(document)


@given(values=st.lists(st.floats(-1e150, 1e150), max_size=8))
def test_every_number_comes_back_to_its_last_bit(reopened, values):
    data = reopened(Document((Scene(Data.of(values, values)),))).scene.data
    assert data.x.tobytes() == data.y.tobytes() == np.array(values).tobytes()


@pytest.mark.parametrize("count", [10_000, 30_001])
def test_long_columns_survive_being_cut_into_pieces(reopened, count):
    random = np.random.default_rng(0)
    data = Data.of(random.normal(size=(count, 2)), random.normal(size=count)).with_role(count - 1, 2)
    document = Document((Scene(data),))
    assert contents(reopened(document)) == contents(document)


def test_scenes_that_share_data_still_do(reopened):
    _, second, third = reopened(version_1_document()).scenes
    assert second.data is third.data


def test_a_file_is_plain_json_that_an_editor_may_reformat():
    reformatted = json.dumps(json.loads(FIXTURE), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert contents(decoded(reformatted.encode("utf-8-sig"))) == contents(version_1_document())


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_no_change_to_one_part_raises_anything_but_a_message(fixture):
    stored, changes = mutations(1, fixture)
    opened = {sound_or_refused(mutated(stored, path, value)) is not None for path, value in changes[::3]}
    assert opened == {True, False}


@settings(max_examples=200)
@given(place=st.integers(0, len(FIXTURE)), cut=st.integers(0, 12), insert=st.binary(max_size=4))
def test_no_change_to_the_bytes_raises_anything_but_a_message(reopened, place, cut, insert):
    if document := sound_or_refused(FIXTURE[:place] + insert + FIXTURE[place + cut :]):
        assert contents(reopened(document)) == contents(document)


def test_an_empty_list_of_groups_means_none_however_it_is_spaced():
    content = mutated(json.loads(FIXTURE), ("data", 1, "groups"), "HERE").replace(b'"HERE"', b"[ ]")
    assert decoded(content).scene.data.groups is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (FIXTURE[:-40], "truncated"),
        (b"x,y\n1,2\n", "not a regviz document"),
        (b'{"format": "other", "version": 1}', "no known format"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b'{"format": "regviz", "version": 99, "scenes": "of a new kind"}', r"newer regviz \(format 99\)"),
    ],
    ids=["empty", "cut short", "a table", "another format", "nested", "newer"],
)
def test_a_damaged_or_newer_file_is_named_as_such(content, cause):
    with pytest.raises(InputError, match=cause):
        decoded(content)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("current",), 3, "current scene"),
        (("scenes", 1, "data"), 2, "data set that is not there"),
        (("scenes", 1, "against"), 0, "not a predictor"),
        (("scenes", 1, "models", 1, "model", "degree"), 3, "wrong number of values"),
        (("scenes", 1, "models", 1, "model", "loss"), "__import__('os')", "loss must be one of"),
        (("data", 1, "y"), [1, 2], "differ in length"),
        (("data", 1, "y"), "../other.csv", "not a list of numbers"),
        (("data", 1, "y", 0), 1e200, "too large"),
        (("data", 1, "roles", 0), 256, "unknown role"),
        (("data", 1, "groups", 0), 2, "no label"),
    ],
)
def test_what_does_not_hold_together_is_named(path, value, cause):
    with pytest.raises(InputError, match=cause):
        decoded(mutated(json.loads(FIXTURE), path, value))


def test_a_file_that_cannot_be_read_or_is_too_large_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot be read"):
        finish(storage.load(tmp_path / "missing.regviz"))
    monkeypatch.setattr(storage, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        finish(storage.load(VERSION_1))


def test_the_old_file_is_whole_at_every_moment_of_a_save_and_after_a_dropped_one(tmp_path):
    (path := tmp_path / "work.regviz").write_bytes(FIXTURE)
    document = replace(version_1_document(), title="New")
    dropped = storage.save(document, path)
    next(dropped)
    dropped.close()
    assert list(tmp_path.iterdir()) == [path]
    assert {path.read_bytes() for _ in storage.save(document, path)} == {FIXTURE}
    assert finish(storage.load(path)).title == "New"


def test_a_document_keeps_terms_logs_and_names(reopened):
    document = Document((replace(three_models(), selected=0), toggle_log(scene_on("Animals' brains"), 0)))
    assert contents(reopened(document)) == contents(document)
