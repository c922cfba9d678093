"""Training, validation and test points as a strip."""

from regviz.ui.drawing import Picture, View


class Split(View):
    title = "How the points are split"
    tip = "How the points are split."

    def picture(self) -> Picture:
        return Picture(message=self.tip)
