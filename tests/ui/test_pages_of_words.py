"""A page of words hides the plots, which must then take no keys."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from regviz.document.document import Document
from regviz.document.scene import Narration
from tests.scenes import plain_scene


@pytest.mark.parametrize("keys", [(), ("F5",), ("F5", "Esc"), ("PgDown", "PgUp"), ("Ctrl+E", "Esc")])
def test_the_hidden_canvas_takes_no_keys_and_gets_them_back(launch, keys):
    plots = replace(plain_scene(), narration=Narration("Plots"))
    app = launch(Document((replace(plots, narration=Narration("Words", "Only.", words_only=True)), plots)))
    app.press(*keys)
    assert QApplication.focusWidget().isVisible()
    app.press("Ins", "+", "Shift+Up")
    assert (app.scene.data, app.scene.axes) == (plots.data, plots.axes)
    app.press("PgDown")
    assert app.canvas.hasFocus()
    app.press("PgUp", "Tab")
    assert QApplication.focusWidget() is not app.window.stage
    assert QApplication.focusWidget().isVisible()
