"""What the plots along the degree or along λ share."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import Qt

from regviz.core.simulation.bias_variance import Decomposition
from regviz.core.validation.cross_validation import Sweep
from regviz.document.edits.model_edits import set_model
from regviz.document.scene import Scene
from regviz.ui.drawing import Axis, Call, Picture, Pointer, Sketch, View, see_through, waiting
from regviz.ui.results import sweep_by
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.secrecy import hides_selection, is_asking
from regviz.ui.views.scales import whole_axis

Result = TypeVar("Result", Sweep, Decomposition)


def model_colour(context: Context) -> str:
    return context.theme.ink if hides_selection(context) else context.theme.colour(context.scene.entry.colour)


class BySetting(View, Generic[Result]):
    """A plot along the degree or along λ. A click applies that value to the selected model."""

    by: ClassVar[str] = "degree"
    hint = "Click on the plot to give the selected model that value."

    def ask(self) -> Outcome[Result]:
        raise NotImplementedError

    def plot(self, result: Result, places: tuple[float, ...], progress: float | None, /) -> Picture:
        """All but the x axis and the mark at the model's present value."""
        raise NotImplementedError

    def picture(self) -> Picture:
        outcome = self.ask()
        if (result := outcome.value) is None:
            return waiting(outcome)
        if self.by == "degree":
            places: tuple[float, ...] = result.degrees
            x = whole_axis("degree", 0, result.degrees[-1], 0.55)
        else:
            places, x = result.lams, Axis(result.lams[1], result.lams[-1] * 2, "λ", "log", has_zero=True)
        picture: Picture = self.plot(result, places, outcome.progress)
        if picture.message:
            return picture
        cached = (self.marking(self.present, see_through(model_colour(self.context), 0.14)), *picture.cached)
        return replace(picture, x=x, cached=cached, progress=outcome.progress, subject=places)

    def marking(self, value: float, colour: str) -> tuple[Call, ...]:
        """The model's own value may be the one that a question asks for."""
        return () if is_asking(self.context) else (Call(Sketch.vertical, value, colour, 14),)

    @property
    def present(self) -> float:
        return float(getattr(self.context.scene.model, self.by))

    def press(self, pointer: Pointer) -> None:
        if pointer.is_inside and pointer.button == Qt.MouseButton.LeftButton:
            self.editor.begin_gesture("choose from the plot")
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if places := self.shown.subject:
            across, _ = pointer.frame.pixels(places, pointer.frame.y.high)
            nearest = places[int(abs(across - pointer.position.x()).argmin())]
            self.editor.preview(self._setting(nearest))

    def _setting(self, value: float) -> Edit:
        """A model on show that already has it is selected, and not made twice."""

        def apply(scene: Scene) -> Scene:
            changed = set_model(scene, **{self.by: value})
            twins = (
                index
                for index, each in enumerate(scene.models)
                if each.visible and (each.model, each.predictors) == (changed.model, scene.entry.predictors)
            )
            twin = None if changed.model == scene.model else next(twins, None)
            return changed if twin is None else replace(scene, selected=twin)

        return apply

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        return Qt.CursorShape.PointingHandCursor if pointer.is_inside else None

    def arrow(self, right: int, up: int) -> None:
        if (places := self.shown.subject) and right:
            # From between two places, the first step is to the nearer one on that side.
            now = bisect_right(places, self.present) - 1 if right > 0 else bisect_left(places, self.present)
            value = places[min(max(now + right, 0), len(places) - 1)]
            self.editor.edit("choose from the plot", self._setting(value), joins=True)


class Swept(BySetting[Sweep]):
    def ask(self) -> Outcome[Sweep]:
        return sweep_by(self.context, self.by)
