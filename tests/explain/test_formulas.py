"""Every number in a formula or a worked step, against the definitions written out again."""

import re

import numpy as np
import pytest

from regviz.core.data import Points
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.explain.formulas import normal_sheets, objective_sheets
from regviz.explain.notation import Grid, Number, spoken
from regviz.explain.step import point_by_point, step_sheets
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.examples import FIVE

RANDOM = np.random.default_rng(4)
X = RANDOM.uniform(0, 3, 17)
Y = 1 + X + RANDOM.normal(size=17)
RHO = {
    "mse": lambda r: r**2,
    "mae": abs,
    "huber": lambda r: np.where(abs(r) <= 2, r**2 / 2, 2 * (abs(r) - 1)),
    "logcosh": lambda r: np.log(np.cosh(r)),
    "quantile": lambda r: np.maximum(0.3 * r, -0.7 * r),
    "tukey": lambda r: np.where(abs(r) <= 2, 4 / 6 * (1 - (1 - (r / 2) ** 2) ** 3), 4 / 6),
}
P = {"ridge": lambda w: w**2, "lasso": abs}
C = {"mean": 1 / 17, "half-mean": 1 / 34, "sum": 1}


def fitted(x=X, y=Y, **model):
    fit = fit_points(Points(x[:, None], y), Model(**{"scaling": "raw", "delta": 2, "tau": 0.3, **model}))
    return Objective(fit.points, fit.model), fit


def values(formula):
    if isinstance(formula, Number):
        return [formula.value]
    parts = formula.rows if isinstance(formula, Grid) else getattr(formula, "parts", formula)
    return [each for part in parts for each in values(part)] if isinstance(parts, tuple) else []


def read(text):
    digits = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--"))
    return float(digits.replace("×10", "e"))


def slope_of(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def close(expected):
    return pytest.approx(expected, rel=6e-4, abs=1e-8)


@pytest.mark.parametrize("reduction", C)
@pytest.mark.parametrize("penalty", P)
@pytest.mark.parametrize("loss", RHO)
def test_the_objective_and_one_step(loss, penalty, reduction):
    objective, fit = fitted(loss=loss, penalty=penalty, lam=0.7, reduction=reduction)
    run = finish(run_descent(objective, fit, Descent(alpha=0.01, start=(0.5, 0.8), steps=2)))
    r, c = Y - 0.5 - 0.8 * X, C[reduction]
    parts = -c * slope_of(RHO[loss], r)[:, None] * np.column_stack([X**0, X])
    pull = [0, c * 0.7 * slope_of(P[penalty], 0.8)]
    gradient, total = parts.sum(axis=0) + pull, c * (RHO[loss](r).sum() + 0.7 * P[penalty](0.8))

    sheet = objective_sheets(objective, fit, run.path[0], "here")[0]
    assert values(sheet[1]) == close([RHO[loss](r).sum(), 0.7, P[penalty](0.8), total])
    assert values(sheet[-2:]) == close(gradient)
    after = [0.5, 0.8] - 0.01 * gradient
    updates = [[gradient[j], (0.5, 0.8)[j], 0.01, gradient[j], after[j]] for j in (0, 1)]
    assert values(step_sheets(objective, run, 0)[0]) == close([total, 0.01, *updates[0], *updates[1]])

    table = point_by_point(objective, run, 0, 10, 6)
    *points, rest, penalised, summed = table.rows
    expected = np.column_stack([X, Y, Y - r, r, parts])
    assert np.array([list(map(read, row)) for row in points]) == close(expected[:5])
    assert rest[0] == "other 12"
    for row, wanted in ((rest, parts[5:].sum(axis=0)), (penalised, pull), (summed, gradient)):
        assert list(map(read, row[-2:])) == close(wanted)
    assert [read(line.split(" = ")[1]) for line in table.updates] == close(after)


def test_the_five_points_as_a_lecturer_writes_them():
    objective, fit = fitted(*FIVE)
    run = finish(run_descent(objective, fit, Descent(alpha=0.1)))
    table = point_by_point(objective, run, 0, 10, 6)
    assert "∂J/∂b = Σ(−2r/5)" in table.note
    assert [row[-2] for row in table.rows] == ["−0.4", "−0.8", "−1.2", "−1.6", "−2", "−6"]
    assert table.updates == ("b ← 0 − 0.1 × (−6) = 0.6", "w ← 0 − 0.1 × (−16) = 1.6")
    assert "∂J/∂b = −1/n the sum over i of 2rᵢ = −6" in spoken(step_sheets(objective, run, 0)[0])
    assert "[5, 10; 10, 30] [b; w] = [15; 40], θ = [1; 1]" in spoken(normal_sheets(objective, fit)[0])


@pytest.mark.parametrize("reduction", C)
def test_a_batch_has_only_its_own_points_and_its_heading_says_their_weight(reduction):
    objective, fit = fitted(reduction=reduction)
    run = finish(run_descent(objective, fit, Descent(alpha=0.001, batch=4, steps=5)))
    table, rows = point_by_point(objective, run, 3, 12, 6), run.batch_rows(3)
    r = Y[rows] - run.path[3, 0] - run.path[3, 1] * X[rows]
    heading = re.sub("2r", "2*r", table.header[-2]).replace("−", "-").replace("·", "*")
    parts = eval(heading, {"r": r})
    assert [read(row[-2]) for row in table.rows] == close([*parts, parts.sum()])
    assert run.path[4, 0] == pytest.approx(run.path[3, 0] - 0.001 * parts.sum())


@pytest.mark.parametrize("scaling", ["raw", "standard"])
def test_the_normal_equations_of_ridge(scaling):
    powers = np.vander(X if scaling == "raw" else (X - X.mean()) / X.std(), 4, increasing=True)
    if scaling == "standard":
        powers[:, 1:] = (powers[:, 1:] - powers[:, 1:].mean(axis=0)) / powers[:, 1:].std(axis=0)
    matrix, vector = powers.T @ powers + np.diag([0, 2, 2, 2]), powers.T @ Y
    given = [*powers[:4].ravel(), *Y[:4]]
    sheet = normal_sheets(*fitted(degree=3, lam=2, scaling=scaling))[0]
    assert values(sheet) == close([*given, *matrix.ravel(), *vector, *np.linalg.solve(matrix, vector)])


def test_the_normal_equations_say_what_they_leave_out_and_when_they_fail():
    text = spoken(normal_sheets(*fitted(degree=20, scaling="standard"))[0])
    assert "first 7 of 21" in text
    assert "singular" in text
    with pytest.raises(InputError, match="Huber has no normal equations"):
        normal_sheets(*fitted(loss="huber"))
    with pytest.raises(InputError, match="lasso has no normal equations"):
        normal_sheets(*fitted(penalty="lasso", lam=1))


def test_a_slope_on_a_kink_is_not_said_to_be_zero():
    smooth, kinked = (objective_sheets(*fitted(loss=loss), None, "")[0] for loss in ("mse", "mae"))
    assert re.findall(r"∂J/∂(.) = [^=]* = (\S+)", spoken(smooth)) == [("b", "0."), ("w", "0.")]
    assert "sign(rᵢ) =" not in spoken(kinked)
    assert "kink" in spoken(kinked)
