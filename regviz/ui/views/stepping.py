"""A plot of a descent, in which the arrow keys take steps."""

from regviz.ui.drawing import View


class StepView(View):
    hint = "S takes a step, and Shift+S takes it back."

    def arrow(self, right: int, up: int) -> None:
        self.context.playback.step_by(right)
