"""A place for a plot, with its title, its menus and the button that makes it fill the screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.edits.view_edits import set_plot
from regviz.document.layers import WORKSPACES
from regviz.ui.drawing.plot import Plot
from regviz.ui.drawing.view import View
from regviz.ui.panels.widgets import Pane, Tool, column, explain, menu_text, plain_label, row, ticked
from regviz.ui.stage.table_plot import TablePlot
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context
from regviz.ui.views import BY_WORKSPACE, EVERYWHERE, view_type
from regviz.ui.views.withheld import why_withheld

if TYPE_CHECKING:
    from regviz.ui.views.points_table import PointsTable


class PlotPane(Pane):
    grow_toggled = Signal()
    leaving = Signal(QWidget)  # just before it is hidden
    plot_type: ClassVar[type[Plot]] = Plot

    def __init__(self, parent: QWidget, context: Context, view: View, *, is_page: bool) -> None:
        super().__init__(parent, "paper")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.context, self.is_page = context, is_page
        self.title = plain_label(view.title, "title")
        tip = "Fill the screen with this plot, or put it back (Z)."
        self.grow = Tool(context, "Fill the screen", tip, self.grow_toggled.emit, "grow")
        self.header = row(None, self.title, None, self.grow, margins=(8, 1), spacing=2)
        self.body = column(self, self.header, spacing=0)
        self.plot = self.plot_type(self, context, view)
        self.body.addWidget(self.plot, 1)
        self.grow.setVisible(not is_page)
        self.title.setMinimumWidth(1)
        if is_page:
            self.title.setMargin(context.theme.px(4))

    def add_tools(self, *tools: QWidget) -> None:
        for tool in tools:
            self.header.insertWidget(self.header.count() - 1, tool)

    def setVisible(self, visible: bool) -> None:
        if self.isVisible() and not visible:
            self.leaving.emit(self)
        super().setVisible(visible)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.context.invalidate()

    def leaveEvent(self, event: QEvent) -> None:
        self.context.invalidate()


class _Vacant(View):
    title = tip = ""


class SidePane(PlotPane):
    """Its title is also the menu that picks its plot."""

    plot_type = TablePlot

    def __init__(self, parent: QWidget, context: Context, index: int, *, is_page: bool) -> None:
        super().__init__(parent, context, _Vacant(context), is_page=is_page)
        self._index, self._name = index, ""
        self.table: PointsTable | None = None
        self.picker = Tool(context, "", "").with_menu(self._menu)
        self.picker.setObjectName("title")
        self.picker.setMinimumWidth(1)
        self.options = Tool(context, "Slice", "Which plane through the optimum to show.")
        self.options.with_menu(lambda: self.plot.view.options())
        self.header.insertWidget(0, self.picker)
        self.add_tools(self.options)
        self.picker.setVisible(not is_page)
        self.title.setVisible(is_page)

    def follow(self, name: str, message: str) -> None:
        if name != self._name:
            self._name, view = name, view_type(name)(self.context)
            self.plot.set_view(view)
            self.title.setText(view.title)
            self.picker.setText(menu_text(view.title))
            explain(self.picker, f"{view.title}: choose a plot", view.tip)
        message = message or why_withheld(self.context, name)
        self.options.setVisible(self.plot.view.has_options and not self.is_page and not message)
        is_table = name == "points" and not self.is_page and not message
        if is_table and self.table is None:
            from regviz.ui.views.points_table import PointsTable

            self.table = PointsTable(self, self.context)
            self.body.addWidget(self.table, 1)
        self.plot.setVisible(not is_table)
        if self.table:
            self.table.setVisible(is_table)
        if is_table and self.table:
            self.table.follow()
        else:
            self.plot.compose(message)

    def _putting(self, index: int, name: str | None) -> Callable[[], object]:
        return partial(self.context.editor.edit, "choose a plot", partial(set_plot, slot=index, name=name))

    def _choice(self, name: str) -> Command:
        view = view_type(name)
        return ticked(view.title, name == self._name, self._putting(self._index, name), view.tip)

    def _choices(self, names: Iterable[str]) -> list[Item]:
        return [self._choice(name) for name in names]

    def _menu(self) -> list[Item]:
        scene = self.context.scene
        usual = BY_WORKSPACE[scene.workspace] | EVERYWHERE
        others = [
            Submenu(menu_text(f"From {WORKSPACES[workspace].title}"), partial(self._choices, views))
            for workspace, views in BY_WORKSPACE.items()
            if workspace not in (scene.workspace, "descent")
        ]
        if len(scene.side_plots) > 1:
            last = Command("Close this plot", self._putting(self._index, None))
        else:
            last = Command("Add a second plot", self._putting(1, next(n for n in usual if n != self._name)))
        return [*self._choices(usual), None, *others, None, last]
