"""The theme and text size that the user chose, and how Present enlarges them."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from regviz.ui.context import Context
from regviz.ui.home import settings
from regviz.ui.style import palette, style_sheet
from regviz.ui.theme import DARK, LIGHT, THEMES, Theme

_TEXT_SIZES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
_PRESENT_SCALE = 1.3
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
        context.themed.connect(self._dress)
        self._dress()

    def toggle_dark(self) -> None:
        self._choose(replace(LIGHT if self._chosen.is_dark else DARK, scale=self._chosen.scale))

    def resize_text(self, steps: int) -> None:
        index = min(max(_TEXT_SIZES.index(self._chosen.scale) + steps, 0), len(_TEXT_SIZES) - 1)
        self._choose(replace(self._chosen, scale=_TEXT_SIZES[index]))

    def follow(self) -> None:
        """In Present the text takes the same share of the screen at any resolution."""
        window = self._window
        room = min(window.width() / _DESIGN_SIZE[0], window.height() / _DESIGN_SIZE[1])
        factor = max(1.0, round(_PRESENT_SCALE * room, 1)) if self.is_presenting else 1.0
        self._context.set_theme(replace(self._chosen, scale=self._chosen.scale * factor))

    def _choose(self, theme: Theme) -> None:
        self._chosen, stored = theme, settings()
        stored.setValue("theme", theme.name)
        stored.setValue("text_size", str(theme.scale))
        self.follow()

    def _dress(self) -> None:
        self._window.setPalette(palette(self._context.theme))
        self._window.setStyleSheet(style_sheet(self._context.theme))
