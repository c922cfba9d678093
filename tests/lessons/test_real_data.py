"""What the lesson on real data says, against its file and plain linear algebra."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from regviz.analysis.diagnostics import quantiles
from regviz.analysis.fits import _fitted
from regviz.core.data import Role
from regviz.core.fit import fit_points
from regviz.core.inference import infer
from regviz.core.validation.cross_validation import sweep
from regviz.support.tasks import finish
from tests.lessons.claims import fit, fits, residuals, says, scene_of, slope

scene = partial(scene_of, "real-data")
DINOSAURS = {"Diplodocus", "Triceratops", "Brachiosaurus"}


def right_choice(asked):
    return asked.narration.choices[asked.narration.correct]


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

    sorted_out = scene("A Q–Q plot shows the odd residuals")
    misses = residuals(sorted_out, fit(sorted_out))
    assert sorted_out.model.loss == "tukey"
    assert {sorted_out.data.name_of(row) for row in np.flatnonzero(abs(misses) > 3)} == DINOSAURS
    assert misses.max() < 3


def point_11(title):
    """Its leverage, its miss of the others' line, its residual, and D by leaving it out."""
    points = scene(title).data.training
    x, y = points.x[:, 0], points.y
    everyone, others = (np.polyval(np.polyfit(x[:end], y[:end], 1), x) for end in (11, 10))
    variance, r = np.sum((y - everyone) ** 2) / 9, (y - everyone)[10]
    h = 1 / 11 + (x[10] - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
    cook = np.sum((everyone - others) ** 2) / (2 * variance)
    assert r**2 / (2 * variance) * h / (1 - h) ** 2 == pytest.approx(cook), "the formula on the page"
    return h, (y - others)[10], r, cook


def test_cooks_distance_needs_both_leverage_and_a_miss():
    titles = "A miss in the middle", "The same miss, far out", "Leverage alone does no harm"
    h, miss, r, cook = np.transpose([point_11(title) for title in titles])
    assert h[0] == pytest.approx(1 / 11)
    assert h[1] == h[2] > 0.75
    assert miss == pytest.approx([miss[0], miss[0], 0], abs=0.06)
    assert abs(r[1]) < abs(r[0]) / 4
    assert cook[2] < 0.01 < cook[0] < 0.5 < 5 < cook[1]
    assert right_choice(scene(titles[1])) == "It soars"


def test_the_bands_are_of_the_mammals_alone():
    for title in ("The confidence band", "The prediction band"):
        data = scene(title).data
        assert {data.name_of(row) for row in data.rows(Role.MUTED)} == DINOSAURS
    x, line = data.training.x[:, 0], line_through(data.training)
    sigma = (data.training.y - line.intercept - line.slope * x).std(ddof=2)
    assert sigma / np.sqrt(np.sum((x - x.mean()) ** 2)) == pytest.approx(line.stderr)
    assert stats.t.ppf(0.975, len(x) - 2) == pytest.approx(2, abs=0.1)
    assert x.min() < scene(title).study.predict_at < x.max()


def validated(shown):
    for entry in shown.models:
        points = shown.data_of(entry).training
        study = finish(sweep(points, entry.model, [1], [0], shown.study.validation, ()))
        yield fit_points(points, entry.model), study.validation.item()


def test_species_helps_and_its_interaction_does_not():
    parallel, asked = scene("A category gives parallel lines"), scene("An interaction frees the slopes")
    says(parallel, "Gorman")
    (alone, worse), (shifted, better) = validated(parallel)
    assert slope(alone) < 0 < slope(shifted)
    assert better < worse / 3
    (_, simple), (tilted, rich) = validated(asked)
    assert right_choice(asked) == "About the same"
    assert simple <= rich < 1.02 * simple
    assert abs(tilted.coefficients[-2:]).max() < slope(tilted) / 4


def test_only_the_polynomial_swings_at_the_ends():
    bump, ends = scene("A spline stays calm at the ends"), np.r_[-1:-0.8:21j, 0.8:1:21j]
    polynomial, spline = fits(bump)
    assert len(polynomial.coefficients) == len(spline.coefficients)
    wild, calm = (abs(f.predict(ends[:, None]) - bump.truth.truth(ends)).max() for f in (polynomial, spline))
    assert calm < 0.05 < 0.4 < wild


def test_the_written_gaussian_quantiles_are_those_drawn():
    shown = scene("A Q–Q plot shows the odd residuals")
    says(scene("Do the residuals look like noise?"), r"\frac{i - 0.5}{n}")
    n = len(shown.data)
    across = np.sort(quantiles(_fitted(shown.data, shown.model)).x)
    assert across == pytest.approx(stats.norm.ppf((np.arange(1, n + 1) - 0.5) / n))


def test_the_written_studentized_residual_is_that_drawn():
    shown = scene("A miss in the middle")
    says(shown, r"r / (\hat{\sigma} \sqrt{1 - h})")
    h, _, r, _ = point_11("A miss in the middle")
    x, y = shown.data.x[:10, 0], shown.data.y[:10]
    sigma = (y - np.polyval(np.polyfit(x, y, 1), x)).std(ddof=2)
    assert infer(fit(shown)).studentized[10] == pytest.approx(r / (sigma * np.sqrt(1 - h)))


@pytest.mark.parametrize(("kind", "own_noise", "root"), [("confidence", 0, "h"), ("prediction", 1, "1 + h")])
def test_the_written_bands_are_about_those_drawn(kind, own_noise, root):
    shown = scene(f"The {kind} band")
    says(shown, rf"2\hat{{\sigma}}\sqrt{{{root}}}")
    x, line = shown.data.training.x, fit(shown)
    h = 1 / len(x) + (x - x.mean()).ravel() ** 2 / np.sum((x - x.mean()) ** 2)
    reach = 2 * residuals(shown, line).std(ddof=2) * np.sqrt(own_noise + h)
    assert np.ptp(infer(line).interval(x, kind), axis=1) / 2 == pytest.approx(reach, rel=0.04)
