"""The mathematics, typeset with this scene's numbers."""

from regviz.ui.drawing import Picture, View


class ObjectiveFormulas(View):
    title = "The objective"
    tip = "The objective."

    def picture(self) -> Picture:
        return Picture(message=self.tip)


class NormalEquations(View):
    title = "The normal equations"
    tip = "The normal equations."

    def picture(self) -> Picture:
        return Picture(message=self.tip)


class StepTable(View):
    title = "One step, point by point"
    tip = "One step, point by point."

    def picture(self) -> Picture:
        return Picture(message=self.tip)
