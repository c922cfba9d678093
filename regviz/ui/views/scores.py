"""The score table: each model's exact fit, and how each descent ended."""

from dataclasses import replace
from functools import lru_cache, partial

from regviz.analysis.fits import Fitted
from regviz.core.losses import LOSSES
from regviz.core.metrics import Metrics
from regviz.document.labels import model_labels
from regviz.document.scene import Entry
from regviz.explain.dust import tidy_score
from regviz.support.numbers import UNDEFINED, number_text
from regviz.ui.drawing import Key, Picture, Pointer
from regviz.ui.drawing.table import Row, Table
from regviz.ui.results import hand_score, latest_fits, latest_race
from regviz.ui.state.secrecy import UNTOLD, hides_selection, is_asking, looks_selected, told, told_score
from regviz.ui.style.theme import DASHES, DOTTED, HAND, MARKERS
from regviz.ui.views.canvas.hand import line_text
from regviz.ui.views.tabular import OnRow, Tabular

_SCORES = {"mse": "MSE", "rmse": "RMSE", "mae": "MAE", "r2": "R²", "adjusted_r2": "adj. R²"}
_TEST_COLUMNS = {"test": "test MSE", "fresh": "2nd test"}
_TIPS = {
    "Model": "Click a row to select that model.",
    "Exact fit": "The curve that minimises the model's objective, in your units.",
    "MSE": "Mean squared error: Σ(y − ŷ)² / n, over the training points.",
    "RMSE": "Root mean squared error: √(Σ(y − ŷ)² / n), in the units of y.",
    "MAE": "Mean absolute error: Σ|y − ŷ| / n.",
    "R²": "1 − SSE/SST = 1 − Σ(y − ŷ)² / Σ(y − ȳ)². Below 0, the fit is worse than the mean.",
    "adj. R²": "Adjusted R²: 1 − (1 − R²)(n − 1)/(n − p − 1), with p weights.",
    "MBE": "Mean bias error: Σ(y − ŷ) / n. Above 0, the fit runs too low.",
    "test MSE": "Σ(y − ŷ)² / n over the test points, which take no part in the fit.",
    "2nd test": "Σ(y − ŷ)² / n over the second test set, which took no part in any choice.",
}


class Scores(Tabular):
    title = "Scores"
    tip = "Scores of each exact fit on its training points. Click a row to select that model."

    def picture(self) -> Picture:
        scene = self.context.scene
        scores = _SCORES | ({"mbe": "MBE"} if scene.workspace == "losses" else {})
        tests = [index for index, test in enumerate(scene.data.tests) if len(test)]
        header = ("Model", "Exact fit", *scores.values(), *(list(_TEST_COLUMNS.values())[i] for i in tests))
        racers = scene.racers if scene.shows("descent") else ()
        rows = [
            replace(self._fit_row(entry, scores, tests, len(racers) > 1 and entry in racers), owner=index)
            for index, entry in enumerate(scene.models)
            if entry is scene.entry or (entry.visible and entry not in racers)
        ]
        if hand := hand_score(self.context):
            cells = ("Your line", line_text(hand.line), *_cells(hand.metrics, scores), *[""] * len(tests))
            rows.append(Row(cells, Key("", self.context.theme.colour(HAND), (), "hollow s")))
        rows += [self._run_row(entry, len(racers) > 1) for entry in racers]
        tips = tuple(_TIPS[title] for title in header)
        in_view = (rows[0].owner or 0) if hides_selection(self.context) else scene.selected
        return self.showing(Table(header, tuple(rows), 2, in_view=in_view, least_width="00.0000", tips=tips))

    def press(self, pointer: Pointer) -> None:
        row = self.row_under(pointer)
        if row is not None and (index := self.table.rows[row].owner) is not None:
            self.editor.look(partial(replace, selected=index))

    def arrive(self, pointer: OnRow) -> None:
        self.press(pointer)

    def _fit_row(self, entry: Entry, scores: dict[str, str], tests: list[int], stands_for_all: bool) -> Row:
        scene, theme, fits = self.context.scene, self.context.theme, latest_fits(self.context)
        label = model_labels(scene.models)[entry.colour]
        key = Key("", theme.colour(entry.colour), DASHES[entry.colour], MARKERS[entry.colour])
        if stands_for_all:
            label, key = LOSSES[entry.model.loss].title, Key("", theme.ink, ())
        row = partial(Row, key=key, is_selected=looks_selected(self.context, entry) and not stands_for_all)
        fitted = fits.of(entry) if fits else None
        if fitted is None:
            return row((label, (fits and fits.problems.get(entry.colour)) or UNDEFINED))
        if not scene.shows("fits"):
            return row((label, "Hidden for now"))
        reasons = dict.fromkeys(filter(None, map(fitted.fit.metrics.why_undefined, scores)))
        cells = (
            label,
            fitted.equation,
            *(told(self.context, cell) for cell in _cells(fitted.fit.metrics, scores)),
            *(self._test(fitted, i) for i in tests),
        )
        return row(cells, tip=" ".join([fitted.equation, *reasons]))

    def _test(self, fitted: Fitted, index: int) -> str:
        metrics = fitted.tests[index]
        if not self.context.scene.shows(list(_TEST_COLUMNS)[index]):
            return "sealed"
        return told_score(self.context, metrics.mse if metrics else None)

    def _run_row(self, entry: Entry, has_rivals: bool) -> Row:
        scene, race = self.context.scene, latest_race(self.context)
        diagnosis = race.diagnoses.get(entry.colour) if race else None
        sentence = diagnosis.sentence if diagnosis else UNDEFINED
        if race and diagnosis and self.context.playback.step < race.runs[entry.colour].steps:
            # How it ends is not given away before the class has seen it.
            diagnosis, sentence = None, "On its way. Play to the end to see how it goes."
        if is_asking(self.context):
            diagnosis, sentence = None, UNTOLD
        return Row(
            (model_labels(scene.models)[entry.colour] if has_rivals else "Descent", sentence),
            Key(
                "",
                self.context.theme.colour(entry.colour),
                DOTTED,
                MARKERS[entry.colour] if has_rivals else None,
            ),
            is_selected=has_rivals and looks_selected(self.context, entry),
            is_warning=diagnosis is not None and diagnosis.word == "diverged",
            tip=sentence,
            owner=scene.models.index(entry),
        )


def _cells(metrics: Metrics, scores: dict[str, str]) -> list[str]:
    return [score_text(metrics, name) for name in scores]


@lru_cache(maxsize=64)
def score_text(metrics: Metrics, name: str) -> str:
    return number_text(tidy_score(metrics, name))
