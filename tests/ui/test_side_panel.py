"""The models' cards and the controls under them."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.document.openings import opening_scene
from regviz.support.numbers import number_text
from regviz.ui.panels.controls.catalogue import CONTROLS, SECTIONS
from regviz.ui.panels.model_list import wrapped
from regviz.ui.style.theme import LIGHT
from tests.ui.afresh import differing_pixels, screenshot
from tests.ui.driver import LEFT
from tests.ui.staging import BUILDS, scene_on, small


def test_every_setting_has_a_place():
    placed = {name for sections in SECTIONS.values() for names in sections.values() for name in names}
    assert {name for name in CONTROLS if not name.startswith("show-")} <= placed


def test_the_vote_is_settled_on_the_cards(launch):
    app = launch(BUILDS["Degrees 0, 1, 3 and 9"]())
    assert all(app.card(index).face.score.startswith("R²") for index in range(4))
    app.tap(app.row("show-test").box)
    scores = [float(app.card(index).face.score.removeprefix("test ")) for index in range(4)]
    assert scores.index(min(scores)) == 2


def test_dragging_a_degree_past_another_models_leaves_that_one_alone(first):
    first.menu("Models", "Copy the selected model")
    first.set(degree=4, loss="Huber")
    first.slide(first.row("degree").track, 0.2, 0.085, 0.5)
    assert [entry.model.degree for entry in first.scene.models] == [1, 1, 10]


def test_a_long_equation_is_cut_between_terms(qapp):
    equation = "ŷ = −0.464259 − 7.985414(x − 0.6) − 27.63429(x − 0.6)² + 159.4076(x − 0.6)³"
    for width in range(190, 400, 30):
        text = " ".join(" ".join(wrapped((equation,), QFontMetricsF(LIGHT.font()), width, 2)).split())
        assert equation.startswith(kept := text.removesuffix(" …"))
        assert equation[len(kept) :][:3] in ("", " + ", " − ")
        assert kept.count("(") == kept.count(")")


@pytest.mark.parametrize("face", [None, "DejaVu Sans"])
def test_nothing_in_the_panel_is_clipped(launch, face):
    usual = QApplication.font()
    QApplication.setFont(QFont(face) if face else usual)
    try:
        app = launch(opening_scene())
        app.set(steps=5, scaling="Raw", lam=1.234e-7, alpha=1.145e-6, until=1.234e-11)
        for key in "1234":
            app.press(key)
            app.row("scaling")
            for each in app.window.panel.findChildren(QLineEdit) + app.window.panel.findChildren(QLabel):
                is_field = isinstance(each, QLineEdit)
                if each.isVisible() and (is_field or not each.wordWrap()):
                    text = each.text() or (each.placeholderText() if is_field else "")
                    assert "…" not in text
                    assert each.fontMetrics().size(0, text).width() + 6 * is_field <= each.width(), text
    finally:
        QApplication.setFont(usual)


@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+O", "F5", "2"])
def test_a_key_in_mid_drag_leaves_no_slider_held(launch, key):
    app = launch(small("Ten points on a line"))
    window, track = app.window, app.row("degree").track
    handle, places = window.windowHandle(), [track.mapTo(window, QPoint(x, 8)) for x in (20, 50, -40)]
    QTest.mousePress(handle, LEFT, pos=places[0])
    assert track.isSliderDown()
    app.press(key)
    if dialog := app.dialog():
        dialog.reject()
    for place in places[1:]:
        QTest.mouseMove(handle, place)
        app.settle()
    QTest.mouseRelease(handle, LEFT, pos=places[-1])
    app.settle()
    assert (app.context.editor.gesture, track.isSliderDown()) == (None, False)
    assert track.value() == app.scene.model.degree or not track.isVisible()


def test_there_is_room_for_eight_models(launch):
    app = launch(small("Ten points on a line"))
    app.press(*"A" * 7)
    assert len(app.scene.models) == 8
    assert "room for 8 models" in app.news
    assert {entry.model.loss for entry in app.scene.models} == set(LOSSES)


def test_a_model_can_be_selected_and_hidden(app):
    app.press("End")
    lines = app.window.panel.models.lines
    app.tap(lines[1].name)
    assert app.row("loss").menu.currentText() == "Absolute error (MAE)"
    before = screenshot(app.window)
    app.tap(lines[0].eye)
    assert [row["Model"] for row in app.table()] == ["MAE", "Descent"]
    assert differing_pixels(before, screenshot(app.window)) > 1000


def test_delta_and_tau_show_only_where_they_apply(launch):
    app = launch(small("Ten points on a line"))
    for loss in LOSSES.values():
        app.set(loss=loss.title)
        shown = [name for name in ("delta", "tau") if app.window.panel.row(name).isVisible()]
        assert shown == ([loss.parameter] if loss.parameter else [])


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [("degree", "21", "from 0 to 20"), ("degree", "1.5", "whole"), ("lam", "-1", "0 or more")],
)
def test_a_refused_value_is_explained_and_put_back(app, name, text, problem):
    before, shown = app.scene, app.row(name).field.text()
    app.set(**{name: text})
    assert problem in app.news
    assert (app.scene, app.row(name).field.text()) == (before, shown)


def test_no_end_of_a_slider_leaves_a_plot_blank(app):
    app.set(steps=200)
    for name in ("degree", "lam", "alpha", "batch"):
        for share in (1, 0, 0.2):
            app.slide(app.row(name).track, share)
            assert [plot.picture.message for plot in app.plots] == [""] * 4, (name, share)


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


def test_the_automatic_rate_is_that_of_the_step_on_show_as_soon_as_the_descent_arrives(launch):
    scene = scene_on("Line with noise", Model("mae"), paused_at=10_000)
    app = launch(replace(scene, layers=frozenset({"descent"})))
    seen = []
    app.context.changed.connect(lambda: seen.append((app.context.playback.step, row.field.placeholderText())))
    row = app.row("alpha")
    app.context.editor.look(lambda scene: replace(scene, layers=frozenset()))
    app.settle()
    app.context.editor.look(lambda scene: replace(scene, layers=frozenset({"descent"})))
    app.settle()
    last = app.run.rate(app.run.steps - 1)
    assert last != app.run.alpha
    assert next(text for step, text in seen if step).endswith(number_text(last, 3))


def test_a_splines_slider_counts_degrees_of_freedom(launch):
    app = launch(BUILDS["Polynomial against spline"]())
    assert (app.row("degree").label.text(), app.canvas.picture.note) == (
        "Degree",
        "Each has 13 coefficients.",
    )
    app.set(basis="Natural spline")
    assert app.row("degree").label.text() == "Degrees of freedom"
