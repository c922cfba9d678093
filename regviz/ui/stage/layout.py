"""What the class looks at: the caption, the canvas, the plots beside it, and the scores."""

import math
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.labels import model_labels
from regviz.support.numbers import number_text
from regviz.ui.drawing.motion import Motion
from regviz.ui.drawing.table import ROW_HEIGHT
from regviz.ui.panels.captions.caption import Caption
from regviz.ui.panels.transport import FoldStepper, Transport
from regviz.ui.panels.widgets import Pane, column, keep_room_when_hidden, show_if
from regviz.ui.results import latest_race, selected_fit, visible_fits
from regviz.ui.stage.arranging import PlotArea
from regviz.ui.stage.panes import PlotPane, SidePane
from regviz.ui.stage.slide_scores import SlideScores
from regviz.ui.stage.table_plot import TablePlot
from regviz.ui.state.context import Context
from regviz.ui.style.sizing import SLIDE_MARGIN
from regviz.ui.views import VIEWS
from regviz.ui.views.canvas import Canvas

_SIDE_PANES = 2
_COMPACT_PLOTS = {"surface", "surface-3d", "history", "gap"}  # they read well in a narrow column
_CANVAS_PERCENT, _BESIDE_COMPACT_PLOTS = 57, 69
_ON_A_SLIDE = 50
_ROOMY = 950  # a narrower stage leaves even those too little
_MOST_SCORE_SHARE = 0.3  # of the stage's height
_MOST_TITLE_LINES = 3
_LEAST_PLOT_SHARE = 0.25  # of a slide's height


class Stage(Pane):
    def __init__(self, parent: QWidget | None, context: Context, *, is_page: bool = False) -> None:
        """A page, for export, has no buttons."""
        super().__init__(parent, "paper")
        self._context, self._is_page = context, is_page
        self.grown: PlotPane | None = None
        self.has_cards = False  # whether the models' cards stand beside it
        self.caption = Caption(self, context, is_page=is_page)
        self._plot_area = PlotArea(self, Motion.of(context), is_page=is_page)
        self.canvas = PlotPane(self, context, Canvas(context), is_page=is_page)
        self.sides = [SidePane(self, context, index, is_page=is_page) for index in range(_SIDE_PANES)]
        self.transport, self.folds = Transport(self, context), FoldStepper(self, context)
        self.scores = TablePlot(self, context, SlideScores(context))
        self.scores.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._parts = column(
            self, self.caption, self._plot_area, self.transport, self.folds, self.scores, spacing=0
        )
        self._parts.setStretch(1, 1)
        for pane in self.panes:
            pane.raise_()
            pane.grow_toggled.connect(partial(self.toggle_grown, pane))
            keep_room_when_hidden(pane.grow, not is_page)
        self.caption.raise_()
        self.setFocusProxy(self.canvas.plot)

    @property
    def panes(self) -> tuple[PlotPane, ...]:
        return (self.canvas, *self.sides)

    @property
    def buttons(self) -> tuple[QWidget, ...]:
        """Those that are no part of what a scene shows."""
        return (
            self.caption.back,
            self.caption.forward,
            *(pane.grow for pane in self.panes),
            *(pane.options for pane in self.sides),
        )

    def edit_words(self) -> None:
        if self.grown:
            self.toggle_grown(None)
        self.caption.open_editor()

    def add_foot(self, foot: QWidget) -> None:
        self._parts.addWidget(foot)
        foot.lower()

    @property
    def attended(self) -> PlotPane:
        """The plot under the pointer, or else the one with the keyboard."""
        shown = [pane for pane in self.panes if pane.isVisible()]
        pointed_at = [pane for pane in shown if pane.underMouse()]
        focused = [pane for pane in shown if pane.plot.hasFocus()]
        return (*pointed_at, *focused, *shown, self.canvas)[0]

    def toggle_grown(self, pane: PlotPane | None) -> None:
        self.grown = None if self.grown else pane
        for each in self.panes:
            each.grow.set_symbol("shrink" if self.grown else "grow")
        self._context.invalidate()

    def follow_descent(self) -> None:
        """Before anything reads which step is on show."""
        context = self._context
        race = None if context.scene.narration.words_only else latest_race(context)
        context.playback.follow(race.length if race else None)

    def follow(self) -> None:
        self.follow_descent()
        context = self._context
        has_plots = not context.scene.narration.words_only
        names = self._side_plots() if has_plots else []
        if self.grown and (not has_plots or self.grown in self.sides[len(names) :]):
            self.toggle_grown(None)
        # A lesson's slide of the canvas alone has no use for the canvas's header.
        is_bare = context.theme.is_slide and context.editor.document.is_lesson and not (self.grown or names)
        for pane in self.panes:
            show_if(pane.grow, not (self._is_page or is_bare) and (pane.underMouse() or pane is self.grown))
        self._follow_caption()
        show_if(self._plot_area, has_plots)
        self._keep_keys(has_plots)
        self._parts.setStretch(0, not has_plots)
        self._follow_plots(has_plots, names)
        self._follow_below_plots(has_plots)
        self._arrange(self._canvas_percent(names), is_bare)

    def _side_plots(self) -> list[str]:
        """Those that a question hides keep their panes."""
        if "plots" not in self._context.editor.document.scene.layers:
            return []
        return [name for name in self._context.scene.side_plots if name in VIEWS][:_SIDE_PANES]

    def _follow_caption(self) -> None:
        context = self._context
        share = SLIDE_MARGIN if context.theme.is_slide else 0
        margins = round(share * self.width()), round(share * self.height())
        self._parts.setContentsMargins(*margins, *margins)
        has_words = context.editor.document.is_lesson or bool(context.scene.narration.caption)
        if show_if(self.caption, (has_words or self.caption.is_being_edited) and not self.grown):
            self.caption.follow(self.size() - QSize(*margins) * 2)

    def _follow_plots(self, has_plots: bool, names: list[str]) -> None:
        context = self._context
        if show_if(self.canvas, has_plots and self.grown in (None, self.canvas)):
            self.canvas.plot.compose()
            has_headline = context.theme.is_slide and not self.caption.isHidden()
            self.canvas.title.setText(
                self._equations() or ("" if has_headline else self.canvas.plot.view.title)
            )
        for index, pane in enumerate(self.sides):
            if show_if(pane, index < len(names) and self.grown in (None, pane)):
                pane.follow(names[index], "" if context.scene.shows("plots") else "Make your guess first.")

    def _follow_below_plots(self, has_plots: bool) -> None:
        scene, has_buttons = self._context.scene, has_plots and not self._is_page
        if show_if(self.transport, has_buttons and scene.shows("descent")):
            self.transport.follow()
        if show_if(
            self.folds, has_buttons and scene.shows("folds") and scene.study.validation.scheme != "holdout"
        ):
            self.folds.follow()
        if show_if(self.scores, has_plots and scene.shows("scores") and not self.grown):
            self.scores.compose()
            rows = len(self.scores.picture.subject.rows) + 1
            wanted = rows * self._context.theme.px(ROW_HEIGHT) + 3
            self.scores.setFixedHeight(min(wanted, round(_MOST_SCORE_SHARE * self.height())))

    def _canvas_percent(self, names: list[str]) -> int:
        context = self._context
        if context.theme.is_slide:
            return _ON_A_SLIDE
        # A race, a lesson or a lone plot is about what stands beside the canvas.
        is_compact = (
            len(_COMPACT_PLOTS.intersection(names)) == _SIDE_PANES
            and len(context.scene.racers) == 1
            and not context.editor.document.is_lesson
            and self.width() >= context.theme.px(_ROOMY)
        )
        return _BESIDE_COMPACT_PLOTS if is_compact else _CANVAS_PERCENT

    def _keep_keys(self, has_plots: bool) -> None:
        """The stage hands the keyboard to the canvas, except on a page of words, where it holds it itself."""
        focused = self.window().focusWidget()  # even while a dialog has the keyboard
        self.setFocusProxy(self.canvas.plot if has_plots else None)  # type: ignore[arg-type]
        if has_plots and focused is self:
            self.canvas.show()
            self.setFocus()
        elif not has_plots and any(pane.plot is focused for pane in self.panes):
            self.setFocus()  # Qt would pass it from the hidden plot to some control

    def _arrange(self, canvas_percent: int, is_bare: bool) -> None:
        shown = [pane for pane in self.panes if not pane.isHidden()]
        least = 0
        if self._context.theme.is_slide:
            titles = max(pane.header.sizeHint().height() for pane in self.sides)
            least = math.ceil(_LEAST_PLOT_SHARE * self.height()) + titles
        self._parts.activate()
        self._plot_area.arrange(
            shown, canvas_percent, least, self.canvas.header.sizeHint().height() * is_bare
        )

    def _equations(self) -> str:
        """For the canvas's title, where neither cards nor the table has them. A lesson chooses for itself."""
        context, scene = self._context, self._context.scene
        if (
            self.has_cards
            or scene.shows("scores")
            or context.editor.document.is_lesson
            or not scene.shows("fits")
            or scene.split
        ):
            return ""
        labels, racers = model_labels(scene.models), scene.racers
        texts = {
            entry: ("Exact fit" if entry in racers and len(racers) > 1 else labels[entry.colour])
            + f":  {fitted.equation}"
            for entry, fitted in visible_fits(context)
            if entry is scene.entry or entry not in racers
        }
        metrics, header = self.canvas.title.fontMetrics(), self.canvas.header
        room = self.canvas.width() - (header.sizeHint().width() - self.canvas.title.sizeHint().width())
        choices = ["\N{EM SPACE}\N{EM SPACE}".join(texts.values()), texts.get(scene.entry, "")]
        if context.theme.is_slide and len(texts) <= _MOST_TITLE_LINES:
            choices.insert(1, "\n".join(texts.values()))
        if scene.shows("test") and (fitted := selected_fit(context)) and (test := fitted.tests[0]):
            whose, second = f"{labels[scene.entry.colour]}:  " * (len(labels) > 1), fitted.tests[1]
            choices = [f"{whose}Test MSE {number_text(test.mse)}"]
            if second and scene.shows("fresh"):
                choices.insert(0, f"{choices[0]}, then {number_text(second.mse)}")
        return next((text for text in choices if metrics.size(0, text).width() <= room), "")
