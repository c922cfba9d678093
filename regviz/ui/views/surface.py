"""The loss surface from above: contours, the optimum, and the paths across it."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.contours import Contours
from regviz.analysis.settings import Settings
from regviz.core.descent.run import Run
from regviz.document.edits.model_edits import set_descent
from regviz.document.edits.view_edits import scaled_axes
from regviz.support.arrays import Array
from regviz.ui.drawing import Axis, Call, Picture, Pointer, View, waiting
from regviz.ui.drawing.view import ZOOM_KEYS
from regviz.ui.results import contours_outcome, has_hand, latest_race, racing, step_detail
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.style.theme import MARKERS
from regviz.ui.views import contours as paint

_MOST_PAIRS = 15
_KEY_STEP = 0.02
_ZOOM_A_NOTCH = 0.8
_MARGINS = (75, 50)  # about what the axes take of a plot's width and height


def paths_on(context: Context, contours: Contours) -> list[tuple[Run, int, str, str | None]]:
    """Each run with its present step, colour and marker. The selected one is last, and so on top."""
    race, step, selected = latest_race(context), context.playback.step, context.scene.entry
    if race is None or race.fitted.settings.parameters != contours.settings.parameters:
        return []
    looks: list[tuple[Run, int, str | None]] = [(run, selected.colour, None) for run in race.crowd]
    racers = sorted(racing(context), key=lambda pair: (pair[0] is selected, pair[1].status != "diverged"))
    looks += [(run, entry.colour, MARKERS[entry.colour]) for entry, run in racers]
    return [(run, min(step, run.steps), context.theme.colour(colour), shape) for run, colour, shape in looks]


def hand_theta(context: Context, contours: Contours) -> Array | None:
    if has_hand(context) and contours.size == 2:
        return contours.fitted.fit.features.theta(np.array(context.scene.hand_line))
    return None


def slice_note(contours: Contours) -> str:
    return f"A slice through the optimum of {contours.size} parameters." if contours.plane.is_slice else ""


class SurfaceView(View):
    """Beyond two parameters, its menu chooses the slice."""

    weight = 16

    @property
    def contours(self) -> Contours | None:
        """Those on show."""
        return self.shown.subject if isinstance(self.shown.subject, Contours) else None

    def _suits_scene(self, contours: Contours) -> bool:
        return contours.settings.parameters == Settings.of(self.context.scene).parameters

    @property
    def has_options(self) -> bool:
        return self.context.scene.parameter_count > 2

    def wheel(self, pointer: Pointer, notches: float) -> None:
        """Over an axis, it zooms only that one."""
        factor, rect, at = _ZOOM_A_NOTCH**notches, pointer.frame.rect, pointer.position
        across, up = 1.0 if at.x() < rect.left() else factor, 1.0 if at.y() > rect.bottom() else factor
        self._zoom(across, up)

    def key(self, key: int, shift: bool) -> bool:
        if notches := ZOOM_KEYS.get(Qt.Key(key)):
            self._zoom(_ZOOM_A_NOTCH**notches, _ZOOM_A_NOTCH**notches)
        return bool(notches)

    def hold_still(self) -> None:
        # A slice is not kept, since its plane turns with the path.
        if (shown := self.contours) and self._suits_scene(shown) and shown.size <= 2:
            self.context.held_axes = shown.axes

    def _zoom(self, across: float, up: float) -> None:
        if self.contours and not self.editor.gesture:
            axes = scaled_axes(self.contours.axes, self.contours.optimum, (across, up))
            self.editor.look(partial(replace, surface_axes=axes))

    def options(self) -> list[Item]:
        contours, chosen = self.contours, self.context.scene.plane
        if contours is None or contours.size <= 2:
            return []
        names = contours.fitted.fit.features.symbols
        across, up = chosen if chosen and max(chosen) < len(names) else (0, 1)

        def option(text: str, plane: tuple[int, int] | None) -> Command:
            choose = partial(self.editor.edit, "slice", partial(replace, plane=plane))
            return Command(text, choose, is_on=lambda: plane == chosen)

        best, places = option("The plane that best holds the path", None), range(len(names))
        if len(names) * (len(names) - 1) / 2 <= _MOST_PAIRS:
            return [best, *(option(f"{names[i]} and {names[j]}", (i, j)) for i, j in combinations(places, 2))]
        return [
            best,
            Submenu("Across", lambda: [option(names[i], (i, up)) for i in places if i != up]),
            Submenu("Up", lambda: [option(names[j], (across, j)) for j in places if j != across]),
        ]


class SurfaceMap(SurfaceView):
    title = "Loss surface"
    tip = "Every place here is one curve on the canvas, and the contours give its loss J."
    hint = "Click or drag to set the start. Point anywhere to see that curve on the canvas. Scroll to zoom."

    holds_axes = False  # the contours holds them, unless the number of parameters changes

    _moves_hand = False

    def picture(self) -> Picture:
        context, scene = self.context, self.context.scene
        aspect = max(self.width - _MARGINS[0], 50) / max(self.height - _MARGINS[1], 50)
        outcome = contours_outcome(context, round(min(aspect, 3.0), 1) or 0.1)
        if (contours := outcome.value) is None:
            return waiting(outcome)
        plane, values = contours.plane, contours.surface.values
        live = [Call(paint.draw_run, contours, *each) for each in paths_on(context, contours)]
        detail = step_detail(context) if scene.shows("gradient") else None
        if detail and detail.settings.parameters == contours.settings.parameters:
            live.append(Call(paint.draw_gradient, contours, detail))
        if (theta := hand_theta(context, contours)) is not None:
            live.append(Call(paint.draw_hand, contours, tuple(theta)))
        marks = (Call(paint.draw_optimum, contours),) if scene.shows("fits") else ()
        x = Axis(*plane.x_range, plane.x_label)
        if contours.size == 1:
            y = Axis(0.0, 1.05 * float(np.nan_to_num(values.max(), posinf=1e300)) or 1.0, "loss J")
            return Picture(
                x, y, ((Call(paint.draw_valley, contours), *marks),), tuple(live), subject=contours
            )
        calls = (Call(paint.draw_contours, contours), *marks, Call(paint.label_contours, contours))
        return Picture(
            x,
            Axis(*plane.y_range, plane.y_label),
            (calls,),
            tuple(live),
            note=slice_note(contours),
            subject=contours,
        )

    def press(self, pointer: Pointer) -> None:
        contours = self.contours
        if contours is None or pointer.button != Qt.MouseButton.LeftButton or not pointer.is_inside:
            return
        hand = hand_theta(self.context, contours)
        self._moves_hand = hand is not None and (
            not self.context.scene.shows("descent")
            or pointer.nearest(*contours.plane.locate(hand[None])) is not None
        )
        self.editor.begin_gesture("move the line" if self._moves_hand else "set the start")
        self.context.select(theta=None)
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if contours := self.contours:
            self.editor.preview(_placing(contours, contours.plane.theta(*pointer.place), self._moves_hand))

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        if not (pointer.is_inside and (contours := self.contours)):
            self.context.select(theta=None)
            return None
        self.context.select(
            theta=contours.plane.theta(*pointer.place), parameters=contours.settings.parameters
        )
        return Qt.CursorShape.CrossCursor

    def arrow(self, right: int, up: int) -> None:
        contours = self.contours
        if contours and self._suits_scene(contours):
            plane, hand = contours.plane, hand_theta(self.context, contours)
            theta = (
                np.array(self.context.scene.entry.descent.start or np.zeros(contours.size))
                if hand is None
                else hand
            )
            move = right * np.ptp(plane.x_range) * plane.across + up * np.ptp(plane.y_range) * plane.up
            self.editor.edit(
                "set the start", _placing(contours, theta + _KEY_STEP * move, hand is not None), joins=True
            )


def _placing(contours: Contours, theta: Array, is_hand: bool) -> Edit:
    if is_hand and contours.size == 2:
        return partial(replace, hand=tuple(contours.fitted.fit.features.coefficients(theta).tolist()))
    return partial(set_descent, start=tuple(theta.tolist()))
