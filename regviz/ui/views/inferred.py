"""What the bands, the coefficient table and the diagnostic plots ask the workers for."""

from collections.abc import Callable
from typing import Any, TypeVar

from regviz.analysis.diagnostics import ready_inference, why_unsure
from regviz.analysis.fits import Fitted
from regviz.core.inference import Inference
from regviz.document.scene import Entry
from regviz.ui.results import selected_fit, visible_fits, why_no_fit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.scope import Scope, once_a_refresh
from regviz.ui.state.workers import Queue

T = TypeVar("T")
_MOST_QUICK_POINTS = 20_000


def ask_about(context: Scope, name: str, fitted: Fitted, job: Callable[[Any], T], about: Any) -> Outcome[T]:
    """With many points it is a study, for which no frame waits."""
    if fitted.fit.n <= _MOST_QUICK_POINTS:
        return context.ask(Queue.PLOT, name, job, about)
    return context.ask(Queue.STUDY, f"large {name}", job, about)


def fits_like_selected(context: Scope) -> list[tuple[Entry, Fitted]]:
    """The visible fits with the selected model's predictors, which the canvas's axis can feed."""
    names = selected.fit.points.names if (selected := selected_fit(context)) else None
    return [(entry, fitted) for entry, fitted in visible_fits(context) if fitted.fit.points.names == names]


def least_squares_fit(context: Scope) -> tuple[Entry, Fitted | None, str]:
    """The selected model if it has standard errors, or one with its predictors that does, or why not."""
    entry, selected = context.scene.entry, selected_fit(context)
    if selected is None:
        return entry, None, why_no_fit(context)
    for each, fitted in ((entry, selected), *fits_like_selected(context)):
        if not why_unsure(fitted):
            return each, fitted, ""
    return entry, None, why_unsure(selected)


@once_a_refresh
def least_squares_inference(context: Scope) -> tuple[Entry, Outcome[Inference]]:
    """It may be of an earlier fit, but never of another model or of other terms."""
    entry, fitted, problem = least_squares_fit(context)
    if fitted is None:
        return entry, Outcome(problem=problem)
    name = f"inference {entry.colour} {fitted.fit.features.names(fitted.fit.points.names)}"
    return entry, ask_about(context, name, fitted, ready_inference, fitted.fit)
