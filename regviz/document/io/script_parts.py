"""The pieces of code from which an exported script is put together."""

FEATURES = '''
def expand(x):
    """One predictor's features, and a table whose columns are 1 and each of those in the units of x."""
{basis}


# A column of ones, then each predictor's features. Those beyond its cap are zero.
X, IN_UNITS = np.ones((n, 1)), np.eye(1)
for column, cap in zip(x.T, CAPS):
    features, table = expand(column)
    X = np.column_stack([X, *(feature * (j < cap) for j, feature in enumerate(features))])
    IN_UNITS, own = np.pad(IN_UNITS, (0, len(features))), np.r_[0, len(IN_UNITS) : X.shape[1]]
    IN_UNITS[np.ix_(own, own)] = table
if STANDARD:  # z-score each feature that varies
    varies = np.ptp(X, axis=0) > 1e-14 * np.abs(X).max(axis=0)
    mean, sd = np.r_[0, X.mean(axis=0)[1:]], np.where(varies, X.std(axis=0), 1)
    X[:, 1:] = (varies * (X - mean) / sd)[:, 1:]
    IN_UNITS = (IN_UNITS - np.outer(IN_UNITS[:, 0], mean)) / sd


def coefficients(theta):
    """The intercept, then each feature's coefficient, in the units of x and y."""
    return IN_UNITS @ theta
'''

OBJECTIVE = '''
def loss(r):
    return {loss[0]}


def loss_slope(r):
    return {loss[1]}


def objective(theta):
    """J, for theta = (b, w...). The intercept b is not penalised."""
    w = theta[1:]
    return C * (loss(y - X @ theta).sum() + LAMBDA * ({penalty[0]}))


def gradient(theta, rows, targets):
    """The gradient of J. A mini-batch is scaled up to stand for all n points."""
    w, pull = theta[1:], loss_slope(targets - rows @ theta) @ rows * n / len(rows)
    return C * (LAMBDA * np.r_[0, {penalty[1]}] - pull)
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

LASSO = '''
def least_squares(targets, weights):
    """The theta that minimises sum(weights * r**2) + LAMBDA * sum(abs(w))."""
    centre, level = np.average(X[:, 1:], 0, weights), np.average(targets, 0, weights)
    rows, targets = np.sqrt(weights)[:, None] * (X[:, 1:] - centre), np.sqrt(weights) * (targets - level)
    w, signs = np.zeros((2, len(centre)))
    for _ in range(100 * len(w)):
        # Free the weight at zero that the points pull on hardest, if they pull harder than LAMBDA.
        pulls = 2 * (targets - rows @ w) @ rows * (signs == 0)
        j = np.abs(pulls).argmax()
        if abs(pulls[j]) <= LAMBDA * (1 + 1e-9):
            break
        signs[j] = np.sign(pulls[j])
        while (free := np.flatnonzero(signs)).size:
            # With the signs known, the penalty is a straight line. The faint rows part collinear features.
            faint = 1e-13 * np.diag(np.linalg.norm(rows[:, free], axis=0))
            Q, R = np.linalg.qr(np.vstack([rows[:, free], faint]))
            goal = np.linalg.solve(R, targets @ Q[:n] - np.linalg.solve(R.T, LAMBDA * signs[free] / 2))
            crosses = goal * signs[free] < 0
            if not crosses.any():
                w[free] = goal
                break
            # Go only as far as the first weight to reach zero, and hold that one there.
            shares = w[free][crosses] / (w[free] - goal)[crosses]
            w[free] += shares.min() * (goal - w[free])
            held = free[crosses][shares.argmin()]
            w[held] = signs[held] = 0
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

REPORT_DESCENT = (
    'print("Descent:  ", coefficients(theta).tolist(), "J =", history[-1], "after", STEPS, "steps")'
)
