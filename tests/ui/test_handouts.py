"""Handouts, worksheets, and pictures of a lesson's slides."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from regviz.document.document import Document
from regviz.document.edits.model_edits import set_descent
from regviz.document.io import storage
from regviz.document.scene import Narration
from regviz.support.tasks import finish
from regviz.ui.io.pages import Page, PictureRequest
from regviz.ui.render import wait_for
from regviz.ui.style.theme import LIGHT
from tests.ui.staging import scene_on
from tests.ui.written import pdf_drawing, pdf_letters, pdf_papers


def lesson():
    """Only the title has a J, the answer a Z, the right choice once told a K, and the guess a Y."""
    scene = set_descent(scene_on("Five points"), steps=2)
    question = Narration("Slope", "Which way?", "Zooms up.", choices=("kinked", "down"), correct=0)
    words = Narration("Welcome", "Only words.", words_only=True)
    return Document(tuple(replace(scene, narration=each) for each in (words, question)), title="Jolly lines")


@pytest.fixture
def lesson_file(path):
    finish(storage.save(lesson(), path))
    return path


def test_a_worksheet_keeps_back_what_a_handout_tells(render, tmp_path):
    assert render("handout.pdf") == render("worksheet.pdf", "--no-answers") == 0
    handout, worksheet = tmp_path / "handout.pdf", tmp_path / "worksheet.pdf"
    assert pdf_papers(handout) == pdf_papers(worksheet) == [(279, 210)] * 2  # within both A4 and Letter
    assert set("JZK") & pdf_letters(handout) == set("JZK")
    assert set("JZK") & pdf_letters(worksheet) == {"J"}
    assert render("asked.svg", "--scene", "2", "--no-answers") == 0
    asked = (tmp_path / "asked.svg").read_text(encoding="utf-8")
    assert "kinked" in asked
    assert not re.search("Zooms|1 \\+ x|next page", asked)
    for options in ((), ("--no-answers",)):
        assert render("table.svg", "--scene", "2", "--view", "coefficients", *options) == 0
        assert ("intercept" in (tmp_path / "table.svg").read_text(encoding="utf-8")) == (not options)
    assert all(faces.endswith(", sans-serif") for faces in re.findall('font-family="(.*?)"', asked))


def test_the_window_exports_both_on_white_and_without_the_guess(launch, render, tmp_path):
    app = launch(replace(lesson(), current=1, answered=True, guess=1))
    app.press("Ctrl+D")
    before = app.context.editor.state
    for kind, options in (("handout", ()), ("worksheet", ("--no-answers",))):
        path = app.export(tmp_path / f"{kind}.pdf", f"Export every scene as a {kind}")
        assert render("plain.pdf", *options) == 0
        assert ("Z" in pdf_letters(path), "Y" in pdf_letters(path)) == (kind == "handout", False)
        assert pdf_drawing(path) == pdf_drawing(tmp_path / "plain.pdf")
    assert app.context.editor.state is before


def test_a_scene_is_drawn_as_present_shows_it_with_any_widget_that_can_draw(launch):
    class Patch(QWidget):
        def draw_into(self, painter):
            painter.fillRect(0, 0, 99, 99, Qt.GlobalColor.red)

    app = launch(lesson())
    app.present()
    page = Page(PictureRequest(lesson().at(1), LIGHT, None, (1280, 720)))
    try:
        assert page.context.theme == app.context.theme
        patch = Patch(page.stage)
        patch.setGeometry(600, 300, 4, 3)
        patch.show()
        pixels = np.array(Image.open(io.BytesIO(wait_for(page.png()))))
    finally:
        page.close()
    assert np.argwhere((pixels == (255, 0, 0)).all(axis=2)).tolist() == [
        [y, x] for y in range(300, 303) for x in range(600, 604)
    ]
    pixels[29:-29, 51:-51] = 255
    assert (pixels == 255).all()


def test_a_plot_asked_of_a_page_of_words_is_the_next_scenes(render, tmp_path, capsys):
    assert render("a.svg", "--view", "surface") == 0
    assert "Loss surface" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert render("a.gif", "--no-answers") == 2
    assert "keeps back until its answer" in capsys.readouterr().err
    assert not (tmp_path / "a.gif").exists()
    assert render("plots.pdf", "--view", "surface") == 0
    assert set("OL") <= pdf_letters(tmp_path / "plots.pdf")  # “Only words”, and then “Loss surface”


def test_a_gif_is_on_pure_white(render, tmp_path):
    assert render("a.gif", "--scene", "2", "--size", "400x225") == 0
    with Image.open(tmp_path / "a.gif") as image:
        for frame in range(3):
            image.seek(frame)
            assert image.convert("RGB").getpixel((3, 220)) == (255, 255, 255)
