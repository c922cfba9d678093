"""The side panel: the models, and the present workspace's controls."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from regviz.ui.panels.catalogue import CONTROLS, MORE, SECTIONS
from regviz.ui.panels.model_list import ModelList
from regviz.ui.panels.rows import Row, make_row
from regviz.ui.panels.scene_menus import comparisons, test_points
from regviz.ui.panels.widgets import Pane, Tool, column, plain_label, row
from regviz.ui.state.context import Context

_WIDTH = 284


class _Page(QWidget):
    """One workspace's controls."""

    def __init__(self, parent: QWidget, context: Context, workspace: str) -> None:
        super().__init__(parent)
        self._context, layout = context, column(self, spacing=3)
        self.sections: list[tuple[QLabel | Tool, dict[str, Row]]] = []
        for title, names in SECTIONS[workspace].items():
            heading = plain_label(title, "heading") if title != MORE else self._more()
            layout.addLayout(
                row(None, heading, None, *([self._test_points()] if title == "Validation" else []))
            )
            rows = {name: make_row(self, context, CONTROLS[name], is_aligned=True) for name in names}
            for each in rows.values():
                layout.addWidget(each)
            self.sections.append((heading, rows))

    def _test_points(self) -> Tool:
        tool = Tool(self._context, "Test points", "Points that are kept out of fitting and choosing.")
        return tool.with_menu(partial(test_points, self._context))

    def _more(self) -> Tool:
        self.more = Tool(
            self._context, MORE, "Settings that are needed less often.", self._context.invalidate, "forward"
        )
        self.more.setCheckable(True)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return self.more

    def follow(self) -> None:
        scene = self._context.scene
        self.more.set_symbol("down" if self.more.isChecked() else "forward")
        for heading, rows in self.sections:
            for each in rows.values():
                if heading is self.more and not self.more.isChecked():
                    each.hide()
                else:
                    each.follow(scene)


class SidePanel(QScrollArea):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._context = context
        self.pages: dict[str, _Page] = {}
        self._body = Pane(None)
        self.setWidget(self._body)
        self.compare = Tool(context, "Compare", "Add a model, or set up a comparison.")
        self.compare.with_menu(partial(comparisons, context)).setParent(self._body)
        self.models = ModelList(self._body, context)
        heading = row(None, plain_label("Models", "heading"), None, self.compare)
        self._layout = column(self._body, heading, self.models, None, margins=(10, 2), spacing=2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def follow(self) -> None:
        context = self._context
        self.setFixedWidth(context.theme.px(_WIDTH))
        self.models.follow()
        workspace = context.scene.workspace
        if workspace not in self.pages:
            self.pages[workspace] = _Page(self._body, context, workspace)
            self._layout.insertWidget(2, self.pages[workspace])
        self.pages[workspace].follow()
        for name, page in self.pages.items():
            page.setVisible(name == workspace)

    def row(self, name: str) -> Row:
        return next(
            rows[name] for _, rows in self.pages[self._context.scene.workspace].sections if name in rows
        )
