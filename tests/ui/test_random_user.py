from dataclasses import replace

from regviz.document.edits.data_edits import move_point
from tests.ui.afresh import stale_parts
from tests.ui.random_user import RandomUser


def test_a_random_user_finds_no_fault(qapp, tmp_path):
    user = RandomUser(1, tmp_path, rest_every=50, rest_seconds=1.0)
    faults = user.run(250)
    assert not faults, "\n\n".join(faults)
    assert user.tally["comparisons"] >= 2


def test_the_comparison_notices_a_picture_that_was_left_behind(app, tmp_path):
    app.press("End")
    assert stale_parts(app.window, tmp_path) == []
    history = app.context.editor.history
    moved = app.document.with_scene(move_point(app.scene, 3, 5.0, 12.0))
    history.present = replace(history.present, document=moved)
    faults = "\n".join(stale_parts(app.window, tmp_path))
    assert "“Data and fits” has stale pixels" in faults
    assert "“Scores” has a stale description" in faults
