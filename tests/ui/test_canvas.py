"""Editing points on the canvas, moving about it, and what the fits then do."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from regviz.core.data import Data, Role
from regviz.ui.panels.dialogs.axes import AxesDialog
from tests.ui.afresh import colours
from tests.ui.driver import RIGHT, overtype, pinch, scroll, send_key, turn_wheel
from tests.ui.staging import scene_on, small
from tests.ui.tables import AWKWARD, DEGENERATE


def slopes(app):
    return [app.fit(index).coefficients[1] for index in range(2)]


def test_an_added_outlier_moves_mse_and_barely_mae(launch):
    app = launch(scene_on("Line with noise", axes=(-1, 11, -5, 45)))
    (mse, mae), count = slopes(app), len(app.scene.data)
    app.click(9.5, 40)
    assert len(app.scene.data) == count + 1
    assert app.point(count) == pytest.approx((9.5, 40), abs=0.1)
    assert slopes(app)[0] - mse > 0.7
    assert abs(slopes(app)[1] - mae) < 0.1


@pytest.fixture
def line(launch):
    """y = x + 1 on x = 0…9, with room above."""
    return launch(small("Ten points on a line", axes=(-1, 11, -5, 65)))


def test_the_fits_follow_a_drag_and_it_is_one_step_to_undo(line):
    place = line.hold((7, 8), (7, 30))
    line.settle()
    assert slopes(line) == pytest.approx([1.667, 1], abs=0.01)
    line.let_go(place)
    line.drag((7, 30), (7, 60))
    assert slopes(line) == pytest.approx([2.576, 1], abs=0.02)
    line.press("Ctrl+Z", "Ctrl+Z")
    assert slopes(line) == pytest.approx([1, 1])
    assert not line.window.isWindowModified()


def test_undo_in_mid_drag_ends_the_drag(line):
    before = line.scene
    place = line.hold((7, 8), (7, 30))
    assert line.scene != before
    line.press("Ctrl+Z")
    QTest.mouseMove(line.canvas, place + QPoint(0, 20))
    line.let_go(place)
    assert line.scene == before


def test_degree_nine_passes_through_ten_points_and_lambda_smooths_it(launch):
    app = launch("Noisy sine")
    points = app.scene.data.training
    x = np.linspace(points.x.min(), points.x.max(), 200)
    app.slide(app.row("degree").track, 0.1, 0.3, 0.45)
    assert app.scene.model.degree == 9
    assert app.fit().predict(points.x) == pytest.approx(points.y, abs=1e-9)
    assert app.table()[0]["MSE"] == "0"
    assert "passes through every point" in app.canvas.picture.description
    roughness = []
    for share in (0, 0.6, 1):
        app.slide(app.row("lam").track, share)
        roughness.append(np.square(np.diff(app.fit().predict(x), 2)).sum())
    assert roughness == sorted(set(roughness), reverse=True)
    assert roughness[-1] < roughness[0] / 1000


def test_undo_and_redo_restore_each_step(line):
    steps = [
        lambda: line.click(4.5, 40),
        lambda: line.drag((2, 3), (2, 20)),
        lambda: line.click(5, 6, button=RIGHT),
        lambda: line.set(degree=9),
        lambda: line.slide(line.row("lam").track, 0.3, 0.6),
        lambda: line.set(loss="Huber"),
        lambda: line.press("A"),
        lambda: line.tap(line.window.panel.models.lines[0].eye),
        lambda: line.tap(line.window.panel.models.lines[1].cross),
        lambda: line.menu("View", "Show", "Residual sticks"),
        lambda: line.menu("Data", "Data set", "Penguins"),
        lambda: line.pick(line.window.top_bar.data, "Clear the points"),
    ]

    def seen():
        return line.scene, [row for row in line.table() if row["Model"] != "Descent"]

    history = [seen()]
    for step in steps:
        step()
        assert line.scene != history[-1][0]
        history.append(seen())
    for before in history[-2::-1]:
        line.press("Ctrl+Z")
        assert seen() == before
    assert not line.window.top_bar.undo.isEnabled()
    for after in history[1:]:
        line.tap(line.window.top_bar.redo)
        assert seen() == after


def test_delete_removes_the_point_under_the_pointer(line):
    line.hover(3, 4)
    line.press("Delete")
    assert 3 not in line.scene.data.x
    assert len(line.scene.data) == 9


def test_a_muted_point_stays_but_leaves_the_fit(line):
    line.drag((7, 8), (7, 60))
    line.press("M")
    assert line.scene.data.rows(Role.MUTED).tolist() == [7]
    assert slopes(line) == pytest.approx([1, 1])
    assert "fit before muting" in line.legend()


def test_zoom_pan_and_fit_change_the_view_and_not_the_document(line):
    data = line.scene.data
    turn_wheel(line.canvas, line.at(5, 30), 2)
    line.settle()
    left, right, _, _ = line.scene.axes
    assert -1 < left < 5 < right < 11
    line.drag((5, 40), (7, 40))
    assert line.scene.axes[0] == pytest.approx(left - 2, abs=0.05)
    line.press("F")
    assert line.scene.axes[0] < 0 < 9 < line.scene.axes[1] < 10
    assert line.scene.data is data
    assert not line.window.isWindowModified()


def test_axis_ranges_can_be_typed_and_nonsense_is_explained(line):
    line.menu("View", "Axis ranges")
    dialog = line.dialog(AxesDialog)
    for text, problem in (("abc", "not a number"), ("99", "smaller number"), ("−2,5", None)):
        overtype(dialog.fields[0], text)
        send_key("Return", dialog.fields[0])
        assert problem in dialog.problem.text() if problem else not dialog.isVisible()
    assert line.scene.axes == (-2.5, 11, -5, 65)


@pytest.mark.parametrize(
    ("name", "degree", "sentence"),
    [
        ("one point", 1, "One point fixes only a height"),
        ("two points", 1, "passes through every point"),
        ("two points", 5, "2 points cannot fix 6 coefficients"),
        ("equal x", 1, "Every point has the same x"),
        ("constant y", 1, "Every point has the same y"),
    ],
)
def test_degenerate_points_get_a_fit_and_a_sentence(launch, name, degree, sentence):
    x, y = np.loadtxt(DEGENERATE[name].splitlines()[1:], delimiter=",", ndmin=2).T
    app = launch(scene_on(Data.of(x, y)))
    app.set(degree=degree)
    for workspace in "1234":
        app.press(workspace)
        assert sentence in app.canvas.picture.description
        assert app.table()[0]["Exact fit"].startswith("ŷ = ")


def test_no_points_get_a_sentence_in_every_workspace(app):
    app.press("Ctrl+N")
    for workspace in "1234":
        app.press(workspace)
        assert "no points to fit yet" in app.canvas.picture.description
        assert all("no points to fit yet" in app.side(index).picture.message for index in range(2))


def test_a_point_cannot_be_placed_where_a_file_could_not_hold_it(launch):
    app = launch(scene_on(Data.of([0, 1, 2], [0, 1e150, -1e150])))
    for place in (lambda: app.click(0.5, 1.2e150), lambda: app.drag((1, 1e150), (1, 1.3e150))):
        place()
        assert app.news == "A value cannot be larger than 1e+150."
        assert app.scene.data.y.tolist() == [0, 1e150, -1e150]
        app.tap(app.window.notice.cross)


def test_a_crowd_of_points_is_drawn_as_a_density(app):
    app.press("2", "E")
    app.paste(AWKWARD["crowd"])
    assert len(app.scene.data) == 6000
    assert app.result("density") is not None
    image = colours(app.canvas.grab().toImage())
    assert (image[..., :3].max(axis=2) < 200).mean() > 0.05


def test_the_canvas_follows_the_fingers(app):
    left, right, bottom, top = app.scene.axes
    scroll(app.canvas, -240, 30)
    shift = (right - left) / 10
    assert app.scene.axes == pytest.approx((left + shift, right + shift, bottom, top))
    app.settle()
    pinch(app.canvas, 0.25)
    assert app.scene.axes[1] - app.scene.axes[0] == pytest.approx((right - left) / 1.25)
    assert not app.window.isWindowModified()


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
