"""The loss surface as a landscape that can be turned."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, Qt

from regviz.ui.drawing import Call, Picture, Pointer, waiting
from regviz.ui.state.secrecy import shows_best
from regviz.ui.style.theme import HAND
from regviz.ui.views import landscape
from regviz.ui.views.paths import basin_colours
from regviz.ui.views.surface import SurfaceView, hand_theta, minima_on, tracks_on
from regviz.ui.views.surface_notes import surface_note
from regviz.ui.views.surface_results import surface_outcome

_DEGREES_A_PIXEL = 0.5

_ground = lru_cache(maxsize=1)(landscape.Ground)  # it keeps what it has worked out


class Surface3D(SurfaceView):
    title = "Loss surface in 3D"
    tip = "The same surface as a landscape: the height is the loss J."
    hint = "Drag, or use the arrow keys, to turn the surface."

    _held: tuple[QPointF, tuple[float, float]] | None = None

    def picture(self) -> Picture:
        context, outcome = self.context, surface_outcome(self.context, 1.0)
        if (contours := outcome.value) is None:
            return waiting(outcome)
        if contours.size == 1:
            return Picture(
                message="At degree 0 the loss is a curve, not a surface. Raise the degree to see it in 3D."
            )
        scene, theme, tracks = context.scene, context.theme, tracks_on(context, contours)
        highest = max((float(track.run.objectives[0]) for track in tracks), default=-math.inf)
        camera = landscape.Camera(_ground(contours, highest), *scene.camera)
        background = Call(landscape.draw_landscape, camera, context.is_adjusting)
        live = [Call(landscape.label_axes, camera), Call(landscape.draw_runs, camera, tracks)]
        minima = zip(minima_on(context, contours), basin_colours(context), strict=False)
        marks = [(theta, colour, "star") for (theta, _), colour in minima]
        if shows_best(context) and not marks:
            marks.append((contours.fitted.fit.theta, theme.ink, "star"))
        if (hand := hand_theta(context, contours)) is not None:
            marks.append((hand, theme.colour(HAND), "s"))
        live += [Call(landscape.draw_mark, camera, tuple(theta), *look) for theta, *look in marks]
        note = surface_note(contours, shows_best(context))
        stars = [landscape.on_ground(camera.ground, theta) for theta, _, shape in marks if shape == "star"]
        if not context.is_adjusting and any(camera.is_hidden(*star).any() for star in stars):
            note += "   A wall hides a minimum: drag to turn."
        return Picture(cached=((background,),), live=tuple(live), note=note, subject=contours)

    def hold_still(self) -> None:
        if "surface" not in self.context.scene.side_plots:  # which keeps its own axes for both
            super().hold_still()

    def press(self, pointer: Pointer) -> None:
        self._held = pointer.position, self.context.scene.camera
        self.editor.begin_gesture("turn the surface")

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            moved = (pointer.position - self._held[0]) * _DEGREES_A_PIXEL
            self._turn(self._held[1], moved.x(), moved.y())

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor

    def pan(self, share: float) -> None:
        self._turn(self.context.scene.camera, -180 * share, 0)

    def arrow(self, right: int, up: int) -> None:
        self._turn(self.context.scene.camera, 4 * right, -4 * up)

    def _turn(self, camera: tuple[float, float], around: float, up: float) -> None:
        self.editor.look(
            partial(replace, camera=((camera[0] + around) % 360, min(max(camera[1] + up, 2.0), 88.0)))
        )
