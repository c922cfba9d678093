import shutil

from PySide6.QtWidgets import QTextBrowser

from regviz.resources import RESOURCES


def about(app):
    app.menu("Help", "About")
    return app.dialog().findChild(QTextBrowser).toPlainText()


def test_a_bundle_lists_its_licences_and_says_where_they_are(app, tmp_path, monkeypatch):
    shutil.copytree(RESOURCES / "datasets", tmp_path / "datasets")
    (folder := tmp_path / "licences").mkdir()
    (folder / "a.txt").write_text("Zeta 2: <MIT>\n\nThe whole text", encoding="utf-8")
    (folder / "b.txt").write_text("alpha 1: Zlib\n\nThe whole text", encoding="utf-8")
    monkeypatch.setattr("regviz.ui.panels.dialogs.help.RESOURCES", tmp_path)
    text = about(app)
    assert "alpha 1: Zlib\nZeta 2: <MIT>\n" in text
    assert str(folder) in text
    assert "The whole text" not in text


def test_a_checkout_claims_to_include_nothing(app):
    assert "Licences" not in about(app)
