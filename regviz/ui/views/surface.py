"""The loss surface from above: contours, the optimum, and the paths across it."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.contours import Contours
from regviz.analysis.race import Race
from regviz.analysis.settings import Settings
from regviz.core.model import Model
from regviz.core.surface.plane import axis_symbols
from regviz.document.edits.model_edits import set_descent
from regviz.document.edits.view_edits import scaled_axes
from regviz.document.scene import Axes
from regviz.support.arrays import Array
from regviz.ui.drawing import Axis, Call, Picture, Pointer, View, chrome, waiting
from regviz.ui.drawing.view import ZOOM_KEYS
from regviz.ui.results import has_hand, latest_race, selected_fit, step_detail
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.secrecy import is_asking, shows_best
from regviz.ui.views import contours as paint
from regviz.ui.views.contour_labels import label_levels
from regviz.ui.views.paths import Track, basin_colours, tracks_of
from regviz.ui.views.surface_notes import loss_name, note_for, surface_note
from regviz.ui.views.surface_results import chosen_pair, penalised_fits, surface_outcome

_MOST_PAIRS = 15
_KEY_STEP = 0.02
_ZOOM_A_NOTCH = 0.8
_NAMED_MINIMA = 3
_MOST_ASPECT = 4.0
_EDGE = 0.05  # of the view


def _race_on(context: Context, contours: Contours) -> Race | None:
    race = latest_race(context)
    return race if race and race.fitted.settings.parameters == contours.settings.parameters else None


def tracks_on(context: Context, contours: Contours) -> tuple[Track, ...]:
    return tracks_of(context, race) if (race := _race_on(context, contours)) else ()


def minima_on(context: Context, contours: Contours) -> tuple[tuple[Array, float], ...]:
    """Each θ and J, if there are several on the plane and they are to be shown."""
    race = _race_on(context, contours)
    if contours.plane.is_slice or is_asking(context) or not (shows_best(context) or (race and race.crowd)):
        return ()
    minima = race.basins.minima if race else contours.minima
    return minima if len(minima) > 1 or (race and race.crowd) else ()


def hand_theta(context: Context, contours: Contours) -> Array | None:
    if has_hand(context) and contours.size == 2:
        return contours.fitted.fit.features.theta(np.array(context.scene.hand_line))
    return None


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

    def _latest_axes(self, contours: Contours) -> Axes:
        """Fingers on a trackpad outrun the contours. Axes that have lost the optimum are not in use."""
        axes, (u, v) = self.context.scene.surface_axes, contours.optimum
        is_in_use = axes and axes[0] < u < axes[1] and (contours.size == 1 or axes[2] < v < axes[3])
        return axes if axes and is_in_use else contours.axes

    def _zoom(self, across: float, up: float) -> None:
        if self.contours and not self.editor.gesture:
            axes = scaled_axes(self._latest_axes(self.contours), self.contours.optimum, (across, up))
            self.editor.look(partial(replace, surface_axes=axes))

    def options(self) -> list[Item]:
        contours, chosen = self.contours, self.context.scene.plane
        if contours is None or contours.size <= 2:
            return []
        names = axis_symbols(contours.fitted.fit.features)
        across, up = chosen if chosen and max(chosen) < len(names) else (0, 1)

        def option(text: str, plane: tuple[int, int] | None) -> Command:
            choose = partial(self.editor.edit, "slice", partial(replace, plane=plane))
            return Command(text, choose, is_on=lambda: plane == chosen)

        purpose = "shows the penalty" if contours.constraints else "holds the path"
        best, places = option(f"The plane that best {purpose}", None), range(len(names))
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
    hint = "Drag to set the start, or your own line. Point anywhere to see that curve. Scroll to zoom."

    holds_axes = False  # `surface_outcome` holds them, unless the number of parameters changes
    is_previewed = True

    _moves_hand = False

    def ask_ahead(self) -> None:
        self._outcome()

    def _outcome(self) -> Outcome[Contours]:
        penalised = penalised_fits(self.context)
        return surface_outcome(self.context, self._aspect(bool(penalised)), penalised)

    def picture(self) -> Picture:
        context, scene, outcome = self.context, self.context.scene, self._outcome()
        if (contours := outcome.value) is None:
            return waiting(outcome)
        plane, tracks, minima = contours.plane, tracks_on(context, contours), minima_on(context, contours)
        background = [Call(paint.draw_valley if contours.size == 1 else paint.draw_contours, contours)]
        # All that is written shares one layer, in which each label keeps clear of the earlier ones.
        live = [Call(paint.draw_paths, contours, tracks)]
        if contours.constraints:
            if shows_best(context):
                colours = self._constraint_colours(contours)
                background.append(Call(paint.draw_constraints, contours, colours))
                live.append(Call(paint.mark_constraints, contours, colours))
        elif minima:
            colours = tuple(basin_colours(context)[:_NAMED_MINIMA])
            live.append(Call(paint.draw_minima, contours, minima, colours))
        elif shows_best(context):
            live.append(Call(paint.draw_optimum, contours))
        if (theta := hand_theta(context, contours)) is not None:
            live.append(Call(paint.draw_hand, contours, tuple(theta)))
        live.append(Call(paint.label_paths, contours, tracks))
        detail = step_detail(context) if scene.shows("gradient") else None
        if detail and detail.settings.parameters == contours.settings.parameters:
            live.append(Call(paint.draw_gradient, contours, detail))
        live.append(Call(label_levels, contours, tracks))
        y = Axis(*plane.y_range, plane.y_label)
        if contours.size == 1:
            top = float(np.nan_to_num(contours.surface.values.max(), posinf=1e300))
            y = Axis(0.0, 1.05 * top or 1.0, loss_name(contours.fitted.model))
        x, note = Axis(*plane.x_range, plane.x_label), surface_note(contours, shows_best(context))
        return Picture(x, y, (tuple(background),), tuple(live), note=note, subject=contours)

    def _aspect(self, has_constraints: bool) -> float:
        """Of the area inside the axes. Stand-in axes keep it from depending on the ranges that it decides."""
        context, theme, fitted = self.context, self.context.theme, selected_fit(self.context)
        width, height, axis = self.width * theme.scale, self.height * theme.scale, Axis(-9.0, 9.0)
        note = ""
        if fitted:
            note = note_for(fitted, chosen_pair(context.scene, fitted), has_constraints, shows_best(context))
        heading = chrome.heading_height(theme, width, (), note)
        rect = chrome.lay_out(theme, width, height, heading, axis, axis).frame.rect
        return round(min(max(rect.width() / rect.height(), 1 / _MOST_ASPECT), _MOST_ASPECT), 2)

    def _constraint_colours(self, contours: Contours) -> tuple[str, ...]:
        """The fits may be a frame behind the scene, so each takes the colour of the likest model."""
        scene = self.context.scene
        entries = [scene.entry, *(entry for entry in scene.models if entry.visible)]

        def colour(model: Model) -> str:
            likest = max(
                entries, key=lambda e: (e.model.canonical == model, e.model.penalty == model.penalty)
            )
            return self.context.theme.colour(likest.colour)

        return tuple(colour(each.fitted.settings.model) for each in contours.constraints)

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

    def pan(self, share: float) -> None:
        """It stops short of losing the optimum, since the surface would then be framed afresh."""
        if (contours := self.contours) and not self.editor.gesture:
            left, right, bottom, top = self._latest_axes(contours)
            place = (contours.optimum[0] - left) / (right - left)
            dx = min(max(share, min(place - 1 + _EDGE, 0)), max(place - _EDGE, 0)) * (right - left)
            self.editor.look(partial(replace, surface_axes=(left + dx, right + dx, bottom, top)))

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
