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
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.objective import EVERY_ROW, Objective
from regviz.core.validation import cross_validation
from regviz.core.validation.splits import Validation
from regviz.support.tasks import finish
from tests.core.oracle import awkward_problem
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
