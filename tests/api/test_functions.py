import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import regviz

X, Y = [0, 1, 2, 3, 4], [1, 2, 3, 4, 5]
CALLS = [
    regviz.fit,
    regviz.descend,
    regviz.cross_validate,
    regviz.show,
    lambda x, y, **model: regviz.loss_surface(x, y, [0, 1], [0, 1], **model),
]


def test_importing_loads_no_numpy_and_a_descent_no_scipy_or_qt():
    code = (
        "import sys, regviz; assert 'numpy' not in sys.modules; regviz.descend([0, 1], [1, 2]);"
        "assert not {'PySide6', 'pyqtgraph', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(regviz.__file__).parents[1], check=True)


def test_the_package_example():
    failed, attempted = doctest.testmod(regviz)
    assert failed == 0 < attempted


@pytest.mark.parametrize("x", [X, range(5), np.arange(5, dtype=np.uint8), np.arange(5.0)[:, None]])
def test_any_array_like(x):
    fit = regviz.fit(x, np.array(Y)[:, None])
    assert fit.coefficients == pytest.approx([1, 1])
    assert fit.predict([10, 20]) == pytest.approx([11, 21])


def test_the_callers_arrays_are_left_alone():
    x, y = np.arange(12.0), np.arange(12.0) ** 2
    fit = regviz.fit(x, y, loss="mae", degree=2)
    regviz.descend(x, y, batch=2, steps=5)
    regviz.cross_validate(x, y)
    regviz.bias_variance(lambda at: np.square(at, out=at), x)
    assert (x.tolist(), y.tolist()) == (list(range(12)), [value**2 for value in range(12)])
    x[:] = y[:] = 0
    assert fit.predict([3]) == pytest.approx([9])


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("x", "y", "model", "cause"),
    [
        ([], [], {}, "empty"),
        (X, Y[:3], {}, "5 points but y has 3"),
        ([0, np.nan], [1, 2], {}, "nan at index 1"),
        ([0, 1], [np.inf, 2], {}, "y holds inf"),
        ([0, None], [1, 2], {}, "nan at index 1"),
        (["a", "b"], [1, 2], {}, "real numbers"),
        ([1j, 2], [1, 2], {}, "real numbers"),
        ([[1, 2], [3]], [1, 2], {}, "real numbers"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, 2], {}, "masked"),
        (np.ones((2, 2, 2)), [1, 2], {}, "shape"),
        ([1, 2], np.ones((2, 2)), {}, "shape"),
        (X, Y, {"loss": "l3"}, "loss"),
        (X, Y, {"lambda_": 1}, "no setting called"),
        (X, Y, {"tau": 1}, "tau"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, x, y, model, cause):
    with pytest.raises(ValueError, match=cause):
        call(x, y, **model)


def test_the_surface_has_a_row_for_each_slope():
    intercepts, slopes = np.linspace(-1, 2, 4), np.linspace(0, 2, 3)
    expected = [[np.abs(np.array(Y) - b - w * np.array(X)).mean() for b in intercepts] for w in slopes]
    np.testing.assert_allclose(regviz.loss_surface(X, Y, intercepts, slopes, loss="mae"), expected, atol=1e-9)
    with pytest.raises(ValueError, match="one predictor"):
        regviz.loss_surface(np.eye(5), Y, intercepts, slopes)


def test_studies_default_to_ten_degrees_or_to_the_models_own_settings():
    x = np.linspace(0, 1, 30)
    assert regviz.cross_validate(x, np.sin(x)).train.shape == (10, 1)
    chosen = regviz.cross_validate(x, np.sin(x), degree=3, lam=2)
    assert (chosen.degrees, chosen.lams) == ((3,), (2.0,))
    assert regviz.bias_variance(np.sin, x).variance.shape == (10,)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"degrees": []}, "at least one degree"),
        ({"degrees": [21]}, "degree.*not 21"),
        ({"degrees": "1-3"}, "degrees must be numbers"),
        ({"lams": [-1]}, "lambda"),
        ({"folds": 1}, "folds.*2 or more"),
        ({"folds": "all"}, "folds.*or loo"),
    ],
)
def test_a_bad_setting_of_cross_validate_is_named(settings, cause):
    with pytest.raises(regviz.InputError, match=cause):
        regviz.cross_validate(X, Y, **{"folds": 2} | settings)


def test_a_truth_takes_x_as_it_was_given():
    x = np.random.default_rng(0).random((30, 2))
    plane = regviz.bias_variance(lambda at: at @ [1, 2], x, noise=0, degrees=[1], redraw_x=True)
    assert plane.error == pytest.approx([0], abs=1e-20)
    assert regviz.bias_variance(lambda at: 3, X, noise=0, degrees=[0]).error == pytest.approx([0])


@pytest.mark.parametrize(
    ("truth", "settings", "cause"),
    [
        (3, {}, "must be a function"),
        (lambda x: x[:2], {}, "one value a point"),
        (lambda x: x * np.nan, {}, "holds nan"),
        (np.sin, {"noise": -1}, "noise"),
        (np.sin, {"samples": 1}, "at least 2 samples"),
    ],
)
def test_a_bad_setting_of_bias_variance_is_named(truth, settings, cause):
    with pytest.raises(regviz.InputError, match=cause):
        regviz.bias_variance(truth, X, **settings)


def test_a_surface_has_a_size_limit():
    with pytest.raises(regviz.InputError, match="4,000,000 in all"):
        regviz.loss_surface(X, Y, np.arange(5000), np.arange(5000))


def test_predict_checks_its_shape():
    result = regviz.fit([[0, 0], [1, 0], [0, 1]], [1, 3, 4])
    assert result.predict([1, 1]) == pytest.approx([6])
    with pytest.raises(regviz.InputError, match="each predictor"):
        result.predict([1, 2, 3])
