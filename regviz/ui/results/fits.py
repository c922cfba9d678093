"""The exact fits, with all that is needed to draw them."""

from regviz.analysis.fits import Fits, Fitted, HandScore, fit_all, fit_with_muted, score_hand
from regviz.core.fit import Fit
from regviz.core.groups import GroupFits, fit_groups
from regviz.core.model import Model
from regviz.document.scene import Entry
from regviz.ui.state.context import Context, once_a_refresh
from regviz.ui.state.workers import Queue

NO_POINTS = "There are no points to fit yet. Click on the canvas to add some."


@once_a_refresh
def latest_fits(context: Context) -> Fits | None:
    scene = context.scene
    wanted = tuple((e.colour, e.model.canonical) for e in scene.models if e.visible or e is scene.entry)
    guide = scene.entry.colour if scene.predicted or len(scene.data.predictors) > 1 else None
    return context.ask(
        Queue.FIT, "fits", fit_all, scene.data, wanted, guide, scene.against, scene.predicted
    ).value


def selected_fit(context: Context) -> Fitted | None:
    fits = latest_fits(context)
    return fits.of(context.scene.entry) if fits else None


@once_a_refresh
def visible_fits(context: Context) -> list[tuple[Entry, Fitted]]:
    fits = latest_fits(context)
    return [(e, fitted) for e in context.scene.models if e.visible and fits and (fitted := fits.of(e))]


def why_no_fit(context: Context) -> str:
    fits = latest_fits(context)
    if not len(context.scene.data.training):
        return NO_POINTS
    return (fits and fits.problems.get(context.scene.entry.colour)) or "Fitting…"


def ghost_fit(context: Context) -> Fit | None:
    scene = context.scene
    if not (scene.shows("ghost") and len(scene.data.training) < len(scene.data)):
        return None
    return context.ask(Queue.PLOT, "ghost", fit_with_muted, scene.data, scene.model).value


def group_fits(context: Context) -> GroupFits | None:
    scene = context.scene
    if not scene.shows("groups") or scene.data.groups is None or not len(scene.data.training):
        return None
    return context.ask(Queue.PLOT, "groups", fit_groups, scene.data, scene.model).value


def has_hand(context: Context) -> bool:
    scene = context.scene
    return scene.shows("hand") and len(scene.data.predictors) == 1 and not scene.predicted


def hand_score(context: Context) -> HandScore | None:
    scene = context.scene
    if not has_hand(context) or not len(scene.data.training):
        return None
    straight = Model(scene.model.loss, 1, scene.model.delta, scene.model.tau)
    return context.ask(Queue.FIT, "hand", score_hand, scene.data.training, straight, scene.hand_line).value
