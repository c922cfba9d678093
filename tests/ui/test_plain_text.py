"""A user's text stays text, on screen and in whatever is exported."""

import csv
import runpy
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QToolTip, QWidget

from regviz.document.scene import Narration
from regviz.ui.panels.dialogs.import_table import ImportDialog
from tests.ui.driver import entry_text
from tests.ui.staging import scene_on
from tests.ui.written import svg_texts

MARKUP = ("<b>x</b>", "=1+1", '"); print(')


def test_control_characters_in_any_text_leave_the_svg_valid(launch, tmp_path):
    scene, odd = scene_on("Penguins"), "\x01\x0b\x1b\uffff"
    data = replace(
        scene.data,
        x_names=tuple(f"across{odd}{name}" for name in scene.data.x_names),
        y_name=f"up{odd}ward",
        group_labels=tuple(f"kind{odd}{label}" for label in scene.data.group_labels),
    )
    scene = replace(scene, layers=scene.layers | {"colours"})
    app = launch(replace(scene, data=data, narration=Narration(f"ti{odd}tle", f"cap{odd}tion")))
    texts = " ".join(filter(None, svg_texts(app.export(tmp_path / "a.svg", "Export a picture", "The whole"))))
    assert {"across", "up", "ward", "kind", "ti", "tle", "cap", "tion"} <= set(texts.split())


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
    app.narrate(title=MARKUP[0], caption=" ".join(MARKUP))
    app.pick(app.window.predictors_button, f"Plot against {MARKUP[0]}")
    assert f"Use {MARKUP[1]}" in map(entry_text, app.window.predictors_button.menu().actions())
    app.menu("Edit", "Copy the equation")
    assert MARKUP[0] in app.news
    assert_nothing_is_taken_for_markup(app.window)

    texts = svg_texts(app.export(tmp_path / "all.svg", "Export a picture", "The whole"))
    assert {*MARKUP, " ".join(MARKUP)} <= set(texts)
    with app.export(tmp_path / "points.csv", "Export points").open(encoding="utf-8-sig") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    app.set(steps=20)
    runpy.run_path(app.export(tmp_path / "script.py", "Export as Python"), run_name="__main__")
    assert capsys.readouterr().out.strip()
    app.press("Ctrl+Q")
    assert app.dialog(QMessageBox).textFormat() == Qt.TextFormat.PlainText


def test_a_tooltip_shows_markup_as_it_was_typed(launch):
    scene = scene_on("Stack loss")
    app = launch(replace(scene, data=replace(scene.data, x_names=MARKUP, predictors=(0, 1, 2))))
    viewport, place = app.window.stage.scores.cells.viewport(), QPoint(200, 11)
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, place, viewport.mapToGlobal(place)))
    assert MARKUP[0] in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
