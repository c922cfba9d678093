"""The raw and the standardised surface, side by side."""

from regviz.ui.drawing import Picture, View


class BothScalings(View):
    title = "Raw and standardised"
    tip = "Raw and standardised."

    def picture(self) -> Picture:
        return Picture(message=self.tip)
