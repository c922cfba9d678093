"""The side panel: the models and the present workspace's controls, and a lesson's scenes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from regviz.document.history import Origin
from regviz.document.scene import Entry
from regviz.ui.panels.controls.catalogue import CONTROLS, MODEL, MORE, SECTIONS
from regviz.ui.panels.controls.rows import Row, make_row
from regviz.ui.panels.model_list import ModelList
from regviz.ui.panels.scene_menus import comparisons, layer_switch, test_points
from regviz.ui.panels.scenes.tab import ScenesTab
from regviz.ui.panels.widgets import Pane, Tool, column, plain_label, row
from regviz.ui.state.context import Context

_WIDTHS = (216, 290)
_SHARE = 0.15  # of the window's width, within those
_FITS = "diverges above 1.145×10⁻⁶ auto"  # the longest line, in whatever face


class _Page(QWidget):
    """One workspace's controls."""

    def __init__(self, parent: QWidget, context: Context, workspace: str) -> None:
        super().__init__(parent)
        self._context = context
        self._layout = layout = column(self, margins=(4, 0), spacing=10)
        self.rows: dict[str, Row] = {}
        self._headings: dict[tuple[str, ...], QWidget] = {}  # by the rows under each
        self._folded = SECTIONS[workspace][MORE]
        self.more = Tool(context, MORE, "Settings that are needed less often.", context.invalidate, "forward")
        self.more.setCheckable(True)
        self.more.setObjectName("fold")
        self.more.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.unusual = plain_label(style="marks", wraps=True)
        for title, names in SECTIONS[workspace].items():
            if title == MORE:
                layout.addLayout(column(None, row(None, self.more, None), self.unusual, spacing=0))
            else:
                self._headings[names] = self._heading(title)
                layout.addWidget(self._headings[names])
                self._add_rows(names)

    def _add_rows(self, names: tuple[str, ...]) -> None:
        for name in names:
            self.rows[name] = make_row(self, self._context, CONTROLS[name], is_stacked=True)
            self.rows[name].hide()
            self._layout.addWidget(self.rows[name])

    def row(self, name: str) -> Row:
        """The folded ones, which come last, are built when one is first wanted."""
        if name in self._folded and name not in self.rows:
            self._add_rows(self._folded)
        return self.rows[name]

    def _heading(self, title: str) -> QWidget:
        heading, rule = QWidget(self), Pane(None, "rule")
        rule.setFixedHeight(1)
        layout = column(heading, rule, spacing=6)
        if title != MODEL:
            tools = [self._test_points()] if title == "Validation" else []
            layout.addLayout(row(None, plain_label(title, "heading"), None, *tools, spacing=0))
        return heading

    def _test_points(self) -> Tool:
        tool = Tool(self._context, "Test points", "Points that are kept out of fitting and choosing.")
        tool.setObjectName("aside")
        return tool.with_menu(partial(test_points, self._context))

    def follow(self) -> None:
        scene, is_open = self._context.scene, self.more.isChecked()
        self.more.set_symbol("down" if is_open else "forward")
        for name in dict.fromkeys([*self.rows, *self._folded * is_open]):
            each = self.row(name)
            if name in self._folded and not is_open:
                each.hide()
            else:
                each.follow(scene)
        for names, heading in self._headings.items():
            heading.setVisible(not all(self.rows[name].isHidden() for name in names))
        self.unusual.setText("" if is_open else "\n".join(self._unusual_settings()))
        self.unusual.setVisible(bool(self.unusual.text()))

    def _unusual_settings(self) -> list[str]:
        """Folding a setting away must not hide that it has been changed."""
        scene = self._context.scene
        usual = replace(scene, models=(Entry(),), selected=0)
        return [
            self.row(name).summary(value)
            for name in self._folded
            if (control := CONTROLS[name]).applies(scene)
            and (value := control.get(scene)) != control.get(usual)
        ]


class _Settings(QScrollArea):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._context = context
        self.pages: dict[str, _Page] = {}
        self._body = Pane(None)
        self._body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(self._body)
        self.compare = Tool(context, "+ Compare", "Add a model, or set up a comparison.")
        self.compare.setObjectName("link")
        self.compare.with_menu(lambda: [*comparisons(context), None, layer_switch(context, "scores")])
        self.models = ModelList(self._body, context)
        self._layout = column(self._body, self.models, row(None, self.compare, None), None, margins=(9, 8))
        # It stands in the slack, and so never lengthens the panel.
        self._hint = plain_label(style="hint", wraps=True)
        self._hint.setParent(self._body)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def follow(self) -> None:
        context = self._context
        self.models.follow()
        workspace = context.scene.workspace
        if workspace not in self.pages:
            self.pages[workspace] = _Page(self._body, context, workspace)
            self._layout.insertWidget(2, self.pages[workspace])
        self.pages[workspace].follow()
        for name, page in self.pages.items():
            page.setVisible(name == workspace)

    def show_hint(self, hint: str) -> None:
        self._hint.setText(hint)
        width = self._body.width() - 26
        height = self._hint.heightForWidth(width)
        top = self._body.height() - height - 12
        self._hint.setGeometry(13, top, width, height)
        self._hint.setVisible(
            bool(hint) and top > self.pages[self._context.scene.workspace].geometry().bottom()
        )


class SidePanel(Pane):
    """The settings alone, or in a lesson two tabs."""

    def __init__(self, parent: QWidget, context: Context, scenes: ScenesTab) -> None:
        super().__init__(parent)
        self._context, self.scenes, self._settings = context, scenes, _Settings(self, context)
        self.models, self.compare, self.pages = (
            self._settings.models,
            self._settings.compare,
            self._settings.pages,
        )
        self._origin: Origin | None = None
        self.shows_scenes = False
        self.scenes_tab = Tool(context, "Scenes", "The lesson's scenes.", partial(self.show_scenes, True))
        self.settings_tab = Tool(
            context, "Settings", "This scene's models and controls.", partial(self.show_scenes, False)
        )
        for tab in (self.scenes_tab, self.settings_tab):
            tab.setObjectName("tab")
            tab.setCheckable(True)
            tab.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._head, tabs = QWidget(self), Pane(None, "tabs")
        row(tabs, self.scenes_tab, self.settings_tab, margins=(2, 2), spacing=0)
        row(self._head, tabs).setContentsMargins(9, 8, 9, 0)
        column(self, self._head, scenes, self._settings, spacing=0)

    def show_scenes(self, is_wanted: bool) -> None:
        self.shows_scenes, self._origin = is_wanted, self._context.editor.state.origin
        self._context.invalidate()

    def follow(self) -> None:
        context, state = self._context, self._context.editor.state
        least, most = map(context.theme.px, _WIDTHS)
        wanted = min(round(_SHARE * self.window().width()), most)
        self.setFixedWidth(max(least, wanted, self.fontMetrics().horizontalAdvance(_FITS) + 18))
        # A lesson opens on its scenes. One that is being made from a plain document stays on the settings.
        self.shows_scenes = state.document.is_lesson and (
            self.shows_scenes or state.origin is not self._origin
        )
        self._origin = state.origin
        self._head.setVisible(state.document.is_lesson)
        self.scenes_tab.setChecked(self.shows_scenes)
        self.settings_tab.setChecked(not self.shows_scenes)
        self._settings.follow()
        self._settings.setVisible(not self.shows_scenes)
        self.scenes.setVisible(self.shows_scenes)
        if self.shows_scenes:
            self.scenes.follow()

    def show_hint(self, hint: str) -> None:
        """How to use the plot under the pointer, at the foot of the settings if there is room."""
        self._settings.show_hint(hint)

    def ensureWidgetVisible(self, widget: QWidget) -> None:
        if self._settings.isAncestorOf(widget):
            self._settings.ensureWidgetVisible(widget)

    def row(self, name: str) -> Row:
        return self.pages[self._context.scene.workspace].row(name)
