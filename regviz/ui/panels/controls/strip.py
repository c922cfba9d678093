"""The few controls that a scene offers, under its plots."""

from PySide6.QtWidgets import QWidget

from regviz.ui.panels.controls.catalogue import CONTROLS
from regviz.ui.panels.controls.offering import offered
from regviz.ui.panels.controls.rows import Row, SliderRow, make_row
from regviz.ui.panels.widgets import row
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import shows_once_answered

_MOST_BESIDE_WORDS = 2  # with more controls, the words for a slider's marks would leave it no track
_WIDEST_SLIDER = 480


class Strip(QWidget):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.rows: dict[str, Row] = {}
        self._layout = row(self, None, margins=(12, 4), spacing=20)
        self._layout.setStretch(0, 1)
        self.setMinimumWidth(1)  # it must never push the window past the screen

    @property
    def names(self) -> list[str]:
        return list(offered(self._context.editor.document))

    def follow(self) -> None:
        scene, names = self._context.scene, self.names
        if is_new := names != list(self.rows):
            for old in self.rows.values():
                old.hide()
                self._layout.removeWidget(old)
                old.deleteLater()
            self.rows = {
                name: make_row(self, self._context, CONTROLS[name], is_stacked=False) for name in names
            }
            for index, each in enumerate(self.rows.values()):
                self._layout.insertWidget(index, each, 100 * isinstance(each, SliderRow))
                if isinstance(each, SliderRow):
                    each.names_marks = len(names) <= _MOST_BESIDE_WORDS
                each.show()
        for each in self.rows.values():
            each.follow(scene)
            if isinstance(each, SliderRow):
                # So that the tracks come out about as long as each other.
                if not self._context.editor.gesture and (is_new or not self._context.is_passing):
                    self._layout.setStretchFactor(each, each.sizeHint().width() + self._context.theme.px(40))
                # The marks' words come with an answer, or a moment after the fit, and their room is kept.
                has_marks = (
                    each.kind.marks and each.names_marks and shows_once_answered(self._context, "limits")
                )
                each.setMinimumHeight(each.marks.fontMetrics().size(0, "\n").height() if has_marks else 0)
                words = each.marks.sizeHint().width() * each.names_marks
                each.setMaximumWidth(self._context.theme.px(_WIDEST_SLIDER) + words)
