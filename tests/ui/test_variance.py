"""The workspace of bias and variance: many samples, and the parts of their error."""

import re

import numpy as np
import pytest

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits import sample_edits
from regviz.document.openings import in_workspace
from tests.ui.staging import BUILDS, scene_on, small
from tests.ui.texts import calls_to


def test_a_generator_draws_seeded_samples_and_a_fit_can_become_the_truth(launch):
    app = launch(small("Five points", workspace="variance"))
    assert app.side(0).picture.y.label == "variance"
    assert "bootstrap" in " ".join(app.legend())
    app.menu("Data", "Adopt the fit")
    assert app.scene.truth.truth([10.0]) == pytest.approx([11])
    app.set(shape="Sine", n=30, noise=0.1)
    first = app.scene.data.y
    assert first == pytest.approx(
        SyntheticData("sine", n=30, noise=0.1, seed=app.scene.generator.seed).draw().y
    )
    app.press("D")
    assert not np.allclose(app.scene.data.y, first)
    *parts, total = map(float, re.findall(r"[\d.]*\d(?= |$)", app.side(0).picture.note))
    assert sum(parts) == pytest.approx(total, rel=0.01)
    assert parts[2] == pytest.approx(0.01)


def test_the_probe_follows_a_drag(launch):
    app = launch(small(workspace="variance"))
    left, right, bottom, _ = app.scene.axes
    app.drag((left + (right - left) / 4, bottom + 0.1), (0.75, bottom + 0.1))
    assert app.scene.study.probe == pytest.approx(0.75, abs=0.005)
    assert "truth −1" in app.legend(app.side(1))


def test_a_huge_variance_leaves_the_other_bars_readable(launch):
    scene = sample_edits.generate(
        scene_on("Noisy sine", Model(degree=14), workspace="variance"), n=15, noise=0.3
    )
    app = launch(scene)
    assert float(app.side(0).picture.note.split("variance ")[1].split()[0]) > 30
    assert 0.6 < app.side(0).frame.y.high < 1.5


def test_the_bias_is_shaded_only_where_a_truth_is_known(launch):
    for data, is_known in (("Noisy sine", True), ("Five points", False)):
        legend = launch(in_workspace(scene_on(data, Model()), "variance", "objective")).canvas.picture.legend
        assert any(key.text.startswith("bias") for key in legend) == is_known


def test_a_new_sample_leaves_a_trace_of_the_last_fit(launch):
    app = launch(scene_on("Noisy sine", Model()))
    before = app.fit().coefficients
    app.press("D")
    trace, present = (arguments[0].coefficients for arguments in calls_to("draw_fit", app.canvas.picture))
    assert trace == pytest.approx(before)
    assert present != pytest.approx(before)


def test_the_canvass_sample_is_marked_on_both_histograms_while_it_is_one_of_theirs(launch):
    app = launch(BUILDS["The mean and s²"]())
    app.press("PgDown", "D")
    marked = [calls_to("_draw_sample", app.side(index).picture)[0][0] for index in (0, 1)]
    y = app.scene.data.y
    assert marked == pytest.approx([y.sum() / 5, ((y - y.mean()) ** 2).sum() / 5])
    app.click(3.5, 3)
    assert not calls_to("_draw_sample", app.side(0).picture)
