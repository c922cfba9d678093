"""What the descent's plots say in a lesson."""

from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.document import Document
from regviz.document.setups import descending
from regviz.ui.views.withheld import GUESS_FIRST
from scripts.lessons.staging import bundled, showing, told

FIVE = descending(bundled("descent", "Five points"), Model(scaling="raw"), Descent(alpha=0.1, steps=3))


def test_a_descent_that_waits_for_the_answer_is_not_said_to_be_turned_off(launch):
    def beside(*layers):
        return showing(FIVE, *layers, plots=("history", "tangent"))

    asked = told(beside("descent"), "Ask", "Will it?", answer="Yes.", hides=("descent",))
    app = launch(Document((asked, told(beside(), "Off", "Nothing descends."))))

    def messages():
        return {app.side(index).picture.message for index in range(2)}

    assert messages() == {GUESS_FIRST}
    app.press("PgDown")
    assert messages() == {""}
    app.press("PgDown")
    assert messages() == {"The descent is turned off. Turn it on under Show."}


def test_a_line_has_no_score_until_the_lesson_speaks_of_loss(launch):
    line = showing(replace(FIVE, hand=(3.0, -0.5)), "hand")
    app = launch(
        Document((told(line, "A line", "This is a model."), told(line, "A score", "It has a loss.")))
    )
    assert app.canvas.picture.note == "Your line is ŷ = 3 − 0.5x."
    app.press("PgDown")
    assert app.canvas.picture.note == "Your line's MSE loss is 5.5."
