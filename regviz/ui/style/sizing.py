"""How large the text is on a screen of a given size. Present and pictures of its slides share it."""

import math
from dataclasses import dataclass, replace

from regviz.ui.style.theme import Theme

DESIGN_SIZE = (1280, 720)
SLIDE_MARGIN = 0.04  # of its width, and of its height
_PRESENT_SCALE = 1.4
_LEAST_TEXT_SHARE = 0.027  # of the height, in Present
_TALLEST_SLIDE = 10 / 16  # of its width. Text that kept up with a taller screen would not fit across it
_LARGEST_SCALES = {False: 1.3, True: 1.9}  # at the design size, out of Present and in it


@dataclass(frozen=True)
class Sizing:
    width: int
    height: int
    is_slide: bool

    @property
    def factor(self) -> float:
        """In Present the text takes the same share of the screen at any resolution."""
        return max(1.0, round(_PRESENT_SCALE * self._room, 1)) if self.is_slide else 1.0

    @property
    def largest(self) -> float:
        """Beyond this the text would leave no room for the plots."""
        return max(1.15, round(_LARGEST_SCALES[self.is_slide] * self._room, 1))

    @property
    def _room(self) -> float:
        return min(self.width / DESIGN_SIZE[0], self.height / DESIGN_SIZE[1])

    def theme(self, chosen: Theme) -> Theme:
        height = min(self.height, _TALLEST_SLIDE * self.width)
        least = math.ceil(_LEAST_TEXT_SHARE * height * min(chosen.scale, 1)) * self.is_slide
        return replace(chosen, scale=min(chosen.scale * self.factor, self.largest), least_font=least)
