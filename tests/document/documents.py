"""Documents to test with: edited at random, with every field in use, or damaged."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial, reduce
from operator import getitem
from pathlib import Path

import msgspec
import numpy as np
from hypothesis import strategies as st

from regviz.core.data import LARGEST_VALUE, Data
from regviz.core.descent.run import Descent
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.simulation.resampling import Sampling
from regviz.core.simulation.synthetic import SHAPES, AdoptedCurve, SyntheticData
from regviz.core.validation.splits import Validation
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits import (
    data_edits,
    model_edits,
    sample_edits,
    term_edits,
    test_set_edits,
    view_edits,
)
from regviz.document.layers import LAYERS
from regviz.document.scene import Entry, Narration, Pin, Scene, Study
from regviz.support.errors import InputError
from tests.scenes import plain_scene

VERSION_1, VERSION_2 = (Path(__file__).parent / f"version-{number}.regviz" for number in (1, 2))


def version_1_document():
    """What the fixture holds. No field of its second scene is left at its default."""
    data = Data(
        np.array([[0.5, 19_800], [1.25, 19_801], [-3, 19_803.5], [4e-7, 19_804], [0.1, 19_807], [2, 19_809]]),
        np.array([1 / 3, 2, -0.0, 1e20, 5, 6.5]),
        np.array([0, 0, 1, 2, 3, 0], np.uint8),
        x_names=("<b>x</b>", "día"),
        y_name="=1+1",
        predictors=(1,),
        date_columns=(1,),
        groups=np.array([0, 1, -1, 1, 0, 0], np.int32),
        group_labels=("a", '"); print('),
        group_name="kind",
    )
    entry = Entry(
        Model("huber", degree=2, delta=0.5, tau=0.25, lam=0.125, scaling="raw", reduction="sum"),
        Descent("adam", alpha=0.01, start=(1, -2, 3), steps=20, until_loss=1e-4, batch=2, seed=7, decay=True),
        colour=5,
        visible=False,
        linked=True,
    )
    adopted = AdoptedCurve((1.0, 0.5, -0.25), 19_800.0, 19_809.0)
    full = Scene(
        data,
        (Entry(descent=Descent(steps=20)), entry),
        selected=1,
        workspace="variance",
        plots={"descent": ("surface-3d", "surface"), "variance": ("probe", "decomposition")},
        layers=frozenset(
            {"fits", "plots", "scores", "hand", "squares", "truth", "test", "descent", "samples"}
        ),
        axes=(19_799.0, 19_810.0, -1.0, 8.0),
        against=1,
        predicted=True,
        generator=SyntheticData(
            "sine", 6, 0.2, "fan", outliers=0.1, seed=3, spacing="random", adopted=adopted
        ),
        truth_column=1,
        study=Study(Validation("holdout", 3, 4), Sampling(4, 5, True), 2, 1, probe=19_802.0, sample_size=7),
        hand=(-9900.0, 0.5),
        plane=(2, 0),
        surface_axes=(-4.0, 4.0, -2.0, 2.0),
        camera=(10.0, 45.0),
        paused_at=3,
        click_adds="test",
        narration=Narration("Two", "Why?\nGuess.", "Because.", frozenset({"truth"}), ("lam", "degree")),
    )
    # The window's defaults may change, and the file must not.
    settings = {"layers": full.layers, "study": full.study, "narration": full.narration}
    plain = Scene(Data.of([0, 1, 2], [1, 3, 5]), **settings)
    return Document(
        (plain, full, replace(full, workspace="descent", predicted=False)), 1, True, "Every field"
    )


def version_2_document():
    """What that fixture holds: the same, with all that version 2 added in use as well."""
    document = version_1_document()
    plain, full, _ = document.scenes
    data = replace(
        full.data,
        x=np.column_stack([full.data.x, [0, 1, 0, 1, 1, 0]]),
        x_names=("log(<b>x</b>)", "día", "wet"),
        predictors=(1, 2),
        levels={2: ("no", "sí")},
        log_columns=(0,),
        point_names=("one", "<i>two</i>", "", "four", "=5", "six"),
        names_title="who",
    )
    first, second = full.models
    entry = replace(
        second,
        model=replace(second.model, penalty="lasso", basis="spline", interactions=((0, 1),)),
        descent=replace(second.descent, start=(1, -2, 3, 0, 0.5, 4), hold_intercept=True),
        predictors=(1, 2),
    )
    full = replace(
        full,
        data=data,
        models=(replace(first, predictors=(1,)), entry),
        layers=full.layers | {"confidence", "knots", "names"},
        traces=2,
        study=replace(full.study, predict_at=19_805.0),
        narration=replace(
            full.narration, caption="**Why** $x^2$ {mse}?", choices=("a", "{model 6}"), correct=1
        ),
        pins=(Pin((19_801.0, 2.0), "<b>here</b>", (0.1, -0.1), 1),),
    )
    words = replace(full, narration=replace(full.narration, words_only=True))
    scenes = plain, words, replace(full, workspace="descent", predicted=False)
    return replace(document, scenes=scenes, summary="All of it.")


def contents(document):
    """Data compares by identity, and a few fields not at all. This compares everything by value."""

    def of_data(data):
        values = (getattr(data, each.name) for each in fields(Data))
        return [(v.dtype, v.shape, v.tobytes()) if isinstance(v, np.ndarray) else v for v in values]

    scenes = [
        [of_data(scene.data), *(getattr(scene, each.name) for each in fields(Scene) if each.name != "data")]
        for scene in document.scenes
    ]
    return scenes, document.current, document.answered, document.title, document.summary


def _calls(function, **arguments):
    return st.fixed_dictionaries(arguments).map(lambda chosen: partial(function, **chosen))


def _on_a_row(function, scene, row, **details):
    return function(scene, row % len(scene.data), **details) if len(scene.data) else scene


def _started(scene, value):
    return model_edits.set_descent(scene, start=(value,) * scene.parameter_count)


def _numbered(function, count, scene, number):
    return function(scene, number % count(scene))


def _on_columns(function, scene, numbers):
    count = len(term_edits.column_names(scene.data))
    return function(scene, tuple(sorted({number % count for number in numbers})))


def _logged(scene, number):
    return term_edits.toggle_log(scene, number - 1)


_TERMS = st.lists(st.integers(0, 20), min_size=1, max_size=2)
_VALUES = st.floats(-10 * LARGEST_VALUE, 10 * LARGEST_VALUE)
_SMALL = st.integers(0, 20)
SCENE_EDITS = st.one_of(
    st.sampled_from(list(DATA_SETS.values())),
    st.sampled_from(
        [
            *(
                data_edits.clear,
                sample_edits.another_sample,
                term_edits.add_noise_column,
                view_edits.fit_axes,
            ),
            *(test_set_edits.split_test, test_set_edits.draw_test, test_set_edits.second_test),
            *(model_edits.add_model, model_edits.copy_model, model_edits.keep_selected),
            *(model_edits.convex_losses, model_edits.quantile_band, model_edits.race_of_optimizers),
        ]
    ),
    _calls(data_edits.add_point, x=_VALUES, y=_VALUES),
    _calls(partial(_on_a_row, data_edits.move_point), row=_SMALL, x=_VALUES, y=_VALUES),
    _calls(partial(_on_a_row, data_edits.remove_point), row=_SMALL),
    _calls(partial(_on_a_row, data_edits.toggle_muted), row=_SMALL),
    _calls(partial(_numbered, term_edits.toggle_predictor, lambda s: len(s.data.x_names)), number=_SMALL),
    _calls(partial(_on_columns, term_edits.toggle_term), numbers=_TERMS),
    _calls(partial(_on_columns, term_edits.with_and_without), numbers=_TERMS),
    _calls(partial(_numbered, _logged, lambda s: len(s.data.x_names) + 1), number=_SMALL),
    _calls(partial(_numbered, lambda s, n: replace(s, selected=n), lambda s: len(s.models)), number=_SMALL),
    _calls(partial(_numbered, model_edits.remove_model, lambda s: len(s.models)), number=_SMALL),
    _calls(sample_edits.generate, shape=st.sampled_from(list(SHAPES)), n=_SMALL, noise=_VALUES.map(abs)),
    _calls(model_edits.set_model, loss=st.sampled_from(list(LOSSES)), degree=_SMALL, lam=_VALUES.map(abs)),
    _calls(model_edits.set_layer, name=st.sampled_from(list(LAYERS)), on=st.booleans()),
    _calls(_started, value=_VALUES),
    _calls(view_edits.zoomed, factor=st.floats(0, 1e6), about=st.tuples(_VALUES, _VALUES)),
    _calls(replace, hand=st.tuples(st.floats(), st.floats())),
)
DOCUMENT_EDITS = st.one_of(
    SCENE_EDITS.map(lambda edit: lambda document: document.with_scene(edit(document.scene))),
    st.sampled_from([Document.adding_scene, Document.without_scene, Document.forward, Document.back]),
    _calls(Document.narrated, title=st.text(), caption=st.text(), answer=st.text()),
)


def edited(value, edits):
    for edit in edits:
        with suppress(InputError):
            value = edit(value)
    return value


SCENES = st.lists(SCENE_EDITS, min_size=3, max_size=20).map(lambda edits: edited(plain_scene(), edits))
DOCUMENTS = st.builds(
    lambda scene, edits: edited(Document((scene,)), edits), SCENES, st.lists(DOCUMENT_EDITS, max_size=10)
)

ODD_VALUES = (
    *(None, True, -1, 0, 1, 2, 21, 0.5, 2**31, 2**70, 1e-320, 1e150, -1e308, 1e308),
    *("", "<b>x</b>", "descent", [], [0], [1, 1], [[]], {}),
)
_REMOVED = object()


def _places(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from _places(part, (*path, key))


def mutations(current, fixture=VERSION_1):
    """The fixture, open at this scene, and every way to change one part of it or of the data."""
    stored = json.loads(fixture.read_bytes()) | {"current": current}
    places = [path for path in _places(stored) if path[0] != "scenes" or path[1:2] in ((), (current,))]
    return stored, [(path, value) for path in places for value in (*ODD_VALUES, _REMOVED)]


def mutated(stored, path, value):
    stored = msgspec.json.decode(msgspec.json.encode(stored))
    holder = reduce(getitem, path[:-1], stored)
    if value is _REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return msgspec.json.format(json.dumps(stored), indent=1).encode()
