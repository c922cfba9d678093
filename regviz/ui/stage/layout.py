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
from regviz.ui.panels.widgets import Pane, column
from regviz.ui.results import latest_race, selected_fit, visible_fits
from regviz.ui.stage.arranging import Floor
from regviz.ui.stage.panes import PlotPane, SidePane
from regviz.ui.stage.slide_scores import SlideScores
from regviz.ui.stage.table_plot import TablePlot
from regviz.ui.state.context import Context
from regviz.ui.views import VIEWS
from regviz.ui.views.canvas import Canvas

_SIDE_PANES = 2
_COMPACT_PLOTS = {"surface", "surface-3d", "history", "gap"}  # they read well in a narrow column
_CANVAS_PERCENT, _BESIDE_COMPACT_PLOTS = 57, 69
_ON_A_SLIDE = 50
_ROOMY = 950  # a narrower stage leaves even those too little
_MOST_SCORE_SHARE = 0.3  # of the stage's height
_MOST_TITLE_LINES = 3
_SLIDE_MARGIN = 0.04
_LEAST_PLOT_SHARE = 0.25  # of a slide's height


class Stage(Pane):
    def __init__(self, parent: QWidget | None, context: Context, *, is_page: bool = False) -> None:
        """A page, for export, has no buttons."""
        super().__init__(parent, "paper")
        self._context, self._is_page = context, is_page
        self.grown: PlotPane | None = None
        self.is_taught = False  # a lesson's slide, which offers only what its author chose
        self.has_cards = False  # whether the models' cards stand beside it
        self.caption = Caption(self, context, is_page=is_page)
        self._floor = Floor(self, Motion.of(context), is_page=is_page)
        self.canvas = PlotPane(self, context, Canvas(context), is_page=is_page)
        self.sides = [SidePane(self, context, index, is_page=is_page) for index in range(_SIDE_PANES)]
        self.transport, self.folds = Transport(self, context), FoldStepper(self, context)
        self.scores = TablePlot(self, context, SlideScores(context))
        self.scores.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._parts = column(
            self, self.caption, self._floor, self.transport, self.folds, self.scores, spacing=0
        )
        self._parts.setStretch(1, 1)
        for pane in self.panes:
            pane.raise_()
            pane.grow_toggled.connect(partial(self.toggle_grown, pane))
            policy = pane.grow.sizePolicy()
            policy.setRetainSizeWhenHidden(not is_page)
            pane.grow.setSizePolicy(policy)
        self.caption.raise_()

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
        found = [pane for pane in shown if pane.underMouse()] + [
            pane for pane in shown if pane.plot.hasFocus()
        ]
        return (*found, *shown, self.canvas)[0]

    def toggle_grown(self, pane: PlotPane | None) -> None:
        self.grown = None if self.grown else pane
        for each in self.panes:
            each.grow.set_symbol("shrink" if self.grown else "grow")
        self._context.invalidate()

    def follow(self) -> None:
        context, scene, document = self._context, self._context.scene, self._context.editor.document
        margin = _SLIDE_MARGIN * context.theme.is_slide
        margins = round(margin * self.width()), round(margin * self.height())
        self._parts.setContentsMargins(*margins, *margins)
        has_plots = not scene.narration.words_only
        if self.grown and not has_plots:
            self.toggle_grown(None)
        race = latest_race(context) if has_plots else None
        context.playback.follow(race.length if race else None)
        names = [name for name in scene.side_plots if name in VIEWS][:_SIDE_PANES] * (
            has_plots and "plots" in document.scene.layers
        )
        if self.grown in self.sides[len(names) :]:
            self.toggle_grown(None)
        # A race, a lesson or a lone plot is about what stands beside the canvas.
        is_compact = (
            len(_COMPACT_PLOTS.intersection(names)) == _SIDE_PANES
            and len(scene.racers) == 1
            and not document.is_lesson
            and self.width() >= context.theme.px(_ROOMY)
        )
        self.is_taught = context.theme.is_slide and document.is_lesson and not self.grown
        is_bare = self.is_taught and not names
        for each in self.panes:
            self._shows(
                each.grow, not (self._is_page or is_bare) and (each.underMouse() or each is self.grown)
            )
        has_words = document.is_lesson or bool(scene.narration.caption) or self.caption.is_being_edited
        if self._shows(self.caption, has_words and not self.grown):
            self.caption.follow(self.size() - QSize(*margins) * 2)
        self._shows(self._floor, has_plots)
        self._keep_keys(has_plots)
        self._parts.setStretch(0, not has_plots)
        if self._shows(self.canvas, has_plots and self.grown in (None, self.canvas)):
            self.canvas.plot.compose()
            has_headline = context.theme.is_slide and not self.caption.isHidden()
            self.canvas.title.setText(self._equations() or self.canvas.plot.view.title * (not has_headline))
        for index, pane in enumerate(self.sides):
            if self._shows(pane, index < len(names) and self.grown in (None, pane)):
                pane.follow(names[index], "" if scene.shows("plots") else "Make your guess first.")
        if self._shows(self.transport, has_plots and scene.shows("descent") and not self._is_page):
            self.transport.follow()
        if self._shows(
            self.folds,
            has_plots
            and scene.shows("folds")
            and scene.study.validation.scheme != "holdout"
            and not self._is_page,
        ):
            self.folds.follow()
        if self._shows(self.scores, has_plots and scene.shows("scores") and not self.grown):
            self.scores.compose()
            rows = len(self.scores.picture.subject.rows) + 1
            wanted = rows * context.theme.px(ROW_HEIGHT) + 3
            self.scores.setFixedHeight(min(wanted, round(_MOST_SCORE_SHARE * self.height())))
        usual = _BESIDE_COMPACT_PLOTS if is_compact else _CANVAS_PERCENT
        self._arrange(_ON_A_SLIDE if context.theme.is_slide else usual, is_bare)

    def _keep_keys(self, has_plots: bool) -> None:
        """Qt would hand the keyboard from a hidden plot to some control."""
        focused = self.window().focusWidget()  # even while a dialog has the keyboard
        if not has_plots and any(pane.plot is focused for pane in self.panes):
            self.setFocus()
        elif has_plots and focused is self:
            self.canvas.show()
            self.canvas.plot.setFocus()

    def _arrange(self, canvas_percent: int, is_bare: bool) -> None:
        shown = [pane for pane in self.panes if not pane.isHidden()]
        least = 0
        if self._context.theme.is_slide:
            titles = max(pane.header.sizeHint().height() for pane in self.sides)
            least = math.ceil(_LEAST_PLOT_SHARE * self.height()) + titles
        self._parts.activate()
        self._floor.arrange(shown, canvas_percent, least, self.canvas.header.sizeHint().height() * is_bare)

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
        if scene.shows("test") and (fitted := selected_fit(context)) and (test := fitted.tests[0]):
            whose, second = f"{labels[scene.entry.colour]}:  " * (len(labels) > 1), fitted.tests[1]
            fresh = f"; {number_text(second.mse)} on the second" if second and scene.shows("fresh") else ""
            return f"{whose}Test MSE {number_text(test.mse)}{fresh}"
        metrics, header = self.canvas.title.fontMetrics(), self.canvas.header
        room = self.canvas.width() - (header.sizeHint().width() - self.canvas.title.sizeHint().width())
        choices = ["\N{EM SPACE}\N{EM SPACE}".join(texts.values()), texts.get(scene.entry, "")]
        if context.theme.is_slide and len(texts) <= _MOST_TITLE_LINES:
            choices.insert(1, "\n".join(texts.values()))
        return next((text for text in choices if metrics.size(0, text).width() <= room), "")

    @staticmethod
    def _shows(widget: QWidget, is_wanted: bool) -> bool:
        if is_wanted == widget.isHidden():
            widget.setVisible(is_wanted)
        return is_wanted
