"""The ready-made demonstrations."""

import pytest

from regviz.document.document import Document
from regviz.document.history import Origin
from regviz.ui.results import latest_race
from tests.ui.staging import BUILDS
from tests.ui.texts import faults_on_each_screen


def test_lees_race_is_one_choice_says_that_j_is_a_sum_and_loses_no_work(first):
    first.click(0, 8)
    mine = first.scene.data
    first.pick(first.window.top_bar.set_ups, "Lee's ten points")
    runs = latest_race(first.context).runs
    ends = {0: (-123.6922, 2.483402), 1: (-149.2291, 2.556790), 3: (-188.3668, 2.669264)}
    assert all(runs[colour].coefficients == pytest.approx(end, rel=1e-6) for colour, end in ends.items())
    assert runs[2].status == "diverged"
    assert "Summed loss J" in first.window.stage.transport.status.text()
    assert "Loss J is the sum" in first.window.panel.pages["descent"].unusual.text()
    first.press("Ctrl+Z")
    assert first.scene.data is mine


def test_a_set_up_becomes_a_lessons_scene(first):
    first.press("Ctrl+K", "Ctrl+K")
    first.menu("Lessons", "Set-ups", "For Overfitting", "3-fold")
    assert [scene.workspace for scene in first.document.scenes] == ["descent", "overfitting"]
    assert first.scene.narration.title == "Scene 2"


def test_no_text_in_any_set_up_overlaps_or_is_clipped(app):
    app.window.setUpdatesEnabled(False)  # the check does its own painting
    faults = []
    for name, build in BUILDS.items():
        app.window.files.show(Document((build(),)), Origin(name))
        app.settle()
        app.context.playback.jump_to_end()
        faults += [f"{name} {fault}" for fault in faults_on_each_screen(app)]
    assert not faults, "\n".join(faults)


def test_a_point_chosen_in_one_set_up_does_not_take_the_arrows_in_the_next(launch):
    app = launch(BUILDS["Hold b still"]())
    app.click(*app.point(4))
    app.press("F5")
    app.pick(app.window.set_ups_button, "Five points, step")
    app.press("Esc", "Right")
    assert (app.scene.paused_at, app.point(4)) == (1, (4, 5))
