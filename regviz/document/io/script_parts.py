"""The pieces of code from which an exported script is put together."""

BASIS = '''
def {name}(x, degree):
    """One predictor's features, and a table whose columns are 1 and each of those in the units of x."""
{body}
'''

FEATURES = '''
# X has a column of ones and then the features. IN_UNITS has each of those in the units of the data.
X, IN_UNITS = np.zeros((n, {size})), np.zeros(({size}, {size}))
X[:, 0] = IN_UNITS[0, 0] = 1


def put(place, feature, places, in_units):
    mean, sd = (feature.mean(), feature.std()) if STANDARD else (0, 1)
    sd = sd if not STANDARD or sd > 1e-14 * np.abs(feature).max() else np.inf  # a constant is left at zero
    X[:, place], IN_UNITS[places, place] = (feature - mean) / sd, in_units / sd
    IN_UNITS[0, place] -= mean / sd


def coefficients(theta):
    """The intercept, then each feature's coefficient, in the units of x and y."""
    return IN_UNITS @ theta


# Each predictor's basis and degree, and the places in theta of 1 and of its features.
for column, (basis, degree, places) in zip(x.T, {predictors}):
    features, table = basis(column, degree)
    for j, feature in enumerate(features, 1):
        put(places[j], feature, places, table[:, j])
'''

INTERACTIONS = """
# Each feature of one predictor times each of another. Row and column 0 are the places of their own.
for places in map(np.array, {places}):
    for (i, j), place in np.ndenumerate(places[1:, 1:]):
        a, b = places[i + 1, 0], places[0, j + 1]
        put(place, X[:, a] * X[:, b], places, np.outer(IN_UNITS[places[:, 0], a], IN_UNITS[places[0], b]))
"""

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
title = Y_NAME + " against " + ", ".join(X_NAMES)
try:
    print(title)
except UnicodeEncodeError:  # on Windows, a pipe or a file lacks most letters
    print(ascii(title))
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
