"""What the plots of a descent share: arrow keys that take steps, and what they show while there is none."""

from regviz.ui.drawing import Picture, View
from regviz.ui.results import why_no_race
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import shows_once_answered
from regviz.ui.views.withheld import GUESS_FIRST


class StepView(View):
    hint = "S takes a step, and Shift+S takes it back."

    def arrow(self, right: int, up: int) -> None:
        self.context.playback.step_by(right)


def no_descent(context: Context) -> Picture:
    awaits_answer = shows_once_answered(context, "descent") and not context.scene.shows("descent")
    return Picture(message=GUESS_FIRST if awaits_answer else why_no_race(context))
