"""Every side plot and every layer of the canvas."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from regviz.core.data import Role
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.document.edits import test_set_edits
from regviz.document.edits.model_edits import set_model
from regviz.document.layers import LAYERS
from regviz.ui.views import BY_WORKSPACE, EVERYWHERE, VIEWS
from tests.ui.afresh import colours, differing_pixels
from tests.ui.staging import small, view_pairs


def test_each_view_can_be_picked_in_its_workspace(launch):
    app = launch(small())
    app.window.setUpdatesEnabled(False)
    for workspace, views in BY_WORKSPACE.items():
        app.tap(app.window.top_bar.tabs[workspace])
        for name in EVERYWHERE | views if workspace == "losses" else views:
            app.show(name)
            assert app.scene.side_plots[0] == name


@pytest.mark.parametrize("loss", LOSSES)
def test_each_view_shows_something(launch, loss):
    other = Model("mae" if loss == "mse" else "mse")
    app, seen = launch(small("Noisy sine", Model(loss, degree=2), other, paused_at=100)), set()
    for workspace, pair in view_pairs():
        app.look(workspace=workspace, plots={workspace: pair})
        for name, slot in zip(app.scene.side_plots, app.window.stage.sides, strict=True):
            seen.add(name)
            if name == "normal-equations" and loss != "mse":
                assert "MSE" in slot.plot.picture.message
                continue
            assert name == "points" or not slot.plot.picture.message, name
            image = colours((slot.table if name == "points" else slot.plot).grab().toImage())[20:-50, 70:-10]
            assert (image != image[-1, -1]).any(axis=2).sum() > 100, name
    assert seen == VIEWS.keys()


def test_each_layer_changes_the_picture(launch):
    scene = test_set_edits.second_test(test_set_edits.draw_test(small("Line with outliers")))
    groups = (np.arange(len(scene.data)) % 2).astype(np.int32)
    data = replace(
        scene.data.with_role(2, Role.MUTED), groups=groups, group_labels=("a", "b"), group_name="g"
    )
    data = replace(data, point_names=tuple(f"name {row}" for row in range(len(data))))
    scene = set_model(replace(scene, data=data, paused_at=1), loss="huber", lam=3.0)
    quantiles = [replace(scene.entry, model=replace(scene.model, loss="quantile", tau=t)) for t in (0.1, 0.9)]
    plain = replace(scene.entry, model=replace(scene.model, loss="mse", lam=0.0))
    models = tuple(replace(e, colour=c) for c, e in enumerate([scene.entry, plain, *quantiles]))
    app = launch(replace(scene, models=models))
    for name, layer in LAYERS.items():
        needs_least_squares = name in ("limits", "confidence", "prediction")
        where_it_applies = {"workspace": layer.workspace or "descent", "selected": int(needs_least_squares)}
        app.context.editor.look(partial(replace, **where_it_applies))
        curve = {"basis": "spline", "degree": 3} if name == "knots" else {"basis": "polynomial", "degree": 1}
        app.context.editor.look(partial(set_model, **curve))
        app.settle()
        before = app.window.centralWidget().grab().toImage()
        app.pick(app.window.show_button, layer.title)
        assert differing_pixels(before, app.window.centralWidget().grab().toImage()) > 150, name
        app.press("Ctrl+Z")
