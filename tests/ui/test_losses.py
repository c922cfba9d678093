"""The Losses workspace: residuals, pulls, scores and sums of squares."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.edits.model_edits import set_layer
from regviz.document.openings import in_workspace
from regviz.document.scene import Entry, Scene
from regviz.support.numbers import number_text
from regviz.ui.results import selected_fit
from tests.scenes import plain_scene
from tests.ui.afresh import differing_pixels
from tests.ui.staging import BUILDS, scene_on, small
from tests.ui.texts import calls_to, drawn_texts


def test_pointing_at_a_residual_lights_its_point(launch):
    app = launch(small("Line with outliers", workspace="losses"))
    fitted = selected_fit(app.context)
    row = int(fitted.residuals.argmax())
    before = app.canvas.grab().toImage(), app.side(1).grab().toImage()
    app.hover(fitted.residuals[row], fitted.residuals[row] ** 2, app.side(0))
    assert app.context.selection.lit == row
    for old, plot in zip(before, (app.canvas, app.side(1)), strict=True):
        assert differing_pixels(old, plot.grab().toImage()) > 50


def test_each_of_five_losses_wins_on_its_own_score(launch):
    app = launch(small("Line with outliers", workspace="losses"))
    app.menu("Models", "Five losses")
    rows = app.show("cross-scores").view.table.rows
    assert len(rows) == 5
    assert all(index + 1 in row.marked for index, row in enumerate(rows))


def test_a_quantile_band_has_its_shares_of_points_below(launch):
    app = launch(small("Fan-shaped noise", workspace="losses"))
    app.menu("Models", "Quantile band")
    points = app.scene.data.training
    shares = [np.mean(points.y < app.fit(index).predict(points.x)) for index in (1, 2, 3)]
    assert shares == pytest.approx([0.1, 0.5, 0.9], abs=0.011)
    assert {"80% quantile band", "80% least-squares band"} <= {*app.legend()}


def test_sums_of_squares_too_small_to_hold_get_a_sentence(launch):
    scene = small("Five points", workspace="losses", plots={"losses": ("sums",)})
    app = launch(replace(scene, data=replace(scene.data, y=scene.data.y * 1e-200)))
    assert "too small" in app.side(0).picture.message


def test_the_furthest_point_is_labelled_with_its_pull(launch):
    x, y = np.arange(7.0), np.array([5, 6, 7, 0, 9, 10, 11.0])
    squared = 2 * (y - np.polyval(np.polyfit(x, y, 1), x))[3]
    for loss, label in (("mse", f"pull −{-squared:.3g}"), ("mae", "pull −1")):
        layers = frozenset({"fits", "pulls"})
        app = launch(Scene(Data.of(x, y), (Entry(Model(loss)),), layers=layers, axes=(-1, 7, -1, 12)))
        assert [text for text, *_ in drawn_texts(app.canvas) if text.startswith("pull")] == [label]


def test_ssr_is_called_explained_only_where_it_is_a_part_of_sst(launch):
    data = Data.of([*range(10), 20], [*range(1, 11), 0])
    for loss, label in (("mse", "SSR, explained"), ("mae", "SSR, fit to mean")):
        app = launch(Scene(data, (Entry(Model(loss)),), workspace="losses", plots={"losses": ("sums",)}))
        assert label in [text.partition(":")[0] for text, *_ in drawn_texts(app.side(0))]


def test_the_sums_of_squares_on_the_canvas_add_up_only_for_least_squares(launch):
    app = launch(
        in_workspace(
            scene_on("Line with noise", Model()), "losses", "objective", "normal-equations", on=("sums",)
        )
    )
    x, y = app.scene.data.x[:, 0], app.scene.data.y
    line = np.polyval(np.polyfit(x, y, 1), x)
    legend = " ".join(app.legend())
    for name, gaps in (("SST", y - y.mean()), ("SSE", y - line), ("SSR", line - y.mean())):
        assert f"{name} {number_text(gaps @ gaps)}" in legend
    assert f"= {number_text(np.mean((y - line) ** 2))}" in app.side(0).picture.description
    app.set(loss="MAE")
    assert "is not SST" in app.canvas.picture.description
    assert "MAE has no normal equations" in app.side(1).picture.message


def test_pulls_have_one_scale_whichever_model_is_selected(launch):
    scene = set_layer(plain_scene(), "pulls", True)
    scales = [
        calls_to("_draw_pulls", launch(replace(scene, selected=index)).canvas.picture)[0][-1]
        for index in (0, 1)
    ]
    assert scales[0] == scales[1] > 10


def test_in_a_drag_the_side_plots_widen_to_keep_the_outlier_and_never_narrow(launch):
    app = launch(BUILDS["Drag one point far up"]())
    app.hold(app.point(8), (8, 55))
    app.settle()
    miss, loss, pull = app.fit().residuals[8], app.side(0).picture, app.side(1).picture
    assert miss < loss.x.high < 1.2 * miss
    assert (loss.y.high > miss**2, pull.y.high > 2 * miss) == (True, True)
    QTest.mouseMove(app.canvas, place := app.at(8, 20))
    app.settle()
    assert (app.side(0).picture.x, app.side(0).picture.y) == (loss.x, loss.y)
    app.let_go(place)
    assert app.side(0).picture.x.high < miss / 2
