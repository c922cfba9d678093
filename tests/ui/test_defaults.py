"""What the window does and says before anyone changes a setting."""

from dataclasses import replace

import numpy as np
import pytest

import regviz
from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits, model_edits
from regviz.document.scene import Entry
from regviz.support.numbers import number_text
from tests.scenes import plain_scene


def alone(name, model, **settings):
    return replace(model_edits.with_models(DATA_SETS[name](plain_scene()), [Entry(model)]), **settings)


def test_delta_is_automatic_and_shown_until_it_is_set(launch):
    app = launch("Engel's food spending")
    app.set(loss="Tukey")
    row = app.row("delta")
    assert app.fit().coefficients[1] == pytest.approx(0.5529, abs=1e-4)
    assert (row.automatic.isVisible(), row.field.placeholderText()) == (False, "auto 383")
    app.set(delta=100)
    app.tap(row.automatic)
    assert app.scene.model.delta is None
    app.set(delta=100)
    app.pick(app.window.top_bar.data, "Stack loss")
    assert (app.scene.model.delta, row.automatic.isVisible()) == (None, False)


def test_the_controls_say_that_an_automatic_rate_decays_and_unticking_makes_mae_chatter(launch):
    app = launch(alone("Line with outliers", Model()))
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


def test_the_first_screen_is_about_right_with_the_command_lines_folds(app):
    app.press("3")
    assert app.side(1).picture.description.startswith("About right")
    assert app.row("folds").field.text() == "10"
    simplest = regviz.cross_validate(app.scene.data.x, app.scene.data.y, range(10)).simplest.degree
    assert f"simplest within one standard error: {simplest}" in [
        key.text for key in app.side(0).picture.legend
    ]


def test_six_noise_columns_overfit(launch):
    app = launch(alone("Line with noise", Model(), workspace="overfitting"))
    for _ in range(6):
        app.pick(app.window.predictors_button, "Add a noise column")
    assert app.side(1).picture.description.startswith("Overfitting")


def test_a_training_error_of_zero_is_drawn_at_zero(launch):
    app = launch(alone("Noisy sine", Model(degree=9), workspace="overfitting"))
    axis = app.side(0).frame.y
    assert axis.at(axis.share(0.0)) == 0
    assert 0 < axis.share(0.0) < axis.share(axis.low / 2) < axis.share(axis.low)


def test_a_huge_variance_leaves_the_other_bars_readable(launch):
    scene = data_edits.generate(alone("Noisy sine", Model(degree=14), workspace="variance"), n=15, noise=0.3)
    app = launch(scene)
    assert float(app.side(0).picture.note.split("variance ")[1].split()[0]) > 30
    assert 0.6 < app.side(0).frame.y.high < 1.5


def test_tukeys_descent_says_where_it_starts_when_that_is_not_zeros(launch):
    x = np.arange(20.0)
    app = launch(
        data_edits.with_data(alone("Five points", Model("tukey")), Data.of(x, 1e5 + 90 * x + 99 * np.sin(x)))
    )
    assert app.row("start").field.placeholderText() == "the median of y"
    assert app.run.coefficients == pytest.approx(app.fit().coefficients, rel=1e-3)
