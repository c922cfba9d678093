"""What every bundled lesson has in common."""

import pytest

from regviz.document.layers import LAYERS
from regviz.document.lessons import lesson_paths
from scripts.lessons.__main__ import NAMES
from tests.lessons.claims import lesson


def test_the_lessons_come_in_teaching_order():
    assert tuple(lesson_paths()) == NAMES


@pytest.mark.parametrize("name", lesson_paths())
def test_a_lesson_opens_on_its_title_asks_the_class_and_ends_with_a_recap(name):
    document = lesson(name)
    words = [scene.narration for scene in document.scenes]
    assert (document.current, document.answered) == (0, False)
    assert (words[0].title, words[0].words_only) == (document.title, True)
    assert (words[-1].title, words[-1].words_only) == ("Recap", True)
    assert len({each.title for each in words}) == len(words) <= 18
    assert sum(each.is_question for each in words) >= 2
    for scene, narration in zip(document.scenes, words, strict=True):
        assert scene.layers <= LAYERS.keys()
        assert ("?" in narration.caption) or not narration.is_question, narration.title
        assert (narration.correct is not None) == bool(narration.choices), narration.title
        assert not narration.is_question or all(map(scene.shows, narration.hides)), narration.title
