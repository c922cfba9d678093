"""The descent as the window plays it, and the worked figures of the documentation."""

from dataclasses import replace

import numpy as np
import pytest

import regviz
from regviz.core.data import Data
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.document.edits.model_edits import set_descent, set_model
from regviz.document.openings import in_workspace
from regviz.support.numbers import number_text
from regviz.ui.results import latest_race
from tests.ui.afresh import differing_pixels
from tests.ui.driver import wait_until
from tests.ui.staging import scene_on


def status(app):
    transport = app.window.stage.transport
    return f"{transport.steps.text()} {transport.status.text()}"


def test_playing_reaches_the_end_by_itself(app):
    app.pick(app.window.stage.transport.steps, "Speed", "4×")
    app.set(steps=4)
    wait_until(lambda: "Step 4 of 4" in status(app))
    assert "Step limit" in status(app)
    assert not app.context.playback.is_playing


def test_four_times_the_speed_goes_as_far_in_a_quarter_of_the_time(clock, app):
    playback, steps, reached = app.context.playback, app.window.stage.transport.steps, []
    for speed, seconds in (("1×", 2), ("4×", 0.5)):
        app.pick(steps, "Speed", speed)
        app.pick(steps, "Restart")
        assert playback.step == 0
        clock.now += seconds
        wait_until(lambda: playback.step)
        reached.append(playback.step)
    assert reached[0] == reached[1] < playback.length


def test_the_transport_pauses_steps_and_scrubs(clock, app):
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


def test_space_plays_and_pauses(clock, app):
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


def ending(app):
    app.press("End")
    return app.table()[-1]["Exact fit"]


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
    app.show("arithmetic", 1)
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
    assert "this step's batch" in app.legend()


def test_a_divergence_is_explained_without_the_score_table(first):
    first.set(alpha=1.5)
    first.press("End")
    assert "α must be below 1;" in first.window.stage.transport.status.text()


def test_the_controls_say_that_an_automatic_rate_decays_and_unticking_makes_mae_chatter(launch):
    app = launch(scene_on("Line with outliers", Model()))
    app.set(loss="MAE")
    app.press("End")
    box, field, run = app.row("decay").box, app.row("alpha").field, app.run
    assert (box.isChecked(), run.status) == (True, "converged")
    first, last = (number_text(rate, 3) for rate in (run.alpha, run.rate(run.steps - 1)))
    assert field.placeholderText().removeprefix("auto ") == last != first
    app.tap(box)
    app.press("End")
    assert (box.isChecked(), app.run.decays) == (False, False)
    assert field.placeholderText() == f"auto {first}"
    assert app.table()[-1]["Exact fit"].startswith("Oscillating")


def test_tukeys_descent_says_where_it_starts_when_that_is_not_zeros(launch):
    x = np.arange(20.0)
    app = launch(scene_on(Data.of(x, 1e5 + 90 * x + 99 * np.sin(x)), Model("tukey")))
    assert app.row("start").field.placeholderText() == "the median of y"
    assert app.run.coefficients == pytest.approx(app.fit().coefficients, rel=1e-3)


def test_with_b_held_every_step_is_on_one_curve(launch):
    scene = set_model(
        in_workspace(scene_on("Five points", Model()), "descent", "tangent", "step-table"), scaling="raw"
    )
    app = launch(replace(set_descent(scene, alpha=0.02, start=(0, 0), hold_intercept=True), paused_at=0))
    for step in range(3):
        cut, w = app.side(0).picture.subject, 4 / 3 * (1 - 0.76**step)
        assert cut.values == pytest.approx(6 * cut.places**2 - 16 * cut.places + 11)
        assert f"the slope is {number_text(12 * w - 16)}" in app.side(0).picture.description
        assert app.side(1).view.table.rows[-2].cells[-1] == number_text(12 * w - 16)
        app.press(".")
