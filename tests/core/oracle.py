"""A slow second opinion on the least J, which shares no code or method with regviz.

It builds the features straight from their definition in long decimals, rounds off the loss's corners, and
follows the minimum by Newton's method while the rounding shrinks to nothing.
"""

import decimal
from decimal import Decimal

import numpy as np

from regviz.core.data import Points
from regviz.core.model import Model

exact = np.frompyfunc(lambda value: Decimal(float(value)), 1, 1)


def least_objective(points, model):
    """J* and the fitted values there, under the mean reduction."""
    if np.ptp(points.y) == 0:
        return 0.0, points.y
    with decimal.localcontext(decimal.Context(prec=700, Emax=10**9, Emin=-(10**9))) as context:
        design, penalty = orthonormal(features(points.x, model), Decimal(model.lam))
        context.prec = 70
        design, penalty, y = +design, penalty.T @ penalty, exact(points.y)
        before = v = design.T @ y
        blur = max(y) - min(y)
        for turn in range(1 if model.loss == "mse" else 18):
            # The minimum comes to move in proportion to the blur, which tells where to look next.
            guess = v + (v - before) / 50 if turn > 1 else v
            before, v = v, newton(design, penalty, y, guess, model, blur)
            blur /= 50
        total = sum(loss(r, model) for r in y - design @ v) + v @ penalty @ v
        return float(total / len(y)), (design @ v).astype(float)


def features(x, model):
    def z_score(column):
        column = column - column.sum() / len(column)
        sd = (column @ column / len(column)).sqrt()
        return column / sd if sd > Decimal("1e-600") else column * 0

    scaled = z_score if model.scaling == "standard" else lambda column: column
    powers = [
        scaled(scaled(column) ** j) * int(x.shape[1] == 1 or j < len(set(column)))
        for column in exact(x.T)
        for j in range(1, model.degree + 1)
    ]
    return np.array([exact(np.ones(len(x))), *powers]).T


def orthonormal(design, lam):
    """An orthonormal basis of the columns of [Φ; √λ I], split into its two parts."""
    n, size = design.shape
    basis = []
    for column in np.vstack([design, exact(np.eye(size)[1:]) * lam.sqrt()]).T:
        before = column @ column
        for other in basis:
            column = column - other * (other @ column)
        if column @ column > before * Decimal("1e-800"):
            basis.append(column / (column @ column).sqrt())
    stacked = np.array(basis).T
    return stacked[:n], np.vstack([stacked[n:], stacked[:1] * 0])


def loss(r, model):
    delta, tau = Decimal(model.delta), Decimal(model.tau)
    if model.loss == "huber":
        return r * r / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2)
    if model.loss == "logcosh":
        return (
            abs(r) + ((1 + (-2 * min(abs(r), Decimal(100))).exp()) / 2).ln() if abs(r) > 1e-20 else r * r / 2
        )
    return {"mse": r * r, "mae": abs(r), "quantile": max(tau * r, (tau - 1) * r)}[model.loss]


def blurred_derivatives(r, model, blur):
    if model.loss == "mse":
        return 2 * r, r * 0 + 2
    if model.loss == "logcosh":
        decay = np.array([(-2 * min(abs(each) / (1 + blur), Decimal(100))).exp() for each in r])
        slope = np.where(r < 0, -1, 1) * (1 - decay) / (1 + decay)
        return slope, (1 - slope * slope) / (1 + blur) + Decimal("1e-20") / (1 + abs(r))
    if model.loss == "huber":
        high, low = r + Decimal(model.delta), r - Decimal(model.delta)
        high_size, low_size = np.sqrt(high * high + blur * blur), np.sqrt(low * low + blur * blur)
        bend = (high / high_size - low / low_size) / 2
        return (high_size - low_size) / 2, bend + Decimal("1e-40")
    size = np.sqrt(r * r + blur * blur)
    slope, bend = r / size, blur * blur / size**3
    return (
        (slope, bend) if model.loss == "mae" else (slope / 2 + Decimal(model.tau) - Decimal("0.5"), bend / 2)
    )


def newton(design, penalty, y, v, model, blur):
    for _ in range(100):
        r = y - design @ v
        slope, bend = blurred_derivatives(r, model, blur)
        step = solve((design.T * bend) @ design + 2 * penalty, design.T @ slope - 2 * penalty @ v)
        rise, pull, length = design @ step, 2 * penalty @ step, Decimal(1)
        if max(abs(rise)) < blur / 100:
            return v + step
        while blurred_derivatives(r - length * rise, model, blur)[0] @ rise < pull @ (v + length * step):
            length /= 2
            if length < 1e-60:
                return v
        v = v + length * step
    return v


def solve(matrix, vector):
    rows = np.column_stack([matrix + np.diag(matrix.diagonal()) * Decimal("1e-60"), vector])
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1]


def awkward_problem(seed, losses, sizes=(1, 2, 3, 5, 8, 12, 20), degrees=(0, 1, 1, 2, 3, 5)):
    """Ties, duplicates, outliers, far-off x and y in any units, with any settings."""
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    n, width, degree = pick(*sizes), pick(1, 1, 1, 2, 3), pick(*degrees)
    shapes = [
        pick(
            random.uniform(-1, 1, n),
            np.arange(n, dtype=float),
            random.integers(0, 5, n).astype(float),
            random.lognormal(0, 1.5, n),
            np.append(random.uniform(0, 1, n - 1), 1000),
        )
        for _ in range(width)
    ]
    x = np.column_stack([pick(t, t, t + 2000, 1.65e12 + 6e4 * t, t / 1024) for t in shapes])
    if width > 1:
        degree = min(degree, 3)
        if random.random() < 0.4:
            x[:, -1] = pick(1, -2) * x[:, 0]
    signal = np.sin(3 * shapes[0] / (np.ptp(shapes[0]) or 1))
    y = pick(
        signal + 0.3 * random.normal(size=n),
        signal + 0.3 * random.standard_cauchy(n),
        np.round(2 * signal + random.normal(size=n)),
        shapes[0] + 10.0 * (random.random(n) < 0.2),
        signal + random.normal(size=n) + 1e7 * (np.arange(n) == 0),
    )
    unit = pick(1, 1, 1, 1e-12, 1e-5, 1e4, 1e12)
    model = Model(
        loss=pick(*losses),
        degree=degree,
        delta=pick(1, unit, 0.1 * unit, 1e-3 * unit, 1e-9 * unit, 1e6 * unit),
        tau=pick(0.5, 0.1, 0.25, 0.9, 1e-6, 1 - 1e-6),
        lam=pick(0, 0, 0, 0, 1e-9, 1e-3, 1, 100, 1e9),
        scaling=pick("standard", "raw"),
    )
    return Points(x, unit * (y + pick(0, 0, 0, 1e9))), model
