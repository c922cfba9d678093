"""The coefficients of the models on show, side by side, and how sure least squares is of its own."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from regviz.analysis.diagnostics import why_unsure
from regviz.core.fit import Fit
from regviz.core.inference import Inference
from regviz.document.labels import model_labels
from regviz.explain.dust import tidy_coefficients, tidy_theta
from regviz.explain.summary import interval_ends
from regviz.support.numbers import number_text
from regviz.ui.drawing import Picture
from regviz.ui.drawing.table import Row, Table, fits_width
from regviz.ui.results import latest_fits, selected_fit, why_no_fit
from regviz.ui.views.inferred import least_squares_inference
from regviz.ui.views.tabular import Tabular

_SMALLEST_P = 1e-4
_SCROLL_BAR = 11
_SCALED_ZEROS = "The lasso's zeros are among the scaled weights. Your units mix them with their neighbours."
_TIPS = {
    "Std. error": "Standard error: σ̂ √[(ΦᵀΦ)⁻¹]ⱼⱼ, where σ̂ = √(SSE/(n − p − 1)).",
    "t": "The coefficient divided by its standard error.",
    "p": "The chance of so large a |t| if the coefficient were really 0.",
    "95% from": "The 95% confidence interval: the coefficient ± t₀.₉₇₅ × its standard error.",
    "Scaled": "The weight on the z-scored feature, which is what λ and the descent act on.",
}
_TIPS["to"] = _TIPS["95% from"]
# What goes beside the coefficients first, where there is not room for all.
_DETAILS = (("Std. error",), ("95% from", "to"), ("p",), ("t",), ("Scaled",))

Term = tuple[str, int]  # a term's name, and how many earlier terms have the same


@dataclass(frozen=True)
class _Column:
    title: str
    cells: dict[Term, str]
    tip: str
    colour: str = ""


class Coefficients(Tabular):
    title = "Coefficients"
    weight = 12
    tip = "Each model's coefficients in your units. For least squares, also how sure they are."
    hint = "Select cells and press Ctrl+C to copy them."

    def picture(self) -> Picture:
        context, scene = self.context, self.context.scene
        if not scene.shows("fits"):
            return Picture(message="Hidden with the exact fits. E shows them.")
        fits, selected = latest_fits(context), selected_fit(context)
        if fits is None or selected is None:
            return Picture(message=why_no_fit(context))
        shown = {
            e.colour: f.fit for e in scene.models if (e.visible or e is scene.entry) and (f := fits.of(e))
        }
        own, labels, why = scene.entry.colour, model_labels(scene.models), why_unsure(selected)
        inference = None if why else least_squares_inference(context)[1].value
        fit = shown[own] = inference.fit if inference else selected.fit  # so that a row agrees with itself
        tip = "In your units: how much ŷ changes for one more of the term."
        columns = [
            _Column(
                labels[colour] if len(shown) > 1 else "Estimate",
                _estimates(each),
                tip,
                context.theme.colour(colour),
            )
            for colour, each in shown.items()
        ]
        # In the order of the fullest model, then whatever the others add.
        terms = list(
            {key: None for each in sorted(columns, key=lambda c: -len(c.cells)) for key in each.cells}
        )
        details, after = _details(fit, inference), list(shown).index(own) + 1

        def table(names: Collection[str]) -> Table:
            beside = [_Column(name, cells, _TIPS[name]) for name, cells in details.items() if name in names]
            return _table(terms, [*columns[:after], *beside, *columns[after:]])

        had_inference = "Std. error" in self.table.header
        is_alike = len(self.table.rows) == len(terms) and had_inference == bool(inference)
        if context.editor.gesture and is_alike:  # columns do not come and go while a point is dragged
            kept = details.keys() & self.table.header
        else:
            # Among many models, a stray column or two would only confuse.
            counts = range(len(_DETAILS), 3 if len(shown) > 2 else 0, -1)
            choices = (details.keys() & chain(*_DETAILS[:count]) for count in counts)
            width = context.theme.px(self.width - _SCROLL_BAR)
            kept = next((each for each in choices if fits_width(context.theme, width, table(each))), set())
        note = _note(fit, inference, why, kept, details.keys(), context.editor.document.is_lesson)
        return self.showing(table(kept), f"{labels[own]}: {note}" if note and len(shown) > 1 else note)


def _note(
    fit: Fit, inference: Inference | None, why: str, kept: Set[str], details: Set[str], is_lesson: bool
) -> str:
    """A lesson gets no advice: its caption says what to look at, and may come before standard errors."""
    if fit.model.lam and (fit.coefficients[1:][fit.theta[1:] == 0] != 0).any():
        return _SCALED_ZEROS
    if fit.model.lam or inference is None:
        reason = "Standard errors need λ = 0." if fit.model.lam else why or "Finding the standard errors…"
        return "" if is_lesson else reason
    if kept >= details - {"Scaled"}:
        return _overall(inference)
    typical = f"Typical residual {number_text(inference.rse, 3)}."
    if is_lesson:
        return typical if kept else ""
    return f"{typical} Enlarge this for {'the rest' if kept else 'standard errors'}."


def _table(terms: list[Term], columns: list[_Column]) -> Table:
    rows = tuple(Row((key[0], *(each.cells.get(key, "") for each in columns))) for key in terms)
    return Table(
        ("Term", *(each.title for each in columns)),
        rows,
        tips=("What each coefficient multiplies.", *(each.tip for each in columns)),
        colours=("", *(each.colour for each in columns)),
    )


@lru_cache(maxsize=8)
def _terms(fit: Fit) -> list[Term]:
    names = fit.features.names(fit.points.names)
    return [(name, names[:place].count(name)) for place, name in enumerate(names)]


@lru_cache(maxsize=8)
def _estimates(fit: Fit) -> dict[Term, str]:
    return dict(zip(_terms(fit), map(number_text, tidy_coefficients(fit).tolist()), strict=True))


@lru_cache(maxsize=1)
def _details(fit: Fit, inference: Inference | None) -> dict[str, dict[Term, str]]:
    columns: dict[str, list[str]] = {}
    if inference:
        ends = [interval_ends(each, 3) for each in inference.intervals.tolist()]
        columns = {
            "Std. error": [number_text(value, 3) for value in inference.standard_errors.tolist()],
            "t": [number_text(round(value, 2), 3) for value in inference.t.tolist()],
            "p": [
                f"< {_SMALLEST_P}" if p < _SMALLEST_P else number_text(round(p, 4), 3)
                for p in inference.p.tolist()
            ],
            "95% from": [low for low, _ in ends],
            "to": [high for _, high in ends],
        }
    if fit.model.scaling == "standard":
        columns["Scaled"] = [number_text(value) for value in tidy_theta(fit).tolist()]
    return {name: dict(zip(_terms(fit), cells, strict=True)) for name, cells in columns.items()}


def _overall(inference: Inference) -> str:
    freedom = f"{inference.dof:,} degree{'s' * (inference.dof > 1)} of freedom"
    f = "" if inference.f is None else f", F = {number_text(inference.f, 3)}"
    return f"Residual SE {number_text(inference.rse, 3)} on {freedom}{f}."
