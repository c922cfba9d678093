"""A panel for each model or group, with every layer and drag live in all."""

import re
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from regviz.analysis.fits import fit_all
from regviz.core.simulation.resampling import Sampling
from regviz.document.edits import data_edits
from regviz.document.edits.model_edits import keep_selected, set_layer
from regviz.document.layers import LAYERS, WORKSPACES
from regviz.document.openings import empty_scene, opening_scene
from regviz.ui import results
from regviz.ui.state.workers import Queue
from tests.ui.driver import PATIENCE_SECONDS, wait_until
from tests.ui.staging import BUILDS
from tests.ui.texts import calls_to


def panel(app, index):
    """What the driver needs of a plot."""
    return SimpleNamespace(frame=app.canvas.frames[index], widget=app.canvas)


def titles(app):
    return [each.title.text for each in app.canvas.picture.panels]


def figure(picture, name):
    return float(re.search(rf"{name}\s([\d.]+)", picture.note)[1])


def assert_each_group_has_its_own_line(app):
    data = app.scene.data
    for group, picture in enumerate(app.canvas.picture.panels):
        x, y = data.x[data.groups == group, 0], data.y[data.groups == group]
        ((fit, *_),) = calls_to("draw_fit", picture)
        assert fit.predict(x[:, None]) == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))
        assert figure(picture, "R²") == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, abs=1e-3)
        assert len(calls_to("_draw_sticks", picture)[0][0][1].residuals) == len(x)


def test_the_switch_is_there_only_with_something_to_compare(launch):
    app = launch(opening_scene())
    app.tap(app.window.panels_button)
    assert (titles(app), app.window.invitation.isVisible()) == (["MSE", "MAE"], False)
    app.pick(app.window.show_button, "Side by side")
    assert (titles(app), app.window.panels_button.isChecked()) == ([], False)
    app.context.editor.look(keep_selected)
    app.settle()
    assert not app.window.panels_button.isVisible()


def test_panels_of_rival_losses_each_win_on_their_own_score(launch):
    app = launch(set_layer(opening_scene(), "panels", True))
    squared, absolute = app.canvas.picture.panels
    assert figure(squared, "training MSE") < figure(absolute, "training MSE")
    assert figure(absolute, "training MAE") < figure(squared, "training MAE")


def test_a_click_selects_a_panels_model_and_a_drag_in_any_moves_every_fit(launch):
    app = launch(BUILDS["Degrees 0, 1, 3 and 9"]())
    count = len(app.scene.data)
    app.click(0.5, 1.8, panel(app, 2))
    assert (app.scene.model.degree, len(app.scene.data)) == (3, count)
    assert [each.is_selected for each in app.canvas.picture.panels] == [False, False, True, False]
    app.drag(app.point(4), (0.45, 1.5), panel(app, 1))
    assert app.point(4) == pytest.approx((0.45, 1.5), abs=0.03)
    points = app.scene.data.training
    x, y = points.x[:, 0], points.y
    for degree, picture in zip((0, 1, 3), app.canvas.picture.panels, strict=False):
        ((fit, *_),) = calls_to("draw_fit", picture)
        assert fit.predict(points.x) == pytest.approx(np.polyval(np.polyfit(x, y, degree), x))
        assert "test" not in picture.note


def test_each_degree_has_its_own_cloud_and_bias(launch):
    app = launch(BUILDS["Degrees 1, 3 and 9 on many samples"]())
    assert titles(app) == ["Degree 1", "Degree 3", "Degree 9"]
    panels, gaps = app.canvas.picture.panels, []
    for picture in panels:
        ((cloud, truth, _),) = calls_to("_draw_bias", picture)
        inside = (cloud.x > 0) & (cloud.x < 1)
        gaps.append(np.mean((cloud.average - truth.truth(cloud.x))[inside] ** 2))
    assert [figure(each, "bias²") for each in panels] == pytest.approx(gaps, abs=0.015)
    low, middle, high = (figure(each, "variance") for each in panels)
    assert low < middle < high


def test_anscombes_four_are_edited_one_by_one(launch):
    app = launch(BUILDS["Anscombe's four"]())
    assert titles(app) == ["set I", "set II", "set III", "set IV"]
    assert_each_group_has_its_own_line(app)
    app.drag((13, 12.74), (13, 8), panel(app, 2))
    app.click(16, 4, panel(app, 3))
    assert np.bincount(app.scene.data.groups).tolist() == [11, 11, 11, 12]
    assert app.scene.data.y[app.scene.data.groups == 2].max() < 9
    assert [len(calls_to("_draw_highlight", each)) > 0 for each in app.canvas.picture.panels] == [0, 0, 0, 1]
    assert_each_group_has_its_own_line(app)
    app.context.editor.look(data_edits.clear)
    app.settle()
    assert titles(app) == []


def test_anscombes_residuals_have_a_panel_each_and_share_the_hover(launch):
    app = launch(BUILDS["Anscombe's four"]())
    app.press("PgDown")
    plot, data = app.side(0), app.scene.data
    assert [each.title.text for each in plot.picture.panels] == titles(app)
    app.hover(13, 3.24, SimpleNamespace(frame=plot.frames[2], widget=plot))
    assert data.y[app.context.selection.lit] == 12.74


def test_each_panel_of_a_category_has_its_levels_equations(launch):
    notes = [each.note for each in launch(BUILDS["Species as a term"]()).canvas.picture.panels]
    assert [note.count("ŷ =") for note in notes] == [0, 3, 3]
    assert notes[1].count("0.1999x") == 3


def test_a_panels_samples_wait_for_its_fit_when_its_model_takes_other_predictors(launch, monkeypatch):
    scene = replace(BUILDS["Species as a term"](), workspace="variance")
    app = launch(replace(scene, study=replace(scene.study, sampling=Sampling(samples=5))))
    may_fit = Event()

    def fit_when_told(*arguments):
        may_fit.wait(PATIENCE_SECONDS)
        return fit_all(*arguments)

    monkeypatch.setattr(results, "fit_all", fit_when_told)
    pooled, *others = app.scene.models
    wider = replace(pooled, predictors=app.scene.data.predictors)
    app.context.editor.look(lambda scene: replace(scene, models=(wider, *others)))
    wait_until(lambda: not app.context.workers.is_busy(Queue.STUDY, Queue.PLOT))
    waiting = [not calls_to("_draw_cloud", each) for each in app.canvas.picture.panels]
    may_fit.set()
    app.settle()
    assert (waiting, app.crashes) == ([True, False, False], [])
    assert all(calls_to("_draw_cloud", each) for each in app.canvas.picture.panels)


def test_four_degrees_names_no_winner(launch):
    app = launch(opening_scene("overfitting"))
    app.menu("Models", "Four degrees")
    assert (len(titles(app)), app.scene.model.degree, app.plots) == (4, 0, [app.canvas])


@pytest.mark.parametrize(
    "name", ["Anscombe's four", "Species as a term", "Ridge beside lasso: the weights' paths"]
)
def test_every_layer_draws_in_panels(launch, name):
    scene = replace(BUILDS[name](), layers=frozenset(LAYERS) - {"plots", "scores", "starts"})
    app = launch(replace(scene, study=replace(scene.study, max_degree=1)))
    for workspace in WORKSPACES:
        app.context.editor.look(lambda scene, workspace=workspace: replace(scene, workspace=workspace))
        app.settle()
        app.canvas.grab()
        assert len(titles(app)) > 1
        assert all(calls_to("_draw_sticks", each) for each in app.canvas.picture.panels)


def test_a_race_of_rates_with_no_points_says_why_not(launch):
    app = launch(empty_scene())
    app.menu("Models", "Race four rates")
    assert "no points to fit" in app.news


def test_a_remark_stands_above_the_plot_and_moves_no_axis(launch):
    app = launch(set_layer(opening_scene(), "plots", False))
    before = app.canvas.frame.rect.top()
    app.pick(app.window.show_button, "Fit by hand")
    assert app.canvas.picture.note.startswith("Your line's")
    assert app.canvas.frame.rect.top() == before


def test_choosing_a_degree_that_a_panel_has_selects_it_and_makes_no_twin(launch):
    app = launch(BUILDS["Degrees 0, 1, 3 and 9"]())
    app.press("PgDown", "PgDown")
    app.click(3, 0.3, app.side(0))
    assert ([entry.model.degree for entry in app.scene.models], app.scene.selected) == ([0, 1, 3, 9], 2)
    app.click(5, 0.3, app.side(0))
    assert [entry.model.degree for entry in app.scene.models] == [0, 1, 5, 9]
