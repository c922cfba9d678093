"""Choose a degree and λ by cross-validation. A score is the mean of the model's own loss."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any, TypeAlias

from regviz.cli.inputs import add_inputs, read_inputs
from regviz.cli.output import warn
from regviz.cli.parser import numbers, whole
from regviz.cli.report import Report, for_each_group, publish
from regviz.core.data import Points
from regviz.core.model import MAX_DEGREE
from regviz.core.model_grid import DEFAULT_DEGREES
from regviz.core.validation.cross_validation import Choice, cross_validation
from regviz.core.validation.splits import USUAL_FOLDS, Validation
from regviz.core.validation.verdicts import Judgement, judge_sweep
from regviz.explain.summary import heading, loss_text
from regviz.explain.verdicts import verdict_wording
from regviz.support.numbers import aligned, number_text
from regviz.support.tasks import finish

_Score: TypeAlias = dict[str, Any]


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("selection").add_argument
    add("--degrees", type=_degrees, metavar="1-10", help="ranges and single degrees, such as 0-3,9")
    add("--lambdas", type=numbers, metavar="0,0.1,1", help="by default, the model's own λ")
    add("--folds", type=_folds, metavar="K|loo", help=f"default {USUAL_FOLDS}; loo leaves one out")
    add("--seed", type=whole, metavar="N", default=0, help="for shuffling the points into folds, default 0")


def run(options: Namespace) -> None:
    data, model = read_inputs(options)
    degrees = options.degrees or (DEFAULT_DEGREES if options.degree is None else [model.degree])

    def analyse(points: Points) -> Report:
        validation = Validation.of(options.folds, options.seed)
        result = cross_validation(points, model, degrees, options.lambdas or [model.lam], validation)
        folds = options.folds or USUAL_FOLDS
        if options.folds is None and len(points) < USUAL_FOLDS:
            folds = "loo"
            warn(f"{len(points)} points are too few for {USUAL_FOLDS} folds: using leave-one-out.")
        scheme = "leave-one-out" if folds == "loo" else f"{folds} folds"
        title = f"{heading(points, data.y_name)}. Mean {loss_text(result.grid.base)} loss, {scheme}."
        scores = [_values(each, data.predictor_names) for each in finish(judge_sweep(result))]
        marks = {
            name: _among(scores, choice)
            for name, choice in (("best", result.best), ("simplest", result.simplest))
        }
        values = {"n": len(points), "folds": folds, "scores": scores, **marks, "note": result.note}
        return Report(values, lambda: f"{title}\n\n{_table(scores, marks)}", result.note)

    publish(analyse(data.training), for_each_group(data, analyse), options.json)


def _values(judgement: Judgement, names: Sequence[str]) -> _Score:
    model = judgement.subject
    scores = {
        "degree": model.degree,
        "lambda": model.lam,
        "train": model.train,
        "validation": model.validation,
    }
    return scores | {"verdict": judgement.verdict, "evidence": verdict_wording(judgement, names).evidence}


def _among(scores: list[_Score], choice: Choice | None) -> _Score | None:
    return next(
        (s for s in scores if choice and (s["degree"], s["lambda"]) == (choice.degree, choice.lam)), None
    )


def _table(scores: list[_Score], marks: dict[str, _Score | None]) -> str:
    rows = [["Degree", "λ", "Training", "Validation", "Verdict", ""]]
    for score in scores:
        figures = (number_text(score[key], 6) for key in ("degree", "lambda", "train", "validation"))
        rows.append([*figures, score["verdict"], ", ".join(name for name in marks if marks[name] is score)])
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
