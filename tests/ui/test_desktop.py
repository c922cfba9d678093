"""The window among other programs: file dialogs, drops and the Mac's menus."""

import sys
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from regviz.document.history import Origin
from tests.ui.driver import LEFT, NO_MODIFIER
from tests.ui.tables import table


def test_saving_offers_a_legal_name_in_documents_and_later_the_last_folder(app, tmp_path, monkeypatch):
    def offered():
        app.press("Ctrl+Shift+S")
        dialog = app.dialog(QFileDialog)
        (path,) = dialog.selectedFiles()
        dialog.reject()
        return Path(path)

    (documents := tmp_path / "Documents").mkdir()
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    app.window.files.show(app.document, Origin("Train/test: is 0.8 enough?"))
    assert offered() == documents / "Train test - is 0 8 enough.regviz"
    app.save_as(stick / "week 1.regviz")
    assert offered() == stick / "week 1.regviz"
    stick.rename(tmp_path / "pulled out")
    assert offered() == documents / "week 1.regviz"


def test_a_drop_is_accepted_as_a_copy_even_if_a_move_is_proposed(app):
    content, action = QMimeData(), Qt.DropAction
    content.setText(table((1, 2), (3, 4)))
    details = app.window.rect().center().toPointF(), action.CopyAction | action.MoveAction, content, LEFT
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(*details, NO_MODIFIER)
        event.setDropAction(action.MoveAction)
        QApplication.sendEvent(app.window, event)
        assert (event.isAccepted(), event.dropAction()) == (True, action.CopyAction)
    app.settle()
    assert app.scene.data.y.tolist() == [2, 4]


def test_on_a_mac_menus_name_keys_without_taking_them_and_keep_their_entries(app, monkeypatch):
    menus = [each.menu() for each in app.window.menuBar().actions()]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        for menu in menus:
            menu.aboutToShow.emit()
    entries = [entry for menu in menus for entry in menu.actions() if not entry.isSeparator()]
    assert not [entry.text() for entry in entries if "\t" in entry.text()]
    assert {"&Play or pause  (Space)", "&Keyboard shortcuts  (F1)"} <= {entry.text() for entry in entries}
    assert {entry.menuRole() for entry in entries} == {QAction.MenuRole.NoRole}
    app.press("Ctrl+W")
    assert app.window.isVisible()
