from dataclasses import replace

import pytest

from regviz.document.document import Document
from regviz.document.scene import Narration
from tests.scenes import plain_scene


@pytest.fixture
def scene():
    return plain_scene()


@pytest.fixture
def lesson():
    narrations = Narration("One"), Narration("Two", "Why?", "Because."), Narration("Three")
    return Document(tuple(replace(plain_scene(), narration=each) for each in narrations))
