"""Training, validation and test points as a strip."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from regviz.core.validation.splits import Validation, held_out
from regviz.document.edits.model_edits import set_layer
from regviz.document.edits.view_edits import stepped_fold
from regviz.ui.drawing import Call, Picture, Pointer, Sketch, View, see_through, waiting
from regviz.ui.drawing.sketch import CENTRE, LEFT
from regviz.ui.results import NO_POINTS
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import DASHED, DOTTED, Theme

_MOST_FOLDS_DRAWN = 40
_WIDEST_TEST = 0.6  # as a share of the other points' width, which a large test set would squeeze out
_MARGIN = 12


class Part(NamedTuple):
    use: str  # training, validation, test or second test
    size: int
    fold: int | None = None
    is_sealed: bool = False


@dataclass(frozen=True)
class Strip:
    parts: tuple[Part, ...]
    fold: int
    folds: int

    @property
    def totals(self) -> list[Part]:
        """One for each use."""
        uses = {use: [part for part in self.parts if part.use == use] for use in _USES}
        return [each[0]._replace(size=sum(part.size for part in each)) for each in uses.values() if each]

    @property
    def lengths(self) -> list[float]:
        most = _WIDEST_TEST * sum(part.size for part in self.parts if part.use in _USES[:2])
        return [part.size if part.use in _USES[:2] else min(part.size, most) for part in self.parts]


_USES = ("training", "validation", "test", "second test")


def folds_strip(n: int, validation: Validation, fold: int) -> Strip:
    folds = held_out(n, validation)
    fold = min(fold, len(folds) - 1)
    held = Part("validation", len(folds[fold]), fold if len(folds) > 1 else None)
    if 1 < len(folds) <= _MOST_FOLDS_DRAWN:
        parts = [held if k == fold else Part("training", len(rows), k) for k, rows in enumerate(folds)]
    else:
        before = n - held.size if len(folds) == 1 else sum(map(len, folds[:fold]))
        parts = [Part("training", before), held, Part("training", n - before - held.size)]
    return Strip(tuple(part for part in parts if part.size), fold, len(folds))


class Split(View):
    title = "How the points are split"
    weight = 6
    tip = "Training points make the fit, validation points choose the model, and test points judge it once."
    hint = "Click a fold to hold it out."

    def picture(self) -> Picture:
        scene, n = self.context.scene, len(self.context.scene.data.training)
        if not n:
            return Picture(message=NO_POINTS)
        outcome = self.context.ask(
            Queue.PLOT, "strip", folds_strip, n, scene.study.validation, scene.study.fold
        )
        if (strip := outcome.value) is None or outcome.problem:
            return waiting(outcome)
        tests = zip(_USES[2:], scene.data.tests, ("test", "fresh"), strict=True)
        ends = (Part(use, len(test), None, not scene.shows(layer)) for use, test, layer in tests if len(test))
        is_refitted = scene.workspace == "overfitting" and not scene.shows("folds")
        parts = (part._replace(use="training") if is_refitted else part for part in strip.parts)
        strip = replace(strip, parts=(*parts, *ends))
        note = "Hold-out: one part is kept back to choose the model."
        if strip.folds > 1:
            note = f"Fold {strip.fold + 1:,} of {strip.folds:,}. Each is held out in turn."
        if is_refitted:
            note = f"The fit on show uses all {n:,} training points."
        note += " Not to scale." * (strip.lengths != [part.size for part in strip.parts])
        spoken = f"{note} {', '.join(map(_named, strip.totals))}."
        return Picture(cached=((Call(_draw_strip, strip),),), note=note, description=spoken, subject=strip)

    def _fold_under(self, pointer: Pointer) -> int | None:
        if (strip := self.shown.subject) is None:
            return None
        cells = _cells(self.context.theme, pointer.frame.rect, strip)
        under = (
            part.fold
            for part, cell in zip(strip.parts, cells, strict=True)
            if cell.contains(pointer.position)
        )
        return next(under, None)

    def press(self, pointer: Pointer) -> None:
        if (fold := self._fold_under(pointer)) is not None:
            self.editor.look(
                lambda scene: replace(set_layer(scene, "folds", True), study=replace(scene.study, fold=fold))
            )

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        return None if self._fold_under(pointer) is None else Qt.CursorShape.PointingHandCursor

    def arrow(self, right: int, up: int) -> None:
        self.editor.look(lambda scene: stepped_fold(scene, right))


def _named(part: Part) -> str:
    return f"{part.size:,} {part.use}{', sealed' * part.is_sealed}"


def _text_size(theme: Theme, rect: QRectF) -> float:
    return min(max(min(rect.width() / theme.px(520), rect.height() / theme.px(130)), 0.92), 2.4)


def _cells(theme: Theme, rect: QRectF, strip: Strip) -> list[QRectF]:
    size, margin = _text_size(theme, rect), theme.px(_MARGIN)
    tall = min(max(rect.height() - theme.px(62 * size), theme.px(20)), theme.px(54 * size))
    top = rect.top() + max(theme.px(6), (rect.height() - tall - theme.px(56 * size)) / 2.5)
    unit = (rect.width() - 2 * margin) / sum(strip.lengths)
    edges = accumulate((length * unit for length in strip.lengths), initial=rect.left() + margin)
    return [
        QRectF(left, top, length * unit, tall) for left, length in zip(edges, strip.lengths, strict=False)
    ]


def _draw_cell(sketch: Sketch, part: Part, cell: QRectF) -> None:
    """As with the points: what the fit has seen is filled, and what it has not is hollow."""
    theme, painter = sketch.theme, sketch.painter
    edges = {
        "validation": sketch.pen(theme.ink, 3.0),
        "test": sketch.pen(theme.faint, 1.6, DASHED),
        "second test": sketch.pen(theme.faint, 1.6, DOTTED),
    }
    edge = edges.get(part.use)
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.paper if edge else see_through(theme.faint, 0.35)))
    inset = min(edge.widthF(), cell.width() / 2) / 2 if edge else 0.0
    cell = cell.adjusted(inset, inset, -inset, -inset)
    painter.drawRoundedRect(cell, theme.px(3), theme.px(3))


def _draw_strip(sketch: Sketch, strip: Strip) -> None:
    theme, size = sketch.theme, _text_size(sketch.theme, sketch.rect)
    cells, metrics = _cells(theme, sketch.rect, strip), sketch.metrics(size, bold=True)
    line, gap = metrics.height(), theme.px(1.5)
    # Folds are named all alike or not at all.
    narrowest = min(cell.width() for cell in cells[: strip.folds])
    is_named = (
        cells[0].height() > 2.1 * line
        and metrics.horizontalAdvance(f"fold {strip.folds}") < narrowest - 4 * gap
    )
    for part, cell in zip(strip.parts, cells, strict=True):
        inset = min(gap, max(cell.width() / 2 - gap, 0) / 2) if cell.width() > gap else -gap / 2
        _draw_cell(sketch, part, cell.adjusted(inset, 0, -inset, 0))
        is_held, count = part.use == "validation", f"{part.size:,}"
        name = part.use if part.fold is None else f"fold {part.fold + 1}"
        has_room = cell.height() > 2.1 * line and metrics.horizontalAdvance(name) < cell.width() - 4 * gap
        text = f"{name}\n{count}" if has_room and (is_named or part.fold is None) else count
        if metrics.horizontalAdvance(count) < cell.width() - 5 * gap:
            sketch.text(cell, text, theme.ink, CENTRE, size=size, bold=is_held)
    left, top, swatch = cells[0].left(), cells[0].bottom() + 0.45 * line, 0.75 * line
    for part in strip.totals:
        width = 1.4 * swatch + sketch.metrics(size).horizontalAdvance(_named(part))
        if left > cells[0].left() and left + width > cells[-1].right():
            left, top = cells[0].left(), top + 1.15 * line
        _draw_cell(sketch, part, QRectF(left, top + (line - swatch) / 2, swatch, swatch))
        place = QRectF(left + 1.4 * swatch, top, width - 1.4 * swatch, line)
        sketch.text(place, _named(part), theme.ink, LEFT, size=size)
        left += width + line
