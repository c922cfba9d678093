"""Edits to the terms: interactions, logs, and a model beside itself with one term more."""

from collections.abc import Container
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from regviz.core.data import RESPONSE, Data
from regviz.core.features import MAX_LEVELS
from regviz.document.edits.model_edits import with_models
from regviz.document.edits.view_edits import fit_axes, reframed
from regviz.document.scene import MAX_MODELS, Entry, Scene
from regviz.support.errors import InputError

Pairs: TypeAlias = tuple[tuple[int, int], ...]
MAX_NOISE_COLUMNS = 30


def column_names(data: Data) -> tuple[str, ...]:
    """Of what a model could use: the columns of x, and then the groups if they are not among them."""
    is_offered = data.groups is not None and data.group_name and data.group_name not in data.x_names
    return (*data.x_names, data.group_name) if is_offered else data.x_names


def has_choices(data: Data) -> bool:
    """Whether these are real columns, with terms and logs to choose among, and not a plain x and y."""
    return column_names(data) != ("x",)


def is_category(data: Data, column: int) -> bool:
    return column in data.levels or column == len(data.x_names)


def has_term(scene: Scene, term: tuple[int, ...]) -> bool:
    """A term is one column, or the two of an interaction."""
    return term[0] in scene.data.predictors if len(term) == 1 else set(term) in map(set, interactions(scene))


def toggle_term(scene: Scene, term: tuple[int, ...]) -> Scene:
    """An interaction brings its predictors with it."""
    if len(term) == 1:
        return toggle_predictor(scene, *term)
    first, second = term
    scene = with_column(with_column(scene, first), second)
    others = tuple(pair for pair in interactions(scene) if set(pair) != set(term))
    pairs = others if has_term(scene, term) else (*others, (first, second))
    return reframed(scene, with_terms(scene, tuple(sorted({*scene.data.predictors, *term})), pairs))


def with_and_without(scene: Scene, term: tuple[int, ...]) -> Scene:
    """The selected model both ways, beside any that differ from it in their terms alone."""

    def settings(entry: Entry) -> object:
        return replace(entry.model, interactions=())

    alone = toggle_term(with_models(scene, [replace(scene.entry, linked=False)]), term)
    kin = [
        entry
        for entry in scene.models
        if entry is not scene.entry and settings(entry) == settings(scene.entry)
    ]
    entries = [
        *(replace(entry, predictors=scene.data_of(entry).predictors) for entry in (*kin, scene.entry)),
        replace(alone.entry, predictors=alone.data.predictors),
    ]
    by_terms = {(e.predictors, e.model.interactions): replace(e, linked=True, visible=True) for e in entries}
    fuller = max(entries[-2:], key=_term_count)
    ordered = sorted(list(by_terms.values())[-MAX_MODELS:], key=_term_count)
    terms = [(entry.predictors, entry.model.interactions) for entry in ordered]
    selected = terms.index((fuller.predictors, fuller.model.interactions))
    return reframed(alone, with_models(alone, ordered, selected))


def _term_count(entry: Entry) -> int:
    return len(entry.predictors) + len(entry.model.interactions)


def toggle_log(scene: Scene, column: int) -> Scene:
    """For every model. What was set in the column's old units is let go."""
    data, is_y = scene.data, column == RESPONSE

    def in_new_units(entry: Entry) -> Entry:
        if not is_y and column not in scene.data_of(entry).predictors:
            return entry
        alpha = None if is_y or entry.model.scaling == "raw" else entry.descent.alpha
        return replace(
            entry,
            model=replace(entry.model, delta=None) if is_y else entry.model,
            descent=replace(entry.descent, alpha=alpha, start=None, until_loss=None),
        )

    logged = replace(
        scene,
        data=data.without_log(column) if column in data.log_columns else data.with_log(column),
        models=tuple(map(in_new_units, scene.models)),
        generator=None if is_y or column == scene.truth_column else scene.generator,
        hand=None,
        study=replace(scene.study, probe=None, predict_at=None) if column == scene.against else scene.study,
    )
    return fit_axes(logged)


def add_noise_column(scene: Scene) -> Scene:
    data = scene.data
    number = 1 + sum(name.startswith("noise ") for name in data.x_names)
    if number > MAX_NOISE_COLUMNS:
        raise InputError(f"There is room for {MAX_NOISE_COLUMNS} noise columns.")
    noise = np.random.default_rng([scene.study.sampling.seed, number]).standard_normal(len(data))
    wider = data.with_predictor(f"noise {number}", noise)
    # Every model takes it, unless they are being compared by their terms.
    chosen = [scene.entry] if scene.entry.predictors else scene.models
    ready = replace(scene, data=wider.using(data.predictors))
    return with_terms_for(ready, chosen, wider.predictors, interactions(scene))


def toggle_predictor(scene: Scene, column: int) -> Scene:
    """For the selected model. The column after the last stands for the groups."""
    scene = with_column(scene, column)
    predictors = tuple(sorted(set(scene.data.predictors) ^ {column}))
    if not predictors:
        raise InputError("At least one predictor has to stay ticked.")
    return reframed(scene, with_terms(scene, predictors, interactions(scene)))


def with_column(scene: Scene, column: int) -> Scene:
    """Ready for a model to use that column, which may be the groups."""
    data = scene.data.with_groups_as_column() if column == len(scene.data.x_names) else scene.data
    if column not in data.predictors:
        check_levels(data, column)
    return replace(scene, data=data)


def check_levels(data: Data, column: int) -> None:
    if (count := len(data.levels.get(column, ()))) > MAX_LEVELS:
        raise InputError(
            f"“{data.x_names[column]}” has {count:,} levels, and a category can have {MAX_LEVELS}."
        )


def interactions(scene: Scene) -> Pairs:
    """The selected model's, as columns of the data."""
    columns = scene.data.predictors
    return tuple((columns[a], columns[b]) for a, b in scene.model.interactions)


def with_terms(scene: Scene, predictors: tuple[int, ...], pairs: Pairs) -> Scene:
    """For the selected model, and for the rest of a comparison that is about something else."""
    linked = [entry for entry in scene.models if entry.linked and scene.entry.linked]
    is_shared = len({(entry.predictors, entry.model.interactions) for entry in linked}) == 1
    return with_terms_for(scene, linked if is_shared else [scene.entry], predictors, pairs)


def with_terms_for(
    scene: Scene, chosen: Container[Entry], predictors: tuple[int, ...], pairs: Pairs = ()
) -> Scene:
    crossed = tuple((predictors.index(a), predictors.index(b)) for a, b in pairs if {a, b} <= {*predictors})

    def change(entry: Entry) -> Entry:
        own = scene.data_of(entry).predictors
        if entry not in chosen or (own, entry.model.interactions) == (predictors, crossed):
            return replace(entry, predictors=own)
        model, descent = replace(entry.model, interactions=crossed), replace(entry.descent, start=None)
        return replace(entry, model=model, descent=descent, predictors=predictors)

    changed = replace(scene, models=tuple(map(change, scene.models)))
    return scene if changed == scene else replace(changed, surface_axes=None)
