"""Many samples, their fits, and the parts of their error."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebvander

import regviz
from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.simulation.bias_variance import decompose, sample_fits
from regviz.core.simulation.resampling import Population, Sampling, draw_samples
from regviz.core.simulation.synthetic import SyntheticData
from regviz.support.errors import InputError
from regviz.support.tasks import finish

SINE = SyntheticData("sine", 15, 0.3)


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
