"""Labels pinned to the canvas."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from regviz.core.data import RESPONSE
from regviz.document.edits import data_edits, model_edits, sample_edits, term_edits, view_edits
from regviz.document.edits.pin_edits import with_pins_following
from regviz.document.scene import Pin
from regviz.ui.drawing.picture import Axis, Frame
from regviz.ui.style.theme import LIGHT
from regviz.ui.views.canvas.pins import Shown, shapes
from tests.ui.driver import RIGHT, send_text
from tests.ui.staging import FOUR_POINTS, TWO_PANELS
from tests.ui.written import svg_texts


def label_middle(app):
    (shape,) = shapes(app.canvas.view.pins_in(0), app.context.theme, app.canvas.frame)
    return app.canvas.frame.values(shape.middle.x(), shape.middle.y())


def test_a_label_is_pinned_worded_moved_and_removed(launch, tmp_path):
    app = launch(FOUR_POINTS)
    app.hover(3, 3)
    app.press("Ctrl+T")
    send_text("<b>B.1</b>", app.window.label_field)
    app.press("Return")
    app.drag((3, 3), (3, 7))
    (pin,) = app.scene.pins
    assert (pin.at, pin.text, len(app.scene.data)) == (app.point(1), "<b>B.1</b>", 4)
    app.drag(label_middle(app), (6, 9))
    assert label_middle(app) == pytest.approx((6, 9), abs=0.05)
    app.click(6, 9)
    send_text("Odd & high", app.window.label_field)
    app.press("Return", "C", "Shift+Down")
    assert app.scene.pins[0].at == pytest.approx((3, 6.5), abs=0.05)
    assert "Odd & high" in svg_texts(app.export(tmp_path / "a.svg", "Export a picture", "The canvas"))
    app.click(*label_middle(app), button=RIGHT)
    assert app.scene.pins == ()
    app.press("Ctrl+Z", "Ctrl+T", "Esc")
    assert [each.text for each in app.scene.pins] == ["Odd & high"]
    app.press("C", "Delete")
    assert (app.scene.pins, len(app.scene.data)) == ((), 4)


def test_labels_stay_in_view_and_off_each_other_and_their_places(qapp):
    frame, random = Frame(QRectF(0, 0, 420, 300), Axis(0, 1), Axis(0, 1)), np.random.default_rng(0)
    for _ in range(100):
        pins = [
            Pin(tuple(random.random(2)), "The outlier pulls", tuple(random.normal(0, 0.2, 2))) for _ in "ab"
        ]
        shown = [Shown(index, pin, pin.at, False) for index, pin in enumerate(pins)]
        boxes = [each.box for each in shapes(shown, replace(LIGHT, scale=1.4), frame)]
        tips = [QPointF(*map(float, frame.pixels(*pin.at))) for pin in pins]
        assert all(frame.rect.contains(box) and not any(map(box.contains, tips)) for box in boxes)
        assert not boxes[0].intersects(boxes[1])


def test_pins_follow_what_they_point_at_or_go():
    def places(scene, edit):
        return [(pin.at, pin.panel) for pin in with_pins_following(scene, edit(scene)).pins]

    pins = Pin((3, 3)), Pin((4, 9), panel=1)
    scene, both = replace(TWO_PANELS, pins=pins), [((3, 3), 0), ((4, 9), 1)]
    assert places(scene, lambda s: data_edits.remove_point(s, 0)) == both
    assert places(scene, lambda s: data_edits.remove_point(s, 1)) == both[1:]
    assert places(scene, lambda s: term_edits.toggle_log(s, RESPONSE)) == [((3, np.log(3)), 0)]
    assert places(scene, lambda s: view_edits.plot_against(s, None)) == both[:1]
    assert places(scene, lambda s: model_edits.remove_model(s, 0)) == [((4, 9), 0)]
    assert places(scene, data_edits.clear) == []
    assert places(replace(sample_edits.generate(FOUR_POINTS), pins=pins), sample_edits.another_sample) == []
