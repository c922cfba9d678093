"""While a question is open nothing gives its answer away, even if its author hid no layer."""

import re
from dataclasses import replace

import pytest

from regviz.core.data import Role
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.document import Document
from regviz.document.layers import LAYERS
from regviz.document.scene import Entry, Narration, Study
from regviz.support.numbers import number_text
from regviz.ui.drawing import Sketch
from regviz.ui.views.withheld import GUESS_FIRST
from scripts.lessons.staging import drawn, showing, told, with_test
from tests.ui.driver import pixels
from tests.ui.staging import scene_on, view_pairs
from tests.ui.texts import text_boxes

QUESTION = Narration("Which?", answer="That one.", hides=frozenset(), controls=("degree",))
PAIRS = [pair for _, pair in view_pairs()]


def asked(launch, *entries, layers):
    scene = with_test(drawn("descent", SyntheticData("sine", n=12, noise=0.3, seed=1)), Role.TEST, 5)
    models = tuple(replace(entry, colour=index) for index, entry in enumerate(entries))
    study = Study(max_degree=3, sampling=replace(scene.study.sampling, samples=5))
    scene = replace(scene, models=models, layers=frozenset(layers), study=study, narration=QUESTION)
    app = launch(Document((replace(scene, paused_at=50),)))
    app.tap(app.window.panel.settings_tab)
    app.window.setUpdatesEnabled(False)
    return app


@pytest.mark.parametrize(
    "layers",
    [LAYERS.keys() - {"panels", "hand"}, {"fits", "panels", "test", "scores"}],
    ids=["one canvas", "panels"],
)
def test_the_window_is_the_same_whichever_model_is_selected(launch, layers):
    app = asked(launch, Entry(Model(degree=1)), Entry(Model(degree=3)), layers=layers)
    stage = app.window.stage

    def sight(selected, parts):
        app.look(selected=selected)
        return [pixels(each.grab().toImage().copy()) for each in parts]

    app.window.setUpdatesEnabled(True)
    for pair in PAIRS if "plots" in layers else ():
        app.look(plots={"descent": pair})
        assert sight(0, stage.sides) == sight(1, stage.sides), pair
    parts = [app.window.panel, stage.scores, app.canvas]
    assert sight(0, parts) == sight(1, parts)
    app.context.editor.navigate(Document.forward)
    assert all(one != other for one, other in zip(sight(0, parts), sight(1, parts), strict=True))


def words(app):
    """All that is written in the plots and on the cards, or read aloud from them."""
    found = [
        line.name.toolTip() + line.name.accessibleDescription() for line in app.window.panel.models.lines
    ]
    for plot in app.plots:
        found += [plot.accessibleDescription(), *text_boxes(plot)]
    return " ".join([*found, app.window.stage.transport.status.text()])


def test_no_view_has_a_score_a_star_or_a_verdict_before_the_answer(launch, monkeypatch):
    layers = {"fits", "plots", "scores", "test", "descent", "hand", "sums", "limits"}
    app, shapes = asked(launch, Entry(Model(), Descent(alpha=0.02)), layers=layers), set()
    mark = Sketch.mark_px
    monkeypatch.setattr(Sketch, "mark_px", lambda *each: (shapes.add(each[-1].shape), mark(*each)))
    metrics = app.fit().metrics
    figures = [number_text(each) for each in (metrics.mse, metrics.r2, metrics.sse)]
    secrets = [*map(re.escape, figures), "★", r"best: \d", "least is", "Underfit"]
    before = ""
    for pair in PAIRS:
        app.look(plots={"descent": pair})
        before += words(app)
    assert [each for each in secrets if re.search(each, before)] == []
    assert "star" not in shapes
    assert not app.window.panel.row("alpha").marks.text()
    own = re.search(r"Your line's MSE loss is [\d.]+", before)[0]

    app.context.editor.navigate(Document.forward)
    after = ""
    for pair in (("surface", "sums"), ("degree-sweep", "reading")):
        app.look(plots={"descent": pair})
        after += words(app)
    assert [each for each in secrets if not re.search(each, after)] == []
    assert "star" in shapes
    assert app.window.panel.row("alpha").marks.text()
    assert f"{own} The best line's is {figures[0]}" in after


def test_the_strip_and_the_panels_keep_their_room_for_the_answer(launch):
    app = asked(launch, Entry(), Entry(Model(degree=3)), layers={"fits", "panels", "test"})
    app.narrate(hides=frozenset({"test"}))
    app.window.setUpdatesEnabled(True)
    row = app.window.panel.row("degree")
    assert row.isVisible()
    assert not any(each.isVisible() for each in (row.track, row.field))
    app.press("F5")
    strip = app.window.strip
    room = strip.geometry(), [frame.rect for frame in app.canvas.frames]
    assert not strip.rows["degree"].track.isVisible()
    assert app.canvas.picture.panels[0].note.replace("\N{FIGURE SPACE}", "") == "training MSE\t?\ntest MSE\t?"
    app.press("PgDown")
    assert strip.rows["degree"].track.isVisible()
    assert (strip.geometry(), [frame.rect for frame in app.canvas.frames]) == room
    assert f"training MSE\t{app.fit().metrics.mse:.4g}\n" in app.canvas.picture.panels[0].note
    app.press("Esc")
    assert (row.track.isVisible(), row.field.text()) == (True, "1")


def test_the_limits_of_alpha_arrive_in_room_that_was_kept_for_them(launch):
    app = asked(launch, Entry(), layers={"fits", "descent", "limits"})
    app.narrate(controls=("alpha",))
    app.press("F5")
    room = app.canvas.size()
    app.press("PgDown")
    assert app.window.strip.rows["alpha"].marks.isVisible()
    assert app.canvas.size() == room


def test_a_descent_that_waits_for_the_answer_is_not_said_to_be_turned_off(launch):
    five = scene_on("Five points", Entry(Model(scaling="raw"), Descent(alpha=0.1, steps=3)))

    def beside(*layers):
        return showing(five, *layers, plots=("history", "tangent"))

    asked = told(beside("descent"), "Ask", "Will it?", answer="Yes.", hides=("descent",))
    app = launch(Document((asked, told(beside(), "Off", "Nothing descends."))))

    def messages():
        return {app.side(index).picture.message for index in range(2)}

    assert messages() == {GUESS_FIRST}
    app.press("PgDown")
    assert messages() == {""}
    app.press("PgDown")
    assert messages() == {"The descent is turned off. Turn it on under Show."}
