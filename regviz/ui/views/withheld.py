"""The side plots that wait for a question's answer. The others leave out what `secrecy` keeps back."""

from dataclasses import replace

from regviz.document.questions import all_race
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import hides_selection, is_asking

GUESS_FIRST = "Make your guess first."

_VERDICTS = {"reading", "sums", "coefficients", "normal-equations"}  # scores or solutions, and little else
# Any plot that is not named here is taken to be about the selected model.
_OF_ALL = {"loss", "pull", "cross-scores", "split", "points", "mean", "s2"}
_OF_A_RACE = {"surface", "surface-3d", "history", "gap"}
_BY_DEGREE = {"degree-sweep", "folds", "r2", "weight-sizes", "decomposition"}
_BY_LAMBDA = {"lambda-sweep", "decomposition-lambda"}


def why_withheld(context: Context, name: str) -> str:
    """What stands in place of the plot with that name, or nothing if it can be shown."""
    if not is_asking(context):
        return ""
    singles_out = hides_selection(context) and name not in _impartial(context)
    return GUESS_FIRST if singles_out or name in _VERDICTS else ""


def _impartial(context: Context) -> set[str]:
    """Those that would be the same whichever model was selected."""
    scene = context.scene
    names = _OF_ALL | _OF_A_RACE if all_race(scene) else set(_OF_ALL)
    if len({(replace(e.model.canonical, degree=1), e.predictors) for e in scene.models}) == 1:
        names |= _BY_DEGREE
    if len({(replace(e.model.canonical, lam=0.0), e.predictors) for e in scene.models}) == 1:
        names |= _BY_LAMBDA
    return names
