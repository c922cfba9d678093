"""The plots beside the canvas, and the studies behind them."""

import re
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from regviz.core.data import Role
from regviz.core.losses import LOSSES
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits
from regviz.document.edits.model_edits import set_descent, set_model
from regviz.document.layers import LAYERS
from regviz.document.scene import Study
from regviz.ui.drawing.picture import Picture
from regviz.ui.drawing.view import View
from regviz.ui.results import selected_fit, sweep_by
from regviz.ui.state.runner import Runner
from regviz.ui.state.workers import Queue
from regviz.ui.views import BY_WORKSPACE, EVERYWHERE, VIEWS, view_type
from tests.scenes import plain_scene
from tests.ui.afresh import colours, differing_pixels
from tests.ui.driver import send_key, wait_until


def small(name="Noisy sine", **changes):
    """With studies that are soon done, whatever the loss."""
    scene = set_descent(DATA_SETS[name](plain_scene()), steps=100)
    study = Study(max_degree=3, sampling=replace(scene.study.sampling, samples=4))
    return replace(scene, **{"study": study} | changes)


def every_view(app):
    """Puts each beside the canvas in turn, in its own workspace."""
    for workspace, views in BY_WORKSPACE.items():
        app.tap(app.window.top_bar.tabs[workspace])
        for name in EVERYWHERE | views if workspace == "losses" else views:
            app.pick(app.window.stage.sides[0].picker, view_type(name).title)
            assert app.scene.side_plots[0] == name
            app.canvas.setFocus()
            app.press("End")
            yield name


def show(app, name, slot=0):
    app.pick(app.window.stage.sides[slot].picker, view_type(name).title)
    return app.side(slot)


def sweep(app):
    return sweep_by(app.context, "degree").value


@pytest.mark.parametrize("loss", LOSSES)
def test_each_view_shows_something(launch, loss):
    other = "mae" if loss == "mse" else "mse"
    scene = set_model(set_model(small(selected=1), loss=other), degree=1)
    app = launch(set_model(replace(scene, selected=0), loss=loss, degree=2))
    for name in every_view(app):
        slot = app.window.stage.sides[0]
        shown = slot.table if name == "points" else slot.plot
        if name == "normal-equations" and loss != "mse":
            assert "MSE" in slot.plot.picture.message
            continue
        assert name == "points" or not slot.plot.picture.message, name
        image = colours(shown.grab().toImage())[20:-50, 70:-10]
        assert (image != image[-1, -1]).any(axis=2).sum() > 100, name


def test_each_layer_changes_the_picture(launch):
    scene = data_edits.second_test(data_edits.draw_test(small("Line with outliers")))
    groups = (np.arange(len(scene.data)) % 2).astype(np.int32)
    data = replace(
        scene.data.with_role(2, Role.MUTED), groups=groups, group_labels=("a", "b"), group_name="g"
    )
    data = replace(data, point_names=tuple(f"name {row}" for row in range(len(data))))
    scene = set_model(replace(scene, data=data, paused_at=1), loss="huber", lam=3.0)
    quantiles = [replace(scene.entry, model=replace(scene.model, loss="quantile", tau=t)) for t in (0.1, 0.9)]
    plain = replace(scene.entry, model=replace(scene.model, loss="mse", lam=0.0))
    models = tuple(replace(e, colour=c) for c, e in enumerate([scene.entry, plain, *quantiles]))
    app = launch(replace(scene, models=models))
    for name, layer in LAYERS.items():
        needs_least_squares = name in ("limits", "confidence", "prediction")
        where_it_applies = {"workspace": layer.workspace or "descent", "selected": int(needs_least_squares)}
        app.context.editor.look(partial(replace, **where_it_applies))
        curve = {"basis": "spline", "degree": 3} if name == "knots" else {"basis": "polynomial", "degree": 1}
        app.context.editor.look(partial(set_model, **curve))
        app.settle()
        before = app.window.centralWidget().grab().toImage()
        app.pick(app.window.show_button, layer.title)
        assert differing_pixels(before, app.window.centralWidget().grab().toImage()) > 150, name
        app.press("Ctrl+Z")


def test_hidden_views_ask_for_nothing(launch, monkeypatch):
    app, asked, submit = launch(small(workspace="overfitting")), set(), Runner.submit

    def spy(runner, request, job):
        asked.update([request.name] * (job is not None and request.name != "autosave"))
        submit(runner, request, job)

    def work_for_an_edit():
        asked.clear()
        app.press("Return")
        return set(asked)

    monkeypatch.setattr(Runner, "submit", spy)
    assert work_for_an_edit() == {"fits", "sweep degree", "verdict"}
    app.tap(app.window.stage.canvas.grow)
    assert work_for_an_edit() == {"fits"}
    app.press("Z", "2")
    assert work_for_an_edit() == {"fits"}
    app.press("1")
    with_plots = work_for_an_edit()
    app.menu("View", "Show", "Side plots")
    assert work_for_an_edit() < with_plots
    asked.clear()
    app.press("Ctrl+D", "N", "Space")
    assert not asked


def test_a_long_study_does_not_hold_up_the_fit(launch):
    app = launch(set_model(data_edits.generate(small(), n=200), loss="tukey"))
    long = Study(max_degree=20, sampling=replace(app.scene.study.sampling, samples=1000))
    app.context.editor.look(lambda scene: replace(scene, study=long, workspace="variance"))
    wait_until(lambda: app.side(0).picture.progress is not None)
    send_key("Return", app.canvas)
    wait_until(lambda: app.fit().n == 201)
    assert app.context.workers.is_pending("parts degree")
    app.press("2")
    assert not app.context.workers.is_busy()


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
    rows = show(app, "cross-scores").view.table.rows
    assert len(rows) == 5
    assert all(index + 1 in row.marked for index, row in enumerate(rows))


def test_a_quantile_band_has_its_shares_of_points_below(launch):
    app = launch(small("Fan-shaped noise", workspace="losses"))
    app.menu("Models", "Quantile band")
    points = app.scene.data.training
    shares = [np.mean(points.y < app.fit(index).predict(points.x)) for index in (1, 2, 3)]
    assert shares == pytest.approx([0.1, 0.5, 0.9], abs=0.011)
    assert {"80% quantile band", "80% least-squares band"} <= {key.text for key in app.canvas.picture.legend}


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
    table, held = show(app, "folds"), []
    for number in range(1, 11):
        assert f"Fold {number} of 10" in app.canvas.picture.description
        held += app.result("fold").held_rows.tolist()
        app.press(".")
    assert sorted(held) == list(range(10))
    app.tap(table.cells.viewport(), table.cells.visualRect(table.cells.model().index(3, 1)).center())
    assert app.scene.model.degree == 3


def test_the_sweep_names_no_best_until_the_last_fold(launch):
    app = launch(small(workspace="overfitting"))
    app.tap(app.row("show-folds").box)
    sweep = show(app, "degree-sweep")
    app.press(".")
    assert (sweep.picture.legend, sweep.picture.ends[1].text) == ((), "folds 1 to 2")
    app.press(*"." * 8)
    assert sweep.picture.legend[0].text.startswith("best")


@pytest.mark.parametrize(("settings", "words"), [({"folds": 11}, "11 folds"), ({"degree": 9}, "too few")])
def test_folds_that_cannot_work_get_a_plain_message(launch, settings, words):
    app = launch(small(workspace="overfitting"))
    app.tap(app.row("show-folds").box)
    app.set(**settings)
    assert words in app.canvas.picture.description
    assert "on its held-out points" not in app.canvas.picture.description


def test_sealed_points_leak_nowhere_and_change_no_fit_or_choice(launch):
    scene = data_edits.second_test(data_edits.draw_test(small(layers=frozenset(LAYERS) - {"hand", "starts"})))
    y = np.where(scene.data.roles == Role.TRAINING, scene.data.y, 0.7 - 0.5 * scene.data.y)
    pictures = []
    for data in (scene.data, replace(scene.data, y=y)):
        app = launch(replace(scene, data=data))
        seen = {}
        for name in every_view(app):
            app.press("P")
            stage = app.window.stage
            seen[name] = stage.grab().toImage(), [plot.accessibleDescription() for plot in app.plots]
        app.press("3")
        show(app, "degree-sweep")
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


def test_a_generator_draws_seeded_samples_and_a_fit_can_become_the_truth(launch):
    app = launch(small("Five points", workspace="variance"))
    assert app.side(0).picture.y.label == "variance"
    assert "bootstrap" in " ".join(key.text for key in app.canvas.picture.legend)
    app.menu("Data", "Adopt the fit")
    assert app.scene.truth.truth([10.0]) == pytest.approx([11])
    app.set(shape="Sine", n=30, noise=0.1)
    first = app.scene.data.y
    assert first == pytest.approx(
        SyntheticData("sine", n=30, noise=0.1, seed=app.scene.generator.seed).draw().y
    )
    app.press("D")
    assert not np.allclose(app.scene.data.y, first)
    *parts, total = map(float, re.findall(r"[\d.]*\d(?= |$)", app.side(0).picture.note))
    assert sum(parts) == pytest.approx(total, rel=0.01)
    assert parts[2] == pytest.approx(0.01)


def test_the_probe_follows_a_drag(launch):
    app = launch(small(workspace="variance"))
    left, right, bottom, _ = app.scene.axes
    app.drag((left + (right - left) / 4, bottom + 0.1), (0.75, bottom + 0.1))
    assert app.scene.study.probe == pytest.approx(0.75, abs=0.005)
    assert "truth −1" in [key.text for key in app.side(1).picture.legend]


def test_a_noise_column_never_lowers_r2(launch):
    app = launch(small("Stack loss", workspace="losses"))
    for name in ("water_temp", "acid_conc"):
        app.pick(app.window.predictors_button, f"Use {name}")
    assert app.fit().coefficients == pytest.approx([-39.9197, 0.7156, 1.2953, -0.1521], abs=1e-4)
    scores = [app.fit().metrics]
    for _ in range(5):
        app.pick(app.window.predictors_button, "Add a noise column")
        scores.append(app.fit().metrics)
    assert (np.diff([each.r2 for each in scores]) >= 0).all()
    assert (np.diff([each.adjusted_r2 for each in scores]) < 0).any()
    assert len(app.table(show(app, "coefficients"))) == 9
    app.pick(app.window.predictors_button, "Plot against the prediction")
    assert app.canvas.picture.x.label == "predicted stack_loss"


def test_fitting_each_group_shows_the_error_before_and_after(launch):
    app = launch(small("Penguins", workspace="losses"))
    app.tap(app.row("show-groups").box)
    assert "with one fit" in app.canvas.picture.description
    groups = app.result("groups")
    assert app.fit().coefficients[1] < 0 < min(fit.coefficients[1] for fit in groups.fits.values())


def test_sums_of_squares_too_small_to_hold_get_a_sentence(launch):
    scene = small("Five points", workspace="losses", plots={"losses": ("sums",)})
    app = launch(replace(scene, data=replace(scene.data, y=scene.data.y * 1e-200)))
    assert "too small" in app.side(0).picture.message


def test_an_open_cell_is_dropped_when_its_row_goes(launch):
    app = launch(small("Five points", plots={"descent": ("points",)}))
    table = app.window.stage.sides[0].table
    table.setFocus()
    table.setCurrentIndex(table.model().index(1, 1))
    app.press("7")
    app.context.editor.edit("remove", lambda scene: data_edits.remove_point(scene, 0))
    app.settle()
    app.canvas.setFocus()
    app.settle()
    assert app.scene.data.y.tolist() == [2, 3, 4, 5]


def asking_plots(launch, monkeypatch, job, *questions):
    """Side plots that each put a question under one name, and show the answer."""

    class Asking(View):
        title = tip = "Asking"

        def picture(self):
            question = self.question(self.context.scene)
            return Picture(note=self.context.ask(Queue.PLOT, "answer", job, question).value or "")

    for name, question in zip("ab", questions, strict=True):
        view = type(name, (Asking,), {"question": staticmethod(question)})
        monkeypatch.setattr(f"regviz.ui.views.history.{name}", view, raising=False)
        monkeypatch.setitem(VIEWS, name, f"history.{name}")
    return launch(small(workspace="losses", plots={"losses": ("a", "b")}))


def test_plots_that_ask_under_one_name_each_get_their_own_answer(launch, monkeypatch):
    app = asking_plots(launch, monkeypatch, str, lambda _: 1, lambda scene: scene.model.degree)
    for degree in (1, 2, 1, 3):  # the two questions meet and part
        app.set(degree=degree)
        assert [app.side(index).picture.note for index in (0, 1)] == ["1", str(degree)]


def test_plots_that_ask_the_same_question_share_one_computation(launch, monkeypatch):
    computed = []

    def job(degree):
        computed.append(degree)
        return str(degree)

    app = asking_plots(launch, monkeypatch, job, *[lambda scene: scene.model.degree] * 2)
    computed.clear()
    for degree in (5, 6):
        app.set(degree=degree)
        assert [app.side(index).picture.note for index in (0, 1)] == [str(degree)] * 2
    assert computed == [5, 6]


def test_a_fit_to_another_column_is_never_shown(launch):
    app = launch(data_edits.add_noise_column(small(workspace="losses")))

    def use(column):
        app.context.editor.look(
            lambda scene: replace(scene, data=replace(scene.data, predictors=(column,)), against=column)
        )

    use(0)
    app.settle()
    use(1)
    assert selected_fit(app.context) is None  # though the last one has as many predictors
    app.settle()
    assert selected_fit(app.context).data.predictors == (1,)
