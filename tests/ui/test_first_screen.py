"""The screen that the program opens on: how little it shows, and how the rest is reached."""

import pytest

from regviz.core.descent.optimizers import GradientDescent
from regviz.document.layers import WORKSPACES
from regviz.document.openings import OUTLIER, opening_scene


def shown_rows(app):
    return [name for name, row in app.window.panel.pages[app.scene.workspace].rows.items() if row.isVisible()]


def test_the_canvas_dominates_and_the_controls_are_few(first):
    window, axes = first.window, first.canvas.frame.rect
    assert (window.width(), window.height()) == (1280, 720)
    assert axes.width() * axes.height() >= 0.35 * 1280 * 720
    assert len(first.controls) + len(window.menuBar().actions()) <= 34
    assert shown_rows(first) == ["loss", "degree", "lam", "alpha"]
    assert not window.stage.scores.isVisible()


def test_controls_appear_when_they_apply(first):
    first.set(loss="Huber", degree=2, lam=1)
    assert shown_rows(first) == ["loss", "delta", "degree", "basis", "lam", "penalty", "alpha"]


def test_the_outlier_invites_a_drag_until_it_is_dragged(first):
    invitation = first.window.invitation
    assert invitation.isVisible()
    assert invitation.geometry().contains(first.at(*OUTLIER))
    mse, mae = (first.card(index).lines() for index in range(2))
    first.drag(OUTLIER, (OUTLIER[0], 14))
    assert not invitation.isVisible()
    assert (first.card(0).lines() != mse, first.card(1).lines()) == (True, mae)


def test_an_untouched_window_brings_each_workspaces_data_and_has_nothing_to_save(first):
    for key, name in zip("2341", [*list(WORKSPACES)[1:], "descent"], strict=True):
        first.press(key)
        assert first.scene.data is opening_scene(name).data
    first.pick(first.window.top_bar.set_ups, "Mini-batches")
    assert first.window.close()


@pytest.mark.parametrize(
    "touch",
    [
        lambda app, _: app.click(0, 8),
        lambda app, _: app.set(degree=2),
        lambda app, _: app.pick(app.window.top_bar.data, "Five points"),
        lambda app, folder: app.save_as(folder / "mine.regviz"),
    ],
    ids=["a point", "a setting", "a data set", "a save"],
)
def test_once_touched_the_data_is_never_replaced(first, touch, tmp_path):
    touch(first, tmp_path)
    data = first.scene.data
    first.press("3")
    assert (first.scene.workspace, first.scene.data) == ("overfitting", data)


def test_it_has_two_fits_and_a_descent_playing(clock, first):
    assert first.card(0).lines() == ["ŷ = 3.913 + 1.789x"]
    assert first.card(1).lines() == ["ŷ = 3.75 + 1.441x"]
    assert len(first.scene.models) == 2
    assert first.context.playback.is_playing
    assert [plot.picture.message for plot in first.plots] == [""] * 3
    assert not first.window.isWindowModified()


def test_its_descent_takes_every_step_through_the_update_rule(launch, monkeypatch):
    gradients = []
    monkeypatch.setattr(GradientDescent, "direction", lambda _, g: gradients.append(g) or g)
    app = launch(opening_scene())
    assert len(gradients) >= app.run.steps > 10
