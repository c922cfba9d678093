"""Edits to a scene's data. Each takes a scene and gives a new one."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from regviz.core.data import LARGEST_VALUE, NO_GROUP, RESPONSE, Data, Role
from regviz.core.descent.run import Descent
from regviz.core.features import MAX_LEVELS
from regviz.core.fit import Fit, fit_points
from regviz.core.inference import infer
from regviz.core.projection import is_adjusted, plain, project, splitting, typical_row
from regviz.core.simulation.synthetic import SyntheticData, default_noise
from regviz.document.scene import MAX_TRACES, Entry, Scene, Study, usable_axes, usable_range
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.errors import InputError

Pairs: TypeAlias = tuple[tuple[int, int], ...]

TEST_SHARE = 0.3
TEST_DRAWS = 100
MAX_NOISE_COLUMNS = 30
_MARGIN = 0.14
_FRAMING_POINTS = 2000
_TEST_LAYERS = frozenset({"test", "fresh"})


def with_data(scene: Scene, data: Data, generator: SyntheticData | None = None) -> Scene:
    """Other data. The losses and curves stay, and the settings that were tuned to the old data go."""
    models = tuple(
        replace(
            entry,
            predictors=(),
            predictor_names=(),
            model=replace(
                entry.model, delta=None, lam=0.0, interactions=(), scaling="standard", reduction="mean"
            ),
            descent=Descent(),
        )
        for entry in scene.models
    )
    # Models that differed only in those are now one and the same.
    kept = {(entry.model, entry.descent): entry for entry in (*models, models[scene.selected])}
    dropped = _TEST_LAYERS | ({"panels", "groups"} if scene.split == "groups" else set())
    fresh = replace(
        scene,
        data=data,
        models=tuple(kept.values()),
        selected=list(kept.values()).index(models[scene.selected]),
        generator=generator,
        truth_column=0,
        traces=0,
        against=data.first_numeric,
        predicted=False,
        hand=None,
        paused_at=None,
        pins=(),
        layers=scene.layers - dropped | (set() if data.groups is None else {"colours"}),
        study=replace(scene.study, probe=None, predict_at=None, fold=0),
    )
    return fit_axes(fresh)


def fit_axes(scene: Scene) -> Scene:
    data, scene = scene.data, replace(scene, surface_axes=None)
    is_open = np.isin(data.roles, scene.open_roles)
    if not is_open.any():
        return scene
    shown = project(data, _rough_fit(scene), scene.against, scene.predicted)
    is_placed = is_open & ~np.isnan(shown.x + shown.y)
    is_open = is_placed if is_placed.any() else is_open
    across, y = np.nan_to_num([shown.x, shown.y]).clip(-LARGEST_VALUE, LARGEST_VALUE)
    y = y[is_open]
    if scene.predicted:  # otherwise a sealed point's x is on show, along the axis
        across = across[is_open]
    # More room above, to drag a point into.
    bottom, top = padded_range(y, _MARGIN)[0], padded_range(y, 1.6 * _MARGIN)[1]
    return replace(scene, axes=(*padded_range(across, _MARGIN / 2), bottom, top))


@ignore_float_errors
def predicting_at(scene: Scene, x: float | None) -> Scene:
    """The view widens to take in the selected fit there, with its interval."""
    asked, (left, right, bottom, top) = replace(scene, study=replace(scene.study, predict_at=x)), scene.axes
    if x is None or left <= x <= right or scene.predicted or scene.against in scene.data.levels:
        return asked
    if (fit := _quick_fit(scene)) is None:
        return asked
    rows = np.vstack(
        [each.inputs(np.array([x])) for each in plain(scene.data, scene.against).levels.values()]
    )
    heights = sure.interval(rows, "prediction") if (sure := infer(fit)) else fit.predict(rows)
    across, up = np.array([left, right, x]), np.append([bottom, top], heights)
    axes = (*padded_range(across, _MARGIN / 2), *padded_range(up, _MARGIN / 2))
    return replace(asked, axes=axes) if usable_axes(axes) else asked


def _rough_fit(scene: Scene) -> Fit | None:
    """Only where the points' places depend on the fit."""
    return _quick_fit(scene) if scene.predicted or is_adjusted(scene.data, scene.against) else None


def _quick_fit(scene: Scene) -> Fit | None:
    """Near enough to frame the view by."""
    points, model = scene.data.training, scene.model
    try:
        sample = points.take(slice(None, None, len(points) // _FRAMING_POINTS + 1))
        return fit_points(sample, model if scene.parameter_count <= 20 else replace(model, loss="mse"))
    except InputError:
        return None


def padded_range(values: Array, margin: float) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    pad = margin * (high - low) if usable_range(low, high) else max(abs(low) / 2, 1.0)
    return low - pad, high + pad


def add_point(scene: Scene, x: float, y: float, group: int = NO_GROUP) -> Scene:
    """At x along the canvas, at the levels of the nearest point, and with other predictors at their means."""
    data = scene.data
    rows = data.rows(Role.TRAINING)
    row = typical_row(data.x[rows if data.x.shape[1] > 1 else rows[:0]], data, tuple(range(data.x.shape[1])))
    if data.levels and len(rows):
        row[_shown_categories(scene)] = data.x[_nearest(scene, rows, x, y), _shown_categories(scene)]
    row[scene.against] = _along(scene, x)
    if group != NO_GROUP and data.group_column is not None:
        row[data.group_column] = group
    role = Role.TEST if scene.click_adds == "test" else Role.TRAINING
    return replace(scene, data=data.adding(row[None], np.array([y]), role, group))


def _shown_categories(scene: Scene) -> list[int]:
    """All but those that the canvas holds at their commonest level."""
    data = scene.data
    return [j for j in data.levels if j not in data.predictors or j == splitting(data, scene.against)]


@ignore_float_errors
def _nearest(scene: Scene, rows: Indices, x: float, y: float) -> int:
    shown = project(scene.data, _rough_fit(scene), scene.against, False)
    left, right, bottom, top = scene.axes
    distances = np.hypot((shown.x[rows] - x) / (right - left), (shown.y[rows] - y) / (top - bottom))
    return int(rows[np.nan_to_num(distances, nan=np.inf).argmin()])


def _along(scene: Scene, x: float) -> float:
    """Along a category, a point stands on one of its levels."""
    levels = scene.data.levels.get(scene.against)
    return round(min(max(x, 0), len(levels) - 1)) if levels else x


def move_point(scene: Scene, row: int, x: float, y: float) -> Scene:
    return replace(scene, data=scene.data.with_x(row, scene.against, _along(scene, x)).with_y(row, y))


def remove_point(scene: Scene, row: int) -> Scene:
    return replace(scene, data=scene.data.without(row))


def toggle_muted(scene: Scene, row: int) -> Scene:
    role = Role(scene.data.roles[row])
    if role in (Role.TEST, Role.FRESH):
        raise InputError("A test point takes no part in the fit, so there is nothing to mute.")
    return replace(
        scene, data=scene.data.with_role(row, Role.MUTED if role == Role.TRAINING else Role.TRAINING)
    )


def clear(scene: Scene) -> Scene:
    """No points, on the same axes, ready to click in new ones."""
    blank = with_data(scene, Data.of([], []))
    return replace(blank, axes=(0.0, 10.0, 0.0, 10.0)) if scene.data.date_columns else blank


def generate(scene: Scene, **changes: Any) -> Scene:
    """A sample from the scene's generator with these changes. Test sets are drawn again at their sizes."""
    old = scene.generator
    if "shape" in changes:
        changes = {"adopted": None, "noise": default_noise(changes["shape"])} | changes
    generator = replace(old or SyntheticData(), **changes)
    points = generator.draw()
    data = Data.of(points.x, points.y)
    if old is None or "shape" in changes:
        return with_data(scene, data, generator)
    column = scene.truth_column
    dates = (0,) if column in scene.data.date_columns else ()
    data = replace(data, x_names=(scene.data.x_names[column],), y_name=scene.data.y_name, date_columns=dates)
    for role, test in zip((Role.TEST, Role.FRESH), scene.data.tests, strict=True):
        data = _with_draws(data, generator, role, len(test))
    logs = {column: 0, RESPONSE: RESPONSE}
    data = replace(data, log_columns=tuple(logs[j] for j in scene.data.log_columns if j in logs))
    alone = _with_terms(scene, scene.models, (column,))
    drawn = replace(alone, data=data, generator=generator, truth_column=0, against=0, traces=0)
    return drawn if scene.against == column else plot_against(drawn, 0)


def another_sample(scene: Scene) -> Scene:
    if scene.generator is None:
        raise InputError(
            "These points have no known truth. Choose a true curve, or adopt the fit as the truth."
        )
    # Points that were adopted or moved cannot be drawn again to be traced.
    y, drawn = scene.data.training.y, scene.generator.draw().y
    is_drawn = len(y) == len(drawn) > 0 and bool(abs(y - drawn).max() <= 1e-3 * np.ptp(drawn))
    traces = min(scene.traces + 1, MAX_TRACES) * is_drawn
    return replace(generate(scene, seed=scene.generator.seed + 1), traces=traces)


def with_sample_size(scene: Scene, size: int) -> Scene:
    """N, for the estimators' plots. Where the canvas shows one such sample, it follows."""
    sized = replace(scene, study=replace(scene.study, sample_size=size))
    is_example = scene.generator and scene.generator.n == len(scene.data.training) == scene.study.sample_size
    return generate(sized, n=size) if is_example else sized


def with_truth(scene: Scene, generator: SyntheticData) -> Scene:
    column = scene.data.predictors[0]
    return replace(scene, generator=generator, truth_column=column, traces=0, layers=scene.layers | {"truth"})


def split_test(scene: Scene) -> Scene:
    data = without_tests(scene, keep_points=True).data
    rows = data.rows(Role.TRAINING)
    if len(rows) < 3:
        raise InputError("Setting test points aside needs at least three points.")
    return _sealed(scene, data.with_role(_some(rows, TEST_SHARE, scene.study), Role.TEST), _TEST_LAYERS)


def draw_test(scene: Scene, count: int = TEST_DRAWS) -> Scene:
    if not _can_draw(scene):
        raise InputError("Fresh points need a true curve and one column of x. Set some points aside instead.")
    assert scene.generator
    data = _with_draws(without_tests(scene, keep_points=False).data, scene.generator, Role.TEST, count)
    return _sealed(scene, data, _TEST_LAYERS)


def second_test(scene: Scene) -> Scene:
    """Fresh draws where the truth is known, and otherwise half of the test set."""
    data = scene.data
    if scene.generator and _can_draw(scene):
        data = _with_draws(data.without(data.rows(Role.FRESH)), scene.generator, Role.FRESH, TEST_DRAWS)
    else:
        data = data.with_role(data.rows(Role.FRESH), Role.TEST)
        rows = data.rows(Role.TEST)
        if len(rows) < 2:
            raise InputError(
                "Without a true curve the second test set is half of the first, so make that first."
            )
        data = data.with_role(_some(rows, 0.5, scene.study), Role.FRESH)
    return _sealed(scene, data, frozenset({"fresh"}))


def without_tests(scene: Scene, *, keep_points: bool) -> Scene:
    data = scene.data
    rows = np.concatenate([data.rows(Role.TEST), data.rows(Role.FRESH)])
    return _sealed(
        scene, data.with_role(rows, Role.TRAINING) if keep_points else data.without(rows), _TEST_LAYERS
    )


def _can_draw(scene: Scene) -> bool:
    return scene.generator is not None and scene.data.x.shape[1] == 1


def _sealed(scene: Scene, data: Data, layers: frozenset[str]) -> Scene:
    return replace(scene, data=data, layers=scene.layers - layers)


def _some(rows: Indices, share: float, study: Study) -> Indices:
    return np.random.default_rng(study.validation.seed).permutation(rows)[: max(1, round(share * len(rows)))]


def _with_draws(data: Data, generator: SyntheticData, role: Role, count: int) -> Data:
    if not count:
        return data
    points = generator.draw_test(count, stream=int(role))
    return data.adding(points.x, points.y, role)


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
    return _with_terms(ready, chosen, wider.predictors, interactions(scene))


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
    return _with_terms(scene, linked if is_shared else [scene.entry], predictors, pairs)


def _with_terms(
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


def reframed(before: Scene, after: Scene) -> Scene:
    """The view follows a change of terms only if that moves the points."""
    if after.against != before.against:
        return plot_against(after, None if after.predicted else after.against)
    moves = after.predicted or any(is_adjusted(each.data, each.against) for each in (before, after))
    return fit_axes(after) if moves else after


def plot_against(scene: Scene, column: int | None) -> Scene:
    """Put a predictor along the canvas, or with None the prediction."""
    against = scene.against if column is None else column
    study = replace(scene.study, probe=None, predict_at=None)
    return fit_axes(replace(scene, against=against, predicted=column is None, hand=None, study=study))
