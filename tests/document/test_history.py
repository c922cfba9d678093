"""Undo, redo and the work that must outlast them."""

import numpy as np
import pytest

from regviz.core.data import Data
from regviz.document import history as limits
from regviz.document.document import Document
from regviz.document.history import History, Origin, State
from regviz.document.scene import Scene
from tests.document.examples import with_degree
from tests.scenes import plain_scene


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
