"""The typeset formulas."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QPainterPath

from regviz.core.data import Points
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.explain.formulas import normal_sheets, objective_sheets
from regviz.explain.markup import parse
from regviz.explain.step import step_sheets
from regviz.support.tasks import finish
from regviz.ui.drawing.prose import lay_out
from regviz.ui.drawing.typeset import MARGIN, set_sheet
from regviz.ui.style.theme import LIGHT
from tests.explain.test_markup import random_latex

NAME = "a <b>_1^2 ᵢ name"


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


def test_any_formula_has_a_finite_size(qapp):
    for latex in random_latex(400):
        block = lay_out(LIGHT, 1.0, 300, parse(f"$${latex}$$ and ${latex}$"))
        assert 0 < block.height < 1000, latex
