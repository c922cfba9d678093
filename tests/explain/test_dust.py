from dataclasses import replace

import numpy as np
import pytest

import regviz
from regviz.explain.dust import tidy_coefficients, tidy_score, tidy_theta


def test_rounding_reads_as_zero_and_small_truths_do_not():
    x = np.linspace(0.1, 2.3, 9)
    fit = regviz.fit(x, 6000 * x, degree=2)
    assert tidy_coefficients(fit).tolist() == [0, pytest.approx(6000), 0]
    assert tidy_theta(fit)[2] == 0
    assert tidy_score(replace(fit.metrics, mse=1e-20, mbe=1e-12), "mse") == 0
    assert tidy_score(replace(fit.metrics, mbe=1e-3), "mbe") == 1e-3
    assert tidy_score(replace(fit.metrics, r2=None), "r2") is None
    assert tidy_coefficients(regviz.fit(x, 6000 * x, lam=1e20))[1] > 0
