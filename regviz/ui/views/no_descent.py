"""What a plot of the descent shows while there is none."""

from regviz.ui.drawing import Picture
from regviz.ui.results import why_no_race
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import shows_once_answered
from regviz.ui.views.withheld import GUESS_FIRST


def no_descent(context: Context) -> Picture:
    awaits_answer = shows_once_answered(context, "descent") and not context.scene.shows("descent")
    return Picture(message=GUESS_FIRST if awaits_answer else why_no_race(context))
