"""Writing a scene's words, and what the class then reads."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.linear_model import LinearRegression

from regviz.document.document import Document
from regviz.ui.panels.captions.live_values import LIVE_VALUES
from tests.scenes import plain_scene
from tests.ui.afresh import colours
from tests.ui.driver import overtype, send_key
from tests.ui.staging import BUILDS, narrated, scene_on
from tests.ui.texts import caption_faults


def said(app):
    words = app.window.stage.caption.words
    return words.caption.block.text, words.answer.block.text


def test_a_lesson_is_written_in_place_saved_reopened_and_presented(launch, tmp_path):
    app = launch("Line with outliers")
    app.press("Ctrl+E")
    editor = app.window.stage.caption.editor
    overtype(editor.title, "Means")
    app.press("Tab")
    QTest.keyClicks(app.window.focusWidget(), "squares")
    app.press("Ctrl+A", "Ctrl+B")
    app.pick(editor.insert, "Scores", "MSE")
    assert app.scene.narration.caption == "**squares**{mse 1}"

    app.pick(editor.question, "This scene is a question")
    assert app.scene.narration.is_question
    overtype(editor.answer, "It is $x^2$.")
    overtype(editor.choices, "Up")
    send_key("Return", editor.choices)
    QTest.keyClicks(editor.choices, "Down")
    app.pick(editor.question, "Right: Down")
    app.pick(editor.controls, "Degree")
    app.press("Shift+F5")
    assert not editor.isVisible()
    app.press("Esc")
    assert app.canvas.hasFocus()
    app.save_as(tmp_path / "own.regviz")

    again = launch()
    again.open(tmp_path / "own.regviz")
    assert again.document.scenes[0].narration == app.document.scenes[0].narration
    assert again.scene.narration.controls == ("degree",)
    again.press("F5")
    words = again.window.stage.caption.words
    assert [chip.block.text for chip in words.choices if chip.isVisible()] == ["1)  Up", "2)  Down"]
    assert said(again)[1] == ""
    again.tap(words.choices[0])
    top = again.window.stage.canvas.y()
    again.press("PgDown")
    assert said(again)[1] == "Down. It is x^2."
    assert words.guess.block.text == "Your guess: wrong\nUp"
    assert again.window.stage.canvas.y() == top
    assert not again.context.editor.state.modified
    assert caption_faults(again) == []


def test_typing_is_one_step_to_undo_and_a_double_click_resumes_it(launch):
    app = launch(narrated(plain_scene(), "Title", "Before"))
    caption = app.window.stage.caption
    QTest.mouseDClick(caption.words.caption, Qt.MouseButton.LeftButton)
    QTest.keyClicks(caption.editor.caption, " and after 123")
    app.tap(caption.editor.done)
    assert (said(app)[0], app.scene.workspace) == ("Before and after 123", "descent")
    app.press("Ctrl+Z")
    assert said(app)[0] == "Before"


def test_a_live_value_follows_the_points(launch):
    app = launch(narrated(scene_on("Line with noise"), "Live", "{mse} {slope} {r2} {n}"))
    for _ in range(2):
        x, y = app.scene.data.x, app.scene.data.y
        line = LinearRegression().fit(x, y)
        wanted = np.mean((y - line.predict(x)) ** 2), line.coef_[0], line.score(x, y), len(y)
        assert list(map(float, said(app)[0].split())) == pytest.approx(wanted, rel=1e-3)
        app.click(2, 8)
    assert app.window.stage.caption.reset.isVisible()
    app.tap(app.window.stage.caption.reset)
    assert not app.window.stage.caption.changed.isVisible()


def test_every_live_value_is_known_where_it_applies_and_is_never_an_error(launch):
    names = [name for group in LIVE_VALUES.values() for name in group]
    text = " | ".join(f"{{{name}}}" for name in names)
    tested = BUILDS["Choosing on the test set"]()
    huber = BUILDS["Each fit wins on its own score"]()
    scenes = (
        replace(tested, workspace="descent", layers=tested.layers | {"hand"}),
        replace(huber, selected=2),
        replace(plain_scene(), data=plain_scene().data.of([], [])),
    )
    app, known = launch(Document(tuple(narrated(each, "All", text) for each in scenes))), set()
    for _ in scenes:
        values = dict(zip(names, said(app)[0].split(" | "), strict=True))
        known |= {name for name, value in values.items() if value not in ("—", "…")}
        app.press("PgDown")
    assert known == set(names)


def test_names_take_their_models_colours_and_the_rest_stays_as_typed(launch):
    scene = BUILDS["Drag one point far up"]()
    app = launch(narrated(scene, "<i>T</i>", r"{model 2} {model 7} {secret} <b>x</b> $\lamda$"))
    caption = app.window.stage.caption
    assert said(app)[0] == r"MAE — {secret} <b>x</b> $\lamda$"
    assert r"no command \lamda" in caption.problem.text()
    assert caption.problem.isVisible()
    assert (colours(caption.words.grab().toImage())[..., :3] == (0x00, 0x5E, 0xD5)).all(axis=2).any()


def test_words_alone_take_the_stage_and_any_number_of_them_fit_on_it(launch):
    scenes = [narrated(plain_scene(), "Words", "A line.\n" * lines, words_only=True) for lines in (2, 30)]
    app = launch(Document((*scenes, narrated(plain_scene(), "Plots", "Words. " * 5000))))
    app.press("F5")
    for has_plots in (False, False, True):
        stage, words = app.window.stage, app.window.stage.caption.words
        assert bool(app.plots) == has_plots
        assert words.caption.height() <= words.height() < stage.height() * (0.45 if has_plots else 0.9)
        app.press("PgDown")
    assert app.canvas.hasFocus()
