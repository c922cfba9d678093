"""The Lessons menu: the bundled lessons, going through one, and making one's own."""

from functools import partial

from regviz.document.document import Document
from regviz.ui.shell.workbench import Workbench
from regviz.ui.state.commands import Command, Item, Submenu


def scenes(window: Workbench) -> list[Item]:
    editor, commands = window.context.editor, window.scene_commands
    forward, back = (partial(editor.navigate, turn) for turn in (Document.forward, Document.back))
    return [
        Command("&Next scene, or the answer", forward, ("PgDown",), is_possible=commands.is_in_lesson),
        Command("&Previous scene", back, ("PgUp",), is_possible=commands.is_in_lesson),
        None,
        *commands.items(),
    ]


def lessons(window: Workbench) -> list[Item]:
    return [
        Command("&Open a lesson…", window.show_gallery, ("Ctrl+L",), "Ten, ready to give or to read alone."),
        Submenu("&Set-ups", window.set_ups),
        None,
        *scenes(window),
    ]
