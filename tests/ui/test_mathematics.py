"""The typeset views, the strip, and the ideas on the canvas."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainterPath
from PySide6.QtTest import QTest
from sklearn.model_selection import KFold

from regviz.core.data import Points
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.core.validation.splits import Validation
from regviz.document.datasets import DATA_SETS
from regviz.document.edits.data_edits import split_test
from regviz.document.edits.model_edits import keep_selected, set_descent, set_model
from regviz.explain.formulas import normal_sheets, objective_sheets
from regviz.explain.step import step_sheets
from regviz.support.numbers import number_text
from regviz.support.tasks import finish
from regviz.ui.drawing.typeset import MARGIN, set_sheet
from regviz.ui.style.theme import LIGHT
from regviz.ui.views.split import folds_strip
from tests.scenes import plain_scene
from tests.ui.driver import LEFT

NAME = "a <b>_1^2 ᵢ name"


def scene_of(data, workspace, *plots, layers=()):
    scene = keep_selected(DATA_SETS[data](plain_scene()))
    return replace(scene, workspace=workspace, plots={workspace: plots}, layers=scene.layers | {*layers})


def ink_of(glyphs):
    path = QPainterPath()
    path.addText(glyphs.x, glyphs.y, glyphs.font, glyphs.text)
    return path.boundingRect()


def all_sheets(model, optimizer):
    x = np.linspace(1990, 2020, 12)
    fit = fit_points(Points(x[:, None], 1e-4 * np.sin(x), (NAME,)), model)
    objective = Objective(fit.points, fit.model)
    run = finish(run_descent(objective, fit, Descent(optimizer, steps=3)))
    yield objective_sheets(objective, fit, run.path[-1], "at step 3")
    yield step_sheets(objective, run, 1)
    if model.is_quadratic:
        yield normal_sheets(objective, fit)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("degree", "lam", "optimizer"), [(0, 0, "gd"), (1, 0, "gd"), (9, 0.5, "adam")])
def test_no_formula_is_clipped_or_overlaps(qapp, loss, degree, lam, optimizer):
    for sheets in all_sheets(Model(loss, degree, lam=lam), optimizer):
        for width, height in ((300, 150), (404, 250), (700, 950), (1896, 950)):
            glyphs = [each for _, box in set_sheet(LIGHT, width, height, sheets) for each in box.glyphs]
            inks = list(map(ink_of, glyphs))
            assert inks
            assert all(-MARGIN < ink.left() < ink.right() < width + MARGIN for ink in inks)
            assert all(-3 < ink.top() < ink.bottom() < height + 3 for ink in inks)
            for (one, a), (other, b) in combinations(zip(inks, glyphs, strict=True), 2):
                if a.y != b.y:  # on one baseline, italics lean over their neighbours
                    shared, slack = one & other, 0.2 * max(a.font.pixelSize(), b.font.pixelSize())
                    assert min(shared.width(), shared.height()) <= slack, (a.text, b.text)


def test_a_column_name_is_set_as_it_is_written(qapp):
    rows = set_sheet(LIGHT, 1800, 900, next(all_sheets(Model(), "gd")))
    assert NAME in [each.text for _, box in rows for each in box.glyphs]


def test_with_b_held_every_step_is_on_one_curve(launch):
    scene = set_model(scene_of("Five points", "descent", "tangent", "step-table"), scaling="raw")
    app = launch(replace(set_descent(scene, alpha=0.02, start=(0, 0), hold_intercept=True), paused_at=0))
    for step in range(3):
        cut, w = app.side(0).picture.subject, 4 / 3 * (1 - 0.76**step)
        assert cut.values == pytest.approx(6 * cut.places**2 - 16 * cut.places + 11)
        assert f"the slope is {number_text(12 * w - 16)}" in app.side(0).picture.description
        assert app.side(1).view.table.rows[-2].cells[-1] == number_text(12 * w - 16)
        app.context.playback.step_by(1)
        app.settle()


def test_the_sums_on_the_canvas(launch):
    app = launch(scene_of("Line with noise", "losses", "objective", "normal-equations", layers=["sums"]))
    x, y = app.scene.data.x[:, 0], app.scene.data.y
    line = np.polyval(np.polyfit(x, y, 1), x)
    legend = " ".join(key.text for key in app.canvas.picture.legend)
    for name, gaps in (("SST", y - y.mean()), ("SSE", y - line), ("SSR", line - y.mean())):
        assert f"{name} {number_text(gaps @ gaps)}" in legend
    assert f"= {number_text(np.mean((y - line) ** 2))}" in app.side(0).picture.description
    app.context.editor.edit("loss", lambda scene: set_model(scene, loss="mae"))
    app.settle()
    assert "is not SST" in app.canvas.picture.description
    assert "MAE has no normal equations" in app.side(1).picture.message


def test_the_bias_is_shaded_only_where_a_truth_is_known(launch):
    for data, is_known in (("Noisy sine", True), ("Five points", False)):
        legend = launch(scene_of(data, "variance", "objective")).canvas.picture.legend
        assert any(key.text.startswith("bias") for key in legend) == is_known


@pytest.mark.parametrize(("n", "k"), [(10, 3), (23, 10), (101, 50)])
def test_the_strip_has_the_folds_of_scikit_learn(n, k):
    for fold, (training, held) in enumerate(KFold(k).split(np.arange(n))):
        strip = folds_strip(n, Validation(folds=k), fold)
        assert [part.size for part in strip.totals] == [len(training), len(held)]
        place = [part.use for part in strip.parts].index("validation")
        assert sum(part.size for part in strip.parts[:place]) == held[0]


def test_a_click_on_the_strip_holds_that_fold_out(launch):
    scene = split_test(scene_of("Line with outliers", "overfitting", "split", "folds"))
    app = launch(replace(scene, study=replace(scene.study, validation=Validation(folds=2))))
    plot, n, tests = app.side(0), len(scene.data.training), len(scene.data.tests[0])
    place = QPoint(round(plot.width() * 0.55), round(plot.frame.rect.top() + 0.35 * plot.frame.rect.height()))
    QTest.mouseClick(plot, LEFT, pos=place)
    app.settle()
    assert app.scene.study.fold == 1
    assert f"{n - n // 2} training, {n // 2} validation, {tests} test, sealed" in plot.picture.description
