"""Choosing a degree: the score of every fold, and a plain reading of the present model."""

from functools import partial

import numpy as np

from regviz.core.losses import LOSSES
from regviz.core.validation.verdicts import Verdict
from regviz.document.edits.model_edits import set_model
from regviz.document.edits.view_edits import stepped_fold
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Picture, Pointer, View, waiting
from regviz.ui.drawing.table import Row, Table, draw_paragraphs
from regviz.ui.results import sweep_by, verdict
from regviz.ui.views.tabular import Tabular

_COLUMN_WIDTH = 70


class FoldTable(Tabular):
    title = "Score of each fold"
    weight = 12
    tip = "Each degree's error on each fold's held-out points, then pooled, with the folds' spread."
    hint = "Click a row to choose that degree and refit on all the training points."

    def picture(self) -> Picture:
        scene, outcome = self.context.scene, sweep_by(self.context, "degree")
        if (sweep := outcome.value) is None:
            return waiting(outcome)
        count = sweep.fold_scores.shape[2]
        if not count or (outcome.finished and sweep.best is None):
            return Picture(message=sweep.note)
        present = min(scene.study.fold, count - 1)
        room = max(1, int(self.width // _COLUMN_WIDTH) - 3)
        first = max(0, min(present - room // 2, count - room))
        folds = range(first, min(count, first + room))
        rows = []
        for index, degree in enumerate(sweep.degrees):
            scores = [*sweep.fold_scores[index, 0, folds], sweep.validation[index, 0], sweep.spread[index, 0]]
            is_best = sweep.best is not None and degree == sweep.best.degree
            cells = (
                str(degree),
                *(number_text(score if np.isfinite(score) else None, 3) for score in scores),
            )
            marked = frozenset([len(folds) + 1] * is_best)
            rows.append(Row(cells, marked=marked, is_selected=degree == scene.model.degree, tip=sweep.note))
        titles = [f"{'▸' * (fold == present and scene.shows('folds'))}fold {fold + 1}" for fold in folds]
        pooled = f", pooled over {count} folds" * (count > 1)
        note = f"Held-out {LOSSES[scene.model.loss].title}{pooled}. {sweep.note}"
        return self.showing(
            Table(("Degree", *titles, "pooled", "± SD"), tuple(rows)), note.strip(), outcome.progress
        )

    def arrow(self, right: int, up: int) -> None:
        self.editor.look(partial(stepped_fold, offset=right))
        super().arrow(right, up)

    def press(self, pointer: Pointer) -> None:
        if (row := self.row_under(pointer)) is not None:
            self.editor.edit("choose a degree", partial(set_model, degree=row))


class ReadingView(View):
    title = "Reading of this model"
    weight = 5
    tip = "Whether the selected model underfits or overfits: by the true curve, or else by validation."

    def picture(self) -> Picture:
        theme, outcome = self.context.theme, verdict(self.context)
        if (words := outcome.value) is None:
            return waiting(outcome)
        colour = {Verdict.GOOD: theme.colour(2), Verdict.UNCLEAR: theme.faint}.get(
            words.verdict, theme.warning
        )
        paragraphs = (
            (words.title, colour, True),
            (words.evidence, theme.ink, False),
            (words.remedy, theme.faint, False),
        )
        spoken = f"{words.title}. {words.evidence} {words.remedy}"
        return Picture(
            cached=((Call(draw_paragraphs, paragraphs),),), description=spoken, progress=outcome.progress
        )
