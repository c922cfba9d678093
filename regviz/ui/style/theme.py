"""Every colour, width and font size. One factor enlarges them all."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor, QFont

LINUX_FACE = "Inter"  # Windows and macOS keep the system's
BASE_FONT_PIXELS = 14
RADIUS = 6  # of a control's corners
HANDLE_WIDTH = 16  # of a slider
CURVE_WIDTH = 3.0
POINT_SIZE = 10.0
HAND = 4  # the colour of the line fitted by hand

# So that no meaning rests on colour alone. Dashes are in pen widths.
MARKERS = ("o", "d", "s", "t1", "t", "star", "p", "h")
DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (6, 1.6),
    (5, 1.3, 1.3, 1.3),
    (2.6, 1.3),
    (9, 1.6),
    (6, 1.2, 1.2, 1.2, 1.2, 1.2),
    (3.5, 2.5),
    (8, 1.3, 2.6, 1.3),
)
DOTTED = (1.0, 1.4)
DASHED = (3.0, 2.0)


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    panel: str
    ink: str
    faint: str
    grid: str
    border: str
    accent: str  # for what can be pressed, and so none of the models' colours
    wash: str  # behind what the pointer is on in a list
    warning: str
    glow: str  # around what the pointer is on
    altitudes: tuple[str, ...]  # of the loss surface, from its floor to its rim
    series: tuple[str, ...]  # Okabe and Ito's colours
    scale: float = 1.0
    least_font: int = 0  # in pixels: Present keeps all text legible from the back row

    @property
    def is_dark(self) -> bool:
        return self.name == "dark"

    @property
    def is_slide(self) -> bool:
        return self.least_font > 0

    @property
    def least_size(self) -> float:
        """As a factor of the usual text's."""
        return self.least_font / (BASE_FONT_PIXELS * self.scale)

    def font_px(self, size: float) -> int:
        return max(self.px(size), self.least_font)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 1.0, *, bold: bool = False) -> QFont:
        return _font(self.font_px(BASE_FONT_PIXELS * size), bold)

    def colour(self, index: int) -> str:
        return self.series[index % len(self.series)]

    def legible(self, colour: str) -> QColor:
        """A line's colour, deepened enough to write in."""
        value = QColor(colour)
        return (
            value.darker(128)
            if not self.is_dark and value.lightnessF() > 0.42 and colour in self.series
            else value
        )


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


LIGHT = Theme(
    name="light",
    paper="#ffffff",
    panel="#f5f6f8",
    ink="#1d2430",
    faint="#5a6472",
    grid="#e9ebef",
    border="#d3d8e0",
    accent="#4c51bf",
    wash="#e8eaf6",
    warning="#b4233c",
    glow="#ffc20a",
    altitudes=("#fffbe3", "#ebf5cf", "#c9e8cb", "#a8dad0", "#98c3de", "#94a3d4"),
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b6b6b", "#9c8b00"),
)
DARK = Theme(
    name="dark",
    paper="#171b22",
    panel="#20252e",
    ink="#e9ecf1",
    faint="#a5aebb",
    grid="#2b313c",
    border="#454e5c",
    accent="#a3a8f7",
    wash="#313650",
    warning="#ff8d9b",
    glow="#ffd34d",
    altitudes=("#68755a", "#456b5c", "#325e66", "#2a4e69", "#283d68", "#282b58"),
    series=("#3fa2e6", "#f47b2a", "#1fc496", "#e092bd", "#f0b429", "#9ad7f7", "#b9b9b9", "#f0e442"),
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
