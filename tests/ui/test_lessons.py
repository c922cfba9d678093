"""Every bundled lesson, given from start to end with a clicker."""

from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from regviz.document.lessons import lesson_paths
from regviz.ui.drawing.motion import DURATION_MS
from regviz.ui.panels.controls import offering
from tests.ui.driver import send_key
from tests.ui.texts import caption_faults, slide_faults, text_faults
from tests.ui.written import document_in


def assert_ready_for_the_class(app):
    window, document = app.window, app.context.editor.document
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


@pytest.mark.parametrize("name", lesson_paths())
def test_no_text_in_any_plot_overlaps_or_is_clipped(launch, name):
    """Plots are laid out in logical pixels, so 1440×900 stands for that screen at any scale."""
    lesson = document_in(lesson_paths()[name])
    app, faults = launch(lesson), []
    app.window.setUpdatesEnabled(False)  # the check does its own painting
    for is_presenting in (False, True):
        app.window.looks.is_presenting = is_presenting
        app.window.menuBar().setVisible(not is_presenting)
        for size in ((1280, 720), (1920, 1080), (1440, 900)):
            app.window.resize(*size)
            app.window.looks.follow()
            tops = set()
            for index, scene in enumerate(lesson.scenes):
                for answered in (False, True)[not scene.narration.is_question :]:
                    app.context.editor.navigate(partial(replace, current=index, answered=answered))
                    app.settle()
                    if app.context.playback.is_playing:
                        app.context.playback.jump_to_end()
                        app.settle()
                    assert app.window.size().toTuple() == size
                    where = f"Scene {index + 1} at {size}{' in Present' * is_presenting}"
                    found = (
                        slide_faults(app)
                        if is_presenting
                        else chain(caption_faults(app), *map(text_faults, app.plots))
                    )
                    faults += [f"{where}, {fault}" for fault in found]
                    if not scene.narration.words_only:
                        tops.add(app.window.stage.caption.height())
            assert len(tops) == 1 or not is_presenting, "the caption's area stays put"
    assert not faults, "\n".join(faults)
