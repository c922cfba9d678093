"""The shortcuts of studies and of long descents, against the plain loops that they stand in for."""

from dataclasses import replace
from itertools import repeat
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regviz
from regviz.core.data import Points
from regviz.core.descent.loop import gradient_descent
from regviz.core.descent.optimizers import OPTIMIZERS, GradientDescent
from regviz.core.fit import fit_points
from regviz.core.model import SCALINGS, Model
from regviz.core.objective import EVERY_ROW, Objective
from regviz.core.validation import cross_validation
from regviz.core.validation.splits import Validation
from regviz.support.tasks import finish
from tests.core.oracle import awkward_problem
from tests.core.problems import correlated, noisy_line, objective_of, run_on
from tests.core.shortcuts import both_ways

ROBUST = ["mae", "quantile", "huber", "logcosh"]


def swept_both_ways(points, model, degrees, lams):
    def study():
        with mock.patch.object(cross_validation, "fit_points", wraps=fit_points) as afresh:
            task = cross_validation.sweep(
                points, model, degrees, lams, Validation(folds=3), (points.take(slice(3)),)
            )
            return finish(task), afresh.call_count

    (quick, left_over), (plain, _) = both_ways(study)
    for name in ("train", "validation", "tests"):
        assert_allclose(getattr(quick, name), getattr(plain, name), rtol=1e-6, atol=plain.negligible)
    assert quick.note == plain.note
    return quick, plain, left_over


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("loss", ROBUST)
@pytest.mark.parametrize(("n", "width"), [(32, 1), (701, 2)])
def test_a_stack_finds_nearly_all_of_an_ordinary_sweep_by_itself(n, width, loss, penalty):
    random = np.random.default_rng(n)
    x = random.uniform(0, 5, (n, width))
    points = Points(x, np.sin(x).sum(axis=1) + 0.3 * random.standard_t(2, n))
    model = Model(loss, tau=0.27, penalty=penalty)
    quick, plain, left_over = swept_both_ways(points, model, [1, 3], [0, 0.1, 1.3])
    assert left_over <= (8 if penalty == "lasso" else 2)  # of 24. A lasso's six whole fits are the solver's
    assert_allclose(quick.r2, plain.r2, rtol=1e-6)
    assert_allclose(quick.one_standard_error, plain.one_standard_error, rtol=1e-6)
    for ours, theirs in zip(quick.weights, plain.weights, strict=True):
        assert_allclose(ours, theirs, rtol=1e-6)


@pytest.mark.parametrize("seed", range(2000, 2030))
def test_ties_outliers_and_level_floors_change_no_score(seed):
    points, model = awkward_problem(seed, ROBUST, sizes=(6, 12, 21, 150))
    model = replace(model, penalty="ridge" if seed % 3 else "lasso")
    swept_both_ways(points, model, [0, model.degree], [0, model.lam or 0.3])


@pytest.mark.parametrize("redraw_x", [False, True])
@pytest.mark.parametrize("loss", ROBUST)
def test_bias_and_variance_are_those_of_fitting_each_sample(loss, redraw_x):
    x = np.linspace(0, 6, 21) ** 1.1
    quick, plain = both_ways(
        lambda: regviz.bias_variance(np.sin, x, 0.4, [0, 1, 5], 6, redraw_x=redraw_x, loss=loss, tau=0.3)
    )
    assert_allclose([quick.bias2, quick.variance], [plain.bias2, plain.variance], rtol=1e-7)


@pytest.mark.parametrize("decay", [False, True])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_long_descent_of_a_line_is_the_textbook_loop(optimizer, decay):
    x, y = np.arange(10.0), 3 * np.arange(10.0) + np.cos(np.arange(10)) + 40
    settings = {"lam": 2.0, "scaling": "raw"}
    run = regviz.descend(x, y, optimizer, 2e-4, steps=1500, decay=decay, **settings)
    objective, rates = Objective(Points(x[:, None], y), Model(**settings)), map(run.rate, range(1500))
    loop = gradient_descent(objective, OPTIMIZERS[optimizer](), np.zeros(2), rates, repeat(EVERY_ROW))
    assert_allclose(run.path[1:], list(loop), rtol=1e-11)


@pytest.mark.parametrize("n", [20, 3000])
def test_the_shortcuts_for_a_bowl_take_the_steps_of_the_plain_loop(n):
    objective = objective_of(*noisy_line(n=n), degree=5, lam=0.01)
    run = run_on(objective, alpha=0.05, steps=2000)
    plain = list(
        gradient_descent(objective, GradientDescent(), run.path[0], [0.05] * 2000, repeat(EVERY_ROW))
    )
    np.testing.assert_allclose(run.path[1:], plain, atol=1e-10)
    np.testing.assert_allclose(run.objectives, objective.values(run.path), rtol=1e-10)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("n", "width", "degrees"), [(40, 4, [0, 1, 2]), (25, 1, [1, 9]), (9, 5, [1, 2])])
def test_a_sweep_along_the_lassos_path_is_the_plain_one(n, width, degrees, scaling):
    x, y = correlated(8, n, width)
    lams = [3, 0, 1e-9, 0.1, 30, 1e4]
    quick, plain = both_ways(
        lambda: regviz.cross_validate(x, y, degrees, lams, 4, penalty="lasso", scaling=scaling)
    )
    for name in ("train", "folds", "losses"):
        assert_allclose(getattr(quick.scores, name), getattr(plain.scores, name), rtol=1e-5, atol=1e-12)
    for cell, weights in plain.scores.weights.items():
        assert_allclose(quick.scores.weights[cell], weights, rtol=1e-5)


def test_an_ordinary_sweep_of_lassos_needs_no_fit_of_its_own(monkeypatch):
    monkeypatch.delattr("regviz.core.validation.cross_validation.fit_points")
    swept = regviz.cross_validate(*correlated(9, 200, 12), 1, np.geomspace(0.1, 5000, 40), penalty="lasso")
    assert np.isfinite(swept.validation).all()


@pytest.mark.parametrize("redraw_x", [False, True])
def test_bias_and_variance_along_the_lassos_path_are_the_plain_ones(redraw_x):
    settings = {"samples": 10, "redraw_x": redraw_x, "penalty": "lasso", "lam": 2}
    quick, plain = both_ways(
        lambda: regviz.bias_variance(np.sin, np.linspace(0, 6, 20), 0.3, [0, 1, 3, 8], **settings)
    )
    assert_allclose([quick.bias2, quick.variance], [plain.bias2, plain.variance], rtol=1e-6)
