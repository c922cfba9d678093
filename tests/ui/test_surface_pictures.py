"""What the pictures of the loss surface show, and what they keep back."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from regviz.core.data import Data
from regviz.core.descent.run import Descent
from regviz.core.model import SCALINGS, Model
from regviz.document.datasets import DATA_SETS
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.model_edits import with_models
from regviz.document.scene import Entry
from regviz.ui.drawing import Sketch
from regviz.ui.results import latest_race
from regviz.ui.views.landscape import Camera, Ground
from regviz.ui.views.surface import tracks_on
from tests.scenes import plain_scene

END = 10**6


def staged(data, *entries, plots=("surface", "history"), layers=("fits", "descent")):
    scene = DATA_SETS[data](plain_scene()) if isinstance(data, str) else with_data(plain_scene(), data)
    layers = frozenset({"plots", *layers})
    return replace(with_models(scene, entries), plots={"descent": plots}, layers=layers, paused_at=END)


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
    assert {"Ridge", "Lasso: w₂′ = 0"} <= {text.replace("₃", "₂") for text in written(app.side(0))}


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
