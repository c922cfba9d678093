"""The scenes of a document: paging, resetting, adding and removing."""

import pytest

from regviz.document.document import MAX_SCENES, Document
from regviz.support.errors import InputError
from tests.document.examples import with_degree
from tests.scenes import plain_scene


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
