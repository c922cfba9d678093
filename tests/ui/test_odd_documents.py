"""Whatever opens can be shown, however its file was changed."""

import random
from contextlib import suppress

import pytest

from regviz.document.history import Origin
from regviz.document.io import storage
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.documents import VERSION_2, mutated, mutations
from tests.ui.afresh import screenshot

SHOWN = 30


def documents_that_open(current):
    stored, changes = mutations(current, VERSION_2)
    random.Random(current).shuffle(changes)
    for change in changes:
        with suppress(InputError):
            yield change, finish(storage.decode(mutated(stored, *change), "odd.regviz"))


@pytest.mark.parametrize("current", [1, 2])
def test_a_changed_file_that_opens_can_be_shown(app, qtbot, current):
    for _, (change, document) in zip(range(SHOWN), documents_that_open(current), strict=False):
        with qtbot.captureExceptions() as errors:
            app.context.editor.open(document, Origin("odd.regviz"))
            app.settle()
            screenshot(app.window)
        assert not errors + app.crashes, change
