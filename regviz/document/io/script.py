"""Export as Python: a short script, needing only numpy, that repeats a model's fit and its descent."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from regviz.core.data import Points
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.descent.run import Descent, Run, run_descent
from regviz.core.descent.schedules import HALF_LIFE
from regviz.core.features import capped_degrees
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.document.io import script_parts as parts
from regviz.support.arrays import Array
from regviz.support.errors import InputError
from regviz.support.tasks import finish

MAX_VALUES = 500_000

_FACTORS = {"mean": "1 / n", "half-mean": "1 / (2 * n)", "sum": "1"}
_ENDINGS = {
    "converged": "by when it has converged",
    "target_reached": "by when it has reached the target loss",
    "diverged": "by when it has diverged",
    "step_limit": "which is not enough to converge",
}


def python_script(points: Points, model: Model, descent: Descent, x_names: Sequence[str], y_name: str) -> str:
    if points.x.size + points.y.size > MAX_VALUES:
        raise InputError(f"A script holds at most {MAX_VALUES:,} values. Export these points as CSV instead.")
    fit = fit_points(points, model)
    objective, model = Objective(points, fit.model), fit.model
    run = finish(run_descent(objective, fit, descent))
    sections = [
        f'"""{model.rho.title} regression of degree {model.degree}: the exact fit, then descent."""\n\n'
        "import numpy as np\n\n" + _data(points, x_names, y_name) + "\n" + _settings(fit),
        *_features(fit),
        parts.OBJECTIVE.format(loss=objective.loss.script, penalty=objective.penalty.script),
        _exact_fit(fit),
        _descent(run),
    ]
    return "\n\n\n".join(section.strip() for section in sections) + "\n"


def _data(points: Points, x_names: Sequence[str], y_name: str) -> str:
    # Names appear only as string literals, so that no name can become code.
    columns = "".join(f"    {_numbers(column, indent=4)},\n" for column in points.x.T)
    return (
        f"X_NAMES = {[str(name) for name in x_names]!r}\n"
        f"Y_NAME = {str(y_name)!r}\n"
        + (
            f"LEVELS = {dict(points.levels)!r}  # those columns hold positions in these\n"
            if points.levels
            else ""
        )
        + f"x = np.array([\n{columns}], dtype=float).T  # one column for each predictor\n"
        f"y = np.array({_numbers(points.y)}, dtype=float)\n"
        "n = len(y)\n"
    )


def _settings(fit: Fit) -> str:
    model = fit.model
    lines = [f"STANDARD = {model.scaling == 'standard'}", f"LAMBDA = {model.lam!r}"]
    if name := model.rho.parameter:
        lines.append(f"{name.upper()} = {getattr(model, name)!r}")
    return "\n".join([*lines, f"C = {_FACTORS[model.reduction]}  # the {model.reduction} reduction"])


def _features(fit: Fit) -> Iterator[str]:
    features, kinds = fit.features, [type(basis) for basis in fit.features.bases]
    for kind in dict.fromkeys(kinds):
        yield parts.BASIS.format(name=kind.__name__.lower(), body=textwrap.indent(kind.script, "    "))
    degrees = capped_degrees(fit.points, fit.model.degree)
    rows = (
        f"({kind.__name__.lower()}, {degrees[j]}, {features.places[j,].tolist()})"
        for j, kind in enumerate(kinds)
    )
    yield parts.FEATURES.format(size=features.size, predictors=_listed(rows))
    if pairs := fit.model.interactions:
        yield parts.INTERACTIONS.format(places=[features.places[pair].tolist() for pair in pairs])


def _exact_fit(fit: Fit) -> str:
    loss = fit.model.rho
    if loss.quadratic:
        method = "best = least_squares(y, np.ones(n))"
    elif loss.convex:
        reweight = parts.SMOOTH_REWEIGHTING if loss.smooth else parts.KINKED_REWEIGHTING
        method = f"best = least_squares(y, np.ones(n))\n{reweight}"
    else:
        start = _numbers(fit.theta)
        method = (
            "# This loss has local minima. regviz tried many starts, and found this one the best.\n"
            f"best = np.array({start}, dtype=float)\n{parts.SMOOTH_REWEIGHTING}"
        )
    # Rescaling columns keeps the digits of raw powers, but would change which of many fits is the smallest.
    sizes = "np.linalg.norm(rows, axis=0) + ~rows.any(axis=0)" if fit.status != "underdetermined" else "1"
    solver = parts.LASSO if fit.model.penalty_term.has_kinks else parts.LEAST_SQUARES.format(sizes=sizes)
    return f"{solver}\n\n{method.strip()}\n{parts.REPORT_FIT}"


def _descent(run: Run) -> str:
    state, *update = OPTIMIZERS[run.descent.optimizer].script
    schedule = run.schedule
    before, loop = [f"STEPS = {run.steps}  # {_ENDINGS[run.status]}"], []
    if len(schedule.rates) > 1:
        rates = (f"{step}:{rate!r}" for step, rate in zip(schedule.starts, schedule.rates, strict=True))
        before += [
            "# The automatic learning rate, and the steps at which it changed.",
            f"RATES = {_listed(rates, '{}').replace(':', ': ')}",
            "alpha = RATES[0]",
        ]
        loop.append("alpha = RATES.get(step, alpha)")
    elif schedule.decay:
        before.append(f"FIRST_ALPHA = {run.alpha!r}")
        loop.append(f"alpha = FIRST_ALPHA * 2 ** (-step / {HALF_LIFE})")
    else:
        before.append(f"alpha = {run.alpha!r}")
    if run.batches:
        before.append(f"BATCH, SEED = {run.batches.size}, {run.batches.seed}")
        loop.append(parts.MINI_BATCH)
    else:
        loop.append("g = gradient(theta, X, y)")
    if run.descent.hold_intercept:
        loop.append("g[0] = 0  # b is held")
    before += [f"theta = np.array({_numbers(run.path[0])}, dtype=float)", state]
    body = textwrap.indent("\n".join([*loop, *update, "history.append(objective(theta))"]), "    ")
    lines = [*before, "history = [objective(theta)]", "for step in range(STEPS):", body, parts.REPORT_DESCENT]
    return "\n".join(filter(None, lines))


def _numbers(values: Array, indent: int = 0) -> str:
    return _listed((repr(value).removesuffix(".0") for value in values.tolist()), indent=indent)


def _listed(items: Iterable[str], brackets: str = "[]", indent: int = 0) -> str:
    """On one line if that is short, and otherwise wrapped."""
    text, margin = ", ".join(items), " " * indent
    if len(text) > 60:
        lines = textwrap.wrap(text, 80, break_on_hyphens=False)
        text = "".join(f"\n{margin}    {line}" for line in lines) + f"\n{margin}"
    return brackets[0] + text + brackets[1]
