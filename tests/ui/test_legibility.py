"""Names stand by what they name, and nothing covers what a scene is about."""

from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import Data
from regviz.document.edits import data_edits, model_edits, view_edits
from regviz.document.setups import SET_UPS
from regviz.ui.drawing import EndLabel
from regviz.ui.views.points_table import PointsView
from tests.scenes import plain_scene
from tests.ui.driver import send_key
from tests.ui.texts import drawn_texts


def set_up(name):
    return next(each[name] for each in SET_UPS.values() if name in each).build()


def boxes(plot):
    return {text: box for text, box, _ in drawn_texts(plot)}


def beside(scene, name):
    return view_edits.set_plot(
        model_edits.set_layer(replace(scene, workspace="overfitting"), "plots", True), 0, name
    )


@pytest.mark.parametrize(
    ("heights", "leaves_at"),
    [([0, 4], 2.5), ([1, -1], 5), ([5, -5], 5), ([0, 1], None), ([0, 1.01], None), ([2, 3], None)],
)
def test_a_label_knows_where_its_line_leaves(heights, leaves_at):
    assert EndLabel.of("", "", np.array([0.0, 10]), np.array(heights, float), 0, 1).leaves_at == leaves_at


def test_a_line_that_leaves_by_the_top_is_named_there(launch):
    x = np.arange(10.0)
    scene = model_edits.keep_selected(data_edits.with_data(plain_scene(), Data.of(x, 1 + x)))
    plot = launch(replace(scene, axes=(0.0, 30.0, 0.0, 12.0))).canvas
    across, top = plot.frame.pixels(11, 12)
    box = boxes(plot)["MSE"]
    assert box.center().x() == pytest.approx(across, abs=2)
    assert 0 < box.top() - top < box.height()


def test_small_panels_keep_their_title_by_the_axis_and_test_points_behind_the_fit(launch):
    scene = model_edits.set_layer(set_up("Degrees 0, 1, 3 and 9"), "test", True)
    plot = launch(
        replace(scene, data=replace(scene.data, x_names=("hours",)), narration=plain_scene().narration)
    ).canvas
    found = boxes(plot)
    assert plot.frames[-1].rect.bottom() < found["hours"].top() < found["training MSE"].top()
    order = [call.function.__name__ for layer in plot.picture.panels[0].cached for call in layer]
    assert order.index("_draw_tests") < order.index("draw_fit") < order.index("_draw_training")


def test_some_of_the_folds_are_shown_only_while_stepping(launch):
    scene = beside(set_up("3-fold validation"), "folds")
    scene = replace(
        scene, study=replace(scene.study, validation=replace(scene.study.validation, scheme="loo"))
    )
    app = launch(model_edits.set_layer(scene, "folds", False))
    assert app.side(0).view.table.header == ("Degree", "pooled", "± SD")
    app.context.editor.look(lambda each: model_edits.set_layer(each, "folds", True))
    app.settle()
    assert "▸ fold 1" in app.side(0).view.table.header


def test_the_slope_is_written_clear_of_the_steps_arrow(launch):
    plot = launch(set_up("Hold b still")).side(0)
    assert boxes(plot)["slope −12"].bottom() < plot.frame.pixels(0, 6)[1]


def test_an_arrow_key_skips_no_lambda(launch):
    app = launch(beside(plain_scene(), "lambda-sweep"))
    low, high = app.side(0).picture.subject[5:7]
    for key, expected in (("Right", high), ("Left", low)):
        app.context.editor.edit("λ", lambda each: model_edits.set_model(each, lam=(low + high) / 2))
        app.settle()
        send_key(key, app.side(0))
        assert app.scene.model.lam == expected


def test_the_painted_table_of_points_counts_them_all(launch):
    x = np.arange(235.0)
    app = launch(data_edits.with_data(plain_scene(), Data.of(x, x)))
    app.canvas.set_view(PointsView(app.context))
    app.context.invalidate()
    app.settle()
    (footer,) = (text for text in boxes(app.canvas) if text.startswith("Rows 1 to"))
    assert footer.endswith(" of 235")
