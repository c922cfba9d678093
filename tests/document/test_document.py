"""Scenes in a document, and the history of documents."""

from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import Data
from regviz.document import history as limits
from regviz.document.document import MAX_SCENES, Document
from regviz.document.edits.model_edits import set_model
from regviz.document.history import History, Origin, State
from regviz.document.scene import Narration, Scene
from regviz.support.errors import InputError
from tests.scenes import plain_scene


@pytest.fixture
def lesson():
    narrations = Narration("One"), Narration("Two", "Why?", "Because."), Narration("Three")
    return Document(tuple(replace(plain_scene(), narration=each) for each in narrations))


def with_degree(document, degree):
    return document.with_scene(set_model(document.scene, degree=degree))


def outline(document):
    return [(scene.narration.title, scene.model.degree) for scene in document.scenes]


def test_paging_stops_at_an_answer_and_at_both_ends(lesson):
    places = []
    for turn in [
        Document.back,
        *[Document.forward] * 4,
        Document.back,
        Document.forward,
        *[Document.back] * 2,
    ]:
        lesson = turn(lesson)
        places.append(f"{lesson.current}{'?' * lesson.asking}")
    assert places == ["0", "1?", "1", "2", "2", "1?", "1", "1?", "0"]


def test_a_question_hides_layers_without_changing_the_scene(lesson):
    asking = lesson.at(1)
    assert (asking.shown.shows("fits"), asking.scene.shows("fits")) == (False, True)
    assert asking.forward().shown.shows("fits")


def test_reset_undoes_edits_and_the_answer_but_keeps_new_words(lesson):
    changed = with_degree(lesson.at(1).forward(), 5).narrated(caption="How?").reset()
    assert (changed.scene.model.degree, changed.scene.narration.caption, changed.asking) == (1, "How?", True)


def test_reset_never_goes_back_to_before_there_was_a_scene():
    plain = with_degree(Document((plain_scene(),)), 5)
    with pytest.raises(InputError, match="not a lesson"):
        plain.reset()
    assert outline(with_degree(plain.narrated(title="Mine"), 2).reset()) == [("Mine", 5)]


def test_an_edit_stays_in_the_scene_where_it_was_made():
    document = Document((plain_scene(),))
    assert not document.is_lesson
    for degree in (2, 3, 4):
        document = with_degree(document.adding_scene(), degree)
    assert outline(document) == [("Scene 1", 2), ("Scene 2", 3), ("Scene 3", 4)]
    assert (document.current, document.is_lesson) == (2, True)


def test_a_copy_and_a_page_of_words_leave_the_present_scene_alone(lesson):
    document = with_degree(lesson, 3).duplicating_scene().at(0).adding_words()
    assert outline(document)[:3] == [("One", 3), ("Scene 5", 3), ("One", 3)]
    assert [scene.narration.words_only for scene in document.scenes[:3]] == [False, True, False]
    assert [document.is_changed_at(index) for index in range(3)] == [True, False, False]
    plain = Document((plain_scene(),))
    assert [scene.narration.words_only for scene in plain.adding_words().scenes] == [True, False]


def test_a_scene_resets_to_its_own_original_after_moves_and_deletions(lesson):
    document = with_degree(lesson, 7).adding_scene().moving_scene(1).at(0).without_scene().at(1)
    assert outline(with_degree(document, 2).reset()) == [("Two", 1), ("Scene 4", 7), ("Three", 1)]
    assert lesson.moving_scene(-1) is lesson


def test_the_number_of_scenes_has_limits(lesson):
    with pytest.raises(InputError, match="last scene"):
        lesson.without_scene().without_scene().without_scene()
    with pytest.raises(InputError, match=str(MAX_SCENES)):
        Document((lesson.scene,) * MAX_SCENES).adding_scene()


def history_of(documents):
    first, *rest = documents
    history = History(State.opened(first, Origin()))
    for document in rest:
        history.push(State(document, history.present.origin))
    return history


def test_undo_and_redo_stop_at_the_ends_and_an_edit_forgets_the_future(lesson):
    history, degrees = history_of([with_degree(lesson, degree) for degree in range(3)]), []
    for move in [history.undo] * 3 + [history.redo] * 3 + [history.undo]:
        move()
        degrees.append(history.present.document.scene.model.degree)
    assert degrees == [1, 0, 0, 1, 2, 2, 1]
    history.push(State(lesson, Origin()))
    assert history.future == []


def test_unsaved_work_outlasts_every_limit_of_the_history(lesson, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNDO_BYTES", 0)
    history = history_of([lesson, with_degree(lesson, 2)])
    mine = history.present
    history.push(State.opened(lesson, Origin()))
    for _ in range(3):
        history.push(State(Document((plain_scene(),)), history.present.origin))
    assert mine not in history.past
    assert history.unsaved == [history.present, mine]


def test_a_document_left_by_undoing_keeps_its_newest_edit(lesson):
    history = history_of([lesson])
    history.push(State.opened(lesson, other := Origin()))
    history.push(newest := State(with_degree(lesson, 2), other))
    history.undo()
    assert history.unsaved == []
    history.undo()
    history.push(State(with_degree(lesson, 3), history.present.origin))
    assert (history.future, history.unsaved) == ([], [history.present, newest])


def test_only_edits_set_the_modified_mark(lesson):
    history = history_of([lesson, with_degree(lesson, 2)])
    assert history.present.modified
    history.undo()
    history.amend(lesson.forward())
    assert (history.present.modified, history.past, len(history.future)) == (False, [], 1)


def test_history_is_bounded_in_steps(lesson):
    assert len(history_of([lesson] * 300).past) == 200


@pytest.mark.parametrize(("budget", "kept"), [(10, 1), (4000, 2), (10**6, 5)])
def test_history_is_bounded_in_bytes_but_always_has_one_step(monkeypatch, budget, kept):
    monkeypatch.setattr(limits, "MAX_UNDO_BYTES", budget)
    documents = [Document((Scene(Data.of(np.zeros(100), np.zeros(100))),)) for _ in range(6)]
    assert [state.document for state in history_of(documents).past] == documents[-1 - kept : -1]


def test_steps_that_share_their_data_cost_nothing(monkeypatch, lesson):
    monkeypatch.setattr(limits, "MAX_UNDO_BYTES", 10)
    assert len(history_of([with_degree(lesson, degree) for degree in range(6)]).past) == 5
