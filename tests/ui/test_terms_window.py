from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from regviz.document.datasets import DATA_SETS
from regviz.document.edits import model_edits
from regviz.document.edits.term_edits import with_and_without
from regviz.ui.panels.dialogs.import_table import ImportDialog
from regviz.ui.views.points_table import _with_cell
from tests.scenes import plain_scene


def ends(app):
    """Those of the exact fits. The descent's curve is named in the gutter too."""
    return [end.text for end in app.canvas.picture.ends if end.text != "descent"]


def legend(app):
    return [key.text for key in app.canvas.picture.legend]


def drawn(app, name):
    picture = app.canvas.picture
    calls = (call for layer in (*picture.cached, picture.live) for call in layer)
    return [call.arguments for call in calls if call.function.__name__ == name]


def test_species_as_a_term_and_then_an_interaction(launch):
    app = launch("Penguins")
    assert "Adelie" not in legend(app)
    app.menu("Models", "With and without species")
    assert ends(app) == ["Adelie", "Chinstrap", "Gentoo"]
    assert "Gentoo: ŷ = 5.486 + 0.1999x" in legend(app)
    without, within = (float(text.rpartition(" ")[2]) for text in legend(app) if "validation MSE" in text)
    assert (without, within) == pytest.approx((3.7, 0.91), rel=0.03)
    app.menu("Data", "Predictors", "Use bill_length_mm × species")
    assert "Gentoo: ŷ = 5.251 + 0.2048x" in legend(app)
    assert app.run.features.size == 6
    app.press("Ctrl+Z", "Ctrl+Z")
    assert ends(app) == ["MSE", "MAE"]


def test_choosing_a_model_without_the_canvas_predictor_brings_its_points_into_view(launch):
    app = launch("Penguins")
    app.menu("Data", "Predictors", "Use body_mass_g")
    app.menu("Data", "Predictors", "Use bill_length_mm")
    assert app.scene.axes[1] > 6000
    app.context.editor.look(lambda scene: replace(scene, selected=1))
    app.settle()
    assert 59 < app.scene.axes[1] < 70


def test_logs_then_hover_and_drag(launch):
    app = launch("Animals' brains")
    app.menu("Data", "Predictors", "Take the log of body_kg")
    app.menu("Data", "Predictors", "Take the log of brain_g")
    assert (app.canvas.picture.x.label, app.canvas.picture.y.label) == ("log(body_kg)", "log(brain_g)")
    row = app.scene.data.point_names.index("Brachiosaurus")
    app.hover(*app.point(row))
    assert drawn(app, "_draw_highlight")[0][-1].startswith("Brachiosaurus")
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
    ((_, _, knots, _),) = drawn(app, "_draw_knots")
    assert knots == pytest.approx(np.quantile(app.scene.data.x, np.linspace(0, 1, 10)))


def test_the_preview_offers_text_as_a_category_and_as_names(launch):
    app = launch()
    app.paste(
        "who,kind,a,b,c\n" + "".join(f"P{i}q,{'uv'[i % 2]},{i * i},{i % 3},{i % 5}\n" for i in range(8))
    )
    dialog = app.dialog(ImportDialog)
    app.tick(dialog.predictors, 1)
    app.tap(app.button("Open", dialog))
    assert app.scene.data.levels == {0: ("u", "v")}
    assert app.scene.data.name_of(2) == "P2q"
    assert (app.canvas.picture.x.label, ends(app)) == ("a", ["u", "v"])


def test_the_table_edits_a_level():
    scene = with_and_without(DATA_SETS["Penguins"](plain_scene()), (3,))
    assert _with_cell(scene, 0, 3, " gentoo").data.x[0, 3] == 2
    data = _with_cell(scene, 0, 3, "Emperor").data
    assert data.levels[3] == ("Adelie", "Chinstrap", "Emperor", "Gentoo")
    assert [data.group_labels[data.groups[row]] for row in (0, 1)] == ["Emperor", "Adelie"]


def test_curves_that_coincide_share_a_label(launch):
    assert ends(launch("Five points")) == ["MSE = MAE"]


def test_a_point_can_be_dragged_past_the_top(launch):
    app = launch("Five points")
    top = app.scene.axes[3]
    place = app.hold(app.point(3), (3, top)) - QPoint(0, 60)
    QTest.mouseMove(app.canvas, place)
    assert app.scene.axes[3] == top
    app.let_go(place)
    assert top < app.point(3)[1] < app.scene.axes[3]
    app.press("Ctrl+Z")
    assert app.point(3) == (3, 4)


def test_the_hand_line_slides_by_its_body(launch):
    app = launch(replace(model_edits.set_layer(plain_scene(), "hand", True), hand=(12.0, 0.2)))
    axes = app.scene.axes
    app.drag((4, 12.8), (4, 15.8))
    assert app.scene.axes == axes
    assert app.scene.hand == pytest.approx((15, 0.2), abs=0.15)


def test_pulls_have_one_scale_whichever_model_is_selected(launch):
    scene = model_edits.set_layer(plain_scene(), "pulls", True)
    scales = [drawn(launch(replace(scene, selected=index)), "_draw_pulls")[0][-1] for index in (0, 1)]
    assert scales[0] == scales[1] > 10


def test_a_new_sample_leaves_a_trace_of_the_last_fit(launch):
    app = launch(model_edits.keep_selected(DATA_SETS["Noisy sine"](plain_scene())))
    before = app.fit().coefficients
    app.press("D")
    trace, present = (arguments[0].coefficients for arguments in drawn(app, "draw_fit"))
    assert trace == pytest.approx(before)
    assert present != pytest.approx(before)
