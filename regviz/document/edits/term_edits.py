"""Edits to the terms: interactions, logs, and a model beside itself with one term more."""

from dataclasses import replace

from regviz.core.data import RESPONSE, Data
from regviz.document.edits.data_edits import (
    fit_axes,
    interactions,
    reframed,
    toggle_predictor,
    with_column,
    with_terms,
)
from regviz.document.edits.model_edits import with_models
from regviz.document.scene import MAX_MODELS, Entry, Scene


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
