"""Every bundled lesson, given from start to end with a clicker."""

import pytest
from PySide6.QtCore import Qt

from regviz.document.io.storage import load
from regviz.document.lessons import lesson_paths
from regviz.support.tasks import finish


def assert_ready_for_the_class(app):
    window, document = app.window, app.context.editor.document
    stage, scene, title = window.stage, document.scene, document.scene.narration.title
    assert not app.crashes, title
    assert not window.notice.isVisible(), title
    offered = tuple(name for name, row in window.strip.rows.items() if row.isVisible())
    assert offered == scene.narration.controls, title

    caption = stage.caption
    assert caption.text.text() == scene.narration.caption
    if scene.narration.answer:
        assert (caption.answer.text() == scene.narration.answer) == document.answered, title

    sides = [pane for pane in stage.sides if pane.isVisible()]
    assert len(sides) == len(scene.side_plots) * scene.shows("plots"), title
    for pane in [stage.canvas, *sides * document.shown.shows("plots")]:
        picture = pane.plot.view.picture()
        assert not picture.message, title
        assert any(picture.cached) or picture.live, title


@pytest.mark.parametrize("name", lesson_paths())
def test_a_lesson_can_be_presented_with_a_clicker(launch, name):
    lesson = finish(load(lesson_paths()[name]))
    app = launch(lesson)
    app.press("F5")
    assert app.window.windowState() & Qt.WindowState.WindowFullScreen
    editor = app.context.editor
    for index, scene in enumerate(lesson.scenes):
        assert editor.document.current == index
        if scene.narration.answer:
            assert not any(map(app.scene.shows, scene.narration.hides))
            assert_ready_for_the_class(app)
            app.press("PgDown")
            assert app.scene.layers == scene.layers
        app.press("End")
        assert_ready_for_the_class(app)
        app.window.grab()  # paints every plot, so that an error in drawing shows
        app.press("PgDown")
    assert editor.document.current == len(lesson.scenes) - 1
    assert not editor.state.modified
