"""Cross-validation, bias and variance, and the command line from start to exit."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.linear_model import LassoCV, LinearRegression, Ridge
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import regviz
from benchmarks.harness import KINDS, Row, compare, cost, sample
from regviz.core.losses import LOSSES
from regviz.core.simulation.noise import random_stream


def any_kind(n, seed):
    return sample(KINDS[seed % len(KINDS)], n, seed)


def pipeline(lam=0.0, degree=1):
    # The default tolerance drops the highest degrees' directions, which is a different fit.
    last = Ridge(lam, solver="svd") if lam else LinearRegression(tol=1e-15)
    return make_pipeline(
        StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), last
    )


def their_sweep(x, y, lam):
    _, scores = validation_curve(
        pipeline(lam),
        x[:, None],
        y,
        param_name="polynomialfeatures__degree",
        param_range=range(1, 16),
        cv=KFold(10, shuffle=True, random_state=0),
        scoring="neg_mean_squared_error",
    )
    return -scores.mean(axis=1)


def sweeps_agree(data, ours, theirs):
    """Where tied x cannot fix the curve, regviz gives no score and scikit-learn an arbitrary one."""
    scores = ours.validation[:, 0]
    known = ~np.isnan(scores)
    return known[:7].all() and np.allclose(scores[known], theirs[known], rtol=1e-5)


def sweep_rows() -> Iterator[Row]:
    for n in (50, 10_000):
        for kind, lam in [*((kind, 0.0) for kind in KINDS), ("clean", 0.1)]:
            yield compare(
                f"MSE, 15 degrees × 10 folds, λ = {lam:g}",
                f"{n:,} {kind}",
                partial(sample, kind, n),
                partial(regviz.cross_validate, degrees=range(1, 16), lam=lam),
                {"validation_curve": partial(their_sweep, lam=lam)},
                sweeps_agree,
                target=100,
                seconds=2,
            )


def twenty_predictors(n, seed):
    """Correlated, and half of them useless. The λ span the three decades that LassoCV would choose."""
    random = np.random.default_rng([seed, n])
    x = random.normal(size=(n, 20)) + 0.5 * random.normal(size=(n, 1))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    y = x[:, :10] @ random.normal(size=10) + 2 * random.normal(size=n)
    return x, y, 2 * np.abs((y - y.mean()) @ x).max() * np.geomspace(1, 1e-3, 100)


def their_lasso(x, y, lams):
    """A fold trains on 0.9n points, and α is λ/2n."""
    folds = KFold(10, shuffle=True, random_state=0)
    return LassoCV(alphas=lams / (1.8 * len(y)), cv=folds).fit(x, y).mse_path_.mean(axis=1)


def lasso_rows() -> Iterator[Row]:
    for n in (300, 10_000):
        yield compare(
            "Lasso, 100 λ × 10 folds, 20 predictors",
            f"{n:,}",
            partial(twenty_predictors, n),
            lambda x, y, lams: regviz.cross_validate(x, y, 1, lams, penalty="lasso"),
            {"LassoCV": their_lasso},
            # LassoCV does not scale each fold afresh, and stops short of the minimum.
            lambda _, ours, theirs: np.allclose(ours.validation[0], theirs, rtol=0.02),
            target=4,
            seconds=2,
        )


def sine_samples(x):
    return np.sin(x) + random_stream(0, 2, 1).standard_normal((100, len(x)))  # the noise that regviz draws


def their_bias_variance(x):
    samples, at = sine_samples(x), np.linspace(x.min(), x.max(), 201)
    curves = np.array(
        [[pipeline(degree=d).fit(x[:, None], y).predict(at[:, None]) for y in samples] for d in range(1, 11)]
    )
    return ((curves.mean(axis=1) - np.sin(at)) ** 2).mean(axis=1), curves.var(axis=1).mean(axis=1)


def bias_variance_rows() -> Iterator[Row]:
    for n in (30, 1000, 10_000):
        yield compare(
            "MSE bias and variance, 100 samples × 10 degrees",
            f"{n:,}",
            lambda seed, n=n: any_kind(n, seed)[:1],
            partial(regviz.bias_variance, np.sin),
            {"pipeline in a loop": their_bias_variance},
            lambda _, ours, theirs: np.allclose([ours.bias2, ours.variance], theirs, rtol=1e-6),
            target=200,
            seconds=2,
        )


def sweep_afresh(x, y, degrees, lams, **model):
    folds = list(KFold(10, shuffle=True, random_state=0).split(x))
    scores = np.zeros((len(degrees), len(lams)))
    for (row, degree), (column, lam) in product(enumerate(degrees), enumerate(lams)):
        regviz.fit(x, y, degree=degree, lam=lam, **model)  # for the training score
        for kept, held in folds:
            fit = regviz.fit(x[kept], y[kept], degree=degree, lam=lam, **model)
            scores[row, column] += fit.model.rho.total(y[held] - fit.predict(x[held])) / len(y)
    return scores


def variance_afresh(x, **model):
    samples, at = sine_samples(x), np.linspace(x.min(), x.max(), 201)
    curves = [[regviz.fit(x, y, degree=d, **model).predict(at) for y in samples] for d in range(1, 11)]
    return np.var(curves, axis=1).mean(axis=1)


def nineteen_predictors(n, seed):
    random = np.random.default_rng([seed, n])
    x = random.normal(size=(n, 19)) + 0.5 * random.normal(size=(n, 1))
    return x, x[:, :9] @ random.normal(size=9) + random.standard_t(3, n)


def robust_rows() -> Iterator[Row]:
    by_degree = {"degrees": range(1, 11), "lams": [0]}
    by_lam = {"degrees": [1], "lams": np.geomspace(1e-3, 1e4, 30)}
    heavy_tailed = partial(sample, "heavy-tailed")
    sweeps = [
        ("10 degrees", "50", partial(heavy_tailed, 50), by_degree),
        ("10 degrees", "2,000", partial(heavy_tailed, 2000), by_degree),
        ("30 λ", "50, degree 9", partial(heavy_tailed, 50), by_lam | {"degrees": [9]}),
        ("30 λ", "3,000 × 19", partial(nineteen_predictors, 3000), by_lam),
        ("30 λ of lasso", "300 × 19", partial(nineteen_predictors, 300), by_lam | {"penalty": "lasso"}),
    ]
    for loss, delta in (("mae", None), ("huber", 1.5), ("tukey", 5)):
        model = {"loss": loss, "delta": delta}
        for job, size, data, grid in sweeps:
            yield compare(
                f"{loss}, {job} × 10 folds",
                size,
                data,
                partial(regviz.cross_validate, **grid, **model),
                {"fitting each afresh": partial(sweep_afresh, **grid, **model)},
                lambda _, ours, theirs: np.allclose(ours.validation, theirs, rtol=1e-6),
                target=3,
            )
        for n in (30, 1000):
            yield compare(
                f"{loss} bias and variance, 100 samples × 10 degrees",
                f"{n:,}",
                lambda seed, n=n: sample("clean", n, seed)[:1],
                partial(regviz.bias_variance, np.sin, **model),
                {"fitting each afresh": partial(variance_afresh, **model)},
                lambda _, ours, theirs: np.allclose(ours.variance, theirs, rtol=1e-6),
                target=3,
            )


def several_predictors(n, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, 6))
    return x, np.sin(x).sum(axis=1) + random.normal(size=n)


def other_rows() -> Iterator[Row]:
    for loss in LOSSES:
        for n in (50, 100_000):
            yield cost(
                f"{loss} descent to the minimum",
                f"{n:,}",
                partial(any_kind, n),
                partial(regviz.descend, loss=loss),
                lambda run: run.status == "converged",
            )
    adagrad = partial(regviz.descend, optimizer="adagrad", alpha=0.01, steps=100_000, scaling="raw")
    yield cost(
        "100,000 steps of Adagrad", "10", partial(any_kind, 10), adagrad, lambda run: run.steps == 100_000
    )
    for loss in ("logcosh", "quantile"):
        sweep = partial(regviz.cross_validate, loss=loss)
        for n in (50, 2000):
            yield cost(f"{loss}, 10 degrees × 10 folds", f"{n:,}", partial(any_kind, n), sweep)
        yield cost(
            f"{loss} bias and variance, 100 samples × 10 degrees",
            "30",
            partial(any_kind, 30),
            lambda x, _, loss=loss: regviz.bias_variance(np.sin, x, loss=loss),
        )
    for loss in ("mse", "huber"):
        sweep = partial(regviz.cross_validate, degrees=range(1, 6), loss=loss)
        yield cost(
            f"{loss}, 6 predictors, 5 degrees × 10 folds", "2,000", partial(several_predictors, 2000), sweep
        )
    leave_one_out = partial(regviz.cross_validate, folds="loo")
    yield cost("MSE, 10 degrees, leave-one-out", "10,000", partial(any_kind, 10_000), leave_one_out)
    yield cost("MSE, 10 degrees × 10 folds", "1,000,000", partial(any_kind, 1_000_000), regviz.cross_validate)
    yield cost(
        "MSE bias and variance, x redrawn, 1,000 samples × 10 degrees",
        "30",
        partial(any_kind, 30),
        lambda x, _: regviz.bias_variance(np.sin, x, samples=1000, redraw_x=True),
    )


def command_rows() -> Iterator[Row]:
    launch = partial(subprocess.run, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "points.csv"
        np.savetxt(table, np.column_stack(sample("clean", 1000, 0)), delimiter=",", header="x,y", comments="")
        yield compare(
            "`regviz fit`, start to exit",
            "1,000",
            lambda _: (),
            partial(launch, [sys.executable, Path(__file__).parents[1] / "main.py", "fit", table]),
            {"importing numpy": partial(launch, [sys.executable, "-c", "import numpy"])},
            lambda *_: True,
            seconds=2,
        )


def rows() -> Iterator[Row]:
    regviz.bias_variance(np.sin, np.arange(20))  # loads the modules, outside any timing
    for group in (sweep_rows, lasso_rows, bias_variance_rows, robust_rows, other_rows, command_rows):
        yield from group()
