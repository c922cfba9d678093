"""The pieces of code from which an exported script is put together."""

FEATURES = {
    "raw": '''
# A column of ones, then each predictor's powers.
X = np.column_stack([np.ones(n)] + [column**j for column in x.T for j in range(1, DEGREE + 1)])


def coefficients(theta):
    """With raw features, theta is already in the units of x and y."""
    return theta
''',
    "standard": '''
def standardise(values):
    """Each column's z-scores, with the means and SDs that made them."""
    varies = np.ptp(values, axis=0) > 1e-14 * np.abs(values).max(axis=0)
    mean, sd = values.mean(axis=0), np.where(varies, values.std(axis=0), 1)
    return varies * (values - mean) / sd, mean, sd


# A column of ones, then the standardised powers of each standardised predictor.
z, x_mean, x_sd = standardise(x)
powers = np.column_stack([column**j for column in z.T for j in range(1, DEGREE + 1)])
features, power_mean, power_sd = standardise(powers)
X = np.column_stack([np.ones(n), features])


def coefficients(theta):
    """Undo the scaling: the intercept, then each predictor's ascending powers, in the units of x and y."""
    weights = theta[1:] / power_sd
    result = [theta[0] - weights @ power_mean]
    for own, mean, sd in zip(weights.reshape(-1, DEGREE), x_mean, x_sd):
        expanded = np.zeros(1)
        for weight in own[::-1]:  # Horner's rule, with z = (x - mean) / sd
            expanded[0] += weight
            expanded = np.convolve(expanded, [-mean / sd, 1 / sd])
        result = [result[0] + expanded[0], *result[1:], *expanded[1:]]
    return np.array(result)
''',
}


def _loss(value: str, derivative: str, first: str = "") -> str:
    first = first and f"    {first}\n"
    return f"def loss(r):\n{first}    return {value}\n\n\ndef loss_slope(r):\n{first}    return {derivative}"


LOSSES = {
    "mse": _loss("r**2", "2 * r"),
    "mae": _loss("np.abs(r)", "np.sign(r)"),
    "huber": _loss(
        "np.where(np.abs(r) <= DELTA, r**2 / 2, DELTA * (np.abs(r) - DELTA / 2))", "np.clip(r, -DELTA, DELTA)"
    ),
    "logcosh": _loss(
        "np.log1p(2 * np.sinh(np.clip(r, -20, 20) / 2) ** 2) + np.maximum(np.abs(r) - 20, 0)  # log cosh r",
        "np.tanh(r)",
    ),
    "quantile": _loss("np.maximum(TAU * r, (TAU - 1) * r)", "TAU * (r > 0) + (TAU - 1) * (r < 0)"),
    "tukey": _loss(
        "DELTA**2 / 6 * s * (3 - 3 * s + s**2)  # 1 - (1 - s)**3, multiplied out to keep its digits",
        "r * (1 - s) ** 2",
        first="s = np.minimum((r / DELTA) ** 2, 1)",
    ),
}

OBJECTIVE = '''
def objective(theta):
    """J, for theta = (b, w...). The intercept b is not penalised."""
    return C * (loss(y - X @ theta).sum() + LAMBDA * theta[1:] @ theta[1:])


def gradient(theta, rows, targets):
    """The gradient of J. A mini-batch is scaled up to stand for all n points."""
    pull = loss_slope(targets - rows @ theta) @ rows * n / len(rows)
    return C * (2 * LAMBDA * np.r_[0, theta[1:]] - pull)
'''

LEAST_SQUARES = '''
def least_squares(targets, weights):
    """The theta that minimises sum(weights * r**2) + LAMBDA * sum(w**2)."""
    centre, level = np.average(X[:, 1:], 0, weights), np.average(targets, 0, weights)
    root, p = np.sqrt(weights), len(centre)
    rows = np.vstack([root[:, None] * (X[:, 1:] - centre), np.sqrt(LAMBDA) * np.eye(p)])
    sizes = {sizes}
    w = np.linalg.lstsq(rows / sizes, np.r_[root * (targets - level), np.zeros(p)], rcond=None)[0] / sizes
    return np.r_[level - centre @ w, w]
'''

_UNTIL_STILL = """
    if np.abs(X @ (best - previous)).max() <= 1e-13 * np.abs(y).max():
        break
"""

SMOOTH_REWEIGHTING = (
    """\
for _ in range(20_000):
    # Weighted like this, each point pulls in least squares as it does under the loss.
    r = np.maximum(np.abs(y - X @ best), 1e-100)
    weights = loss_slope(r) / (2 * r)
    previous, best = best, least_squares(y, weights) if weights.any() else best"""
    + _UNTIL_STILL
)

KINKED_REWEIGHTING = (
    """\
up, down = loss(1.0), loss(-1.0)
for _ in range(20_000):
    # Replace each point's loss with the parabola that touches it at +r and -r, and minimise those.
    r = np.maximum(np.abs(y - X @ best), 1e-10 * (np.ptp(y) or 1))
    previous, best = best, least_squares(y + r * (up - down) / (up + down), (up + down) / (4 * r))"""
    + _UNTIL_STILL
)

REPORT_FIT = """\
print(Y_NAME, "against", ", ".join(X_NAMES))
print("Exact fit:", coefficients(best).tolist(), "J =", objective(best))"""

MINI_BATCH = """\
epoch, dealt = divmod(step, n // BATCH)
if dealt == 0:
    order = np.random.default_rng([SEED, epoch]).permutation(n)
batch = order[dealt * BATCH : (dealt + 1) * BATCH]
g = gradient(theta, X[batch], y[batch])"""

# What each optimizer remembers, and its update.
OPTIMIZERS = {
    "gd": ("", "theta = theta - alpha * g"),
    "momentum": ("velocity = 0", "velocity = 0.9 * velocity + g\ntheta = theta - alpha * velocity"),
    "adagrad": (
        "squares = 0",
        "squares = squares + g**2\ntheta = theta - alpha * g / (np.sqrt(squares) + 1e-10)",
    ),
    "rmsprop": (
        "squares = 0",
        "squares = 0.99 * squares + 0.01 * g**2\ntheta = theta - alpha * g / (np.sqrt(squares) + 1e-8)",
    ),
    "adam": (
        "mean = squares = 0",
        "mean = 0.9 * mean + 0.1 * g\n"
        "squares = 0.999 * squares + 0.001 * g**2\n"
        "m, s = mean / (1 - 0.9 ** (step + 1)), squares / (1 - 0.999 ** (step + 1))\n"
        "theta = theta - alpha * m / (np.sqrt(s) + 1e-8)",
    ),
}

REPORT_DESCENT = (
    'print("Descent:  ", coefficients(theta).tolist(), "J =", history[-1], "after", STEPS, "steps")'
)
