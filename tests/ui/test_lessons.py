"""Every bundled lesson, given from start to end with a clicker."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from regviz.document.lessons import lesson_paths
from regviz.ui.drawing.motion import DURATION_MS
from regviz.ui.panels.controls import offering
from tests.ui.driver import send_key
from tests.ui.texts import SCREENS, faults_on_each_screen, slide_faults
from tests.ui.written import document_in


def assert_ready_for_the_class(app):
    window, document = app.window, app.document
    stage, scene, title = window.stage, document.scene, document.scene.narration.title
    assert not app.crashes, title
    assert not window.notice.isVisible(), title
    offered = tuple(name for name, row in window.strip.rows.items() if row.isVisible())
    assert document.asking or offered == offering.offered(document), title

    if scene.narration.words_only:
        assert not app.plots, title
        return
    sides = [pane for pane in stage.sides if pane.isVisible()]
    assert len(sides) == len(scene.side_plots) * scene.shows("plots"), title
    for pane in [stage.canvas, *sides * document.shown.shows("plots")]:
        picture = pane.plot.picture
        assert not picture.message, title
        assert any(pane.plot.view.shown.cached) or picture.live or picture.panels, title


def turn_the_page(app):
    """No pane jumps: each starts where it stood, and is half-way there at half time."""

    def places():
        return {
            pane: np.array([*pane.mapTo(app.window, QPoint()).toTuple(), *pane.size().toTuple()])
            for pane in app.window.stage.panes
            if pane.isVisible()
        }

    before, motion, seen = places(), app.motion, []
    motion.is_on = True
    send_key("PgDown", app.canvas)
    if motion.progress < 1:
        motion.clock.pause()
    for share in (0, 0.5, 1):
        motion.clock.setCurrentTime(round(share * DURATION_MS))
        app.settle()
        seen.append(places())
    motion.is_on = False
    start, middle, end = seen
    for pane in before.keys() & end.keys():
        assert start[pane].tolist() == before[pane].tolist()
        assert middle[pane] == pytest.approx((before[pane] + end[pane]) / 2, abs=1)


@pytest.mark.parametrize("name", lesson_paths())
def test_a_lesson_can_be_presented_with_a_clicker(launch, name):
    lesson = document_in(lesson_paths()[name])
    app = launch(lesson)
    app.press("F5")
    assert app.window.windowState() & Qt.WindowState.WindowFullScreen
    editor = app.context.editor
    for index, scene in enumerate(lesson.scenes):
        assert editor.document.current == index
        if scene.narration.is_question:
            assert not any(map(app.scene.shows, scene.narration.hides))
            assert_ready_for_the_class(app)
            turn_the_page(app)
            assert app.scene.layers == scene.layers
        app.press("End")
        assert_ready_for_the_class(app)
        app.window.grab()  # paints every plot, so that an error in drawing shows
        turn_the_page(app)
    assert editor.document.current == len(lesson.scenes) - 1
    assert not editor.state.modified


def pages(app):
    """Turns to each scene, and to each answer, with any descent at its end."""
    for index, scene in enumerate(app.document.scenes):
        for answered in (False, True)[not scene.narration.is_question :]:
            app.context.editor.navigate(partial(replace, current=index, answered=answered))
            app.settle()
            if app.context.playback.is_playing:
                app.context.playback.jump_to_end()
                app.settle()
            yield f"Scene {index + 1}"


@pytest.mark.parametrize("name", lesson_paths())
def test_no_text_in_any_plot_overlaps_or_is_clipped(launch, name):
    app, faults = launch(document_in(lesson_paths()[name])), []
    app.window.setUpdatesEnabled(False)  # the check does its own painting
    for page in pages(app):
        faults += [f"{page} {fault}" for fault in faults_on_each_screen(app)]
    app.press("F5")
    # A slide is styled afresh at each size, which costs more than turning to it again.
    for size in SCREENS:
        app.resize(*size)
        tops = set()
        for page in pages(app):
            assert app.window.size().toTuple() == size
            faults += [f"{page} at {size} in Present, {fault}" for fault in slide_faults(app)]
            if not app.scene.narration.words_only:
                tops.add(app.window.stage.caption.height())
        assert len(tops) == 1, "the caption's area stays put"
    assert not faults, "\n".join(faults)
