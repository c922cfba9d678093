"""The descent as the window plays it, and the worked figures of the documentation."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import regviz
from regviz.core.losses import LOSSES
from regviz.ui.results import latest_race
from regviz.ui.views.canvas.hand import handles
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import LEFT, wait_until


def status(app):
    transport = app.window.stage.transport
    return f"{transport.steps.text()} {transport.status.text()}"


def ending(app):
    app.press("End")
    return app.table()[-1]["Exact fit"]


def test_playing_reaches_the_end_by_itself(app):
    playback = app.context.playback
    app.pick(app.window.stage.transport.steps, "Speed", "4×")
    assert playback.speed == 4
    app.set(steps=4)
    assert playback.is_playing
    wait_until(lambda: not playback.is_playing)
    app.settle()
    assert "Step 4 of 4" in status(app)
    assert "Step limit" in status(app)


def test_the_transport_pauses_steps_and_scrubs(app):
    transport, playback = app.window.stage.transport, app.context.playback
    app.tap(transport.play)
    assert not playback.is_playing
    app.slide(transport.scrubber, 0)
    for tool, step in (
        (transport.back, 0),
        (transport.forward, 1),
        (transport.forward, 2),
        (transport.back, 1),
    ):
        app.tap(tool)
        assert status(app).startswith(f"Step {step} of")
    app.slide(transport.scrubber, 0.5)
    assert 1 < playback.step < playback.length
    app.pick(transport.steps, "Jump to its end")
    assert playback.step == app.run.steps
    assert "Converged" in status(app)
    app.pick(transport.steps, "Restart")
    assert playback.is_playing
    assert not app.window.isWindowModified()


def test_a_step_moves_the_canvas_the_surface_and_the_history_together(app):
    app.slide(app.window.stage.transport.scrubber, 0)
    plots = (app.canvas, app.side(0), app.side(1))
    before = [plot.grab().toImage() for plot in plots]
    app.press(".")
    assert all(
        differing_pixels(old, plot.grab().toImage()) > 20 for old, plot in zip(before, plots, strict=True)
    )
    app.click(7, app.side(1).frame.y.at(0.5), app.side(1))
    assert app.context.playback.step == 7


def test_space_plays_and_pauses(app):
    app.press("End", "Space")
    assert app.context.playback.is_playing
    app.press("Space")
    assert not app.context.playback.is_playing


@pytest.mark.parametrize("loss", LOSSES)
def test_engel_opens_fits_and_animates(app, shared, loss):
    app.open(shared / "reference" / "engel.csv")
    app.set(loss=LOSSES[loss].title)
    points = app.scene.data.training
    assert len(points) == 235
    expected = regviz.fit(points.x, points.y, loss=loss, delta=app.scene.model.delta)
    assert app.fit().coefficients == pytest.approx(expected.coefficients)
    assert not [plot.picture.message for plot in app.plots if plot.picture.message]
    app.press("Home")
    wait_until(lambda: app.context.playback.step > 0)
    assert app.run.status == "converged"
    assert app.run.objective < app.run.objectives[0]


def test_the_five_points_take_the_documented_numbers_of_steps(launch):
    app = launch("Five points")
    app.set(scaling="Raw", until="1e-4", alpha=0.0008)
    assert app.run.coefficients == pytest.approx([0.982733, 1.006057], abs=1e-6)
    assert "diverges above 0.1492" in app.row("alpha").marks.text()
    for alpha, steps in ((0.0008, 7351), (0.01, 587), (0.1, 58), (0.14, 46), (0.149, 1974)):
        app.set(alpha=alpha)
        app.press("End")
        assert status(app).startswith(f"Step {steps:,} of {steps:,}")
        assert "Target reached" in status(app)
    app.set(alpha=0.15)
    assert "0.1492" in ending(app)
    assert "Diverged" in status(app)
    assert np.isfinite(app.run.path).all()


def test_the_first_step_shows_its_arithmetic(launch):
    app = launch("Five points")
    app.set(scaling="Raw", alpha=0.1)
    app.pick(app.window.stage.sides[1].picker, "This step")
    app.slide(app.window.stage.transport.scrubber, 0)
    assert all(part in app.side(1).picture.description for part in ("J = 11", "−6", "−16", "0.6", "1.6"))


def test_the_pokemon_runs_end_where_the_documentation_says(launch):
    app = launch("Lee's ten Pokémon")
    assert app.row("scaling").aside.text() == "κ = 1"
    app.set(scaling="Raw", reduction="sum", alpha=1e-5, start="-120, -4", steps="100,000")
    assert app.row("scaling").aside.text() == "κ = 313,418"
    assert app.fit().coefficients == pytest.approx([-188.4332, 2.669455], rel=1e-6)
    assert "1.145×10⁻⁶" in app.row("alpha").marks.text()
    assert app.run.status == "diverged"
    for alpha, end in ((1e-7, (-123.6922, 2.483402)), (1e-6, (-149.2291, 2.556790))):
        app.set(alpha=alpha)
        assert app.run.coefficients == pytest.approx(end, rel=1e-6)
    app.set(alpha=1, optimizer="Adagrad")
    assert app.run.coefficients == pytest.approx((-188.3668, 2.669264), rel=1e-6)


def test_a_click_on_the_surface_reaches_either_tukey_minimum(launch):
    app = launch("Two crossing lines")
    app.set(loss="Tukey", delta=2, scaling="Raw")
    for start, minimum in (((1.5, 0.6), (1.01, 1.00)), ((8, -0.8), (8.94, -1.18))):
        app.click(*start, app.side(0))
        assert app.scene.entry.descent.start == pytest.approx(start, abs=0.1)
        assert app.run.coefficients == pytest.approx(minimum, abs=0.01)


def test_many_starts_find_both_tukey_minima(launch):
    app = launch("Two crossing lines")
    app.set(loss="Tukey", delta=2, steps=2000)
    app.menu("Models", "Start from many places")
    ends = {tuple(run.coefficients.round(1)) for run in latest_race(app.context).crowd}
    assert {(1.0, 1.0), (8.9, -1.2)} <= ends


def test_a_race_of_rates_has_one_of_each_kind(app):
    app.pick(app.window.panel.compare, "Race four rates")
    race = latest_race(app.context)
    assert race.runs[0].steps > 20 * race.runs[1].steps
    assert [race.diagnoses[colour].word for colour in (1, 2, 3)] == ["converged", "oscillating", "diverged"]
    app.press("End")
    assert len({row["Exact fit"] for row in app.table()}) == 5


def test_the_methods_race_from_one_start(app):
    app.set(steps=300)
    app.menu("Models", "Race the methods")
    app.set(start="1, 2")
    runs = latest_race(app.context).runs.values()
    assert {run.descent.optimizer for run in runs} == {"gd", "momentum", "adagrad", "rmsprop", "adam"}
    assert {tuple(run.path[0]) for run in runs} == {(1, 2)}


def test_a_batch_is_lit_on_the_canvas(app):
    app.set(steps=50, batch=3)
    app.slide(app.window.stage.transport.scrubber, 0)
    batch = app.result("step").batch
    assert batch.tolist() == app.run.batch_rows(0).tolist()
    assert len(batch) == 3
    assert "this step's batch" in [key.text for key in app.canvas.picture.legend]


def test_the_hand_line_and_its_marker_move_each_other(launch):
    app = launch("Five points")
    app.set(scaling="Raw")
    app.tap(app.row("show-hand").box)
    for handle in range(2):
        x, y = (part[handle] for part in handles(app.scene))
        app.drag((x, y), (x, x + 1))
    marker = app.scene.hand  # raw, so the surface is in the same units
    assert marker == pytest.approx((1, 1), abs=0.05)
    assert float(next(row for row in app.table() if row["Model"] == "Your line")["R²"]) > 0.999
    app.drag(marker, (0.5, 0.6), app.side(0))
    assert app.scene.hand == pytest.approx((0.5, 0.6), abs=0.03)
    assert app.scene.entry.descent.start is None
    assert len(app.scene.data) == 5


def test_hidden_exact_fits_give_nothing_away(app):
    app.tap(app.row("show-hand").box)
    assert "The best line's is" in app.canvas.picture.description
    app.press("E")
    assert "The best line's is" not in app.canvas.picture.description
    assert not [row for row in app.table() if row["Model"] in ("MSE", "MAE") and "ŷ" in row["Exact fit"]]


def test_pointing_at_the_surface_shows_that_curve_on_the_canvas(app):
    app.press("End")
    before = app.canvas.grab().toImage()
    app.hover(8, 1, app.side(0))
    assert app.context.selection.theta == pytest.approx((8, 1), abs=0.1)
    assert differing_pixels(before, app.canvas.grab().toImage()) > 200


def test_the_surface_is_a_curve_at_degree_0_and_a_chosen_slice_beyond_degree_1(app):
    app.set(degree=0)
    assert app.side(0).picture.y.label == "J (mean)"
    app.set(degree=3, steps=100)
    assert "slice through the optimum of 4 parameters" in app.side(0).picture.note
    names = [f"{symbol}′" for symbol in app.fit().features.symbols]
    app.pick(app.window.stage.sides[0].options, f"{names[1]} and {names[3]}")
    assert app.scene.plane == (1, 3)
    assert names[3] in app.side(0).picture.y.label


def test_the_3d_surface_turns_when_dragged(app):
    app.press("End")
    app.pick(app.window.stage.sides[0].picker, "Loss surface in 3D")
    before, scene, plot = screenshot(app.window), app.scene, app.side(0)
    QTest.mousePress(plot, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(plot, QPoint(180, 120))
    app.let_go(QPoint(180, 120), app.side(0))
    assert app.scene.camera != scene.camera
    assert replace(app.scene, camera=scene.camera) == scene
    assert differing_pixels(before, screenshot(app.window)) > 1000


def test_the_surface_holds_its_axes_after_a_drag_without_touching_the_scene(app):
    app.press("End")
    before, (x, y) = app.side(0).picture.y, (app.scene.data.x[0, 0], app.scene.data.y[0])
    app.drag((x, y), (x, y + 3))
    assert app.side(0).picture.y == before
    assert app.scene.surface_axes is None
    app.press("F")
    assert app.side(0).picture.y != before


def test_the_surface_honours_saved_axes(app):
    x, y = app.side(0).picture.x, app.side(0).picture.y
    saved = (x.low - 1, x.high + 2, y.low - 3, y.high + 4)
    app.context.editor.look(lambda scene: replace(scene, surface_axes=saved))
    app.settle()
    x, y = app.side(0).picture.x, app.side(0).picture.y
    assert (x.low, x.high, y.low, y.high) == saved
