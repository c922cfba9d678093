"""What the bundled lessons say, checked against the files that ship.

Each check is named after its scene. A figure is computed and then looked for in the scene's own words,
so that neither the text nor the data can change without the other.
"""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import NormalDist

import numpy as np
import pytest

from regviz.core.data import Role
from regviz.core.descent.curvature import condition_number, rate_limits, scattered_starts
from regviz.core.descent.run import run_descent
from regviz.core.fit import fit_points
from regviz.core.groups import fit_groups
from regviz.core.objective import Objective
from regviz.core.simulation.bias_variance import decompose, sample_fits
from regviz.core.simulation.sampling_distribution import estimators
from regviz.core.validation.cross_validation import mean_loss, sweep
from regviz.core.validation.splits import held_out, kept_in
from regviz.document.edits import data_edits
from regviz.document.edits.model_edits import set_model
from regviz.document.io.storage import load
from regviz.document.layers import LAYERS
from regviz.document.lessons import lesson_paths
from regviz.document.ranges import lambda_grid
from regviz.explain.equation import equation_text
from regviz.support.tasks import finish

NAMES = (
    "descent",
    "learning-rate",
    "outliers",
    "quantiles",
    "scoring",
    "overfitting",
    "bias-variance",
    "cross-validation",
)
UNIT_INTERVAL = np.linspace(0, 1, 201)
CHECKS = {}


@cache
def lesson(name):
    return finish(load(lesson_paths()[name]))


def checks(name, *titles):
    def register(check):
        CHECKS.update({(name, title): check for title in titles})
        return check

    return register


def says(scene, *phrases):
    """Whole phrases, so that 58 is not found in 580 or in −58."""
    words = f"{scene.narration.caption} {scene.narration.answer}".replace("−", "-")
    for phrase in phrases:
        assert re.search(rf"(?<![\w.-]){re.escape(phrase)}(?![.,]?\d)", words), f"{phrase!r} not in {words!r}"


def fit(scene, **changes):
    return fit_points(scene.data.training, replace(scene.model, **changes))


def fits(scene):
    return [fit_points(scene.data.training, entry.model) for entry in scene.models]


def slope(line):
    return line.coefficients[1]


def residuals(scene, line):
    return scene.data.training.y - line.predict(scene.data.training.x)


def objective(scene):
    return Objective(scene.data.training, scene.model)


def run(scene, **changes):
    return finish(run_descent(objective(scene), fit(scene), replace(scene.entry.descent, **changes)))


def race(scene):
    return [run(replace(scene, selected=index)) for index in range(len(scene.models))]


def ends_of_many_starts(scene):
    starts = [scene.entry.descent.start, *scattered_starts(objective(scene))]
    return np.array([run(scene, start=start).coefficients for start in starts])


def swept(scene, degrees=None, lams=None):
    data, degrees = scene.data, degrees or range(scene.study.max_degree + 1)
    return finish(sweep(data.training, scene.model, degrees, lams or [0], scene.study.validation, data.tests))


def parts(scene, degrees=range(10), lams=(0,)):
    return finish(
        decompose(scene.data.training, scene.model, scene.population, scene.study.sampling, degrees, lams)
    )


def cloud(scene):
    found = finish(sample_fits(scene.data.training, scene.model, scene.population, scene.study.sampling))
    return found.predict(UNIT_INTERVAL[:, None])


def miss(scene, heights):
    """The root mean square distance from the true curve."""
    return math.sqrt(np.mean((heights - scene.truth.truth(UNIT_INTERVAL)) ** 2))


def outside_least_squares_band(scene):
    """For each point, from the least x to the greatest, whether the 80% band misses it."""
    errors = residuals(scene, fit(scene, loss="mse"))
    reach = NormalDist().inv_cdf(0.9) * errors.std(ddof=2)
    return (abs(errors) > reach)[scene.data.x[:, 0].argsort()]


def falls(values):
    return all(later <= earlier + 1e-12 for earlier, later in pairwise(np.ravel(values)))


def test_the_lessons_come_in_teaching_order():
    assert tuple(lesson_paths()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_every_scene_has_a_check(name):
    titles = [scene.narration.title for scene in lesson(name).scenes]
    assert sorted(titles) == sorted(title for owner, title in CHECKS if owner == name)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_is_short_and_opens_at_its_start(name):
    document = lesson(name)
    assert document.title
    assert (document.current, document.answered) == (0, False)
    assert 5 <= len(document.scenes) <= 10
    for scene in document.scenes:
        narration = scene.narration
        assert 1 <= len(re.findall(r"[.?](?: |$)", narration.caption)) <= 2, narration.caption
        assert narration.caption.endswith("?") == bool(narration.answer), narration.caption
        assert scene.layers <= LAYERS.keys()
        if narration.answer:
            assert narration.hides
            assert all(map(scene.shows, narration.hides)), narration.title


# 1. Fitting a line and gradient descent


@checks("descent", "Points and a line")
def a_new_point_changes_the_equation(scene):
    assert scene.shows("scores")
    assert equation_text(fit(data_edits.add_point(scene, 9, 2))) != equation_text(fit(scene))


@checks("descent", "Fit it by hand")
def the_hand_line_starts_well_above_the_least_loss(scene):
    best, (intercept, tilt) = fit(scene).metrics.mse, scene.hand_line
    says(scene, f"Down to {best:.3f}")
    assert np.mean((scene.data.y - intercept - tilt * scene.data.x[:, 0]) ** 2) > 3 * best


@checks("descent", "A map of all lines")
def the_map_is_in_the_lines_own_units(scene):
    assert fit(scene).theta == pytest.approx(fit(scene).coefficients)
    assert scene.paused_at == 0
    assert run(scene).objectives[0] > 10 * fit(scene).objective


@checks("descent", "The data shape the bowl")
def a_moved_point_moves_the_minimum(scene):
    moved = data_edits.move_point(scene, 0, scene.data.x[0, 0], 9)
    assert abs(fit(moved).theta - fit(scene).theta).min() > 0.5


@checks("descent", "Which way is down?")
def the_step_goes_against_the_slope(scene):
    start, following = run(scene).path[:2]
    assert start.tolist() == [0, 0]
    says(scene, f"slope is {-following[1] / scene.entry.descent.alpha:g}", f"= {following[1]:g}", "Rise")


@checks("descent", "One step, in numbers")
def the_first_step_is_as_written(scene):
    says(scene, "from ({:g}, {:g}) to ({:g}, {:g})".format(*run(scene).path[:2].ravel()))


@checks("descent", "All the way down")
def steps_shrink_on_the_way_to_the_line(scene):
    descent = run(scene)
    assert descent.coefficients == pytest.approx([1, 1], abs=0.02)
    assert not descent.decays
    assert falls(np.linalg.norm(np.diff(descent.path, axis=0), axis=1))


# 2. The learning rate, scaling and local minima


@checks("learning-rate", "Four rates race")
def the_race_ends_as_told(scene):
    slow, good, swinging, wild = race(scene)
    says(scene, f"{good.alpha}, in {good.steps} steps", f"{wild.alpha} never arrives")
    says(scene, *(f"{each.alpha} needs {each.steps:,}" for each in (slow, swinging)))
    assert [each.status for each in (slow, good, swinging, wild)] == ["target_reached"] * 3 + ["diverged"]


@checks("learning-rate", "The speed limit")
def the_limits_are_as_told(scene):
    limits = rate_limits(objective(scene))
    says(scene, f"overshoots above {limits.overshoot:.4f}", f"diverges above {limits.divergence:.4f}")
    assert limits.overshoot < scene.entry.descent.alpha < limits.divergence


@checks("learning-rate", "Does the loss always fall?")
def only_momentum_climbs(scene):
    plain, momentum = race(scene)
    assert plain.alpha == momentum.alpha < rate_limits(objective(scene)).overshoot
    assert falls(plain.objectives)
    assert (np.diff(momentum.objectives) > 0).sum() > 10


@checks("learning-rate", "No rate works")
def lees_three_rates_fail(scene):
    stalled, short, wild = race(scene)
    assert (stalled.alpha, short.alpha, wild.alpha, wild.status) == (1e-7, 1e-6, 1e-5, "diverged")
    says(scene, f"b = {fit(scene).coefficients[0]:.0f}", f"{short.steps:,} steps")
    says(
        scene,
        f"10⁻⁷ has reached only {stalled.coefficients[0]:.0f}",
        f"10⁻⁶ only {short.coefficients[0]:.0f}",
    )


@checks("learning-rate", "A rate for each parameter")
def adagrad_arrives_with_w_first(scene):
    descent, best = run(scene), fit(scene)
    error = math.sqrt(descent.objective) / best.n
    says(scene, f"b = {descent.coefficients[0]:.0f}", f"√SSE/n, is {error:.1f}")
    b_is_near, w_is_near = (abs(descent.path / best.theta - 1) < 0.1).T
    assert 0 < 50 * w_is_near.argmax() < b_is_near.argmax()


@checks("learning-rate", "Standardise x")
def the_valley_becomes_a_bowl(scene):
    assert condition_number(objective(scene)) == pytest.approx(1)
    assert condition_number(objective(set_model(scene, scaling="raw"))) > 1e5
    assert run(scene).status == "converged"
    assert run(scene).steps < 100


@checks("learning-rate", "Mini-batches")
def larger_batches_jitter_less(scene):
    jitter = [run(scene, batch=size).path[10:].std(axis=0).sum() for size in (2, 5, 10, None)]
    assert scene.entry.descent.batch == 2
    assert falls(jitter)
    assert jitter[0] > 0.5


@checks("learning-rate", "Many starts")
def every_start_reaches_one_line(scene):
    assert np.allclose(ends_of_many_starts(scene), fit(scene).coefficients, atol=1e-3)
    assert np.median(abs(residuals(scene, fit(scene)))) > 1


@checks("learning-rate", "A loss that gives up")
def the_starts_part_between_two_lines(scene):
    ends = ends_of_many_starts(scene)
    rising, falling = (np.isclose(ends, line, atol=0.1).all(axis=1) for line in ([1, 1], [9, -1.2]))
    assert (rising | falling).all()
    assert min(rising.sum(), falling.sum()) >= 4


# 3. Outliers


@checks("outliers", "One number for all")
def mse_is_the_mean_and_mae_the_median(scene):
    values, (mean, median) = scene.data.y, (each.coefficients[0] for each in fits(scene))
    assert (mean, median) == pytest.approx((values.mean(), np.median(values)))
    says(scene, f"mean, {mean:g}", f"median, {median:g}", ", ".join(f"{value:g}" for value in values[:-1]))
    raised = replace(scene, data=scene.data.with_y(values.argmax(), 1000))
    assert fit(raised, loss="mae").coefficients[0] == pytest.approx(median)


@checks("outliers", "One wild point")
def only_mse_follows(scene):
    mse, mae = fits(scene)
    says(scene, f"slope of {slope(mse):.2f}", f"stays at {slope(mae):g}")
    assert np.isclose(residuals(scene, mae), 0).sum() == 9


@checks("outliers", "What a residual costs")
def the_outlier_outweighs_the_rest(scene):
    *others, outlier = np.sort(residuals(scene, fit(scene)) ** 2)
    assert len(others) == 9
    assert outlier > sum(others)


@checks("outliers", "How hard a point pulls")
def mae_caps_the_pull(scene):
    squared, absolute = (
        np.sort(abs(line.model.rho.derivative(residuals(scene, line))))
        for line in (fit(scene), fit(scene, loss="mae"))
    )
    assert squared[-1] > 2 * squared[-2]
    assert absolute[-1] == absolute[2] == 1


@checks("outliers", "Huber lies between")
def delta_runs_from_mae_to_mse(scene):
    mse, mae, huber = fits(scene)
    assert slope(mae) + 0.05 < slope(huber) < slope(mse) - 0.05
    assert fit(scene, delta=0.001).coefficients == pytest.approx(mae.coefficients, abs=0.01)
    assert fit(scene, delta=100).coefficients == pytest.approx(mse.coefficients)


@checks("outliers", "Log-cosh")
def log_cosh_is_close_to_huber(scene):
    log_cosh, huber = fits(scene)
    says(scene, f"δ = {huber.model.delta:g}")
    assert log_cosh.coefficients == pytest.approx(huber.coefficients, abs=0.05)
    assert 0.99 < abs(log_cosh.model.rho.derivative(residuals(scene, log_cosh))).max() <= 1


@checks("outliers", "Far out in x")
def leverage_breaks_mae(scene):
    assert scene.model.loss == "mae"
    says(scene, f"from 1 to {slope(fit(scene)):.2f}")


@checks("outliers", "Mute the point")
def muting_restores_both_fits(scene):
    (row,) = scene.data.rows(Role.MUTED)
    assert [slope(each) for each in fits(scene)] == pytest.approx([1, 1])
    assert slope(fit(data_edits.toggle_muted(scene, row))) < 0


@checks("outliers", "A bowl with flat sides")
def a_fixed_rate_keeps_hopping(scene):
    descent = run(scene)
    assert descent.status == "step_limit"
    assert np.linalg.norm(np.diff(descent.path[-20:], axis=0), axis=1).min() > 0.2


@checks("outliers", "Let the rate decay")
def only_the_decaying_rate_settles(scene):
    fixed, decaying = race(scene)
    assert fixed.alpha == decaying.alpha
    assert fixed.objectives[-20:].max() > 1.5 * fixed.optimum
    assert decaying.objectives[-20:].max() < 1.01 * decaying.optimum


# 4. Quantiles and prediction intervals


@checks("quantiles", "An uneven charge")
def the_level_is_the_upper_quartile(scene):
    level, (above, below) = fit(scene).coefficients[0], scene.model.rho.value(np.array([1.0, -1.0]))
    assert above == 3 * below
    says(scene, f"At {level:g}", f"τ = {scene.model.tau}")
    assert ((scene.data.y < level - 1e-6).sum(), (scene.data.y > level + 1e-6).sum()) == (8, 2)


@checks("quantiles", "Tilt the loss")
def tau_is_the_share_below(scene):
    assert fit(scene, tau=0.5).coefficients[0] == pytest.approx(np.median(scene.data.y))
    for tau in (0.1, 0.3, 0.75, 0.9):
        assert np.mean(residuals(scene, fit(scene, tau=tau)) < -1e-6) == pytest.approx(tau, abs=0.1)


@checks("quantiles", "Noise that fans out")
def higher_quantiles_are_steeper(scene):
    lines = [fit(scene, tau=tau) for tau in (0.9, 0.7, 0.5, 0.3, 0.1)]
    assert falls([slope(line) for line in lines])
    for line in lines:
        assert np.mean(residuals(scene, line) < -1e-6) == pytest.approx(line.model.tau, abs=0.011)


@checks("quantiles", "A prediction interval")
def the_band_holds_four_fifths(scene):
    low, _, high = fits(scene)
    inside = np.mean((residuals(scene, low) > 0) & (residuals(scene, high) < 0))
    says(scene, f"About {round(inside, 1):.0%}")
    left, right = high.predict([0, 10]) - low.predict([0, 10])
    assert 0 < 5 * left < right


@checks("quantiles", "One width does not fit all")
def the_constant_band_misses_on_the_right(scene):
    left, *_, right = np.split(outside_least_squares_band(scene), 4)
    assert right.mean() > 1 / 3
    assert not left.any()


@checks("quantiles", "Engel's households")
def engels_slopes_are_as_told(scene):
    low, median, high = map(slope, fits(scene))
    says(scene, f"{low:.2f} at τ = 0.1", f"{median:.2f} at the median", f"{high:.2f} at τ = 0.9")


@checks("quantiles", "Which band would you quote?")
def only_the_quantile_band_suits_poor_and_rich(scene):
    poor, *_, rich = np.array_split(outside_least_squares_band(scene), 4)
    assert poor.mean() < 0.05
    assert rich.mean() > 1 / 3
    _, low, high = fits(scene)
    outside = (residuals(scene, low) < 0) | (residuals(scene, high) > 0)
    poor, *_, rich = np.array_split(outside[scene.data.x[:, 0].argsort()], 4)
    assert (poor.mean(), rich.mean()) == pytest.approx((0.2, 0.2), abs=0.1)


# 5. Scoring a fit


@checks("scoring", "Which fit is best?")
def each_fit_wins_its_own_loss(scene):
    lines = fits(scene)
    table = [[judge.model.rho.value(residuals(scene, line)).mean() for judge in lines] for line in lines]
    assert np.argmin(table, axis=0).tolist() == [0, 1, 2]


@checks("scoring", "What R² measures")
def noise_lowers_the_explained_share(scene):
    metrics = fit(scene).metrics
    assert metrics.sums_add_up
    says(scene, f"{metrics.ssr / metrics.sst:.2f} here")
    assert falls([fit(data_edits.generate(scene, noise=noise)).metrics.r2 for noise in (0.5, 1.5, 3, 5)])


@checks("scoring", "Ten out of eleven")
def r2_is_negative(scene):
    line = fit(scene)
    assert (np.isclose(residuals(scene, line), 0).sum(), line.n) == (10, 11)
    says(scene, f"{line.metrics.r2:.1f}")
    assert not line.metrics.sums_add_up


def assert_anscombes_line(scene):
    assert fit(scene).coefficients == pytest.approx([3, 0.5], abs=0.005)
    assert fit(scene).metrics.r2 == pytest.approx(0.67, abs=0.005)


@checks("scoring", "Anscombe's quartet: I")
def the_first_set_hides_no_curve(scene):
    assert_anscombes_line(scene)
    says(scene, "ŷ = 3 + 0.5x", "R² = 0.67")
    assert fit(scene, degree=2).metrics.adjusted_r2 < fit(scene).metrics.adjusted_r2


@checks("scoring", "Anscombe's quartet: II")
def the_second_set_is_an_arch(scene):
    assert_anscombes_line(scene)
    assert fit(scene, degree=2).metrics.r2 > 0.9999
    assert fit(scene, degree=2).coefficients[2] < 0


@checks("scoring", "Anscombe's quartet: III")
def the_third_set_has_one_outlier(scene):
    assert_anscombes_line(scene)
    assert (abs(residuals(scene, fit(scene, loss="mae"))) < 0.02).sum() == 10


@checks("scoring", "Anscombe's quartet: IV")
def the_fourth_line_follows_one_point(scene):
    assert_anscombes_line(scene)
    assert fit(data_edits.move_point(scene, scene.data.x.argmax(), 17, 4)).predict([17]) == pytest.approx([4])


@checks("scoring", "Several predictors")
def acid_adds_nothing(scene):
    column = scene.data.x_names.index("acid_conc")
    three, two = (fit(each).metrics for each in (scene, data_edits.toggle_predictor(scene, column)))
    says(scene, f"R² = {three.r2:.2f}")
    assert two.r2 < three.r2
    assert two.adjusted_r2 > three.adjusted_r2


@checks("scoring", "Predictors made of noise")
def only_adjusted_r2_drops(scene):
    scores = []
    for _ in range(9):
        scores.append(fit(scene).metrics)
        scene = data_edits.add_noise_column(scene)
    assert falls([-each.r2 for each in scores])
    assert falls([each.adjusted_r2 for each in scores])


@checks("scoring", "Penguin bills")
def each_species_reverses_the_slope(scene):
    assert slope(fit(scene)) < 0
    assert [slope(line) > 0 for line in fit_groups(scene.data, scene.model).fits.values()] == [True] * 3


# 6. Overfitting and regularisation


@checks("overfitting", "Four curves, ten points")
def degree_three_predicts_best(scene):
    errors = {curve.model.degree: mean_loss(curve, scene.data.tests[0]) for curve in fits(scene)}
    assert list(errors) == [0, 1, 3, 9]
    assert min(errors, key=errors.get) == 3
    assert round(errors[9] / errors[3]) == 6
    assert residuals(scene, fit(scene, degree=9)) == pytest.approx(np.zeros(10), abs=1e-9)


@checks("overfitting", "The U-shaped curve")
def unseen_error_is_least_at_three(scene):
    found = swept(scene)
    assert falls(found.train)
    assert found.tests[0].argmin() == found.best.degree == 3
    assert falls(-found.tests[0][3:])


@checks("overfitting", "The weights explode")
def the_weights_are_huge_and_opposed(scene):
    wild, tame = fit(scene).theta[1:], fit(scene, degree=3).theta[1:]
    assert min(wild.max(), -wild.min()) > 1000 * abs(tame).max()


@checks("overfitting", "More data")
def a_hundred_points_tame_degree_nine(scene):
    says(scene, f"degree {scene.model.degree}", f"{len(scene.data.training)} points")
    assert miss(scene, fit(scene).predict(UNIT_INTERVAL)) < 0.1
    assert miss(scene, fit(data_edits.generate(scene, n=10)).predict(UNIT_INTERVAL)) > 0.35


@checks("overfitting", "A penalty on the weights")
def a_small_penalty_tames_degree_nine(scene):
    says(scene, f"λ = {scene.model.lam:g}", f"degree {scene.model.degree}")
    tamed, free = (miss(scene, curve.predict(UNIT_INTERVAL)) for curve in (fit(scene), fit(scene, lam=0)))
    assert tamed < free / 2


@checks("overfitting", "A larger penalty")
def a_large_penalty_flattens_the_curve(scene):
    says(scene, f"λ = {scene.model.lam:g}")
    assert np.ptp(fit(scene).predict(UNIT_INTERVAL)) < 0.15 * np.ptp(scene.data.y)
    found = swept(scene, [9], lambda_grid(scene))
    assert found.lams[found.tests[0].argmin()] == found.best.lam == 0.1


@checks("overfitting", "Lee's Pokémon")
def lees_degree_five_does_not_generalise(scene):
    for curve in fits(scene):
        says(scene, f"{math.sqrt(curve.metrics.sse) / curve.n:.1f} at degree {curve.model.degree}")
    mse = swept(scene).validation.ravel()
    says(scene, "√SSE/n", f"about {round(mse[2], -3):,.0f} at degree 2")
    says(scene, f"over {mse[5] // 1e8 * 100:.0f} million at 5")


# 7. Bias and variance


@checks("bias-variance", "The mean of a sample")
def the_mean_is_unbiased(scene):
    assert len(scene.data) == scene.study.sample_size == 5
    assert not scene.truth.truth(scene.data.x).any()
    assert abs(fit(scene).coefficients[0]) > 0.3
    few, many = (estimators(size, 10_000, scene.study.sampling.seed).means for size in (5, 50))
    assert few.mean() == pytest.approx(0, abs=0.01)
    assert many.std() < few.std() / 3


@checks("bias-variance", "The spread of a sample")
def s2_is_biased(scene):
    found = estimators(scene.study.sample_size, 10_000, scene.study.sampling.seed)
    says(scene, f"σ² = {scene.truth.noise**2:g}", f"No, {found.variances_n.mean():.1f}")
    assert found.variances_n1.mean() == pytest.approx(1, abs=0.02)


@checks("bias-variance", "Another sample, and another")
def degree_nine_moves_far_more_than_a_line(scene):
    curves = []
    for _ in range(10):
        curves.append([curve.predict(UNIT_INTERVAL) for curve in fits(scene)])
        scene = data_edits.another_sample(scene)
    line, cubic, wild = np.var(curves, axis=0).mean(axis=1)
    assert line < cubic < wild
    assert wild > 5 * line


@checks("bias-variance", "Degree 1: bias")
def the_lines_agree_and_are_wrong(scene):
    lines = cloud(scene)
    says(scene, f"{len(lines)} samples")
    assert miss(scene, lines.mean(axis=0)) > 2.5 * lines.std(axis=0).mean()


@checks("bias-variance", "Degree 9, a hundred times")
def the_curves_disagree_and_average_well(scene):
    curves = cloud(scene)
    says(scene, f"degree {scene.model.degree} to {len(curves)} samples")
    assert miss(scene, curves.mean(axis=0)) < 0.15 * curves.std(axis=0).mean()


@checks("bias-variance", "Degree 3: a little of each")
def the_cubic_lies_between(scene):
    found = parts(scene)
    assert scene.has_probe
    assert found.bias2[3, 0] < found.bias2[1, 0] / 10
    assert found.variance[3, 0] < found.variance[9, 0] / 2


@checks("bias-variance", "Adding up the error")
def the_total_is_least_at_three(scene):
    found = parts(scene)
    says(scene, f"least at degree {found.error.argmin()}")
    assert found.error == pytest.approx(found.bias2 + found.variance + scene.truth.noise**2)


@checks("bias-variance", "λ makes the same trade")
def lambda_trades_variance_for_bias(scene):
    found = parts(scene, [9], [lam for lam in lambda_grid(scene) if lam >= scene.model.lam])
    assert falls(found.variance)
    assert falls(-found.bias2)


# 8. Cross-validation


@checks("cross-validation", "Training error cannot choose")
def training_error_only_falls(scene):
    assert falls(swept(scene, range(21)).train)
    assert (len(scene.data.training), len(scene.data.tests[0]), scene.shows("test")) == (24, 12, False)


@checks("cross-validation", "Hold some points out")
def the_winner_depends_on_the_split(scene):
    validation = scene.study.validation
    (rows,) = held_out(len(scene.data.training), validation)
    says(scene, f"{24 - len(rows)} points", f"{len(rows)} ringed", f"degree {swept(scene).best.degree} wins")
    studies = (replace(scene.study, validation=replace(validation, seed=seed)) for seed in range(12))
    assert len({swept(replace(scene, study=study)).best.degree for study in studies}) >= 3


@checks("cross-validation", "Three folds")
def each_third_takes_a_turn(scene):
    points = scene.data.training
    folds = held_out(len(points), scene.study.validation)
    assert [len(rows) for rows in folds] == [8, 8, 8]
    curves = [fit_points(kept_in(points, rows), scene.model).predict(UNIT_INTERVAL) for rows in folds]
    assert all(abs(one - other).max() > 0.2 for one, other in pairwise(curves))


@checks("cross-validation", "Average, then choose")
def the_average_picks_degree_three(scene):
    best = swept(scene).fold_scores.mean(axis=2).argmin()
    assert best == scene.model.degree
    says(scene, f"No, degree {best}", f"all {fit(scene).n} training points")


@checks("cross-validation", "Open the test set once")
def the_test_score_is_a_little_higher(scene):
    training, test = fit(scene).metrics.mse, mean_loss(fit(scene), scene.data.tests[0])
    assert test > training
    says(scene, f"training MSE of {training:.2f}", f"Higher, at {test:.2f}")


@checks("cross-validation", "Choosing on the test set")
def the_test_set_picks_degree_nine(scene):
    errors = swept(scene).tests[0].ravel()
    assert errors.argmin() == scene.model.degree
    says(scene, f"It is {errors.argmin()}", f"{errors.min():.3f}")
    assert errors[3] / errors.min() == pytest.approx(2, abs=0.1)


@checks("cross-validation", "A fresh test set")
def fresh_points_undo_the_luck(scene):
    first, fresh = (errors.ravel() for errors in swept(scene).tests)
    says(scene, f"score {first[9]:.3f} on {len(scene.data.tests[1])} points", f"No, {fresh[9]:.2f}")
    assert fresh[9] > fresh[3]


@checks("cross-validation", "Your turn")
def another_sample_brings_another_sealed_test_set(scene):
    other = data_edits.another_sample(scene)
    assert not other.shows("test")
    assert len(other.data.tests[0]) == 12
    assert not np.isin(other.data.tests[0].y.round(4), scene.data.y).any()
    assert swept(other).best


@pytest.mark.parametrize(("name", "title"), list(CHECKS))
def test_a_scene_shows_what_it_says(name, title):
    (scene,) = (scene for scene in lesson(name).scenes if scene.narration.title == title)
    CHECKS[name, title](scene)
