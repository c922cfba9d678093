"""What the window and `regviz render` write."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from regviz.cli import main
from regviz.document.document import Document
from regviz.document.edits.model_edits import set_descent
from regviz.document.io import storage
from regviz.document.scene import Narration
from regviz.support.tasks import finish
from tests.ui.driver import wait_until
from tests.ui.staging import scene_on
from tests.ui.written import pdf_pages, svg_texts


@pytest.fixture
def lesson_file(tmp_path):
    """With enough points that the screen stamps them as bitmaps."""
    scene = set_descent(scene_on("Fan-shaped noise"), steps=3)
    scenes = [
        replace(scene, workspace=name, narration=Narration(name.title(), f"About {name}?", "The answer."))
        for name in ("descent", "losses", "overfitting")
    ]
    finish(storage.save(Document(tuple(scenes)), path := tmp_path / "lesson.regviz"))
    return path


def test_the_workspace_and_a_plot_are_exported_in_each_format(app, lesson_file, tmp_path):
    app.open(lesson_file)
    app.press("PgDown")
    before = app.context.editor.state
    with Image.open(app.export(tmp_path / "all.png", "Export a picture", "The whole")) as image:
        assert image.size == (1920, 1080)
        assert np.asarray(image).std() > 10
    assert app.news == "Exported all.png."
    texts = svg_texts(app.export(tmp_path / "all.svg", "Export a picture", "The whole"))
    assert {"About descent?", "Loss surface", app.table()[0]["Exact fit"]} <= set(texts)
    texts = svg_texts(app.export(tmp_path / "one.svg", "Export a picture", "Loss against step"))
    assert "step" in texts
    assert "Loss surface" not in texts
    assert pdf_pages(app.export(tmp_path / "one.pdf", "Export a picture", "The canvas")) == 1
    assert pdf_pages(app.export(tmp_path / "all.pdf", "Export every scene")) == 3
    assert app.context.editor.state is before


def test_the_descent_is_exported_as_a_gif(app, tmp_path):
    app.set(steps=3)
    app.export(tmp_path / "descent", "Export the descent")
    with Image.open(tmp_path / "descent.gif") as image:
        assert (image.n_frames, image.size) == (4, (1280, 720))


def test_quitting_can_let_an_export_finish(app, tmp_path):
    app.set(steps=3)
    app.save_as(tmp_path / "work.regviz")
    app.window.exports.picture(tmp_path / "descent.gif")
    assert not app.window.close()
    assert "descent.gif" in app.answer("Let it finish")
    assert (tmp_path / "descent.gif").exists()
    assert app.window.close()


def test_a_signal_ends_an_export_with_the_window(app, tmp_path):
    app.window.exports.picture(tmp_path / "descent.gif")
    wait_until(app.window.notice.progress.isVisible)
    app.abandon()
    assert not app.window.exports.is_busy
    assert not (tmp_path / "descent.gif").exists()


def test_an_export_can_be_cancelled(app, tmp_path):
    app.window.exports.picture(tmp_path / "descent.gif")
    wait_until(app.window.notice.progress.isVisible)
    app.tap(app.button("Cancel"))
    assert not (tmp_path / "descent.gif").exists()
    assert app.news == ""


def test_an_export_that_cannot_be_made_says_why(app, tmp_path):
    app.export(tmp_path / "picture.bmp", "Export a picture", "The canvas")
    assert "must end in" in app.news
    app.window.exports.points(tmp_path / "missing" / "points.csv")
    app.settle()
    assert "points.csv was not saved" in app.news
    app.press("Ctrl+N")
    app.export(tmp_path / "script.py", "Export as Python")
    assert app.news == "There are no points to fit."
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_two_exports_at_once_are_both_written(app, tmp_path):
    app.window.exports.points(tmp_path / "points.csv")
    app.window.exports.script(tmp_path / "script.py")
    app.settle()
    assert {path.name for path in tmp_path.iterdir()} == {"home", "points.csv", "script.py"}


def test_a_picture_and_the_equation_go_to_the_clipboard(launch):
    app, clipboard = launch("Five points"), QApplication.clipboard()
    app.press("Ctrl+Shift+C")
    assert clipboard.image().width() == 1920
    app.menu("Edit", "Copy the equation")
    assert clipboard.text() == "ŷ = 1 + x"
    app.menu("Edit", "Copy the equation as LaTeX")
    assert clipboard.text() == r"\hat{y} = 1 + x"


def test_points_are_exported_with_each_visible_fit(app, tmp_path):
    with app.export(tmp_path / "points.csv", "Export points").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for index, label in enumerate(("MSE", "MAE")):
        residuals = app.scene.data.y - app.fit(index).predict(app.scene.data.x)
        assert [float(row[f"residual ({label})"]) for row in rows] == residuals.tolist()


def test_render_writes_a_page_for_each_scene_or_the_one_asked_for(render, tmp_path):
    assert render("all.pdf") == render("one.pdf", "--scene", "2") == 0
    assert (pdf_pages(tmp_path / "all.pdf"), pdf_pages(tmp_path / "one.pdf")) == (3, 1)
    assert render("two.svg", "--scene", "2") == 0
    assert {"About losses?", "The answer."} <= set(svg_texts(tmp_path / "two.svg"))


def test_render_takes_the_data_options(render, tmp_path, capsys):
    (source := tmp_path / "rows.csv").write_bytes("Часы,1,2\nзря,0,0\nБалл,5,9\n".encode("cp1251"))
    options = ["--transpose", "--encoding", "cp1251", "--header", "1", "--y", "Балл"]
    assert main(["render", str(source), "-o", str(tmp_path / "rows.svg"), *options]) == 0
    assert {"Часы", "Балл"} <= set(svg_texts(tmp_path / "rows.svg"))
    assert render("lesson.svg", "--transpose") == 2
    assert "for tables" in capsys.readouterr().err


def test_render_draws_one_view_at_a_given_size(render, tmp_path):
    assert render("solid.svg", "--view", "surface-3d") == 0
    assert "Loss surface in 3D" in svg_texts(tmp_path / "solid.svg")
    assert render("small.png", "--view", "canvas", "--size", "400x300") == 0
    with Image.open(tmp_path / "small.png") as image:
        assert image.size == (400, 300)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.bmp", (), "must end in"),
        ("a.png", ("--scene", "4"), "from 1 to 3"),
        ("a.png", ("--view", "pie"), "no view called"),
        ("a.png", ("--size", "9x9"), "--size"),
        ("missing/a.svg", (), "was not saved"),
    ],
)
def test_render_names_what_is_wrong(render, tmp_path, capsys, name, options, cause):
    assert render(name, *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / name).exists()
