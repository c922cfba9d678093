"""Standard errors, influence, categories and splines, beside statsmodels."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf

import regviz
from benchmarks.harness import Row, compare

SPLINE = "y ~ cr(x, knots=np.quantile(x, [0.2, 0.4, 0.6, 0.8]), constraints='center') * kind"


def three_predictors(n, seed):
    random = np.random.default_rng([seed, n])
    x = random.normal(size=(n, 3))
    return x, x @ [1, 0.1, 0] + random.normal(size=n)


def three_kinds(n, seed):
    random = np.random.default_rng([seed, n])
    frame = pd.DataFrame({"x": random.uniform(0, 10, n), "kind": random.choice(["ash", "elm", "oak"], n)})
    return (frame.assign(y=np.sin(frame.x) * (frame.kind == "elm") + random.normal(size=n)),)


def ols(x, y):
    """Told of the constant, it need not search for one."""
    return sm.OLS(y, np.column_stack([np.ones(len(y)), x]), hasconst=True).fit()


def our_influence(x, y):
    fit = regviz.fit(x, y)
    return fit.leverage, fit.studentized, fit.cooks_distance


def their_influence(x, y):
    found = ols(x, y).get_influence()
    return found.hat_matrix_diag, found.resid_studentized_external, found.cooks_distance[0]


def our_spline(frame):
    model = {"basis": "spline", "degree": 5, "interactions": [("x", "kind")]}
    return regviz.fit(frame[["x", "kind"]], frame.y, **model).residuals


def agree(_, ours, theirs):
    return np.allclose(ours, theirs, rtol=1e-6)


def rows() -> Iterator[Row]:
    for n in (10_000, 1_000_000):
        yield compare(
            "A fit with standard errors and p, 3 predictors",
            f"{n:,}",
            partial(three_predictors, n),
            lambda x, y: regviz.fit(x, y).inference.p,
            {"OLS": lambda x, y: ols(x, y).pvalues},
            agree,
            target=2,
        )
    yield compare(
        "Leverage, studentized residuals and Cook's distance",
        "1,000",
        partial(three_predictors, 1000),
        our_influence,
        {"get_influence": their_influence},
        agree,
        target=20,
    )
    for n in (300, 100_000):
        yield compare(
            "A spline for each of three levels, from a data frame",
            f"{n:,}",
            partial(three_kinds, n),
            our_spline,
            {"smf.ols": lambda frame: smf.ols(SPLINE, frame).fit().resid},
            agree,
            target=2,
        )
