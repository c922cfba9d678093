"""The loss surface on show."""

from regviz.analysis.contours import Contours, Framing, HeldPlane, framed, on_plane
from regviz.analysis.settings import Settings
from regviz.ui.results.fits import selected_fit, why_no_fit
from regviz.ui.results.race import race_outcome
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue


def contours_outcome(context: Context, aspect: float | None) -> Outcome[Contours]:
    """With the plot's ``aspect``, a standardised surface gets one scale on both axes, so a bowl is round."""
    scene, fitted = context.scene, selected_fit(context)
    if fitted is None:
        return Outcome(problem=why_no_fit(context))
    size, parameters, latest = (
        fitted.fit.features.size,
        fitted.settings.parameters,
        context.latest("contours"),
    )
    previous: Contours | None = latest.value
    axes = scene.plane if scene.plane and size > 2 and max(scene.plane) < size else None
    penalty = scene.shows("penalty") and fitted.model.lam > 0 and size > 1
    if context.editor.gesture and previous and previous.settings.parameters == parameters:
        # The axes hold still, so that the bowl is seen to move.
        if previous.fitted is fitted and not latest.is_pending:
            return latest
        return context.ask(Queue.PLOT, "contours", on_plane, fitted, HeldPlane(previous.plane), penalty)
    race = race_outcome(context) if size > 2 and not axes else Outcome()
    if previous and race.is_pending:
        return latest
    is_current = parameters == Settings.of(scene).parameters
    starts = tuple(entry.descent.start if is_current else None for entry in scene.racers)
    framing = Framing(starts, scene.shows("starts"), race.value, axes, aspect, context.surface_axes)
    return context.ask(Queue.PLOT, "contours", framed, fitted, framing, penalty)
