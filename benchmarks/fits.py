"""Exact fits and the loss surface. Each baseline gets well-conditioned features, which is its best case."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import optimize
from sklearn.linear_model import HuberRegressor, QuantileRegressor
from statsmodels.api import QuantReg

import regviz
from benchmarks.harness import KINDS, Row, compare, cost, peak_memory, sample

TAU = 0.9
# The losses as one would write them without regviz, with δ = 1.
RHO = {
    "mse": lambda r: r * r,
    "mae": np.abs,
    "huber": lambda r: (clipped := r.clip(-1, 1)) * (r - clipped / 2),
    "logcosh": lambda r: (size := np.abs(r)) + np.log1p(np.exp(-2 * size)) - np.log(2),
    "quantile": lambda r: np.maximum(TAU * r, (TAU - 1) * r),
}


def design(x, degree):
    """Legendre's polynomials are nearly orthogonal on these x, as the powers are not."""
    low, high = x.min(), x.max()
    return np.polynomial.legendre.legvander((2 * x - low - high) / (high - low), degree)


def polynomial_fit(x, y, degree):
    return np.polynomial.Polynomial.fit(x, y, degree)


def quant_reg(x, y, degree, tau):
    return QuantReg(y, design(x, degree)).fit(q=tau).params


def quantile_regressor(x, y, degree, tau):
    return QuantileRegressor(quantile=tau, alpha=0, fit_intercept=False).fit(design(x, degree), y).coef_


def huber_regressor(x, y, degree):
    return HuberRegressor(alpha=0, fit_intercept=False).fit(design(x, degree), y).coef_


def least_squares(x, y, degree):
    matrix = design(x, degree)
    start = np.linalg.lstsq(matrix, y)[0]
    # A copy, because scipy rescales the Jacobian in place.
    return optimize.least_squares(lambda w: matrix @ w - y, start, lambda _: matrix.copy(), loss="huber").x


def minimize(x, y, degree, method):
    matrix = design(x, degree)

    def value_and_gradient(w):
        r = y - matrix @ w
        return RHO["logcosh"](r).mean(), -(np.tanh(r) @ matrix) / len(y)

    def hessian(w):
        return (matrix.T * (1 - np.tanh(y - matrix @ w) ** 2)) @ matrix / len(y)

    start, hess = np.linalg.lstsq(matrix, y)[0], hessian if method == "dogleg" else None
    return optimize.minimize(value_and_gradient, start, method=method, jac=True, hess=hess).x


def is_no_worse(loss, degree, data, fit, theirs):
    """The baselines stop early, and HuberRegressor picks its own δ: their J may be higher, never lower."""
    x, y = data
    predicted = theirs(x) if callable(theirs) else design(x, degree) @ theirs
    ours = RHO[loss](y - fit.predict(x)).mean()
    return abs(ours - fit.objective) <= 1e-8 * ours and ours <= RHO[loss](y - predicted).mean() * (1 + 1e-9)


def fit_row(loss, degree, n, kind, baselines, target):
    with warnings.catch_warnings(action="ignore"):
        return compare(
            f"Exact {loss}, degree {degree}",
            f"{n:,} {kind}",
            partial(sample, kind, n),
            partial(regviz.fit, loss=loss, degree=degree, delta=1, tau=TAU),
            {name: partial(function, degree=degree) for name, function in baselines.items()},
            partial(is_no_worse, loss, degree),
            target,
        )


def cases(*sizes):
    return [(degree, n, kind) for degree in (1, 5) for n in sizes for kind in KINDS]


def mse_rows():
    for degree, n, kind in cases(100_000, 1_000_000):
        yield fit_row("mse", degree, n, kind, {"Polynomial.fit": polynomial_fit}, 2)


def quantile_rows():
    for loss, tau in (("mae", 0.5), ("quantile", TAU)):
        for degree, n, kind in cases(30, 1000, 100_000, 1_000_000):
            baselines = {"QuantReg": partial(quant_reg, tau=tau)}
            if n <= 1000:  # beyond, it takes minutes
                baselines["QuantileRegressor"] = partial(quantile_regressor, tau=tau)
            row = fit_row(loss, degree, n, kind, baselines, {100_000: 10, 1_000_000: 20}.get(n, 2))
            yield row if row.theirs >= 1e-3 else replace(row, target=None)


def smooth_rows():
    for degree, n, kind in cases(30, 1000, 100_000, 1_000_000):
        baselines = {"least_squares": least_squares}
        if n <= 100_000:  # beyond, it is the slower by seconds
            baselines["HuberRegressor"] = huber_regressor
        yield fit_row("huber", degree, n, kind, baselines, 8 if n >= 100_000 else None)
    baselines = {
        f"minimize by {method}": partial(minimize, method=method) for method in ("dogleg", "L-BFGS-B")
    }
    for degree, n, kind in cases(30, 1000, 100_000):
        yield fit_row("logcosh", degree, n, kind, baselines, 2)


def surface_rows():
    intercepts, slopes = np.linspace(-19, 21, 128), np.linspace(-2, 6, 128)

    def broadcasting(x, y, loss):
        return np.array([RHO[loss]((y - w * x) - intercepts[:, None]).mean(axis=1) for w in slopes])

    for loss in RHO:
        for kind in KINDS:
            yield compare(
                f"128×128 surface, {loss}",
                f"10,000 {kind}",
                partial(sample, kind, 10_000),
                partial(
                    regviz.loss_surface, intercepts=intercepts, slopes=slopes, loss=loss, delta=1, tau=TAU
                ),
                {"Broadcasting": partial(broadcasting, loss=loss)},
                lambda _, ours, theirs: np.abs(ours - theirs).max() <= 1e-4 * np.ptp(theirs),
                target=20,
                seconds=1,
            )


def cost_rows():
    """Jobs with no baseline: Tukey's fit, several predictors, and the most memory that any fit takes."""
    for n in (30, 1000, 1_000_000):
        tukey = partial(regviz.fit, loss="tukey", delta=3)
        yield cost("Tukey, degree 1", f"{n:,} heavy-tailed", partial(sample, "heavy-tailed", n), tukey)

    def ten_predictors(seed):
        random = np.random.default_rng(seed)
        x = random.normal(size=(100_000, 10))
        return x, x.sum(axis=1) + random.standard_t(2, len(x))

    for loss in ("mse", "mae", "huber"):
        ridge = partial(regviz.fit, loss=loss, lam=1)
        yield cost(f"Exact {loss}, 10 predictors, λ = 1", "100,000 heavy-tailed", ten_predictors, ridge)

    x, y = sample("heavy-tailed", 1_000_000, 0)

    def fit_each():
        for loss in (*RHO, "tukey"):
            regviz.fit(x, y, loss=loss, degree=5)

    yield peak_memory("Peak memory of any fit, degree 5", "1,000,000 heavy-tailed", fit_each)


def rows() -> Iterator[Row]:
    for group in (mse_rows, quantile_rows, smooth_rows, surface_rows, cost_rows):
        yield from group()
