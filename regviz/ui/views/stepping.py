"""A plot of a descent, in which the arrow keys take steps."""

from regviz.ui.drawing import View


class StepView(View):
    hint = "Step with the comma and full stop keys."

    def arrow(self, right: int, up: int) -> None:
        self.context.playback.step_by(right)
