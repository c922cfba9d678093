from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebvander
from scipy import stats

import regviz
from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.simulation.bias_variance import decompose, sample_fits
from regviz.core.simulation.noise import NOISE_KINDS
from regviz.core.simulation.resampling import Population, Sampling, draw_samples
from regviz.core.simulation.sampling_distribution import estimators
from regviz.core.simulation.synthetic import SHAPES, SyntheticData, adopt, default_noise
from regviz.support.errors import InputError
from regviz.support.tasks import finish

SINE = SyntheticData("sine", 15, 0.3)


def errors(generator):
    points = generator.draw()
    return points.y - generator.truth(points.x[:, 0])


@pytest.mark.parametrize("shape", SHAPES)
def test_noise_has_the_stated_size(shape):
    generator = SyntheticData(shape, 20_000, default_noise(shape))
    assert errors(generator).std() == pytest.approx(generator.noise, rel=0.03)
    assert not errors(replace(generator, noise=0)).any()


@pytest.mark.parametrize("kind", NOISE_KINDS)
def test_every_kind_of_noise_has_mean_zero_and_the_variance_that_it_claims(kind):
    generator = SyntheticData(n=200_000, noise=2, noise_kind=kind, outliers=0.02)
    drawn = errors(generator)
    assert drawn.mean() == pytest.approx(0, abs=0.03)
    assert drawn.var() == pytest.approx(
        generator.errors.variance(np.linspace(0, 1, generator.n), generator.n), rel=0.05
    )
    assert errors(replace(generator, outliers=0)).std() == pytest.approx(2, rel=0.05)


def test_sliders_change_the_same_sample():
    base = SyntheticData(n=40, spacing="random", seed=4)
    np.testing.assert_allclose(errors(replace(base, noise=3)), 3 * errors(base))
    few, more = (set(np.flatnonzero(errors(replace(base, outliers=s)) != errors(base))) for s in (0.1, 0.25))
    assert (len(few), len(more), few < more) == (4, 10, True)
    assert np.array_equal(replace(base, n=60).draw().y[:40], base.draw().y)


def test_streams_are_independent():
    generator = SyntheticData(n=50, spacing="random")
    draws = [generator.draw(), generator.draw_test(50, 0), generator.draw_test(50, 1)]
    assert len(np.unique([points.x for points in draws])) == 150
    assert np.array_equal(draws[2].y, generator.draw_test(50, 1).y)


@pytest.mark.parametrize("degree", [0, 1, 6])
def test_an_adopted_fit_is_the_truth_even_in_years(hard_cases, degree):
    given = hard_cases["years_high_degree"]["input"]
    points = Points(np.array(given["x"], float)[:, None], np.array(given["y"]))
    fit = fit_points(points, Model(degree=degree))
    generator = adopt(fit, points)
    np.testing.assert_allclose(generator.truth(points.x[:, 0]), fit.predict(points.x), rtol=1e-9)
    assert generator.noise**2 == pytest.approx(fit.metrics.sse / (11 - degree))
    assert generator.domain == (2008, 2019)


@pytest.mark.parametrize(
    ("x", "cause"), [(np.ones((3, 1)), "range of x"), (np.eye(3), "one numeric predictor")]
)
def test_a_fit_that_cannot_be_a_truth_is_refused_with_the_cause(x, cause):
    points = Points(x, np.arange(3.0))
    with pytest.raises(InputError, match=cause):
        adopt(fit_points(points, Model()), points)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n": 0}, "number of points"),
        ({"noise": -1}, "noise"),
        ({"outliers": 2}, "outliers"),
        ({"shape": "cube"}, "shape"),
        ({"seed": 0.5}, "seed"),
    ],
)
def test_a_bad_setting_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        SyntheticData(**change)


def test_least_squares_variance_is_sigma_squared_times_parameters_over_n():
    x, degrees = np.linspace(0, 1, 40), np.array([0, 1, 3, 9])
    result = regviz.bias_variance(lambda x: np.sin(6 * x), x, noise=0.5, degrees=degrees, samples=1000, at=x)
    np.testing.assert_allclose(result.variance, 0.25 * (degrees + 1) / 40, rtol=0.08)
    misfit = [
        np.mean((np.polynomial.Polynomial.fit(x, np.sin(6 * x), d)(x) - np.sin(6 * x)) ** 2) for d in degrees
    ]
    np.testing.assert_allclose(result.bias2, misfit, rtol=0.01, atol=2e-4)
    np.testing.assert_allclose(result.noise, 0.25)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(
    ("model", "generator", "redraw_x"),
    [
        (Model(degree=9), SINE, False),
        (Model(degree=20), SINE, False),
        (Model(degree=20, lam=0.1), SINE, False),
        (Model(degree=12), SINE, True),
        (Model(degree=4, lam=0.5, scaling="raw"), replace(SINE, noise_kind="fan", outliers=0.2), True),
        (Model(degree=9), None, False),
        (Model(degree=5, lam=0.1), None, False),
        (Model("huber", 3, delta=0.2), replace(SINE, noise_kind="heavy"), False),
        (Model("huber", 0, delta=1), None, False),
    ],
)
def test_curves_and_their_parts_match_one_fit_at_a_time(model, generator, redraw_x):
    points, sampling = SINE.draw(), Sampling(12, 3, redraw_x)
    population = generator and Population.of(generator)
    expected = np.array(
        [
            fit_points(Points(x[i % len(x)], y[i]), model).predict(points.x)
            for x, y in draw_samples(points, population, sampling)
            for i in range(len(y))
        ]
    )
    fits = finish(sample_fits(points, model, population, sampling))
    assert (fits.count, fits.bootstrap) == (12, generator is None)
    np.testing.assert_allclose(fits.predict(points.x), expected, rtol=1e-5, atol=1e-6)
    parts = finish(decompose(points, model, population, sampling, [0, model.degree], [model.lam], points.x))
    assert parts.variance[1, 0] == pytest.approx(expected.var(axis=0).mean(), rel=1e-5)
    if generator:
        squared_error = np.mean((expected - generator.truth(points.x[:, 0])) ** 2)
        assert parts.error[1, 0] - parts.noise[1, 0] == pytest.approx(squared_error, rel=1e-5)
    else:
        assert (parts.bias2, parts.noise, parts.error) == (None, None, None)
        assert "variance only" in parts.note


def test_the_parts_add_up_to_the_error_on_fresh_samples():
    generator = replace(SINE, noise_kind="fan", outliers=0.2)
    points, model, sampling = generator.draw(), Model(degree=2), Sampling(1000)
    population = Population.of(generator)
    curves = finish(sample_fits(points, model, population, sampling)).predict(points.x)
    fresh = np.concatenate([y for _, y in draw_samples(points, population, Sampling(1000, 9))])
    parts = finish(decompose(points, model, population, sampling, [2], [0], points.x))
    assert parts.error[0, 0] == pytest.approx(np.mean((fresh - curves) ** 2), rel=0.04)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("generator", [replace(SINE, noise_kind="heavy", outliers=0.1), None])
def test_a_sample_is_the_same_whatever_the_count(generator):
    points, population = SINE.draw(), generator and Population.of(generator)
    few, many = (finish(sample_fits(points, Model(), population, Sampling(c, 0, True))) for c in (3, 250))
    np.testing.assert_allclose(few.predict(points.x), many.predict(points.x)[:3], atol=1e-12)


def test_resampling_has_limits():
    with pytest.raises(InputError, match="at most 238,095 points"):
        regviz.bias_variance(np.sin, np.arange(300_000.0), degrees=[20])
    with pytest.raises(InputError, match="samples"):
        Sampling(1001)


@pytest.mark.parametrize("size", [2, 5, 40])
def test_estimators_against_theory(size):
    result = estimators(size, 20_000, 0, sigma=2)
    assert result.variance_of_mean == 4 / size
    assert result.means.var() == pytest.approx(result.variance_of_mean, rel=0.04)
    assert result.variances_n.mean() == pytest.approx(result.expected_variance_n, rel=0.03)
    assert result.variances_n1.mean() == pytest.approx(4, rel=0.03)
    at = np.linspace(0.1, 9, 20)
    np.testing.assert_allclose(result.mean_density(at), stats.norm(0, 2 / size**0.5).pdf(at))
    np.testing.assert_allclose(result.variance_n_density(at), stats.chi2(size - 1, scale=4 / size).pdf(at))
    np.testing.assert_allclose(
        result.variance_n1_density(at), stats.chi2(size - 1, scale=4 / (size - 1)).pdf(at)
    )


@pytest.mark.parametrize(("n", "degree"), [(10, 1), (10, 3), (10, 9), (15, 14)])
def test_bias_and_variance_are_measured_between_the_points_too(n, degree):
    """At the points alone, a curve through every one would seem to vary no more than the noise does."""
    x, grid = np.linspace(0, 1, n), np.linspace(0, 1, 201)
    hat = chebvander(2 * grid - 1, degree) @ np.linalg.pinv(chebvander(2 * x - 1, degree))
    result = regviz.bias_variance(SINE.truth, x, 0.3, [degree], samples=1000)
    variance = 0.09 * np.mean(np.sum(hat**2, axis=1))
    assert result.variance[0] == pytest.approx(variance, rel=0.1)
    # The mean of 1,000 curves is itself uncertain.
    bias2 = np.mean((hat @ SINE.truth(x) - SINE.truth(grid)) ** 2)
    assert result.bias2[0] == pytest.approx(bias2, abs=max(0.003, 4 * variance / 1000))


def test_at_its_own_points_a_curve_through_every_one_varies_as_the_noise_does():
    x = np.linspace(0, 1, 15)
    assert regviz.bias_variance(SINE.truth, x, 0.3, [14], samples=1000, at=x).variance == pytest.approx(
        [0.09], rel=0.05
    )


def test_the_census_gives_the_true_error():
    points = SINE.draw()
    census, fit = Population.of(SINE).census(points), fit_points(points, Model(degree=2))
    x = np.linspace(0, 1, 201)
    assert fit.losses(census).mean() == pytest.approx(
        np.mean((fit.predict(x) - np.sin(2 * np.pi * x)) ** 2) + 0.09, rel=0.03
    )
