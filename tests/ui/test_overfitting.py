"""The Overfitting workspace: sweeps, folds, verdicts and test points."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.model_selection import KFold

import regviz
from regviz.core.data import Role
from regviz.core.model import Model
from regviz.core.validation.splits import Validation
from regviz.document.edits import test_set_edits
from regviz.document.edits.test_set_edits import split_test
from regviz.document.layers import LAYERS
from regviz.document.openings import in_workspace
from regviz.document.scene import Study
from regviz.support.numbers import number_text
from regviz.ui.results import sweep_by
from regviz.ui.views.split import folds_strip
from tests.lessons.claims import scene_of
from tests.scenes import plain_scene
from tests.ui.driver import LEFT, send_key
from tests.ui.staging import BUILDS, scene_on, small, view_pairs
from tests.ui.texts import drawn_texts, text_boxes


def sweep(app):
    return sweep_by(app.context, "degree").value


def test_lees_table_comes_out_and_a_click_applies_a_degree(launch):
    app = launch(small("Lee's ten Pokémon", workspace="overfitting"))
    app.set(scheme="Leave one out", max_degree=5)
    assert np.sqrt(sweep(app).train[1:, 0]) == pytest.approx([100.96, 48.84, 48.39, 47.04, 40.55], abs=0.01)
    assert np.sqrt(sweep(app).validation[1:, 0]) == pytest.approx([173, 63, 700, 6356, 14847], abs=0.5)
    for degree, verdict in ((0, "Underfitting"), (2, "About right"), (5, "Overfitting")):
        app.click(degree, app.side(0).frame.y.at(0.5), app.side(0))
        assert app.scene.model.degree == degree
        assert app.side(1).picture.description.startswith(verdict)


def test_folds_can_be_stepped_through_and_a_row_chosen(launch):
    app = launch(small(workspace="overfitting"))
    app.tap(app.row("show-folds").box)
    table, held = app.show("folds"), []
    for number in range(1, 11):
        assert f"Fold {number} of 10" in app.canvas.picture.description
        held += app.result("fold").held_rows.tolist()
        app.press(".")
    assert sorted(held) == list(range(10))
    app.tap_cell(table.cells, 3, 1)
    assert app.scene.model.degree == 3


def test_the_sweep_names_no_best_until_the_last_fold(launch):
    app = launch(small(workspace="overfitting"))
    app.tap(app.row("show-folds").box)
    plot = app.show("degree-sweep")
    app.press(".")
    assert (plot.picture.legend, plot.picture.ends[1].text) == ((), "folds 1 to 2")
    app.press(*"." * 8)
    assert plot.picture.legend[0].text.startswith("best")


@pytest.mark.parametrize(("settings", "words"), [({"folds": 11}, "11 folds"), ({"degree": 9}, "too few")])
def test_folds_that_cannot_work_get_a_plain_message(launch, settings, words):
    app = launch(small(workspace="overfitting"))
    app.tap(app.row("show-folds").box)
    app.set(**settings)
    assert words in app.canvas.picture.description
    assert "on its held-out points" not in app.canvas.picture.description


def test_sealed_points_leak_nowhere_and_change_no_fit_or_choice(launch):
    scene = test_set_edits.second_test(
        test_set_edits.draw_test(small(layers=frozenset(LAYERS) - {"hand", "starts"}))
    )
    y = np.where(scene.data.roles == Role.TRAINING, scene.data.y, 0.7 - 0.5 * scene.data.y)
    pictures = []
    for data in (scene.data, replace(scene.data, y=y)):
        app, seen = launch(replace(scene, data=data, paused_at=100)), {}
        for workspace, pair in view_pairs():
            app.look(workspace=workspace, plots={workspace: pair})
            app.press("P")
            picture = app.window.stage.grab().toImage()
            seen[pair] = picture, [plot.accessibleDescription() for plot in app.plots]
        app.press("3")
        app.show("degree-sweep")
        best = sweep(app).best
        seen["fit"] = app.fit().coefficients.tolist()
        seen["choice"] = best.degree, best.lam, best.validation
        assert app.table()[0]["test MSE"] == "sealed"
        app.tap(app.row("show-test").box)
        pictures.append((seen, float(app.table()[0]["test MSE"])))
        app.window.hide()
    (one, one_score), (other, other_score) = pictures
    assert [name for name in one if one[name] != other[name]] == []
    assert one_score != other_score


def test_test_points_can_be_split_off_clicked_in_and_returned(launch):
    app = launch(small("Line with outliers", workspace="overfitting"))
    app.menu("Data", "Test points", "Set 30%")
    assert (app.fit().n, len(app.scene.data.tests[0])) == (14, 6)
    fit = app.fit().coefficients
    app.menu("Data", "Test points", "Clicks add")
    app.click(2, 18)
    assert len(app.scene.data.tests[0]) == 7
    assert app.fit().coefficients == pytest.approx(fit, rel=1e-14)
    app.menu("Data", "Test points", "Return them")
    assert app.fit().n == 21


def test_the_verdict_and_the_sweep_use_the_folds_of_cross_validate(app):
    app.press("3")
    assert app.side(1).picture.description.startswith("About right")
    assert app.row("folds").field.text() == "10"
    simplest = regviz.cross_validate(app.scene.data.x, app.scene.data.y, range(10)).simplest.degree
    assert f"simplest within one standard error: {simplest}" in app.legend(app.side(0))


def test_six_noise_columns_overfit(launch):
    app = launch(scene_on("Line with noise", Model(), workspace="overfitting"))
    for _ in range(6):
        app.pick(app.window.predictors_button, "Add a noise column")
    assert app.side(1).picture.description.startswith("Overfitting")


def test_a_training_error_of_zero_is_drawn_at_zero(launch):
    app = launch(scene_on("Noisy sine", Model(degree=9), workspace="overfitting"))
    axis = app.side(0).frame.y
    assert axis.at(axis.share(0.0)) == 0
    assert 0 < axis.share(0.0) < axis.share(axis.low / 2) < axis.share(axis.low)


def test_folds_are_revealed_in_turn_and_the_winner_last(launch):
    study = Study(Validation("kfold", folds=3), max_degree=3)
    app = launch(
        in_workspace(replace(plain_scene(), study=study), "overfitting", "folds", "reading", on=("folds",))
    )
    for filled in (2, 3, 6):
        rows, is_last = app.side(0).view.table.rows, filled == 6
        assert {sum(map(bool, row.cells)) for row in rows} == {filled}
        assert sum(len(row.marked) for row in rows) == is_last
        assert bool(app.side(1).picture.message) != is_last
        app.press(".")


def test_some_of_the_folds_are_shown_only_while_stepping(launch):
    scene = in_workspace(BUILDS["3-fold validation"](), "overfitting", "folds", on=("plots",), off=("folds",))
    scene = replace(
        scene, study=replace(scene.study, validation=replace(scene.study.validation, scheme="loo"))
    )
    app = launch(scene)
    assert app.side(0).view.table.header == ("Degree", "pooled", "± SD")
    app.tap(app.row("show-folds").box)
    assert "▸ fold 1" in app.side(0).view.table.header


def test_an_arrow_key_skips_no_lambda(launch):
    app = launch(in_workspace(plain_scene(), "overfitting", "lambda-sweep"))
    low, high = app.side(0).picture.subject[5:7]
    for key, expected in (("Right", high), ("Left", low)):
        app.set(lam=(low + high) / 2)
        send_key(key, app.side(0))
        assert app.scene.model.lam == expected


@pytest.mark.parametrize(("n", "k"), [(10, 3), (23, 10), (101, 50)])
def test_the_strip_of_the_split_has_the_folds_of_scikit_learn(n, k):
    for fold, (training, held) in enumerate(KFold(k).split(np.arange(n))):
        strip = folds_strip(n, Validation(folds=k), fold)
        assert [part.size for part in strip.totals] == [len(training), len(held)]
        place = [part.use for part in strip.parts].index("validation")
        assert sum(part.size for part in strip.parts[:place]) == held[0]


def test_a_click_on_the_strip_of_the_split_holds_that_fold_out(launch):
    scene = split_test(in_workspace(scene_on("Line with outliers", Model()), "overfitting", "split", "folds"))
    app = launch(replace(scene, study=replace(scene.study, validation=Validation(folds=2))))
    plot, n, tests = app.side(0), len(scene.data.training), len(scene.data.tests[0])
    place = QPoint(round(plot.width() * 0.55), round(plot.frame.rect.top() + 0.35 * plot.frame.rect.height()))
    QTest.mouseClick(plot, LEFT, pos=place)
    app.settle()
    assert app.scene.study.fold == 1
    assert f"{n - n // 2} training, {n // 2} validation, {tests} test, sealed" in plot.picture.description


def test_the_lowest_test_error_is_told_only_while_the_test_set_is_open(launch):
    scene = scene_of("overfitting", "Test error falls, then rises")
    points, test = scene.data.training, scene.data.tests[0]
    least = np.mean((np.polyval(np.polyfit(points.x[:, 0], points.y, 3), test.x[:, 0]) - test.y) ** 2)
    app = launch(scene)
    assert {f"lowest test error: {number_text(least)}", "training", "test"} <= text_boxes(app.side(0)).keys()
    assert "validation" not in text_boxes(app.side(0))
    app.tap(app.row("show-test").box)
    assert [text for text in text_boxes(app.side(0)) if "test" in text] == [
        "Open a test set to see its error."
    ]


def test_folds_give_way_to_the_pooled_score(launch):
    app = launch(scene_of("cross-validation", "With few points, leave one out"))
    app.present()
    drawn = drawn_texts(app.side(0))
    assert [room.contains(box) for text, box, room in drawn if text in ("pooled", "± SD")] == [True, True]
