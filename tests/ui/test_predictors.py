"""Several predictors, categories, groups, logs and splines."""

import numpy as np
import pytest

from tests.ui.staging import small
from tests.ui.texts import calls_to


def fit_labels(app):
    """Those of the exact fits. The descent's curve is named in the gutter too."""
    return [end.text for end in app.canvas.picture.ends if end.text != "descent"]


def test_species_as_a_term_gets_a_line_each_and_an_interaction_frees_their_slopes(launch):
    app = launch("Penguins")
    assert "Adelie" not in app.legend()
    app.menu("Models", "With and without species")
    assert fit_labels(app) == ["Adelie", "Chinstrap", "Gentoo"]
    assert "Gentoo: ŷ = 5.486 + 0.1999x" in app.legend()
    without, within = (float(text.rpartition(" ")[2]) for text in app.legend() if "validation MSE" in text)
    assert (without, within) == pytest.approx((3.7, 0.91), rel=0.03)
    app.menu("Data", "Predictors", "Use bill_length_mm × species")
    assert "Gentoo: ŷ = 5.251 + 0.2048x" in app.legend()
    assert app.run.features.size == 6
    app.press("Ctrl+Z", "Ctrl+Z")
    assert fit_labels(app) == ["MSE", "MAE"]


def test_choosing_a_model_without_the_canvas_predictor_brings_its_points_into_view(launch):
    app = launch("Penguins")
    app.menu("Data", "Predictors", "Use body_mass_g")
    app.menu("Data", "Predictors", "Use bill_length_mm")
    assert app.scene.axes[1] > 6000
    app.tap(app.card(1))
    assert 59 < app.scene.axes[1] < 70


def test_points_are_named_and_dragged_on_logged_axes(launch):
    app = launch("Animals' brains")
    app.menu("Data", "Predictors", "Take the log of body_kg")
    app.menu("Data", "Predictors", "Take the log of brain_g")
    assert (app.canvas.picture.x.label, app.canvas.picture.y.label) == ("log(body_kg)", "log(brain_g)")
    row = app.scene.data.point_names.index("Brachiosaurus")
    app.hover(*app.point(row))
    assert calls_to("_draw_highlight", app.canvas.picture)[0][-1].startswith("Brachiosaurus")
    app.drag(app.point(row), (11.0, 9.0))
    assert app.point(row) == pytest.approx((11, 9), abs=0.1)


def test_the_log_of_zero_changes_nothing(launch):
    app = launch("Five points")
    before = app.scene
    app.menu("Data", "Predictors", "Take the log of x")
    assert "1 value of 0 or less" in app.news
    assert app.scene is before


def test_a_spline_shows_its_knots(launch):
    app = launch("Engel's food spending")
    app.menu("Models", "Polynomial and spline")
    ((_, _, knots, _),) = calls_to("_draw_knots", app.canvas.picture)
    assert knots == pytest.approx(np.quantile(app.scene.data.x, np.linspace(0, 1, 10)))


def test_the_predictors_menu_appears_only_with_several_columns(app):
    assert not app.window.predictors_button.isVisible()
    app.menu("Data", "Data set", "Stack loss")
    assert app.button("Predictors") is app.window.predictors_button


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
    assert len(app.table(app.show("coefficients"))) == 9
    app.pick(app.window.predictors_button, "Plot against the prediction")
    assert app.canvas.picture.x.label == "predicted stack_loss"


def test_fitting_each_group_shows_the_error_before_and_after(launch):
    app = launch(small("Penguins", workspace="losses"))
    app.tap(app.row("show-groups").box)
    assert "with one fit" in app.canvas.picture.description
    groups = app.result("groups")
    assert app.fit().coefficients[1] < 0 < min(fit.coefficients[1] for fit in groups.fits.values())
