"""One step of a descent worked by hand: each point's part in the gradient, and then the update."""

from dataclasses import dataclass

import numpy as np

from regviz.core.descent.optimizers import OPTIMIZERS, GradientDescent
from regviz.core.descent.run import Run
from regviz.core.objective import EVERY_ROW, Objective
from regviz.core.surface.plane import axis_symbols
from regviz.explain.descent import StepArithmetic, arithmetic
from regviz.explain.dust import without_dust
from regviz.explain.formulas import feature_symbols, gradient_sizes, is_brief, slope, slope_formula
from regviz.explain.notation import GAP, Formula, Line, Number, Sheet, Words, remark, written
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.numbers import number_text

_RESIDUAL = "r = y − ŷ".replace(" ", "\N{NO-BREAK SPACE}")
_PARAMETERS_SHOWN = 4


def _moving(objective: Objective, run: Run) -> list[int]:
    return [j for j in objective.free.tolist() if j or not run.descent.hold_intercept]


def _tidy(objective: Objective, run: Run, step: int) -> StepArithmetic:
    """With zeros in place of what is only rounding."""
    exact = arithmetic(objective, run, step)
    gradient = without_dust(exact.gradient, gradient_sizes(objective, objective.residuals(exact.theta)))
    direction = gradient if exact.direction is exact.gradient else exact.direction
    after = exact.next_theta
    if after is not None and direction is gradient:
        after = without_dust(exact.theta - exact.rate * gradient, np.abs(exact.theta))
    return StepArithmetic(exact.theta, gradient, exact.rate, after, direction)


def _update(name: str, work: StepArithmetic, j: int) -> Formula:
    if work.next_theta is None:
        return f"{name} = ", Number(float(work.theta[j]))
    product = Number(work.rate), " × ", Number(float(work.direction[j]), is_factor=True)
    return (
        f"{name} ← ",
        Number(float(work.theta[j])),
        " − ",
        product,
        " = ",
        Number(float(work.next_theta[j])),
    )


def _held(run: Run) -> str:
    return f"{axis_symbols(run.features)[0]} is held at {number_text(run.path[0, 0])}."


@ignore_float_errors
def step_sheets(objective: Objective, run: Run, step: int) -> tuple[Sheet, ...]:
    """The update rule and its numbers, from the fullest sheet to the briefest."""
    work, optimizer, names = (
        _tidy(objective, run, step),
        OPTIMIZERS[run.descent.optimizer],
        axis_symbols(run.features),
    )
    moving, is_last = _moving(objective, run), work.next_theta is None
    state = Line(
        (
            (Words(f"Step {step:,}"), GAP),
            ("J = ", Number(float(run.objectives[step])), GAP),
            ("α = ", Number(work.rate)),
        )
    )
    asides = [_held(run)] * run.descent.hold_intercept
    asides += [f"The slopes are those of a batch of {run.batches.size:,}."] if run.batches else []
    aside = tuple(map(remark, asides))
    rule = Line(tuple(f"{part}{GAP}" for line in optimizer.rule for part in line.split(",  ")), "main")

    def lines(count: int, has_sums: bool) -> Sheet:
        sheet = []
        for j in moving[:count]:
            # The formula sums over every point, and speaks of b or of a lone weight.
            is_summed = has_sums and not run.batches and (j == 0 or len(names) == 2)
            total = (" = ", slope_formula(objective, j > 0)) if is_summed else ()
            parts: list[Formula] = [(slope(names[j]), total, " = ", Number(float(work.gradient[j])), GAP)]
            if optimizer is not GradientDescent and not is_last:
                parts.append((f"{optimizer.symbol} = ", Number(float(work.direction[j])), GAP))
            sheet.append(Line((*parts, _update(names[j], work, j))))
        more = (remark(f"And so on for {len(moving) - count} more."),) if len(moving) > count else ()
        return (*sheet, *more)

    return (
        *((state, rule, *lines(count, True), *aside) for count in (_PARAMETERS_SHOWN, 2)),
        (state, rule, *lines(2, False), *aside),
        (state, *lines(2, False)),
        *[(state, *lines(1, False))] * (len(moving) != 2),  # b without w would be half a step
    )


@dataclass(frozen=True, eq=False)
class Working:
    """Rows of a table. The columns of the gradient come last, and add up to the last row."""

    note: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    slopes: int  # how many columns are the gradient's
    updates: tuple[str, ...]


@ignore_float_errors
def point_by_point(objective: Objective, run: Run, step: int, most_rows: int, most_columns: int) -> Working:
    """As many points as leave room in ``most_rows`` for the sum and the updates, and one row for the rest."""
    work, names, symbols = _tidy(objective, run, step), axis_symbols(run.features), feature_symbols(objective)
    moving, batch, n = _moving(objective, run), run.batch_rows(step), len(objective.points)
    shown = moving[: min(_PARAMETERS_SHOWN, max(2, (most_columns - 2) // 2))]
    rows = EVERY_ROW if batch is None else batch
    y, design = objective.points.y[rows], objective.design[rows]
    residuals = objective.residuals(work.theta, rows)
    pulls = objective.loss.derivative(residuals)
    features = without_dust(design[:, shown], float(objective.model.scaling == "standard"))
    parts = -objective.factor * n / len(y) * pulls[:, None] * features

    given = {symbols[j]: features[:, column] for column, j in enumerate(shown) if j}
    given |= {"y": y, "ŷ": without_dust(y - residuals, np.abs(y)), "r": residuals}
    for spare in ("ŷ", "y"):
        if len(given) + len(shown) > most_columns:
            del given[spare]
    penalty = objective.factor * np.append(0.0, objective.penalty.gradient(work.theta[1:]))[shown]
    has_penalty = bool(objective.penalty.lam) and len(names) > 1
    room = max(most_rows - 1 - has_penalty - len(shown), 3)
    count = len(y) if len(y) <= room else room - 1

    def total(title: str, values: Array) -> tuple[str, ...]:
        return title, *[""] * (len(given) - 1), *map(number_text, values.tolist())

    cells = np.column_stack([*(each[:count] for each in given.values()), parts[:count]])
    table = [tuple(map(number_text, row)) for row in cells.tolist()]
    if count < len(y):
        rest = without_dust(parts[count:].sum(axis=0), np.abs(parts[count:]).sum(axis=0))
        table.append(total(f"other {len(y) - count:,}", rest))
    table += [total("penalty", penalty)] * has_penalty + [total("Sum", work.gradient[shown])]

    terms = [_term(objective, symbols[j], len(y)) for j in shown]
    sums = [
        f"∂J/∂{names[j]} = Σ({term}){' + penalty' * (has_penalty and j > 0)}"
        for j, term in zip(shown[:2], terms, strict=False)
    ]
    optimizer = OPTIMIZERS[run.descent.optimizer]
    note = [
        f"Step {step:,}{', its batch' * (batch is not None)}: {' and '.join(sums)}, with {_RESIDUAL}.",
        _held(run) * run.descent.hold_intercept,
        f"{len(shown)} of {len(moving)} parameters." * (len(shown) < len(moving)),
        f"{optimizer.title} steps by α × {optimizer.symbol}." * (optimizer is not GradientDescent),
    ]
    updates = tuple(written(_update(names[j], work, j)) for j in shown)
    return Working(" ".join(filter(None, note)), (*given, *terms), tuple(table), len(shown), updates)


def _term(objective: Objective, feature: str, count: int) -> str:
    """One point's part in a slope, when ``count`` points stand for them all."""
    pull = objective.loss.derivative_formula if is_brief(objective.loss) else "ρ′(r)"
    product = f"{feature}·{pull}" if feature and " " in pull else pull + feature
    n, reduction = len(objective.points), objective.model.reduction
    if reduction == "sum":
        return f"−{product}" + f"·{n}/{count}" * (count < n)
    return f"−{product}/{count * (2 if reduction == 'half-mean' else 1)}"
