"""The loss surface, flat and in 3D: what it shows, what it keeps back, and how it is handled."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.core.descent.run import Descent
from regviz.core.model import SCALINGS, Model
from regviz.document.scene import Entry
from regviz.ui.drawing import Sketch
from regviz.ui.results import latest_race
from regviz.ui.views.landscape import Camera, Ground
from regviz.ui.views.surface import tracks_on
from scripts.lessons.staging import showing
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import LEFT, pinch, scroll
from tests.ui.staging import scene_on


def staged(data, *entries, plots=("surface", "history"), layers=("fits", "descent")):
    """Paused at the descent's end."""
    return showing(scene_on(data, *entries, paused_at=10**6), *layers, plots=plots)


@pytest.fixture
def written(monkeypatch):
    """The texts inside a plot's axes, none of which may overlap another."""

    def read(plot):
        found, write = [], Sketch.text

        def spy(sketch, place, text, *arguments, **options):
            if sketch.rect == plot.frame.rect:
                found.append((text, place))
            write(sketch, place, text, *arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(Sketch, "text", spy)
            plot.grab()
        assert not [(a, b) for (a, one), (b, other) in combinations(found, 2) if one.intersects(other)]
        return [text for text, _ in found]

    return read


def scale_ratio(plot):
    frame = plot.frame
    return (
        (frame.x.high - frame.x.low)
        / frame.rect.width()
        / ((frame.y.high - frame.y.low) / frame.rect.height())
    )


def test_ridge_and_lasso_show_together_unasked(launch, written):
    ridge, lasso = (Entry(Model(degree=3, lam=15, penalty=name)) for name in ("ridge", "lasso"))
    app = launch(staged("Line with noise", ridge, lasso))
    contours = app.side(0).picture.subject
    assert scale_ratio(app.side(0)) == pytest.approx(1, abs=0.05)
    for constraint in contours.constraints:
        place = contours.plane.place(constraint.fitted.fit.theta)
        assert np.hypot(*(constraint.touching.corners - place).T).min() < np.ptp(contours.plane.x_range) / 100
    assert app.fit(1).theta[2:].tolist() == [0, 0]
    assert "Ridge" in (texts := written(app.side(0)))
    assert {"Lasso: w₂′ = 0", "Lasso: w₃′ = 0"} & {*texts}


def test_a_bowl_is_round_at_any_size_even_after_a_drag(launch):
    app = launch(staged("Line with noise", Entry()))
    x, y = app.point(3)
    app.drag((x, y), (x, y + 1))
    assert scale_ratio(app.side(0)) == pytest.approx(1, abs=0.05)
    app.tap(app.window.stage.sides[0].grow)
    assert scale_ratio(app.side(0)) == pytest.approx(1, abs=0.05)


def test_the_note_gives_the_line_in_the_stars_weights(launch):
    x = np.arange(2001.0, 2012) + 0.37
    app = launch(staged(Data.of(x, 3 * x - 6000 + np.sin(x)), Entry()))
    note = app.side(0).picture.note.replace("\N{NO-BREAK SPACE}", " ")
    b, w, mean, sd = map(
        float, re.fullmatch(r"★ ŷ = (.+) \+ (.+)z, with z = \(x − (.+)\)/(.+)", note).groups()
    )
    assert (b, w) == pytest.approx(app.side(0).picture.subject.optimum, rel=1e-3)
    assert b + w * (x - mean) / sd == pytest.approx(app.fit().predict(x), abs=0.05)
    assert "w′" in app.side(0).picture.y.label


def test_many_starts_take_the_colour_of_their_minimum(launch, written):
    entry = Entry(Model("tukey", delta=2.0), Descent(alpha=1.0, steps=400))
    app = launch(staged("Two crossing lines", entry, layers=("descent", "starts")))
    tracks = tracks_on(app.context, app.side(0).picture.subject)
    arrived = [each for each in tracks if each.run in latest_race(app.context).basins.reached]
    pairs = {(each.colour, round(each.run.coefficients[0])) for each in arrived}
    assert sorted(intercept for _, intercept in pairs) == [1, 9]
    assert len({colour for colour, _ in pairs}) == 2
    assert {"lowest", "local"} <= {text.partition(",")[0] for text in written(app.side(0))}
    keys = {key.text: key.colour for key in app.canvas.picture.legend}
    assert {(keys["to the lowest minimum"], 1), (keys["to a local minimum"], 9)} == pairs


def test_every_racer_is_named_and_the_axis_says_that_j_is_a_sum(launch, written):
    model, rates = Model(scaling="raw", reduction="sum"), (0.0002, 0.02, 0.0298, 0.03)
    app = launch(staged("Five points", *(Entry(model, Descent(alpha=rate, steps=3000)) for rate in rates)))
    names = {f"α = {rate}" for rate in rates}
    assert names <= {end.text for end in app.side(1).picture.ends}
    assert "sum" in app.side(1).picture.y.label
    assert names <= {text.partition(",")[0] for text in written(app.side(0))}
    app.tap(app.window.stage.sides[0].grow)
    assert names <= {text.partition(",")[0] for text in written(app.side(0))}


def test_no_surface_gives_the_line_away_during_a_guess(launch):
    for plots in (("surface", "surface-3d"), ("scalings",)):
        app = launch(staged("Line with noise", Entry(), plots=plots, layers=("hand",)))
        assert all("give the best line away" in app.side(i).picture.message for i in range(len(plots)))
        app.press("E")
        assert all(app.side(i).picture.subject for i in range(len(plots)))


def test_the_near_wall_hides_the_bottom_of_the_bowl_from_low_down(launch):
    app = launch(staged("Line with noise", Entry(), plots=("surface-3d",)))
    ground = Ground(app.side(0).picture.subject)
    x, y = ground.boxed(*(np.array([part]) for part in ground.contours.optimum))
    for around in (0, 100, 215):
        hidden = [Camera(ground, around, up).is_hidden(x, y, np.zeros(1))[0] for up in (10, 45, 88)]
        assert hidden == [True, False, False]
    assert not Camera(ground, *app.scene.camera).is_hidden(x, y, np.zeros(1))[0]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_standardising_turns_the_valley_into_a_bowl_whatever_the_scenes_rate(launch, scaling):
    entry = Entry(Model(scaling=scaling), Descent(alpha=1e-7, start=(-120.0, -4.0)))
    app = launch(staged("Lee's ten Pokémon", entry, plots=("scalings",)))
    raw, standard = app.side(0).picture.subject
    assert (raw.condition, standard.condition) == pytest.approx((313_418, 1), rel=1e-5)
    assert (raw.run.status, standard.run.status) == ("step_limit", "converged")
    assert raw.run.objectives[0] == pytest.approx(standard.run.objectives[0])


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
    app.show("surface-3d")
    before, scene, plot = screenshot(app.window), app.scene, app.side(0)
    QTest.mousePress(plot, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(plot, QPoint(180, 120))
    app.let_go(QPoint(180, 120), app.side(0))
    assert app.scene.camera != scene.camera
    assert replace(app.scene, camera=scene.camera) == scene
    assert differing_pixels(before, screenshot(app.window)) > 1000


def test_the_surface_holds_its_axes_after_a_drag_without_touching_the_scene(app):
    app.press("End")
    before, (x, y) = app.side(0).picture.y, app.point(0)
    app.drag((x, y), (x, y + 3))
    assert app.side(0).picture.y == before
    assert app.scene.surface_axes is None
    app.press("F")
    assert app.side(0).picture.y != before


def test_the_surface_honours_saved_axes(app):
    x, y = app.side(0).picture.x, app.side(0).picture.y
    saved = (x.low - 1, x.high + 2, y.low - 3, y.high + 4)
    app.look(surface_axes=saved)
    x, y = app.side(0).picture.x, app.side(0).picture.y
    assert (x.low, x.high, y.low, y.high) == saved


def test_the_surface_follows_the_fingers_and_keeps_its_optimum_in_view(app):
    plot = app.side(0)
    left, right, bottom, top = plot.view.contours.axes
    for _ in range(4):  # faster than contours are drawn
        scroll(plot, -30, 2)
    app.settle()
    shift = (right - left) / 20
    assert plot.view.contours.axes == pytest.approx((left + shift, right + shift, bottom, top))
    scroll(plot, -12_000, 0)
    app.settle()
    assert plot.view.contours.axes[0] == pytest.approx(plot.view.contours.optimum[0] - shift)
    pinch(plot, 0.25)
    app.settle()
    assert plot.view.contours.axes[1] - plot.view.contours.axes[0] < (right - left) / 1.2
