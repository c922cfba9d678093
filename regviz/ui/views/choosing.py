"""Choosing a degree: the score of every fold, and a plain reading of the present model."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from regviz.core.losses import LOSSES
from regviz.core.validation.cross_validation import Sweep
from regviz.core.validation.verdicts import Verdict
from regviz.document.edits.model_edits import set_model
from regviz.document.edits.view_edits import folds_to_come, stepped_fold
from regviz.support.arrays import Array
from regviz.ui.drawing import Call, Picture, Pointer, Sketch, View, waiting
from regviz.ui.drawing.sketch import LEFT
from regviz.ui.drawing.table import Row, Table, fits_width
from regviz.ui.results import sweep_by, verdict
from regviz.ui.state.secrecy import is_asking, told_score
from regviz.ui.views.tabular import Tabular

_COLUMN_WIDTH = 70
_TEXT_SIZES = (1.3, 1.2, 1.1, 1.0, 0.92, 0.86, 0.8, 0.72)
_POOLED = {
    "pooled": "Σρ(y − ŷ) / n over the held-out points of all the folds together. The lowest is boxed.",
    "± SD": "The standard deviation of the folds' scores.",
}


class FoldTable(Tabular):
    title = "Score of each fold"
    weight = 14
    tip = "Each degree's error on each fold's held-out points, then pooled, with the folds' spread."
    hint = "Click a row to choose that degree and refit on all the training points."

    def picture(self) -> Picture:
        scene, outcome = self.context.scene, sweep_by(self.context, "degree")
        if (sweep := outcome.value) is None:
            return waiting(outcome)
        count, to_come = sweep.fold_scores.shape[2], folds_to_come(scene)
        if not count or (outcome.finished and sweep.best is None):
            return Picture(message=sweep.note)
        loss = LOSSES[scene.model.loss].title
        note = f"Held-out {loss}" + f", pooled over {count:,} folds" * (count > 1)
        if to_come:
            note = f"Held-out {loss}, with {to_come:,} fold{'s' * (to_come > 1)} to come"
        theme = self.context.theme
        for room in self._fold_counts(count):
            table = self._table(sweep, room, outcome.finished)
            if fits_width(theme, theme.px(self.width), table):
                break
        return self.showing(table, f"{note}. {sweep.note}".strip(), outcome.progress)

    def _fold_counts(self, count: int) -> Sequence[int]:
        """How many folds to try to show beside the pooled score. Some of them are of use only in stepping."""
        most = min(count, max(1, int(self.width // _COLUMN_WIDTH) - 3))
        if self.context.scene.shows("folds") or count == 1:
            return range(most, 0, -1)
        return (count, 0) if most == count else (0,)

    def _table(self, sweep: Sweep, room: int, is_finished: bool) -> Table:
        """With that many of the folds, round the present one."""
        scene = self.context.scene
        count, to_come = sweep.fold_scores.shape[2], folds_to_come(scene)
        present = min(scene.study.fold, count - 1)
        first = max(0, min(present - room // 2, count - room))
        folds = range(first, min(count, first + room))
        columns: dict[str, Array | None] = {}
        for fold in folds:
            mark = "▸ " * (fold == present and scene.shows("folds"))
            title = f"{mark}fold {fold + 1}" if count > 1 else "held out"
            columns[title] = sweep.fold_scores[:, 0, fold] if fold < count - to_come else None
        if count > 1:
            pooled = (None, None) if to_come else (sweep.validation[:, 0], sweep.spread[:, 0])
            columns |= zip(_POOLED, pooled, strict=True)
        is_open = is_asking(self.context)
        best = sweep.best.degree if sweep.best and is_finished and not (to_come or is_open) else None
        rows = tuple(
            Row(
                (
                    str(degree),
                    *(
                        "" if each is None else told_score(self.context, each[i], 3)
                        for each in columns.values()
                    ),
                ),
                marked=frozenset([len(folds) + (count > 1)] * (degree == best)),
                is_selected=degree == scene.model.degree and not is_open,
                tip=sweep.note,
            )
            for i, degree in enumerate(sweep.degrees)
        )
        loss = LOSSES[scene.model.loss].title
        own = f"{loss}: Σρ(y − ŷ) / n over these held-out points, for the fit to all the others."
        tips = ("Click a row to choose that degree.", *(_POOLED.get(title, own) for title in columns))
        return Table(("Degree", *columns), rows, least_width="0.0000", tips=tips)

    def arrow(self, right: int, up: int) -> None:
        self.editor.look(partial(stepped_fold, offset=right))

    def press(self, pointer: Pointer) -> None:
        if (row := self.row_under(pointer)) is not None:
            self.editor.edit("choose a degree", partial(set_model, degree=row))


class ReadingView(View):
    title = "Reading of this model"
    weight = 5
    tip = "Whether the selected model underfits or overfits: by the true curve, or else by validation."

    def picture(self) -> Picture:
        if folds_to_come(self.context.scene):
            return Picture(message="The reading comes after the last fold. S steps on.")
        theme, outcome = self.context.theme, verdict(self.context)
        if (words := outcome.value) is None:
            return waiting(outcome)
        colour = {Verdict.GOOD: theme.accent, Verdict.UNCLEAR: theme.faint}.get(words.verdict, theme.warning)
        paragraphs = (
            (words.title, colour, True),
            (words.evidence, theme.ink, False),
            (words.remedy, theme.faint, False),
        )
        spoken = f"{words.title}. {words.evidence} {words.remedy}"
        return Picture(
            cached=((Call(_draw_paragraphs, paragraphs),),), description=spoken, progress=outcome.progress
        )


def _draw_paragraphs(sketch: Sketch, paragraphs: tuple[tuple[str, str, bool], ...]) -> None:
    """(text, colour, bold) in turn from the top, as large as will fit."""
    margin = sketch.theme.px(12)
    width = sketch.rect.width() - 2 * margin
    for size in _TEXT_SIZES:
        boxes = [sketch.wrapped(text, width, size, bold) for text, _, bold in paragraphs]
        gap = sketch.theme.px(4 * min(size, size**2))
        is_narrow = all(box.width() <= width for box in boxes)
        if is_narrow and sum(box.height() + gap for box in boxes) <= sketch.rect.height():
            break
    top = sketch.rect.top() + gap
    for (text, colour, bold), box in zip(paragraphs, boxes, strict=True):
        place = QRectF(sketch.rect.left() + margin, top, width, box.height())
        sketch.text(place, text, sketch.theme.legible(colour), LEFT, size=size, bold=bold, wrap=True)
        top += box.height() + gap
