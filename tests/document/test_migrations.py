import json
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from regviz.document.io import storage
from regviz.explain.markup import parse
from regviz.support.tasks import finish

# The lessons as version 1 shipped them, less their white space. Never regenerate them.
LESSONS = sorted((Path(__file__).parent / "released").glob("*.regviz"))
POINTS = {"x_names": ["x"], "y_name": "y", "predictors": [0], "x": [[0, 1, 2]], "y": [1, 2, 9]}


def opened(version, **scene):
    stored = {"format": "regviz", "version": version, "scenes": [{"data": 0, **scene}], "data": [POINTS]}
    return finish(storage.decode(json.dumps(stored).encode(), "old.regviz")).scene


def read(markup):
    return "\n".join("".join(span.text for span in each.spans) for each in parse(markup))


@given(st.text("ab1 \n\\$*{}-mse:", max_size=30).map(str.strip))
@example("- From $x$ to **{mse}**, or 2 * 3 * 4 \\$")
@settings(max_examples=300)
def test_a_version_1_caption_has_no_marks_and_stays_plain_text(text):
    narration = opened(1, narration={"caption": text, "answer": text}).narration
    assert read(narration.caption) == read(narration.answer) == text
    assert narration.controls == ("loss", "degree")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_version_1_lesson_opens_whole(path):
    stored, document = json.loads(path.read_bytes()), finish(storage.load(path))
    assert (len(LESSONS), stored["version"], document.title) == (8, 1, stored["title"])
    for old, scene in zip(stored["scenes"], document.scenes, strict=True):
        assert scene.data.y.tolist() == stored["data"][old["data"]]["y"]
        for key in ("caption", "answer"):
            assert read(getattr(scene.narration, key)) == old["narration"][key]
        assert list(scene.narration.controls) == old["narration"]["controls"]
        assert asdict(scene.study) == old["study"] | {"predict_at": None}
        for was, entry in zip(old["models"], scene.models, strict=True):
            unused = {} if entry.model.loss in ("huber", "tukey") else {"delta": None}
            assert (was["model"] | unused).items() <= asdict(entry.model).items()
            assert entry.descent.alpha == was["descent"]["alpha"]
            assert bool(entry.descent.decay) == was["descent"]["decay"]


@pytest.mark.parametrize(("version", "delta", "folds"), [(1, 1, 5), (2, None, None)])
def test_what_a_file_leaves_out_keeps_the_default_of_its_day(version, delta, folds):
    scene = opened(version, models=[{"model": {"loss": "huber"}}])
    assert (scene.model.delta, scene.study.validation.folds) == (delta, folds)


def test_a_version_1_descent_of_tukeys_loss_starts_at_zero_and_decays():
    scene = opened(1, models=[{"model": {"loss": "tukey", "degree": 2}, "descent": {"decay": False}}])
    assert scene.entry.descent.start == (0, 0, 0)
    assert scene.entry.descent.decays(scene.model)
