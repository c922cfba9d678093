"""Which points sway a least-squares fit, and whether its residuals are Gaussian."""

from regviz.ui.drawing import Picture, View


class Influence(View):
    title = "Leverage and influence"
    tip = "Leverage and influence."

    def picture(self) -> Picture:
        return Picture(message=self.tip)


class QQ(View):
    title = "Q–Q plot of the residuals"
    tip = "Q–Q plot of the residuals."

    def picture(self) -> Picture:
        return Picture(message=self.tip)
