"""Choose a degree and λ by cross-validation. A score is the mean of the model's own loss."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict

from regviz.cli.inputs import add_inputs, read_data, read_model
from regviz.cli.output import aligned, warn
from regviz.cli.parser import numbers, whole
from regviz.cli.report import Report, for_each_group, heading, loss_text, publish
from regviz.core.data import Points
from regviz.core.model import MAX_DEGREE
from regviz.core.model_grid import DEFAULT_DEGREES
from regviz.core.validation.cross_validation import Choice, Sweep, cross_validation
from regviz.core.validation.splits import Validation
from regviz.support.numbers import number_text

_DEFAULT_FOLDS = 10


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("selection").add_argument
    add("--degrees", type=_degrees, metavar="1-10", help="ranges and single degrees, such as 0-3,9")
    add("--lambdas", type=numbers, metavar="0,0.1,1", help="by default, the model's own λ")
    add("--folds", type=_folds, metavar="K|loo", help=f"default {_DEFAULT_FOLDS}; loo leaves one out")
    add("--seed", type=whole, metavar="N", default=0, help="for shuffling the points into folds, default 0")


def run(options: Namespace) -> None:
    model, data = read_model(options), read_data(options)
    degrees = options.degrees or (DEFAULT_DEGREES if options.degree is None else [model.degree])

    def analyse(points: Points) -> Report:
        folds = options.folds
        if folds is None:
            folds = "loo" if 1 < len(points) < _DEFAULT_FOLDS else _DEFAULT_FOLDS
            if folds == "loo":
                warn(f"{len(points)} points are too few for {_DEFAULT_FOLDS} folds: using leave-one-out.")
        validation = Validation.of(folds, options.seed)
        result = cross_validation(points, model, degrees, options.lambdas or [model.lam], validation)
        scheme = "leave-one-out" if folds == "loo" else f"{folds} folds"
        title = f"{heading(data, len(points))}. Mean {loss_text(model)} loss, {scheme}."
        values = {
            "n": len(points),
            "folds": folds,
            "scores": [_values(choice) for choice in _choices(result)],
            "best": result.best and _values(result.best),
            "note": result.note,
        }
        return Report(values, lambda: f"{title}\n\n{_table(result)}", result.note)

    publish(analyse(data.training), for_each_group(data, analyse), options.json)


def _choices(result: Sweep) -> list[Choice]:
    return [
        Choice(degree, lam, float(result.train[row, column]), float(result.validation[row, column]))
        for row, degree in enumerate(result.degrees)
        for column, lam in enumerate(result.lams)
    ]


def _values(choice: Choice) -> dict[str, float]:
    return {"lambda" if key == "lam" else key: value for key, value in asdict(choice).items()}


def _table(result: Sweep) -> str:
    best = result.best
    rows = [["Degree", "λ", "Training", "Validation", ""]]
    for choice in _choices(result):
        is_best = best is not None and (choice.degree, choice.lam) == (best.degree, best.lam)
        scores = (number_text(value, 6) for value in (choice.lam, choice.train, choice.validation))
        rows.append([str(choice.degree), *scores, "best" if is_best else ""])
    return aligned(rows)


def _degrees(text: str) -> list[int]:
    degrees: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
        if not first <= last <= MAX_DEGREE:
            raise ArgumentTypeError(
                f"{part!r} is not a degree or a rising range of them from 0 to {MAX_DEGREE}"
            )
        degrees += range(first, last + 1)
    return list(dict.fromkeys(degrees))


def _folds(text: str) -> int | str:
    return text if text.isalpha() else whole(text)
