"""The objective, its derivatives and the normal equations, with a scene's numbers.

Each comes as several sheets, from the fullest to the briefest, so that a small pane can take one that fits.
"""

import re

import numpy as np

from regviz.core.fit import Fit
from regviz.core.losses import PARAMETER_SYMBOLS, Loss
from regviz.core.objective import Objective
from regviz.core.surface.plane import axis_symbols
from regviz.explain.dust import without_dust
from regviz.explain.notation import (
    GAP,
    Formula,
    Fraction,
    Grid,
    Line,
    Number,
    Sheet,
    Sum,
    Words,
    bracketed,
    by_cases,
    remark,
)
from regviz.support.arrays import Array, ignore_float_errors, length
from regviz.support.errors import InputError
from regviz.support.numbers import subscript

_MOST_SLOPES = 3
_COEFFICIENTS_SHOWN = (7, 5, 4, 3, 2)
_POINTS_SHOWN = 5


def is_line(objective: Objective) -> bool:
    return objective.features.size == 2 and objective.points.width == 1 and not objective.points.levels


def feature_symbols(objective: Objective) -> tuple[str, ...]:
    """What each parameter multiplies: nothing for b."""
    if is_line(objective):
        return "", "z" if objective.model.scaling == "standard" else "x"
    return "", *(f"φ{subscript(j)}" for j in range(1, objective.features.size))


def is_brief(loss: Loss) -> bool:
    """Whether its formulas can stand inside a sum, in place of ρ and ρ′."""
    return loss.parameter is None and " if " not in loss.formula + loss.derivative_formula


def _prime(objective: Objective) -> str:
    """The mark on scaled weights."""
    return axis_symbols(objective.features)[0].removeprefix("b")


def _indexed(formula: str, letter: str, index: str) -> str:
    return re.sub(rf"(?<![a-z]){letter}(?![a-z])", letter + index, formula)


def _reduced(objective: Objective, n: Formula, *terms: Formula) -> Formula:
    """c times the sum of the terms."""
    reduction = objective.model.reduction
    total = terms[0] if len(terms) == 1 else (terms[0], " + ", terms[1])
    if reduction == "sum":
        return total
    below = n if reduction == "mean" else ("2", n) if n == "n" else ("2 × ", n)
    return Fraction("1", below), " ", total if len(terms) == 1 else bracketed(total)


def slope(name: str) -> Fraction:
    return Fraction("∂J", f"∂{name}")


def slope_formula(objective: Objective, has_weight: bool) -> Formula:
    """∂J/∂b, or ∂J/∂w for any one weight, as a sum over the points."""
    loss, is_lone = objective.loss, objective.features.size == 2
    pull = _indexed(loss.derivative_formula, "r", "ᵢ") if is_brief(loss) else "ρ′(rᵢ)"
    feature = feature_symbols(objective)[1] + "ᵢ" if is_line(objective) else "φ₁(xᵢ)" if is_lone else "φⱼ(xᵢ)"
    if not has_weight:
        return "−", _reduced(objective, "n", (Sum("i"), pull))
    pulls = Sum("i"), f"{feature} · {pull}" if " " in pull else f"{pull} {feature}"
    if not objective.penalty.lam:
        return "−", _reduced(objective, "n", pulls)
    penalty = _indexed(objective.penalty.derivative_formula, "w", _prime(objective) + "ⱼ" * (not is_lone))
    return _reduced(objective, "n", ("−", pulls), f"λ · {penalty}")


def _prediction(objective: Objective) -> Formula:
    b, *weights = axis_symbols(objective.features)
    if is_line(objective):
        return f"{b} + {weights[0]} {feature_symbols(objective)[1]}ᵢ"
    if len(weights) > 1:
        return f"{b} + ", Sum("j"), f"w{_prime(objective)}ⱼ φⱼ(xᵢ)"
    return f"{b} + {weights[0]} φ₁(xᵢ)" if weights else b


def _features(objective: Objective) -> Sheet:
    """What x, z or each φ stands for."""
    points, is_scaled = objective.points, objective.model.scaling == "standard"
    if is_line(objective):
        x, name = points.x[:, 0], Words(_short(points.names[0]))
        if not (is_scaled and x.std()):
            return () if name.text == "x" else (Line(("x = ", name)),)
        mean = Number(float(without_dust(x.mean(), x.std())), is_factor=True)
        return (Line(("z = ", Fraction((name, " − ", mean), Number(float(x.std()))))),)
    names = [_short(name) for name in objective.features.names(points.names)[1:]]
    listed = ", ".join(names if len(names) <= 4 else [*names[:3], "…", names[-1]])
    return (remark(f"The features φ: {listed}{', each standardised' * is_scaled}."),) if names else ()


def _short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= 24 else name[:23] + "…"


@ignore_float_errors
def objective_sheets(objective: Objective, fit: Fit, theta: Array | None, place: str) -> tuple[Sheet, ...]:
    """At θ, or with None at the exact fit. ``place`` says in words where that is."""
    loss, penalty, symbols = objective.loss, objective.penalty, axis_symbols(objective.features)
    residuals = fit.residuals if theta is None else objective.residuals(theta)
    at, losses, n = fit.theta if theta is None else theta, loss.total(residuals), f"{len(residuals):,}"
    terms: list[Formula] = [(Sum("i"), _indexed(loss.formula, "r", "ᵢ") if is_brief(loss) else "ρ(rᵢ)")]
    numbers: list[Formula] = [Number(losses)]
    if penalty.lam and len(at) > 1:
        one = _indexed(penalty.formula, "w", _prime(objective) + "ⱼ" * (len(at) > 2))
        each = (Sum("j"), one) if len(at) > 2 else one
        terms.append(("λ ", each))
        numbers.append((Number(penalty.lam), " × ", Number(float(type(penalty)(1.0).value(at[1:])))))
    elif objective.model.reduction != "sum":
        numbers = [("× ", *numbers)]
    formula = "J = ", _reduced(objective, "n", *terms)
    working = " = ", _reduced(objective, n, *numbers)
    value = " = ", Number(float(objective.total(losses, at)))
    is_bare = objective.model.reduction == "sum" and len(terms) == 1

    is_kinked = theta is None and (not loss.smooth or objective.has_kinked_penalty)
    gradient = np.zeros(len(at))  # which the solver has checked at the exact fit
    if theta is not None:
        gradient = without_dust(objective.gradient(theta), gradient_sizes(objective, residuals))
    values = [() if is_kinked else (" = ", Number(float(each))) for each in gradient[: _MOST_SLOPES + 1]]
    slopes = [Line(((slope(symbols[0]), " = ", slope_formula(objective, False)), values[0]))]
    each_slope: Sheet = ()
    if len(at) == 2:
        slopes.append(Line(((slope(symbols[1]), " = ", slope_formula(objective, True)), values[1])))
    elif len(at) > 2:
        slopes.append(Line(((slope(f"w{_prime(objective)}ⱼ"), " = ", slope_formula(objective, True)),)))
        named = [(slope(name), each, GAP) for name, each in zip(symbols[1:], values[1:], strict=False)]
        each_slope = () if is_kinked else (Line((*named, "…" * (len(at) > len(values)))),)

    residual = Line((f"rᵢ = yᵢ − ŷᵢ{GAP}", ("ŷᵢ = ", _prediction(objective))))
    rho, pull = (("ρ(r) = ", by_cases(loss.formula), GAP), ("ρ′(r) = ", by_cases(loss.derivative_formula)))
    setting: Formula = ()
    if loss.parameter:
        setting = f"{PARAMETER_SYMBOLS[loss.parameter]} = ", Number(getattr(loss, loss.parameter)), GAP
    shape = () if is_brief(loss) else (Line((rho, (pull, GAP), setting)),)
    brief_shape = () if is_brief(loss) else (Line((rho, setting)),)
    where = [(f"{name} = ", Number(float(each)), GAP) for name, each in zip(symbols[:4], at, strict=False)]
    title = remark(f"{loss.title}{f' with {penalty.title.lower()}' * (len(terms) > 1)}, {place}")
    whole = Line((formula, value) if is_bare else (formula, working, value), "main")
    short = Line((formula, value), "main")
    kink = (remark("At a kink a slope need not pass through 0: it jumps across it."),) * is_kinked
    point = Line((*where, "…" * (len(at) > len(where))))
    return (
        (title, whole, residual, *_features(objective), point, *shape, *slopes, *each_slope, *kink),
        (title, whole, residual, *shape, *slopes),
        (title, short, residual, *shape, *slopes),
        (title, short, *shape, *slopes),
        (title, short, *brief_shape, *slopes),
        (title, short, *brief_shape),
    )


def gradient_sizes(objective: Objective, residuals: Array) -> Array:
    """The most that each part of ∇J could be, if no pulls cancelled."""
    lengths: Array = np.sqrt(np.vecdot(objective.design.T, objective.design.T))
    return objective.factor * length(objective.loss.derivative(residuals)) * lengths


@ignore_float_errors
def normal_sheets(objective: Objective, fit: Fit) -> tuple[Sheet, ...]:
    if not objective.loss.quadratic:
        raise InputError(
            f"{objective.loss.title} has no normal equations: only squared error has slopes that are linear "
            "in the coefficients. Choose MSE to see them."
        )
    if objective.has_kinked_penalty:
        raise InputError(
            "The lasso has no normal equations: the slope of |w| jumps at 0, so it is not linear in w. "
            "Choose ridge, or λ = 0, to see them."
        )
    features, y, lam = objective.features, objective.points.y, objective.penalty.lam
    used = features.used[: _COEFFICIENTS_SHOWN[0]]
    design, size, names = (
        objective.design[:, used],
        len(features.used),
        [axis_symbols(features)[j] for j in used],
    )
    lengths = np.linalg.norm(design, axis=0)
    matrix = without_dust(design.T @ design, np.outer(lengths, lengths)) + np.diag(lam * (used > 0))
    vector = without_dust(design.T @ y, np.abs(design).T @ np.abs(y))

    is_ridge = bool(lam) and size > 1
    rule = Line(("(ΦᵀΦ + λD) θ = Φᵀy" if is_ridge else "ΦᵀΦ θ = Φᵀy",), "main")
    title = remark("Setting every slope of J to 0 gives")
    ridge = (remark("D is the identity with a 0 for b, which is never penalised."),) * is_ridge
    is_singular = fit.status == "underdetermined"
    singular = (remark("ΦᵀΦ is singular, so many θ solve this. This one has the least Σw²."),) * is_singular
    scaled = (remark("Φ and θ are standardised."),) * (objective.model.scaling == "standard" and size > 1)
    sheets: list[Sheet] = []
    for count in sorted({min(size, count) for count in _COEFFICIENTS_SHOWN}, reverse=True):
        is_cut = count < size
        theta = _matrix([[name] for name in names[:count]], is_cut)
        system = _numbers(matrix[:count, :count], is_cut, is_cut), " ", theta, " = "
        equations = (*system, _numbers(vector[:count, None], is_cut), GAP)
        solution = "θ = ", _numbers(fit.theta[used[:count], None], is_cut)
        cut = (remark(f"The first {count} of {size} equations."),) * is_cut
        is_long = len(y) > _POINTS_SHOWN
        rows = slice(_POINTS_SHOWN - is_long)
        phi = "Φ = ", _numbers(without_dust(design[rows, :count], lengths[:count]), is_long, is_cut), GAP
        given = Line((phi, ("y = ", _numbers(y[rows, None], is_long))))
        solved = Line((equations, solution))
        sheets += [
            (title, rule, *ridge, given, *_features(objective), solved, *cut, *singular),
            (title, rule, *ridge, solved, *scaled, *cut, *singular),
            (rule, solved, *scaled, *cut, *singular),
        ]
    return (*sheets, (rule, Line((equations,)), *cut, *singular))


def _numbers(values: Array, has_more_rows: bool, has_more_columns: bool = False) -> Grid:
    return _matrix(
        [[Number(each) for each in row] for row in values.tolist()], has_more_rows, has_more_columns
    )


def _matrix(rows: list[list[Formula]], has_more_rows: bool, has_more_columns: bool = False) -> Grid:
    rows = [[*row, *["⋯"] * has_more_columns] for row in rows]
    dots: list[Formula] = [*["⋮"] * (len(rows[0]) - has_more_columns), *["⋱"] * has_more_columns]
    return Grid(tuple(map(tuple, [*rows, *[dots] * has_more_rows])))
