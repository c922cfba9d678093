"""Names stand by what they name, and nothing covers what a scene is about."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.edits.model_edits import set_layer
from regviz.ui.drawing import EndLabel
from regviz.ui.drawing.picture import Picture
from tests.lessons.claims import scene_of
from tests.scenes import plain_scene
from tests.ui.driver import LEFT
from tests.ui.staging import BUILDS, RED, UNIT, scene_on, show_picture
from tests.ui.texts import drawn_texts, text_boxes, text_faults


@pytest.mark.parametrize(
    ("heights", "leaves_at"),
    [([0, 4], 2.5), ([1, -1], 5), ([5, -5], 5), ([0, 1], None), ([0, 1.01], None), ([2, 3], None)],
)
def test_a_label_knows_where_its_line_leaves(heights, leaves_at):
    assert EndLabel.of("", "", np.array([0.0, 10]), np.array(heights, float), 0, 1).leaves_at == leaves_at


def test_a_line_that_leaves_by_the_top_is_named_there(launch):
    x = np.arange(10.0)
    plot = launch(scene_on(Data.of(x, 1 + x), Model(), axes=(0.0, 30.0, 0.0, 12.0))).canvas
    across, top = plot.frame.pixels(11, 12)
    box = text_boxes(plot)["MSE"]
    assert box.center().x() == pytest.approx(across, abs=2)
    assert 0 < box.top() - top < box.height()


def test_small_panels_keep_their_title_by_the_axis_and_test_points_behind_the_fit(launch):
    scene = set_layer(BUILDS["Degrees 0, 1, 3 and 9"](), "test", True)
    plot = launch(
        replace(scene, data=replace(scene.data, x_names=("hours",)), narration=plain_scene().narration)
    ).canvas
    found = text_boxes(plot)
    assert plot.frames[-1].rect.bottom() < found["hours"].top() < found["training MSE"].top()
    order = [call.function.__name__ for layer in plot.picture.panels[0].cached for call in layer]
    assert order.index("_draw_tests") < order.index("draw_fit") < order.index("_draw_training")


def test_the_slope_is_written_clear_of_the_steps_arrow(launch):
    plot = launch(BUILDS["Hold b still"]()).side(0)
    assert text_boxes(plot)["slope −12"].bottom() < plot.frame.pixels(0, 6)[1]


def labelled(*ends):
    return Picture(*UNIT, ends=tuple(EndLabel(text, RED, y) for text, y in ends))


def gutter_texts(plot):
    return {text: box for text, box in text_boxes(plot).items() if box.left() > plot.frame.rect.right()}


@pytest.mark.parametrize("seed", range(3))
def test_gutter_labels_keep_their_curves_order_and_stay_off_the_data(app, seed):
    heights = np.random.default_rng(seed).choice([-1e9, 0.0, 0.5, 0.51, 0.52, 1.0, 7.0, np.inf], 8)
    plot = show_picture(app, labelled(*((f"model {index}", y) for index, y in enumerate(heights))))
    found = gutter_texts(plot)
    assert not text_faults(plot)
    downwards = [heights[int(text[-1])] for text in sorted(found, key=lambda text: found[text].top())]
    assert downwards == sorted(heights, reverse=True)


def test_a_lone_label_stands_at_its_curves_end_and_a_repeated_one_is_said_once(app):
    plot = show_picture(app, labelled(("fit", 0.3), ("fit", 0.3), ("undefined", np.nan)))
    (box,) = (box for text, box, _ in drawn_texts(plot) if text in ("fit", "undefined"))
    assert box.center().y() == pytest.approx(plot.frame.pixels(1, 0.3)[1], abs=3)


def test_long_names_are_elided_and_too_many_are_counted(app):
    plot = show_picture(app, labelled(*((f"{'very ' * 30}long {index}", index / 99) for index in range(99))))
    *names, rest = sorted(gutter_texts(plot), key=lambda text: text.startswith("+"))
    assert all("…" in name for name in names)
    assert rest == f"+{99 - len(names)} more"
    assert plot.frame.rect.width() > plot.width() / 2
    assert not text_faults(plot)


def test_the_gutter_holds_its_width_until_a_drag_ends(app):
    plot = show_picture(app, lambda scene: labelled(("a much longer name" if scene.hand else "a", 0.5)))
    before, editor = plot.frame.rect, app.context.editor
    editor.begin_gesture("drag")
    editor.preview(partial(replace, hand=(0.0, 1.0)))
    app.settle()
    assert plot.frame.rect == before
    editor.end_gesture()
    app.settle()
    assert plot.frame.rect.width() < before.width()


def test_all_three_dinosaurs_are_named_on_a_low_canvas(launch):
    app = launch(scene_of("real-data", "Three animals do not belong"))
    app.press("F5", "PgDown")
    for height in (660, 690, 720):
        app.window.showNormal()
        app.resize(1280, height)
        assert {"Diplodocus", "Triceratops", "Brachiosaurus"} < text_boxes(app.canvas).keys()
        assert not text_faults(app.canvas)


def test_curves_that_coincide_share_a_label(launch):
    assert [end.text for end in launch("Five points").canvas.picture.ends] == ["MSE = MAE", "descent"]


def test_two_curves_that_meet_in_a_drag_keep_both_their_names(launch):
    app = launch(BUILDS["Huber, from MAE to MSE"]())
    track = app.row("delta").track
    QTest.mousePress(track, LEFT, pos=QPoint(0, track.height() // 2))
    app.settle()
    assert [end.text for end in app.canvas.picture.ends] == ["MSE", "MAE = Huber"]
    assert not [text for text in text_boxes(app.canvas) if "…" in text]
    QTest.mouseRelease(track, LEFT)


def test_racers_share_one_name_at_their_start_and_one_that_diverges_is_named_where_it_left(launch):
    app = launch(BUILDS["Lee's ten points"]())
    assert [end.text for end in app.canvas.picture.ends] == ["exact fit", "start"]
    assert "start" in text_boxes(app.side(0))
    app.press("End")
    (box,) = (box for text, box in text_boxes(app.side(0)).items() if text.endswith("diverging"))
    assert box.center().y() < app.side(0).frame.rect.center().y()
