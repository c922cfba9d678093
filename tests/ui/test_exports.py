"""What the window and `regviz render` write."""

import csv
import re
import runpy
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QToolTip, QWidget

from regviz.cli import main
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits.model_edits import set_descent
from regviz.document.io import storage
from regviz.document.scene import Narration
from regviz.support.tasks import finish
from regviz.ui.panels.dialogs.import_table import ImportDialog
from tests.scenes import plain_scene
from tests.ui.driver import entry_text, wait_until

MARKUP = ("<b>x</b>", "=1+1", '"); print(')


def svg_texts(path):
    root = ElementTree.parse(path).getroot()
    assert not root.findall(".//{*}image")
    assert len(root.findall(".//{*}path")) > 3
    return [each.text for each in root.findall(".//{*}text")]


def pdf_pages(path):
    content = path.read_bytes()
    assert not re.search(rb"/Subtype\s*/Image", content)
    assert b"/Font" in content
    return len(re.findall(rb"/Type\s*/Page\b", content))


def export(app, path, *entries):
    app.menu("File", *entries)
    app.name_file(path)
    return path


@pytest.fixture
def lesson(tmp_path):
    """With enough points that the screen stamps them as bitmaps."""
    scene = set_descent(DATA_SETS["Fan-shaped noise"](plain_scene()), steps=3)
    scenes = [
        replace(scene, workspace=name, narration=Narration(name.title(), f"About {name}?", "The answer."))
        for name in ("descent", "losses", "overfitting")
    ]
    finish(storage.save(Document(tuple(scenes)), path := tmp_path / "lesson.regviz"))
    return path


@pytest.fixture
def render(launch, lesson, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")  # which the command sets, and would leave set
    return lambda output, *options: main(["render", str(lesson), "-o", str(output), *options])


def test_the_workspace_and_a_plot_are_exported_in_each_format(app, lesson, tmp_path):
    app.open(lesson)
    app.press("PgDown")
    before = app.context.editor.state
    with Image.open(export(app, tmp_path / "all.png", "Export a picture", "The whole")) as image:
        assert image.size == (1920, 1080)
        assert np.asarray(image).std() > 10
    assert app.news == "Exported all.png."
    texts = svg_texts(export(app, tmp_path / "all.svg", "Export a picture", "The whole"))
    assert {"About descent?", "Loss surface", app.table()[0]["Exact fit"]} <= set(texts)
    texts = svg_texts(export(app, tmp_path / "one.svg", "Export a picture", "Loss against step"))
    assert "step" in texts
    assert "Loss surface" not in texts
    assert pdf_pages(export(app, tmp_path / "one.pdf", "Export a picture", "The canvas")) == 1
    assert pdf_pages(export(app, tmp_path / "all.pdf", "Export every scene")) == 3
    assert app.context.editor.state is before


def test_the_descent_is_exported_as_a_gif(app, tmp_path):
    app.set(steps=3)
    app.menu("File", "Export the descent")
    app.name_file(tmp_path / "descent")
    with Image.open(tmp_path / "descent.gif") as image:
        assert (image.n_frames, image.size) == (4, (1280, 720))


def test_control_characters_in_any_text_leave_the_svg_valid(launch, tmp_path):
    scene, odd = DATA_SETS["Penguins"](plain_scene()), "\x01\x0b\x1b\uffff"
    data = replace(
        scene.data,
        x_names=tuple(f"across{odd}{name}" for name in scene.data.x_names),
        y_name=f"up{odd}ward",
        group_labels=tuple(f"kind{odd}{label}" for label in scene.data.group_labels),
    )
    scene = replace(scene, layers=scene.layers | {"colours"})
    app = launch(replace(scene, data=data, narration=Narration(f"ti{odd}tle", f"cap{odd}tion")))
    texts = " ".join(
        filter(None, svg_texts(export(app, tmp_path / "a.svg", "Export a picture", "The whole")))
    )
    assert {"across", "up", "ward", "kind", "ti", "tle", "cap", "tion"} <= set(texts.split())


def test_quitting_can_let_an_export_finish(app, tmp_path):
    app.set(steps=3)
    app.save_as(tmp_path / "work.regviz")
    app.window.exports.picture(tmp_path / "descent.gif")
    assert not app.window.close()
    assert "descent.gif" in app.answer("Let it finish")
    assert (tmp_path / "descent.gif").exists()
    assert app.window.close()


def test_an_export_can_be_cancelled(app, tmp_path):
    app.window.exports.picture(tmp_path / "descent.gif")
    wait_until(app.window.notice.progress.isVisible)
    app.tap(app.button("Cancel"))
    assert not (tmp_path / "descent.gif").exists()
    assert app.news == ""


def test_an_export_that_cannot_be_made_says_why(app, tmp_path):
    export(app, tmp_path / "picture.bmp", "Export a picture", "The canvas")
    assert "must end in" in app.news
    app.window.exports.points(tmp_path / "missing" / "points.csv")
    app.settle()
    assert "points.csv was not saved" in app.news
    app.press("Ctrl+N")
    export(app, tmp_path / "script.py", "Export as Python")
    assert "point" in app.news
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
    assert clipboard.text().startswith(r"\hat")


def test_points_are_exported_with_each_visible_fit(app, tmp_path):
    with export(app, tmp_path / "points.csv", "Export points").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for index, label in enumerate(("MSE", "MAE")):
        residuals = app.scene.data.y - app.fit(index).predict(app.scene.data.x)
        assert [float(row[f"residual ({label})"]) for row in rows] == residuals.tolist()


def test_render_writes_a_page_for_each_scene_or_the_one_asked_for(render, tmp_path):
    assert render(tmp_path / "all.pdf") == render(tmp_path / "one.pdf", "--scene", "2") == 0
    assert (pdf_pages(tmp_path / "all.pdf"), pdf_pages(tmp_path / "one.pdf")) == (3, 1)
    assert render(tmp_path / "two.svg", "--scene", "2") == 0
    assert {"About losses?", "The answer."} <= set(svg_texts(tmp_path / "two.svg"))


def test_render_takes_the_data_options(render, tmp_path, capsys):
    (source := tmp_path / "rows.csv").write_bytes("Часы,1,2\nзря,0,0\nБалл,5,9\n".encode("cp1251"))
    options = ["--transpose", "--encoding", "cp1251", "--header", "1", "--y", "Балл"]
    assert main(["render", str(source), "-o", str(tmp_path / "rows.svg"), *options]) == 0
    assert {"Часы", "Балл"} <= set(svg_texts(tmp_path / "rows.svg"))
    assert render(tmp_path / "lesson.svg", "--transpose") == 2
    assert "for tables" in capsys.readouterr().err


def test_render_draws_one_view_at_a_given_size(render, tmp_path):
    assert render(tmp_path / "solid.svg", "--view", "surface-3d") == 0
    assert "Loss surface in 3D" in svg_texts(tmp_path / "solid.svg")
    assert render(tmp_path / "small.png", "--view", "canvas", "--size", "400x300") == 0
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
    assert render(tmp_path / name, *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def assert_nothing_is_taken_for_markup(window):
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QLabel) and MARKUP[0] in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText, widget.text()
        assert MARKUP[0] not in widget.toolTip()


def test_names_and_captions_that_look_like_code_stay_text(app, tmp_path, capsys):
    with (source := tmp_path / "R&D [1].csv").open("w", newline="") as file:
        rows = [(i, i * i % 7, 2 * i + i % 3, MARKUP[i % 3]) for i in range(12)]
        csv.writer(file).writerows([(*MARKUP, "<i>kind & sort"), *rows])
    app.open(source)
    dialog = app.dialog(ImportDialog)
    app.tick(dialog.predictors, 1)
    app.select(dialog.response, MARKUP[2])
    app.select(dialog.group, "<i>kind & sort")
    assert_nothing_is_taken_for_markup(dialog)
    app.tap(app.button("Open", dialog))
    app.context.editor.edit_document(
        "caption", lambda d: d.narrated(title=MARKUP[0], caption=" ".join(MARKUP))
    )
    app.pick(app.window.predictors_button, f"Plot against {MARKUP[0]}")
    assert f"Use {MARKUP[1]}" in map(entry_text, app.window.predictors_button.menu().actions())
    app.menu("Edit", "Copy the equation")
    assert MARKUP[0] in app.news
    assert_nothing_is_taken_for_markup(app.window)

    texts = svg_texts(export(app, tmp_path / "all.svg", "Export a picture", "The whole"))
    assert {*MARKUP, " ".join(MARKUP)} <= set(texts)
    with export(app, tmp_path / "points.csv", "Export points").open(encoding="utf-8-sig") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    app.set(steps=20)
    runpy.run_path(export(app, tmp_path / "script.py", "Export as Python"), run_name="__main__")
    assert capsys.readouterr().out.strip()
    app.press("Ctrl+Q")
    assert app.dialog(QMessageBox).textFormat() == Qt.TextFormat.PlainText


def test_a_tooltip_shows_markup_as_it_was_typed(launch):

    scene = DATA_SETS["Stack loss"](plain_scene())
    app = launch(replace(scene, data=replace(scene.data, x_names=MARKUP, predictors=(0, 1, 2))))
    viewport, place = app.window.stage.scores.cells.viewport(), QPoint(200, 11)
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, place, viewport.mapToGlobal(place)))
    assert MARKUP[0] in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
