"""The textbook set-ups: whole scenes that are one choice in a menu."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from regviz.core.data import RESPONSE, Data
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.core.simulation.resampling import Sampling
from regviz.core.simulation.synthetic import AdoptedCurve, SyntheticData
from regviz.core.validation.splits import Validation
from regviz.document.edits import data_edits, sample_edits, term_edits, test_set_edits, view_edits
from regviz.document.edits.model_edits import COMPARED_DEGREES, quantile_band, with_models
from regviz.document.edits.pin_edits import point_place
from regviz.document.layers import ANSWER_LAYERS
from regviz.document.openings import (
    FIRST_X,
    FIRST_Y,
    OUTLIER,
    SINE_AXES,
    blank_scene,
    comparing,
    in_workspace,
    mse_and_mae,
    noisy_sine,
    on_data_set,
)
from regviz.document.scene import Entry, Narration, Pin, Scene, Study

_RAW = Model(scaling="raw")
# A level truth at 0 with unit noise is the population that the histograms of the mean and of s² draw from.
FIVE_DRAWS = SyntheticData(n=5, noise=1.0, seed=4, adopted=AdoptedCurve((0.0,), 1.0, 5.0))
FACETED = (-2.0, -1.1, 0.2, 1.1, 1.8), (1.2, 1.6, 3.9, 4.1, 5.7)  # so few that MAE's facets are plain
LEES_SURFACE = (-205.0, -105.0, -5.5, 10.5)  # of his rates, only the one that diverges leaves it


@dataclass(frozen=True)
class SetUp:
    tip: str
    build: Callable[[], Scene]


def descending(scene: Scene, model: Model, *descents: Descent, selected: int = 0) -> Scene:
    """Several descents race on the one objective."""
    return with_models(scene, (Entry(model, each, linked=len(descents) > 1) for each in descents), selected)


def _for_present(scene: Scene, *controls: str, reveals: tuple[str, ...] = ()) -> Scene:
    """These controls in Present, and these layers kept back for the remote to bring out."""
    narration = Narration(hides=ANSWER_LAYERS.union(reveals), controls=controls)
    return replace(scene, layers=scene.layers.difference(reveals), narration=narration)


def _by_hand() -> Scene:
    """The first screen's points, less the outlier's height."""
    data = Data.of(FIRST_X, [4.6 if y == OUTLIER[1] else y for y in FIRST_Y])
    scene = replace(comparing(data_edits.with_data(blank_scene(), data), _RAW), axes=(-1.95, 1.95, 0.0, 7.5))
    scene = in_workspace(scene, "descent", "surface", on=("hand", "squares"), off=("fits", "descent"))
    return _for_present(scene, "show-squares", reveals=("plots",))


def _five_points(*descents: Descent, selected: int = 0) -> Scene:
    """With room for the line ŷ = 0, from which they start."""
    return descending(
        on_data_set("Five points", axes=(-0.4, 4.4, -1.0, 7.5)), _RAW, *descents, selected=selected
    )


def _holding_b() -> Scene:
    scene = _five_points(Descent(alpha=0.02, start=(1.0, 0.0), hold_intercept=True))
    scene = in_workspace(replace(scene, paused_at=0), "descent", "tangent")
    return _for_present(scene, "alpha")


def _step_by_step() -> Scene:
    scene = _five_points(Descent(alpha=0.1, until_loss=1e-4))
    scene = in_workspace(replace(scene, paused_at=0), "descent", "arithmetic")
    return _for_present(scene, "alpha")


def _five_points_race() -> Scene:
    racers = (Descent(alpha=alpha, until_loss=1e-4) for alpha in (0.0008, 0.1, 0.149, 0.15))
    scene = replace(_five_points(*racers, selected=1), paused_at=0)
    scene = in_workspace(scene, "descent", "history")
    return _for_present(scene, "alpha", reveals=("limits",))


def _lees_race() -> Scene:
    racers = (
        Descent(optimizer, alpha, start=(-120.0, -4.0), steps=100_000)
        for optimizer, alpha in (("gd", 1e-7), ("gd", 1e-6), ("gd", 1e-5), ("adagrad", 1.0))
    )
    scene = descending(on_data_set("Lee's ten Pokémon"), replace(_RAW, reduction="sum"), *racers, selected=1)
    scene = replace(scene, paused_at=0, surface_axes=LEES_SURFACE)
    scene = in_workspace(scene, "descent", "surface", off=("colours",))
    return _for_present(scene)


def _standardising() -> Scene:
    scene = in_workspace(on_data_set("Lee's ten Pokémon"), "descent", "scalings", off=("colours",))
    return _for_present(scene)


def _circle_and_diamond() -> Scene:
    draws = np.random.default_rng(1).normal(size=(3, 20))
    x, other, noise = draws / draws.std(axis=1, keepdims=True)
    data = Data.of(np.column_stack([x, other]), 2 * x + other + noise / 2, x_names=("x₁", "x₂"))
    scene = replace(data_edits.with_data(blank_scene(), data), plane=(1, 2))
    scene = comparing(scene, Model(lam=15), Model(lam=40, penalty="lasso"))
    scene = in_workspace(replace(scene, selected=1), "overfitting", "surface")
    return _for_present(scene, "lam")


def _batches() -> Scene:
    racers = (Descent(alpha=0.2, steps=25, start=(2.5, 0.5), batch=batch) for batch in (None, 1))
    scene = descending(on_data_set("Line with noise"), Model(), *racers, selected=1)
    scene = replace(scene, paused_at=0, surface_axes=(2.0, 8.0, -2.6, 7.0))  # close up, for the jitter
    return _for_present(in_workspace(scene, "descent", "surface"), "batch", "alpha")


def _one_minimum() -> Scene:
    scene = replace(on_data_set("Two crossing lines"), paused_at=0)
    return _for_present(in_workspace(scene, "descent", "surface", on=("starts",)), "loss")


def _two_minima() -> Scene:
    steady = Descent(alpha=1.0, steps=2000)
    scene = descending(on_data_set("Two crossing lines"), Model("tukey", delta=2.0), steady)
    scene = replace(scene, paused_at=0, surface_axes=(0.5, 9.0, -5.5, 5.5))  # centred between the two
    scene = replace(scene, camera=(-35.0, 72.0))  # from lower down, walls hide both minima
    scene = in_workspace(scene, "descent", "surface", on=("starts",), off=("delta",))
    return _for_present(scene, "loss", "delta")


def _on_facets(steps: int, *decays: bool) -> Scene:
    """A racer for each choice of decay."""
    scene = replace(
        data_edits.with_data(blank_scene(), Data.of(*FACETED)), axes=(-2.4, 2.4, -1.0, 7.5), paused_at=0
    )
    racers = (Descent(alpha=1.5, steps=steps, start=(0.5, -0.5), decay=decay) for decay in decays)
    return descending(scene, Model("mae", scaling="raw"), *racers, selected=len(decays) - 1)


def _chatter() -> Scene:
    return _for_present(in_workspace(_on_facets(40, False), "descent", "surface"), "alpha", "loss")


def _settling() -> Scene:
    return _for_present(in_workspace(_on_facets(600, False, True), "descent", "history"), "alpha", "loss")


def _huber() -> Scene:
    scene = comparing(
        on_data_set("Line with outliers"), Model("mse"), Model("mae"), Model("huber", delta=1.0)
    )
    waiting = Entry(Model("logcosh"), visible=False, colour=3)
    scene = replace(scene, models=(*scene.models, waiting), selected=2)
    scene = in_workspace(scene, "losses", off=("plots",))
    return _for_present(scene, "delta", "loss")


def _fan() -> Scene:
    scene = quantile_band(on_data_set("Fan-shaped noise"))
    scene = in_workspace(scene, "losses", off=("plots",))
    return _for_present(scene, "tau")


def _constants() -> Scene:
    models = Model("mse", 0), Model("mae", 0), Model("quantile", 0, tau=0.8)
    return in_workspace(comparing(on_data_set("Line with outliers"), *models), "losses")


def _one_point_up() -> Scene:
    scene = mse_and_mae(on_data_set("Ten points on a line", axes=(-0.6, 9.6, -8.0, 66.0)))
    return in_workspace(scene, "losses")


def _pulls() -> Scene:
    scene = mse_and_mae(data_edits.with_data(blank_scene(), Data.of(FIRST_X, FIRST_Y)))
    return in_workspace(scene, "losses", on=("pulls", "panels"))


def _one_point_out() -> Scene:
    scene = view_edits.fit_axes(data_edits.add_point(on_data_set("Ten points on a line"), 30, 0))
    scene = replace(mse_and_mae(scene), selected=1)
    scene = in_workspace(scene, "losses", off=("plots",))
    return _for_present(scene)


def _engels_quantiles() -> Scene:
    scene = quantile_band(on_data_set("Engel's food spending"))
    scene = in_workspace(scene, "losses", off=("plots",))
    return _for_present(scene, "tau")


def _own_scores() -> Scene:
    scene = comparing(on_data_set("Line with outliers"), Model("mse"), Model("mae"), Model("huber"))
    return in_workspace(scene, "losses", "cross-scores")


def _sums() -> Scene:
    return in_workspace(on_data_set("Line with noise"), "losses", "sums", on=("sums",))


def _anscombe() -> Scene:
    scene = in_workspace(on_data_set("Anscombe's four"), "losses", "residuals", on=("residuals",))
    return _for_present(scene, reveals=("plots",))


def _logged_animals() -> Scene:
    return term_edits.toggle_log(term_edits.toggle_log(on_data_set("Animals' brains"), 0), RESPONSE)


def _raw_animals() -> Scene:
    scene = in_workspace(on_data_set("Animals' brains"), "losses", off=("plots",))
    return _for_present(scene)


def _animals() -> Scene:
    scene = in_workspace(comparing(_logged_animals(), Model("mse"), Model("tukey")), "losses", "influence")
    return _for_present(scene, reveals=("names", "plots"))


def _leverage() -> Scene:
    """In this sample the last point has the most influence, so the reading starts with it."""
    scene = sample_edits.generate(on_data_set("Line with noise"), seed=9)
    invitation = Pin(point_place(scene, -1), "Drag me along x", (0.1, -0.14))
    scene = replace(scene, axes=(-1.0, 24.0, -2.0, 22.0), pins=(invitation,))
    scene = in_workspace(scene, "losses", "influence", "qq", on=("residuals",))
    return _for_present(scene)


def _how_sure() -> Scene:
    scene = on_data_set("Line with noise", study=Study(predict_at=7.0))
    scene = in_workspace(scene, "losses", "coefficients", on=("confidence",))
    scene = _for_present(scene, "predict-at", "n", reveals=("prediction",))
    caption = "The slope is **{slope}**, with a standard error of **{slope-se}**."
    return replace(scene, narration=replace(scene.narration, caption=caption))


def _species() -> Scene:
    scene = on_data_set("Penguins")
    species = len(scene.data.x_names)
    scene = term_edits.with_and_without(term_edits.with_and_without(scene, (species,)), (0, species))
    return in_workspace(scene, "overfitting", "coefficients", on=("colours", "panels"), off=("plots",))


def _vote() -> Scene:
    """The side plots would name the winner, so they wait."""
    # In many samples, degrees 3 to 8 are too close to call.
    ten = replace(sample_edits.generate(noisy_sine(), noise=0.3, seed=181), axes=SINE_AXES)
    scene = comparing(test_set_edits.draw_test(ten, 50), *(Model(degree=each) for each in COMPARED_DEGREES))
    scene = in_workspace(scene, "overfitting", "degree-test", on=("panels",))
    return _for_present(scene, reveals=("test", "plots"))


def _cured() -> Scene:
    """Raw, so that the coefficients in the table are the very weights that λ shrinks."""
    scene = comparing(noisy_sine(), *(Model(degree=9, lam=lam, scaling="raw") for lam in (0, 1e-4, 1)))
    scene = in_workspace(replace(scene, selected=1), "overfitting", "coefficients", on=("truth",))
    return _for_present(scene, "lam", "n")


def _with_noise_columns(seed: int) -> Scene:
    # Under some seeds a column helps by luck, which would blur the point.
    scene = on_data_set("Line with noise", study=Study(sampling=Sampling(seed=seed)))
    for _ in range(6):
        scene = term_edits.add_noise_column(scene)
    return scene


def _noise_columns() -> Scene:
    scene = in_workspace(_with_noise_columns(13), "overfitting", "r2-predictors", "reading")
    return _for_present(scene, "noise-column")


def _hidden_factor() -> Scene:
    scene = in_workspace(on_data_set("Penguins"), "overfitting", off=("colours", "plots"))
    return _for_present(scene, reveals=("groups",))


def _validating(scheme: str) -> Scene:
    study = Study(Validation(scheme=scheme, folds=3), max_degree=6)
    scene = replace(test_set_edits.draw_test(noisy_sine(15)), study=study)
    scene = in_workspace(scene, "overfitting", "split", "folds", on=("folds",), off=("fits",))
    return _for_present(scene, "degree", reveals=("test",))


def _choosing_on_the_test_set() -> Scene:
    # A small test set, which in this sample flatters degree 9.
    scene = replace(sample_edits.generate(noisy_sine(24), noise=0.3, seed=237), axes=SINE_AXES)
    scene = test_set_edits.second_test(test_set_edits.draw_test(scene, 12))
    scene = in_workspace(scene, "overfitting", "degree-test", on=("test",))
    return _for_present(scene, "degree", reveals=("fresh",))


def _spline() -> Scene:
    scene = sample_edits.generate(blank_scene(), shape="runge", n=15, noise=0.02)
    scene = comparing(scene, Model(degree=12), Model(degree=12, basis="spline"))
    scene = replace(scene, axes=(*scene.axes[:2], -0.9, 1.4))
    scene = in_workspace(scene, "overfitting", on=("truth",), off=("plots",))
    return _for_present(scene, "degree", "n")


def _ridge_and_lasso() -> Scene:
    scene = comparing(_with_noise_columns(1), Model(lam=8), Model(lam=8, penalty="lasso"))
    scene = in_workspace(replace(scene, selected=1), "overfitting", "weight-paths")
    return _for_present(scene, "lam")


def _many_samples() -> Scene:
    scene = replace(sample_edits.generate(noisy_sine(), noise=0.3), axes=SINE_AXES)
    scene = comparing(scene, *(Model(degree=each) for each in (1, 3, 9)))
    scene = in_workspace(scene, "variance", on=("truth", "panels"), off=("plots",))
    return _for_present(scene, "samples", "n")


def _one_sample() -> Scene:
    scene = in_workspace(_many_samples(), "variance", off=("samples",))
    return _for_present(scene, "another", reveals=("samples",))


def _estimators() -> Scene:
    points = FIVE_DRAWS.draw()
    scene = data_edits.with_data(blank_scene(), Data.of(points.x, points.y), FIVE_DRAWS)
    scene = replace(comparing(scene, Model(degree=0)), axes=(0.5, 5.5, -3.5, 3.5))
    scene = in_workspace(scene, "variance", "mean", "s2", on=("truth",), off=("samples",))
    return _for_present(scene, "sample-size", "another", reveals=("plots",))


# By the workspace that each opens in.
SET_UPS: dict[str, dict[str, SetUp]] = {
    "descent": {
        "Fit a line by hand": SetUp("Shrink the squares, and then reveal the best line.", _by_hand),
        "Hold b still": SetUp("The curve J(w), its tangent, and one step at a time.", _holding_b),
        "Five points, step by step": SetUp("From (0, 0), with the update's numbers.", _step_by_step),
        "The five points' race": SetUp("α = 0.0008, 0.1, 0.149 and 0.15, from (0, 0).", _five_points_race),
        "Lee's ten points": SetUp("Three rates and Adagrad, for 100,000 steps.", _lees_race),
        "Standardise x": SetUp("Lee's narrow valley becomes a round bowl.", _standardising),
        "Mini-batches": SetUp("One point a step, against all of them.", _batches),
        "One minimum": SetUp("Many starts under MSE.", _one_minimum),
        "Two minima": SetUp("Many starts under Tukey's loss.", _two_minima),
        "A fixed step chatters": SetUp("On the facets of MAE's surface.", _chatter),
        "A decaying step settles": SetUp("On MAE, racing a fixed one.", _settling),
    },
    "losses": {
        "Mean, median and quantile": SetUp("Three losses at degree 0.", _constants),
        "Drag one point far up": SetUp("MSE follows it, and MAE stays.", _one_point_up),
        "Each point's pull": SetUp("Why: under MAE, a far point pulls no harder than a near one.", _pulls),
        "Huber, from MAE to MSE": SetUp("Slide δ. Then show log-cosh, with the eye on its card.", _huber),
        "A point far out in x": SetUp("It breaks MAE too. Point at it, and M mutes it.", _one_point_out),
        "Fan-shaped noise": SetUp("Quantile lines widen with it, and least squares' band cannot.", _fan),
        "Engel's quantiles": SetUp("τ = 0.1, 0.5 and 0.9, against least squares.", _engels_quantiles),
        "Each fit wins on its own score": SetUp("MSE, MAE and Huber, scored by each other.", _own_scores),
        "Animals' brains": SetUp("Useless, until Predictors takes the log of both.", _raw_animals),
        "Animals' brains, in logs": SetUp("Least squares against Tukey, with three dinosaurs.", _animals),
        "Leverage and influence": SetUp("Drag a point along x, and then off the line.", _leverage),
        "How sure is the slope?": SetUp("Its standard error, two bands, and a prediction.", _how_sure),
        "Anscombe's four": SetUp("One line and one R², for four very different sets.", _anscombe),
        "Sums of squares": SetUp("SST, SSE, SSR and R².", _sums),
    },
    "overfitting": {
        "Degrees 0, 1, 3 and 9": SetUp("The class votes, and then you open the test set.", _vote),
        "λ cures degree 9": SetUp("No penalty, enough, and too much.", _cured),
        "Six columns of noise": SetUp("R² never falls, while adjusted R² stops rising.", _noise_columns),
        "The hidden factor": SetUp(
            "Penguins' bills slope down, until each species is fitted.", _hidden_factor
        ),
        "Species as a term": SetUp("One line, parallel lines, and an interaction.", _species),
        "Hold-out validation": SetUp("A third of the points score the fit.", lambda: _validating("holdout")),
        "3-fold validation": SetUp("Fold by fold, with the test set sealed.", lambda: _validating("kfold")),
        "Choosing on the test set": SetUp("Choose, then open the second one.", _choosing_on_the_test_set),
        "Polynomial against spline": SetUp("As many coefficients, and calmer ends.", _spline),
        "Ridge beside lasso: the circle and the diamond": SetUp(
            "Where each meets the contours.", _circle_and_diamond
        ),
        "Ridge beside lasso: the weights' paths": SetUp("Only the lasso's reach zero.", _ridge_and_lasso),
    },
    "variance": {
        "Another sample, and another": SetUp("Press D: each sample leaves a trace of its fits.", _one_sample),
        "Degrees 1, 3 and 9 on many samples": SetUp(
            "Bias² + variance + noise. H shows the plots.", _many_samples
        ),
        "The mean and s²": SetUp("One is unbiased, and the other is not.", _estimators),
    },
}
