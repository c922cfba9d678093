"""The theme, text size and motion that the user chose, and how Present enlarges the text."""

import math
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from regviz.ui.drawing.motion import Motion
from regviz.ui.io.home import settings
from regviz.ui.state.context import Context
from regviz.ui.style.stylesheet import palette, style_sheet
from regviz.ui.style.theme import DARK, LIGHT, THEMES, Theme

_TEXT_SIZES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
_PRESENT_SCALE = 1.4
_LEAST_TEXT_SHARE = 0.027  # of the height, in Present
_TALLEST_SLIDE = 10 / 16  # of its width. Text that kept up with a taller screen would not fit across it
_LARGEST_SCALES = {False: 1.3, True: 1.9}  # at the design size, out of Present and in it
_DESIGN_SIZE = (1280, 720)


def remembered_theme() -> Theme:
    stored = settings()
    theme = THEMES.get(str(stored.value("theme")), LIGHT)
    with suppress(ValueError):
        if (scale := float(str(stored.value("text_size")))) in _TEXT_SIZES:
            return replace(theme, scale=scale)
    return theme


class Looks(QObject):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._chosen = context.theme
        self.is_presenting = False
        self.motion = Motion.of(context)
        self.motion.is_on &= settings().value("motion") != "off"
        context.themed.connect(self._dress)
        self._dress()

    def toggle_dark(self) -> None:
        self._choose(replace(LIGHT if self._chosen.is_dark else DARK, scale=self._chosen.scale))

    def toggle_motion(self) -> None:
        self.motion.is_on = not self.motion.is_on
        self.motion.finish()
        settings().setValue("motion", "on" if self.motion.is_on else "off")

    def resize_text(self, steps: int) -> None:
        sizes = [size for size in _TEXT_SIZES if size <= 1 or size * self._factor <= self._largest]
        now = min(_TEXT_SIZES.index(self._chosen.scale), len(sizes) - 1)
        self._choose(replace(self._chosen, scale=sizes[min(max(now + steps, 0), len(sizes) - 1)]))

    def follow(self) -> None:
        scale = min(self._chosen.scale * self._factor, self._largest)
        height = min(self._window.height(), _TALLEST_SLIDE * self._window.width())
        least = math.ceil(_LEAST_TEXT_SHARE * height * min(self._chosen.scale, 1)) * self.is_presenting
        self._context.set_theme(replace(self._chosen, scale=scale, least_font=least))

    @property
    def _room(self) -> float:
        return min(self._window.width() / _DESIGN_SIZE[0], self._window.height() / _DESIGN_SIZE[1])

    @property
    def _factor(self) -> float:
        """In Present the text takes the same share of the screen at any resolution."""
        return max(1.0, round(_PRESENT_SCALE * self._room, 1)) if self.is_presenting else 1.0

    @property
    def _largest(self) -> float:
        """Beyond this the text would leave no room for the plots."""
        return max(1.15, round(_LARGEST_SCALES[self.is_presenting] * self._room, 1))

    def _choose(self, theme: Theme) -> None:
        self._chosen, stored = theme, settings()
        stored.setValue("theme", theme.name)
        stored.setValue("text_size", str(theme.scale))
        self.follow()

    def _dress(self) -> None:
        # For what the system draws: title bars, and its own menus and dialogs.
        scheme = Qt.ColorScheme.Dark if self._context.theme.is_dark else Qt.ColorScheme.Light
        QGuiApplication.styleHints().setColorScheme(scheme)
        self._window.setPalette(palette(self._context.theme))
        self._window.setStyleSheet(style_sheet(self._context.theme))
