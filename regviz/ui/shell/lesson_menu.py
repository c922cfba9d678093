"""The Lessons menu: the bundled lessons, and making one's own."""

from functools import partial

from regviz.document.document import Document
from regviz.document.lessons import lesson_paths, lesson_titles
from regviz.ui.panels.widgets import menu_text
from regviz.ui.shell.workbench import Workbench
from regviz.ui.state.commands import Command, Item, Submenu


def scenes(window: Workbench) -> list[Item]:
    editor = window.context.editor
    return [
        Command("&Add the present state as a scene", window.add_scene, ("Ctrl+K",)),
        Command("&Edit the caption", window.stage.edit_words, ("Ctrl+E",)),
        Command("&Next scene, or the answer", partial(editor.navigate, Document.forward), ("PgDown",)),
        Command("&Previous scene", partial(editor.navigate, Document.back), ("PgUp",)),
        Command("&Reset the scene", partial(editor.edit_document, "reset the scene", Document.reset), ("R",)),
    ]


def lessons(window: Workbench) -> list[Item]:
    paths = lesson_paths()
    lessons = [
        Command(f"&{number}  {menu_text(title)}", partial(window.files.open, paths[name]))
        for number, (name, title) in enumerate(lesson_titles().items(), 1)
    ]
    return [*lessons, None, Submenu("&Set-ups", window.set_ups), None, *scenes(window)]
