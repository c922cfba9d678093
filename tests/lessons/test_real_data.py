"""What the lesson on real data says, against its file and plain linear algebra."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS

from regviz.analysis.diagnostics import quantiles
from regviz.analysis.fits import _fitted
from regviz.core.data import Role
from regviz.core.fit import fit_points
from regviz.core.inference import infer
from regviz.core.validation.cross_validation import sweep
from regviz.document.edits.data_edits import move_point
from regviz.document.edits.sample_edits import generate
from regviz.support.tasks import finish
from tests.lessons.claims import cloud, falls, fit, fits, residuals, right_choice, says, scene_of, slope

scene = partial(scene_of, "real-data")
DINOSAURS = {"Diplodocus", "Triceratops", "Brachiosaurus"}


def line_through(points):
    return stats.linregress(points.x[:, 0], points.y)


def test_logs_straighten_the_animals_and_the_dinosaurs_stand_apart():
    raw, logged = scene("A few giants hide the rest"), scene("Logs spread the points out")
    says(raw, "Rousseeuw and Leroy")
    assert np.mean((raw.data.x[:, 0] < 1000) & (raw.data.y < 1000)) > 0.75
    assert fit(raw).metrics.r2 < 0.01
    assert logged.data.y == pytest.approx(np.log(raw.data.y))
    assert logged.data.x == pytest.approx(np.log(raw.data.x))

    asked = scene("Three animals do not belong")
    mse, tukey = fits(asked)
    mammals = line_through(scene("The confidence band").data.training)
    assert right_choice(asked) == "Steeper"
    assert slope(mse) < 0.7 * slope(tukey)
    assert slope(tukey) == pytest.approx(mammals.slope, abs=0.01)


def test_plain_noise_lines_up_on_a_q_q_plot_and_the_dinosaurs_fall_below():
    def gaps_from_the_dashes(shown):
        """In standard deviations of the noise that the dashes stand for."""
        marks, misses = quantiles(_fitted(shown.data, shown.model)), residuals(shown, fit(shown))
        if shown.model.loss == "mse":
            line = OLS(shown.data.y, np.vander(shown.data.x[:, 0], 2)).fit()
            misses = line.get_influence().resid_studentized_external
        places = stats.norm.ppf((stats.rankdata(misses) - 0.5) / len(misses))
        assert shown.side_plots == ("qq",)
        assert np.sort(marks.x) == pytest.approx(np.sort(places))
        assert np.sort(marks.y) == pytest.approx(np.sort(misses))
        return (misses - np.polyval(marks.line[::-1], places)) / marks.line[1]

    plain, animals = scene("What plain noise looks like"), scene("A Q–Q plot shows the odd residuals")
    assert plain.generator.noise_kind == "gaussian"
    assert abs(gaps_from_the_dashes(plain)).max() < 0.6
    gaps = gaps_from_the_dashes(animals)
    assert animals.model.loss == "tukey"
    assert {animals.data.name_of(row) for row in np.flatnonzero(gaps < -5)} == DINOSAURS
    assert np.mean(abs(gaps) < 0.6) > 0.7


def point_11(shown):
    """Its miss of the others' line, and then h and D by the lesson's formulas."""
    x, y = shown.data.x[:, 0], shown.data.y
    with_it, without = (np.polyval(np.polyfit(x[:end], y[:end], 1), x) for end in (11, 10))
    gaps, miss = with_it - without, (y - without)[10]
    typical = np.sqrt(np.sum((y - with_it) ** 2) / (11 - 2))
    return miss, gaps[10] / miss, np.sum(gaps**2) / (2 * typical**2)


def test_the_same_miss_moves_the_line_only_from_far_out():
    middle, far = scene("A miss in the middle"), scene("The same miss, far out")
    for shown in (middle, far):
        assert shown.data.rows(Role.MUTED).tolist() == [10]
        assert shown.shows("ghost")
        assert shown.pins[0].at == (shown.data.x[10, 0], shown.data.y[10])
    (miss, little, _), (same_miss, most, _) = point_11(middle), point_11(far)
    assert miss == pytest.approx(same_miss, abs=0.06)
    assert miss < -3
    assert little < 0.1 < 0.75 < most
    assert right_choice(far) == "No"
    rightwards = [point_11(move_point(far, 10, x, 0.0))[1] for x in np.linspace(middle.data.x[10, 0], 12, 9)]
    assert falls(rightwards[::-1])


def test_cooks_distance_needs_both_leverage_and_a_miss():
    shown, page = scene("A large D takes leverage and a miss"), scene("One number for the gap")
    says(scene("The same miss, far out"), r"h = (\text{gap between the lines}) \div (\text{its miss})")
    says(page, r"\frac{\sum \text{gap}^2}{2 \times (\text{typical residual})^2}", r"\sum r^2 / (n - 2)")
    (miss, h, cook), drawn = point_11(shown), infer(fit(shown))
    assert (drawn.leverage[10], drawn.cooks_distance[10]) == pytest.approx((h, cook))
    assert np.flatnonzero(drawn.cooks_distance > 0.5).tolist() == [10]
    assert cook > 1

    x, y = shown.data.x[:, 0], shown.data.y
    scatter = (y - np.polyval(np.polyfit(x[:10], y[:10], 1), x))[:10].std(ddof=2)
    usual_miss = scatter * np.sqrt(1 + 1 / 10 + (x[10] - x[:10].mean()) ** 2 / (10 * x[:10].var()))
    assert drawn.studentized[10] == pytest.approx(miss / usual_miss)

    assert point_11(move_point(shown, 10, x[10], y[10] - 0.99 * miss))[2] < 0.01, "leverage alone"
    assert point_11(scene("A miss in the middle"))[2] < 0.5, "a miss alone"


def test_the_slopes_of_other_samples_stray_by_the_standard_error():
    shown = scene("Another sample, another slope")
    assert shown.data.y == pytest.approx(scene("What plain noise looks like").data.y)

    def spread(each):
        heights = cloud(each)
        return np.std(heights[:, -1] - heights[:, 0])

    x = shown.data.x[:, 0]
    assert spread(shown) == pytest.approx(shown.generator.noise / np.sqrt(len(x) * x.var()), rel=0.15)
    assert spread(generate(shown, n=80)) < 0.7 * spread(shown)


def test_the_written_intervals_are_about_those_drawn_and_catch_95_in_100():
    table, inner, outer = map(scene, ("How sure is the slope?", "The confidence band", "The prediction band"))
    says(table, r"w \pm 2\,\mathrm{SE}")
    says(inner, r"\hat{y} \pm 2\,\mathrm{SE}")
    says(outer, r"\hat{y} \pm 2\sqrt{\mathrm{SE}^2 + (\text{typical residual})^2}")
    for shown in (table, inner, outer):
        assert {shown.data.name_of(row) for row in shown.data.rows(Role.MUTED)} == DINOSAURS
    points, line = table.data.training, fit(table)
    x, misses, drawn = points.x[:, 0], residuals(table, line), infer(line)
    typical, squares = misses.std(ddof=2), len(x) * x.var()
    assert drawn.standard_errors[1] == pytest.approx(line_through(points).stderr)
    assert x.min() < outer.study.predict_at < x.max()

    noise = typical * np.random.default_rng(0).standard_normal((len(x), 4000))
    errors, sums, *_ = np.polyfit(x, noise, 1, full=True)
    assert np.mean(abs(errors[0]) < 2 * np.sqrt(sums / (len(x) - 2) / squares)) == pytest.approx(
        0.95, abs=0.015
    )

    height_error = typical * np.sqrt(1 / len(x) + (x - x.mean()) ** 2 / squares)
    narrow, wide = (
        np.ptp(drawn.interval(points.x, kind), axis=1) / 2 for kind in ("confidence", "prediction")
    )
    assert narrow == pytest.approx(2 * height_error, rel=0.04)
    assert wide == pytest.approx(2 * np.hypot(height_error, typical), rel=0.04)
    assert np.mean(abs(misses) > narrow) > 1 / 3
    assert np.mean(abs(misses) < wide) == pytest.approx(0.95, abs=0.04)


def validated(shown):
    for entry in shown.models:
        points = shown.data_of(entry).training
        study = finish(sweep(points, entry.model, [1], [0], shown.study.validation, ()))
        yield fit_points(points, entry.model), study.validation.item()


def test_species_helps_and_its_interaction_does_not():
    parallel, asked = scene("A category gives parallel lines"), scene("An interaction frees the slopes")
    says(parallel, "Gorman")
    (alone, worse), (shifted, better) = validated(parallel)
    assert [len(line.coefficients) for line in (alone, shifted)] == [2, 3 + 1], (
        "an intercept for each species"
    )
    assert slope(alone) < 0 < slope(shifted)
    assert better < worse / 3
    (_, simple), (tilted, rich) = validated(asked)
    assert len(tilted.coefficients) == 3 + 3, "and a slope for each"
    assert right_choice(asked) == "About the same"
    assert simple <= rich < 1.02 * simple
    assert abs(tilted.coefficients[-2:]).max() < slope(tilted) / 4


def test_only_the_polynomial_swings_at_the_ends():
    bump, ends = scene("A spline stays calm at the ends"), np.r_[-1:-0.8:21j, 0.8:1:21j]
    polynomial, spline = fits(bump)
    assert len(polynomial.coefficients) == len(spline.coefficients)
    wild, calm = (abs(f.predict(ends[:, None]) - bump.truth.truth(ends)).max() for f in (polynomial, spline))
    assert calm < 0.05 < 0.4 < wild
    for piece in pairwise(spline.features.bases[0].knots):
        x = np.linspace(*piece, 9)
        heights = spline.predict(x[:, None])
        assert np.polynomial.Polynomial.fit(x, heights, 3)(x) == pytest.approx(heights), "each is a cubic"
