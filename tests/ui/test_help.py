"""The Help menu: the sheet of keys, the glossary and the About box."""

import shutil

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser

from regviz.resources import RESOURCES
from regviz.ui.panels.dialogs.glossary import Glossary, matching, terms
from regviz.ui.shell.menus import every_item
from regviz.ui.state.commands import with_keys
from tests.ui.driver import send_key


def test_no_key_is_claimed_twice_and_the_sheet_lists_each(app):
    commands = list(with_keys(every_item(app.window)))
    keys = [key.toString() for command in commands for key in command.shortcuts]
    assert len(keys) == len(set(keys))
    app.press("F1")
    sheet = app.dialog().findChild(QTextBrowser).toPlainText()
    assert [each.text for each in commands if each.shortcuts[0].toString() not in sheet] == []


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


def test_the_about_box_credits_the_data(app):
    text = about(app)
    assert all(name in text for name in ("Engel", "Anscombe", "enguin"))
    assert not app.window.windowIcon().isNull()


def test_the_glossary_typesets_every_term_and_finds_it_as_it_is_typed(app):
    app.menu("Help", "Glossary")
    dialog = app.dialog(Glossary)
    for term in terms():
        assert dialog.heading.text() == term.name
        assert not dialog.definition.block.problems
        assert matching(term.name)[0] == term
        send_key("Down", dialog.search)
    for typed, name in (("r2", "R²"), ("LAMBDA", "Penalty λ"), ("tukeys", "Tukey's loss"), ("zz", "No term")):
        dialog.search.selectAll()
        QTest.keyClicks(dialog.search, typed)
        assert dialog.heading.text().startswith(name)
    assert dialog.names.count() == 0
    send_key("Esc", dialog.search)
    assert app.dialog() is None
