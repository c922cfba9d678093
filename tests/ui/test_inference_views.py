"""Standard errors, bands, influence and coefficient paths in the window, against plain linear algebra."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from regviz.analysis.diagnostics import quantiles, sway
from regviz.analysis.fits import _fitted
from regviz.core.data import Data
from regviz.core.inference import Inference
from regviz.core.model import Model
from regviz.document.edits import term_edits, view_edits
from regviz.document.edits.model_edits import four_degrees, keep_selected, set_model
from regviz.document.openings import in_workspace
from regviz.document.scene import Narration
from regviz.ui.views.influence import _contour
from tests.ui.afresh import differing_pixels
from tests.ui.staging import BUILDS, scene_on


def scene_with(*plots, data="Line with outliers", on=()):
    return in_workspace(scene_on(data), "losses", *plots, on=on)


def number(text):
    return float(text.replace("−", "-").removesuffix("."))


def test_the_table_says_how_sure_the_slope_is(launch):
    app = launch(scene_with("coefficients", data="Anscombe I"))
    app.tap(app.window.stage.sides[0].grow)
    line = stats.linregress(app.scene.data.x[:, 0], app.scene.data.y)
    reach, row = stats.t.ppf(0.975, 9) * line.stderr, app.table(app.side(0))[1]
    shown = [number(row[title]) for title in ("MSE", "Std. error", "t", "95% from", "to")]
    expected = [line.slope, line.stderr, line.slope / line.stderr, line.slope - reach, line.slope + reach]
    assert shown == pytest.approx(expected, rel=5e-3)
    assert number(row["p"]) == pytest.approx(line.pvalue, abs=5e-5)


def test_models_stand_side_by_side_and_say_why_they_have_no_errors(launch):
    app = launch(four_degrees(scene_with("coefficients", data="Noisy sine")))
    rows, data = app.table(app.side(0)), app.scene.data
    for degree in (0, 1, 3, 9):
        cells = [row[f"degree {degree}"] for row in rows]
        expected = np.polynomial.polynomial.polyfit(data.x[:, 0], data.y, degree)
        assert [*map(number, cells[: degree + 1])] == pytest.approx(expected, rel=1e-3)
        assert not any(cells[degree + 1 :])
    app.tap(app.card(3))
    assert "more points than coefficients" in app.side(0).picture.note


def test_rounding_is_not_shown_as_a_coefficient_or_as_noise(launch):
    app = launch(
        set_model(keep_selected(scene_with("coefficients", "influence", data="Five points")), degree=3)
    )
    assert [row["Estimate"] for row in app.table(app.side(0))] == ["1", "1", "0", "0"]
    assert "passes through every point" in app.side(1).picture.message


def test_bands_and_a_typed_prediction_follow_a_drag(launch):
    app = launch(scene_with("loss", data="Anscombe I", on=("confidence", "prediction")))
    assert [key.text[:14] for key in app.canvas.picture.legend] == ["95% confidence", "95% prediction"]
    app.set(predict_at=10)
    place = app.hold(app.point(0), (10, 5))
    app.settle()
    x, y = app.scene.data.x[:, 0], app.scene.data.y
    line = stats.linregress(x, y)
    sigma = np.sqrt(np.sum((y - line.intercept - line.slope * x) ** 2) / 9)
    middle, h = line.intercept + 10 * line.slope, 1 / 11 + (10 - x.mean()) ** 2 / (11 * x.var())
    for what, noise in (("true curve", 0), ("new point", 1)):
        reach = stats.t.ppf(0.975, 9) * sigma * np.sqrt(h + noise)
        low, _, high = app.canvas.picture.description.split(what)[1].replace(";", " ").split()[:3]
        assert [number(low), number(high)] == pytest.approx([middle - reach, middle + reach], rel=1e-3)
    app.let_go(place)
    app.set(lam=5)
    assert "need λ = 0" in app.canvas.picture.description


def test_the_work_that_grows_with_the_points_is_off_the_windows_thread(launch, monkeypatch):
    threads, root = set(), Inference._root.func

    def spy(self):
        threads.add(threading.current_thread())
        return root(self)

    monkeypatch.setattr(Inference._root, "func", spy)
    app = launch(scene_with("coefficients", "influence", on=("confidence",)))
    app.set(predict_at=3)
    app.drag(app.point(3), (5, 15))
    assert threads
    assert threading.main_thread() not in threads


def left_out(x, y):
    """Leverage, studentized residual and Cook's distance, by refitting a line without each point."""
    design = np.column_stack([np.ones(len(x)), x])
    hat = design @ np.linalg.pinv(design)
    variance, found = np.sum((y - hat @ y) ** 2) / (len(x) - 2), []
    for i in range(len(x)):
        weights, (sse,), *_ = np.linalg.lstsq(np.delete(design, i, 0), np.delete(y, i))
        t = (y - hat @ y)[i] / np.sqrt(sse / (len(x) - 3) * (1 - hat[i, i]))
        found.append((hat[i, i], t, np.sum((hat @ y - design @ weights) ** 2) / (2 * variance)))
    return np.transpose(found)


def test_influence_follows_a_drag_and_shares_the_hover(launch):
    app = launch(scene_with("influence", "qq"))
    place = app.hold(app.point(10), (9.9, 2))
    app.settle()
    marks, (h, t, cook) = app.side(0).picture.subject, left_out(app.scene.data.x[:, 0], app.scene.data.y)
    assert np.array([marks.x, marks.y]) == pytest.approx(np.array([h, t]))
    assert app.side(0).picture.note.startswith(f"point 11: leverage {h[10]:.3g}")
    assert [_contour(2, 18, d, h[[i]])[0] for i, d in enumerate(cook)] == pytest.approx(abs(t))
    app.let_go(place)
    app.press("Esc")
    others = app.canvas, app.side(1)
    before = [plot.grab().toImage() for plot in others]
    app.hover(h[19], t[19], app.side(0))
    assert app.context.selection.lit == 19
    assert all(
        differing_pixels(old, plot.grab().toImage()) > 50 for old, plot in zip(before, others, strict=True)
    )


def test_among_many_points_the_extremes_are_drawn():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 30_000))
    x[1234], y[4321] = 40, -30
    fitted = _fitted(Data.of(x, y), Model())
    swaying, sorted_ = sway(fitted), quantiles(fitted)
    assert {1234, 4321} <= {*swaying.drawn}
    assert 4321 in sorted_.drawn
    assert max(len(swaying.drawn), len(sorted_.drawn)) < 3000
    assert sorted_.x == pytest.approx(stats.norm.ppf((stats.rankdata(sorted_.y) - 0.5) / len(x)))
    assert sorted_.line == pytest.approx((0, 1), abs=0.03)


def test_lasso_paths_are_signed_named_and_reach_zero(launch):
    scene = keep_selected(scene_with("weight-paths", "coefficients", data="Stack loss"))
    scene = term_edits.toggle_predictor(term_edits.toggle_predictor(scene, 1), 2)
    app = launch(set_model(scene, penalty="lasso", lam=30.0))
    picture, paths, points = app.side(0).picture, app.result("paths lasso"), app.scene.data.training
    z = stats.zscore(points.x)
    free = dict(zip(points.names, np.linalg.lstsq(z, points.y)[0], strict=True))
    assert {end.text: end.y for end in picture.ends} == pytest.approx(free)
    assert free["acid_conc"] < 0
    assert picture.y.kind == "linear"
    assert picture.x.share(0.0) > picture.x.share(30.0)
    last = 2 * abs(z.T @ points.y).max()  # above this λ, every weight is 0
    assert (~paths.weights.any(axis=1)).tolist() == [lam > last for lam in paths.lams]
    assert min(lam for lam in paths.lams if lam > last) < 1.1 * last
    assert "1 of 3 weights is exactly 0" in picture.note
    assert app.table(app.side(1))[3]["Estimate"] == "0"
    app.click(100, 1, app.side(0))
    assert app.scene.model.lam == 100


def test_ridge_and_the_lasso_have_a_panel_of_paths_each_and_share_a_click(launch):
    app = launch(BUILDS["Ridge beside lasso: the weights' paths"]())
    app.window.resize(1280, 720)
    app.settle()
    ridge, lasso = app.side(0).picture.panels
    assert (ridge.title.text, lasso.title.text) == ("ridge", "lasso")
    assert ("none of 7" in ridge.note, "6 of 7" in lasso.note) == (True, True)
    app.click(1, 1, app.side(0))
    assert [entry.model.lam for entry in app.scene.models] == [1, 1]


def test_a_point_far_along_x_stands_out_on_the_q_q_plot(launch):
    app = launch(BUILDS["Leverage and influence"]())
    assert app.side(0).picture.note.startswith("point 15")
    app.drag(app.point(14), (23, 7.6))
    _, studentized, _ = left_out(app.scene.data.x[:, 0], app.scene.data.y)
    assert app.side(1).picture.subject.y == pytest.approx(studentized)
    assert studentized[14] < -5


def test_a_prediction_beyond_the_view_is_brought_into_it(launch):
    app = launch(BUILDS["How sure is the slope?"]())
    before = app.scene.axes
    app.set(predict_at=5)
    assert app.scene.axes == before
    app.set(predict_at=30)
    low, high = Inference(app.fit()).interval(np.array([[30.0]]), "prediction")[0]
    left, right, bottom, top = app.scene.axes
    assert left < 0 < 30 < right
    assert bottom < low < high < top


def test_a_lone_point_off_an_exact_line_is_infinitely_far_from_it():
    y = np.arange(1.0, 11.0)
    y[7] = 30
    assert sway(_fitted(Data.of(np.arange(10), y), Model())).y[7] == np.inf


def test_the_table_keeps_the_answer_back_with_the_fits(launch):
    scene = keep_selected(scene_with("coefficients", data="Anscombe I"))
    app = launch(replace(scene, narration=Narration("Guess", "What is the slope?", "A half.")))

    def tells():
        return "0.5001" in app.side(0).picture.description + str(app.side(0).view.table)

    assert not tells()
    app.press("PgDown")
    assert tells()
    app.press("E")
    assert not tells()
    assert "Hidden" in app.side(0).picture.message


def test_a_far_point_is_read_out_even_while_it_does_no_harm(launch):
    x = np.r_[:10, 40]
    data = Data.of(x, x + np.r_[0, 1, -1, -1, 1, 1, -1, -1, 1, 0, 0])
    app = launch(scene_with("influence", data=data))
    h, _, cook = left_out(app.scene.data.x[:, 0], app.scene.data.y)
    assert cook.argmax() != h.argmax() == 10
    assert app.side(0).picture.note.startswith("point 11:")


def test_the_diagonal_is_no_models_and_the_predictions_say_whose_they_are(launch):
    app = launch(view_edits.plot_against(scene_with("qq", data="Stack loss"), None))
    (key,) = app.canvas.picture.legend
    assert (key.text, key.colour) == ("perfect prediction", app.context.theme.faint)
    assert "Predicted by MSE" in app.canvas.picture.description
