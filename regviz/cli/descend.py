"""Gradient descent on a table, and how it ended. A run that diverges is a result, not an error."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from regviz.cli.inputs import add_inputs, given, read_inputs
from regviz.cli.parser import number, numbers, whole
from regviz.cli.report import Report, for_each_group, publish
from regviz.core.data import Points
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.descent.run import Descent, Run, run_descent
from regviz.core.descent.schedules import HALF_LIFE
from regviz.core.fit import fit_points
from regviz.core.objective import Objective
from regviz.explain.descent import diagnose
from regviz.explain.fit import fit_note
from regviz.explain.summary import heading, model_text, numbers_text
from regviz.support.numbers import aligned, number_text
from regviz.support.tasks import finish


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("descent").add_argument
    add("--optimizer", choices=OPTIMIZERS, help=f"default {Descent.optimizer}")
    add("--alpha", type=number, metavar="A", help="the learning rate, by default automatic")
    add(
        "--decay",
        action=BooleanOptionalAction,
        help=f"halve α over every {HALF_LIFE} steps, or hold it constant",
    )
    add("--start", type=numbers, metavar="B,W...", help="in the model's scaling, by default zeros")
    add("--steps", type=whole, metavar="N", help=f"the most updates, default {Descent.steps}")
    add("--until-loss", type=number, metavar="J", help="stop once J is this low")
    add("--batch", type=whole, metavar="N", help="points in a mini-batch, by default all")
    add("--seed", type=whole, metavar="N", help=f"for the mini-batches, default {Descent.seed}")


def run(options: Namespace) -> None:
    descent, (data, model) = Descent(**given(options, Descent)), read_inputs(options)

    def analyse(points: Points) -> Report:
        exact = fit_points(points, model)
        objective = Objective(points, exact.model)
        result = finish(run_descent(objective, exact, descent))
        diagnosis = diagnose(objective, result).sentence
        rows = [
            ("Data", heading(points, data.y_name)),
            ("Model", f"{model_text(exact.model)}, {model.reduction} reduction"),
            ("Descent", _descent_text(result)),
            ("Status", result.status),
            ("Steps", str(result.steps)),
            ("Coefficients", numbers_text(result.coefficients)),
            ("Exact fit", numbers_text(exact.coefficients)),
            ("J", f"{number_text(result.objective, 6)}, where the best is {number_text(exact.objective, 6)}"),
        ]
        values = {
            "n": len(points),
            "status": result.status,
            "steps": result.steps,
            "coefficients": result.coefficients.tolist(),
            "objective": result.objective,
            "optimum": result.optimum,
            "theta": result.path[-1].tolist(),
            "alpha": result.alpha,
            "last_alpha": result.rate(result.steps - 1),
            "diagnosis": diagnosis,
        }
        return Report(values, lambda: f"{aligned(rows)}\n\n{diagnosis}", fit_note(exact))

    publish(analyse(data.training), for_each_group(data, analyse), options.json)


def _descent_text(result: Run) -> str:
    text = f"{OPTIMIZERS[result.descent.optimizer].title}, α = {number_text(result.alpha, 6)}"
    if result.decays:
        text += f" at first and {number_text(result.rate(result.steps - 1))} at last"
    if result.descent.alpha is None:
        text += " (automatic)"
    return text + (f", batches of {result.batches.size:,}" if result.batches else "")
