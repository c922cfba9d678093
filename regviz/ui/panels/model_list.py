"""The models, a line each: select, hide, remove."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.edits.model_edits import remove_model, toggle_visible
from regviz.document.labels import model_labels
from regviz.document.scene import MAX_MODELS
from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sketch import Sketch
from regviz.ui.panels.widgets import Tool, column, explain, menu_text, row
from regviz.ui.state.context import Context
from regviz.ui.style.icons import blank_icon_pixmap
from regviz.ui.style.theme import MARKERS, Theme


def _swatch(theme: Theme, colour: int) -> QIcon:
    pixmap = blank_icon_pixmap()
    middle = np.array([pixmap.width() / 2])
    with QPainter(pixmap) as painter:
        sketch = Sketch(painter, replace(theme, scale=1.0), Frame(QRectF(pixmap.rect())))
        sketch.markers_px(middle, middle, theme.colour(colour), MARKERS[colour], 0.66 * pixmap.width())
    return QIcon(pixmap)


class _Line(QWidget):
    def __init__(self, parent: QWidget, context: Context, index: int) -> None:
        super().__init__(parent)
        editor = context.editor
        self.name = Tool(context, "", "", partial(editor.look, partial(replace, selected=index)))
        self.name.setCheckable(True)
        self.name.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.name.clicked.connect(context.invalidate)
        hide = partial(editor.edit, "hide or show a model", partial(toggle_visible, index=index))
        remove = partial(editor.edit, "remove a model", partial(remove_model, index=index))
        self.eye = Tool(context, f"Hide or show model {index + 1}", "Hide or show this model.", hide, "shown")
        self.cross = Tool(context, f"Remove model {index + 1}", "Remove this model.", remove, "close")
        row(self, self.name, self.eye, self.cross, spacing=0).setStretch(0, 1)
        for tool in (self.name, self.eye, self.cross):
            tool.setObjectName("compact")


class ModelList(QWidget):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.lines = [_Line(self, context, index) for index in range(MAX_MODELS)]
        self._shown: object = None
        column(self, *self.lines, spacing=0)

    def follow(self) -> None:
        scene, theme = self._context.scene, self._context.theme
        labels = model_labels(scene.models)
        for index, line in enumerate(self.lines):
            line.name.setChecked(index == scene.selected)
        shown = (theme, [(labels[entry.colour], entry.colour, entry.visible) for entry in scene.models])
        if shown == self._shown:
            return
        self._shown = shown
        for index, line in enumerate(self.lines):
            line.setVisible(index < len(scene.models))
        for line, (label, colour, is_visible) in zip(self.lines, shown[1], strict=False):
            line.name.setText(menu_text(label))
            line.name.setIcon(_swatch(theme, colour))
            line.name.setIconSize(line.eye.iconSize())
            explain(line.name, label, f"Select {label}, to change its settings.")
            line.eye.set_symbol("shown" if is_visible else "hidden")
            line.cross.setEnabled(len(scene.models) > 1)
