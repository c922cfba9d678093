import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regviz
from regviz.core.data import Points
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS, Model
from regviz.core.objective import Objective
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.io.script import python_script
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.core.problems import correlated, points_of, trees
from tests.document.examples import three_models

POINTS = SyntheticData(n=21, outliers=0.1, spacing="random").draw()


def assert_script_agrees(points, model, descent):
    names = {}
    exec(python_script(points, model, descent, ["x"] * points.x.shape[1], "y"), names)
    fit = fit_points(points, model)
    run = finish(run_descent(Objective(points, fit.model), fit, descent))
    assert names["objective"](names["best"]) == pytest.approx(fit.objective, rel=1e-8, abs=1e-20)
    assert names["coefficients"](names["best"]) == pytest.approx(fit.coefficients, rel=1e-5, abs=1e-9)
    np.testing.assert_allclose(names["history"], run.objectives, rtol=1e-6)
    assert names["coefficients"](names["theta"]) == pytest.approx(run.coefficients, rel=1e-5, abs=1e-9)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_script_repeats_the_fit_and_the_descent(loss, optimizer):
    assert_script_agrees(POINTS, Model(loss, delta=2.5, tau=0.3), Descent(optimizer, steps=120))


@pytest.mark.parametrize(
    ("model", "descent"),
    [
        (Model("mae", 3, lam=0.5, reduction="sum"), Descent(alpha=0.01, decay=True, steps=80)),
        (Model("huber", 2, scaling="raw", reduction="half-mean"), Descent(batch=4, seed=2, steps=80)),
        (Model("quantile", 0, tau=0.9), Descent(start=(3,))),
        (Model("mse", 6, lam=0.01), Descent("adam", 0.1, batch=1, steps=50)),
        (Model("mse", 1, scaling="raw"), Descent(alpha=1)),
    ],
)
def test_the_script_follows_batches_decay_penalties_and_divergence(model, descent):
    assert_script_agrees(POINTS, model, descent)


def test_the_script_takes_several_predictors():
    random = np.random.default_rng(0)
    x = random.normal(5, 2, (40, 3))
    assert_script_agrees(
        Points(x, x @ [1, -2, 0.5] + random.normal(size=40)), Model("logcosh", 2), Descent(steps=50)
    )


@pytest.mark.parametrize(("x", "degree"), [([1, 2, 4], 4), ([0.1, 0.1, 0.1], 1)])
def test_the_script_draws_the_same_curve_through_too_few_points(x, degree):
    assert_script_agrees(points_of(x, [3, 1, 6]), Model(degree=degree), Descent(steps=20))


def test_it_runs_alone_and_names_stay_text(tmp_path):
    x_name, y_name = '"); print("code") #', "'''\"\"\"\nraise SystemExit(3)\\"
    text = python_script(POINTS, Model(), Descent(), [x_name], y_name)
    assert [line for line in text.splitlines() if "import" in line] == ["import numpy as np"]
    assert len(text.splitlines()) < 120
    (script := tmp_path / "homework.py").write_text(text, encoding="utf-8")
    done = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True, check=True)
    assert done.stdout.startswith(f"{y_name} against {x_name}\nExact fit:")


def test_too_many_points_are_refused():
    with pytest.raises(InputError, match="CSV"):
        python_script(SyntheticData(n=300_000).draw(), Model(), Descent(), ["x"], "y")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("n", "scaling"), [(30, "standard"), (30, "raw"), (7, "standard")])
def test_the_script_finds_the_lassos_fit(loss, n, scaling):
    points = Points(*correlated(7, n))
    model = Model(loss, 2, delta=2, tau=0.3, lam=n / 10, scaling=scaling, penalty="lasso")
    names, fit = {}, fit_points(points, model)
    exec(python_script(points, model, Descent(steps=5), list("abcd"), "y"), names)
    assert names["objective"](names["best"]) == pytest.approx(fit.objective, rel=1e-7)
    assert_allclose(names["coefficients"](names["best"]), fit.coefficients, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("basis", ["polynomial", "spline"])
def test_the_descent_and_the_script_have_the_same_terms(basis, scaling):
    frame = trees()
    model = {"basis": basis, "degree": 2, "interactions": [(0, 1)], "lam": 5, "scaling": scaling}
    fit, run = (
        regviz.fit(frame[["a", "kind"]], frame.y, **model),
        regviz.descend(frame[["a", "kind"]], frame.y, **model),
    )
    names = {}
    exec(python_script(fit.points, fit.model, Descent(), fit.points.names, "y"), names)
    assert names["coefficients"](names["best"]) == pytest.approx(fit.coefficients, rel=1e-6)
    assert names["coefficients"](names["theta"]) == pytest.approx(run.coefficients, rel=1e-6)
    assert scaling == "raw" or run.coefficients == pytest.approx(fit.coefficients, abs=1e-3)


def test_an_exported_script_prints_to_a_pipe_that_lacks_its_letters():
    points = Points(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5]))
    script = python_script(points, Model(), Descent(), ["time"], "Δv").encode()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-"], input=script, env=environment, capture_output=True, check=True
    )
    assert rb"\u0394v against time" in done.stdout
    assert b"Descent:" in done.stdout


def test_the_script_prints_a_fit_with_an_interaction(capsys):
    scene = three_models()
    data = scene.data
    script = python_script(data.training, scene.model, scene.entry.descent, data.predictor_names, data.y_name)
    exec(script, {})
    numbers = capsys.readouterr().out.partition("Exact fit: [")[2].partition("]")[0].split(",")
    assert [*map(float, numbers)] == pytest.approx(fit_points(data.training, scene.model).coefficients)
