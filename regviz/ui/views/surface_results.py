"""What the pictures of the loss surface ask the workers for."""

from dataclasses import replace

from regviz.analysis.contours import Contours, Framing, HeldPlane, framed, on_plane
from regviz.analysis.fits import Fitted
from regviz.analysis.scalings import Scaled, both_scalings
from regviz.analysis.settings import Settings
from regviz.document.layers import ANSWER_LAYERS
from regviz.document.scene import Scene
from regviz.ui.results import has_hand, race_outcome, selected_fit, visible_fits, why_no_fit
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

_GUESSING = "The surface would give the best line away. It returns with the exact fits (E)."


def _why_no_surface(context: Context) -> str:
    if has_hand(context) and not any(map(context.scene.shows, ANSWER_LAYERS)):
        return _GUESSING
    return why_no_fit(context) if selected_fit(context) is None else ""


def penalised_fits(context: Context) -> tuple[Fitted, ...]:
    """Those that differ from the selected fit in the penalty alone, if their level sets are to be shown.

    They are when the layer is on, and unasked when two kinds of penalty are being compared.
    """

    def loss_of(fitted: Fitted) -> object:
        return fitted.settings.parameters, replace(fitted.settings.model, lam=0.0, penalty="ridge")

    selected = selected_fit(context)
    if selected is None or selected.fit.features.size == 1:
        return ()
    fits = [f for _, f in visible_fits(context) if f.model.lam and loss_of(f) == loss_of(selected)]
    compares = len({fitted.model.penalty for fitted in fits}) > 1
    return tuple(dict.fromkeys(fits)) if compares or context.scene.shows("penalty") else ()


def chosen_pair(scene: Scene, fitted: Fitted) -> tuple[int, int] | None:
    size = fitted.fit.features.size
    return scene.plane if scene.plane and size > 2 and max(scene.plane) < size else None


def surface_outcome(
    context: Context, aspect: float | None, penalised: tuple[Fitted, ...] = ()
) -> Outcome[Contours]:
    scene, fitted, problem = context.scene, selected_fit(context), _why_no_surface(context)
    if fitted is None or problem:
        return Outcome(problem=problem)
    size, parameters = fitted.fit.features.size, fitted.settings.parameters
    penalty, rivals = bool(penalised), tuple(each for each in penalised if each is not fitted)
    latest = context.latest("contours")
    previous: Contours | None = latest.value
    axes = chosen_pair(scene, fitted)
    is_alike = previous and previous.settings.parameters == parameters
    if context.editor.gesture and previous and is_alike and (previous.plane.pair or not penalty):
        # The axes hold still, so that the bowl is seen to move.
        if previous.fitted is fitted and not latest.is_pending:
            return latest
        return context.ask(
            Queue.PLOT, "contours", on_plane, fitted, HeldPlane(previous.plane), penalty, rivals
        )
    race = race_outcome(context) if size > 2 and not (axes or penalty) else Outcome()
    if previous and race.is_pending:
        return latest
    is_current = parameters == Settings.of(scene).parameters
    starts = tuple(entry.descent.start if is_current else None for entry in scene.racers)
    kept, is_zoomed = context.surface_axes, scene.surface_axes is not None
    framing = Framing(starts, scene.shows("starts"), race.value, axes, aspect, kept, is_zoomed)
    return context.ask(Queue.PLOT, "contours", framed, fitted, framing, penalty, rivals)


def scalings_outcome(context: Context, aspect: float) -> Outcome[tuple[Scaled, ...]]:
    fitted, problem = selected_fit(context), _why_no_surface(context)
    if fitted is None or problem:
        return Outcome(problem=problem)
    if fitted.fit.features.size == 1:
        return Outcome(problem="At degree 0 there is no x to standardise. Raise the degree.")
    latest = context.latest("scalings")
    if fitted.settings.parameters != Settings.of(context.scene).parameters:
        return latest
    held: tuple[HeldPlane, ...] = ()
    if context.editor.gesture and latest.value and latest.value[0].source == fitted.settings.parameters:
        held = tuple(HeldPlane(each.contours.plane) for each in latest.value)
    descent = context.scene.entry.descent
    return context.ask(Queue.PLOT, "scalings", both_scalings, fitted, descent, aspect, held)
