"""The line that is fitted by hand."""

from dataclasses import replace

import pytest

from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.edits.model_edits import set_layer
from regviz.ui.views.canvas.hand import handles
from scripts.lessons.staging import showing, told
from tests.scenes import plain_scene
from tests.ui.staging import scene_on


def test_the_hand_line_and_its_marker_move_each_other(launch):
    app = launch("Five points")
    app.set(scaling="Raw")
    app.tap(app.row("show-hand").box)
    for handle in range(2):
        x, y = (part[handle] for part in handles(app.scene))
        app.drag((x, y), (x, x + 1))
    marker = app.scene.hand  # raw, so the surface is in the same units
    assert marker == pytest.approx((1, 1), abs=0.05)
    assert float(next(row for row in app.table() if row["Model"] == "Your line")["R²"]) > 0.999
    app.drag(marker, (0.5, 0.6), app.side(0))
    assert app.scene.hand == pytest.approx((0.5, 0.6), abs=0.03)
    assert app.scene.entry.descent.start is None
    assert len(app.scene.data) == 5


def test_hidden_exact_fits_give_nothing_away(app):
    app.tap(app.row("show-hand").box)
    assert "The best line's is" in app.canvas.picture.description
    app.press("E")
    assert "The best line's is" not in app.canvas.picture.description
    assert not [row for row in app.table() if row["Model"] in ("MSE", "MAE") and "ŷ" in row["Exact fit"]]


def test_a_line_has_no_score_until_the_lesson_speaks_of_loss(launch):
    line = showing(scene_on("Five points", Model(), hand=(3.0, -0.5)), "hand")
    app = launch(
        Document((told(line, "A line", "This is a model."), told(line, "A score", "It has a loss.")))
    )
    assert app.canvas.picture.note == "Your line is ŷ = 3 − 0.5x."
    app.press("PgDown")
    assert app.canvas.picture.note == "Your line's MSE loss is 5.5."


def test_the_hand_line_slides_by_its_body(launch):
    app = launch(replace(set_layer(plain_scene(), "hand", True), hand=(12.0, 0.2)))
    axes = app.scene.axes
    app.drag((4, 12.8), (4, 15.8))
    assert app.scene.axes == axes
    assert app.scene.hand == pytest.approx((15, 0.2), abs=0.15)
