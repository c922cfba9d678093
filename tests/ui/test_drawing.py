"""The drawing layer: panels, and which plots are painted when in a drag."""

import math
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.document.edits.model_edits import convex_losses
from regviz.document.openings import opening_scene
from regviz.document.scene import Scene
from regviz.ui.drawing import Call, Key
from regviz.ui.drawing.picture import Picture
from regviz.ui.results import latest_race, selected_fit
from regviz.ui.views.canvas import Canvas
from regviz.ui.views.tabular import Tabular
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import LEFT, wait_until
from tests.ui.staging import RED, UNIT, show_picture
from tests.ui.texts import text_boxes, text_faults


def test_the_text_check_finds_overlaps_and_clipping(app):
    def write(sketch):
        for text, shift in (("one", 20), ("two", 30), ("far", 120), ("edge", -15)):
            sketch.text(QRectF(sketch.rect.left() + shift, 100, 80, 20), text, RED)

    plot = show_picture(app, Picture(*UNIT, ((Call(write),),)))
    assert text_faults(plot) == ["Fixed: “edge” is clipped", "Fixed: “one” overlaps “two”"]


class ThreePanels(Canvas):
    def picture(self):
        whole = super().picture()
        panels = (
            replace(whole, title=Key(f"Panel {n}", RED), note="A note", is_selected=n == 2) for n in (1, 2, 3)
        )
        return replace(whole, panels=tuple(panels))

    def drag(self, pointer):
        self.dragged_in = pointer.panel
        super().drag(pointer)


def test_a_point_is_dragged_in_any_panel_and_moves_in_all(launch):
    data = Data.of([1, 5, 9], [2, 3, 8])
    app = launch(Scene(data, workspace="losses", layers=frozenset({"fits"})))
    plot = app.put_on_canvas(ThreePanels)
    first, second, third = plot.frames
    assert first.rect.right() < second.rect.left() < second.rect.right() < third.rect.left()
    assert {"Panel 1", "Panel 2", "Panel 3"} <= text_boxes(plot).keys()
    assert not text_faults(plot)

    def at(frame, x, y):
        return QPoint(*(round(float(each)) for each in frame.pixels(x, y)))

    QTest.mousePress(plot, LEFT, pos=at(third, 5, 3))
    QTest.mouseMove(plot, at(first, 5, 7))
    assert (plot.view.dragged_in, app.point(1)[0]) == (2, pytest.approx(0, abs=0.05))
    QTest.mouseMove(plot, at(third, 4, 7))
    app.let_go(at(third, 4, 7))
    assert app.point(1) == pytest.approx((4, 7), abs=0.05)
    image = plot.grab().toImage()
    assert {image.pixelColor(at(frame, 4, 7)).name() for frame in plot.frames} == {app.context.theme.ink}


def test_side_plots_catch_up_while_the_hand_rests(launch):
    app = launch(Scene(Data.of([1, 5, 9], [2, 3, 8]), workspace="losses"))
    app.hold((5, 3), (5, 9))
    app.settle()

    def is_up_to_date(plot):
        on_screen = screenshot(app.window).copy(plot.rect().translated(plot.mapTo(app.window, QPoint())))
        return not differing_pixels(on_screen, plot.grab().toImage())

    wait_until(lambda: all(map(is_up_to_date, app.plots)))
    app.let_go(app.at(5, 9))
    assert app.point(1) == pytest.approx((5, 9), abs=0.05)


def test_when_the_hand_outruns_the_fit_the_canvas_leads_and_the_scores_wait_for_it_to_stop(
    launch, monkeypatch
):
    monkeypatch.setattr("regviz.ui.drawing.pacing._STILL_SECONDS", math.inf)
    monkeypatch.setattr(Tabular, "beat", 1000)
    app = launch(convex_losses(Scene(Data.of([1, 3, 5, 7, 9], [2, 1, 3, 6, 8]), workspace="losses")))
    QTest.mousePress(app.canvas, LEFT, pos=app.at(5, 3))
    QTest.mouseMove(app.canvas, app.at(5, 4))
    app.settle()
    before = app.table()
    for y in (5, 7, 9):  # no result can arrive between these
        QTest.mouseMove(app.canvas, app.at(5, y))

    def canvas_has_the_last_fit():
        fitted = selected_fit(app.context)
        return fitted.data is app.scene.data and shows(app.canvas, fitted.fit)

    wait_until(canvas_has_the_last_fit)
    assert app.table() == before
    monkeypatch.setattr("regviz.ui.drawing.pacing._STILL_SECONDS", 0)
    app.settle()
    held = app.table()
    app.let_go(app.at(5, 9))
    assert before != held == app.table()


def shows(plot, result):
    return any(
        each is result for layer in plot.painted.layers for call in layer.calls for each in call.arguments
    )


def test_a_moved_points_fit_and_contours_come_first_and_the_descent_follows(launch, monkeypatch):
    monkeypatch.setattr("regviz.ui.state.context._PATIENCE_MS", 10_000)  # however busy the machine
    app = launch(opening_scene())
    context, surface, previews = app.context, app.side(0), []
    context.playback.jump_to_end()
    start = app.at(*app.point(3))
    QTest.mousePress(app.canvas, LEFT, pos=start)
    app.settle()

    def note():
        fitted = selected_fit(context)
        previews.append((surface.view.contours.fitted is fitted, latest_race(context).fitted is fitted))

    context.previewed.connect(note)
    for down in (30, 60):
        QTest.mouseMove(app.canvas, start + QPoint(0, down))
        app.settle()
        assert shows(app.canvas, app.fit())
        assert shows(surface, surface.view.contours)
        wait_until(lambda: shows(app.canvas, app.run))  # with the button still down
        assert latest_race(context).fitted.data is app.scene.data
    assert previews == [(True, False)] * 2
    app.let_go(start)
