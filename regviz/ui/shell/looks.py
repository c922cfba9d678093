"""The theme, text size and motion that the user chose, and how Present enlarges the text."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from regviz.ui.drawing.motion import Motion
from regviz.ui.io.home import settings
from regviz.ui.state.context import Context
from regviz.ui.style.sizing import Sizing
from regviz.ui.style.stylesheet import palette, style_sheet
from regviz.ui.style.theme import DARK, LIGHT, THEMES, Theme

_TEXT_SIZES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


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
        sizing = self._sizing
        sizes = [size for size in _TEXT_SIZES if size <= 1 or size * sizing.factor <= sizing.largest]
        now = min(_TEXT_SIZES.index(self._chosen.scale), len(sizes) - 1)
        self._choose(replace(self._chosen, scale=sizes[min(max(now + steps, 0), len(sizes) - 1)]))

    def follow(self) -> None:
        self._context.set_theme(self._sizing.theme(self._chosen))

    @property
    def _sizing(self) -> Sizing:
        return Sizing(self._window.width(), self._window.height(), self.is_presenting)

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
