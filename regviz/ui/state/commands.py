"""A menu entry as data, and how a list of them becomes a menu."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Keys: TypeAlias = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    tip: str = ""
    is_on: Callable[[], bool] | None = None
    is_possible: Callable[[], bool] | None = None
    detail: str = ""  # follows the text in a menu, and changes

    @property
    def name(self) -> str:
        return self.text.replace("&&", "and").replace("&", "")

    @property
    def shortcuts(self) -> list[QKeySequence]:
        """Each once: Qt ignores a key that two shortcuts claim."""
        found = [
            each
            for key in self.keys
            for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
        return list({each.toString(): each for each in found}.values())


@dataclass(frozen=True)
class Submenu:
    text: str
    items: Callable[[], Sequence["Item"]]  # asked each time it opens


Item: TypeAlias = Command | Submenu | None  # None is a separator


def fill_menu(menu: QMenu, items: Iterable[Item]) -> None:
    """Entries only show their keys. The window owns the shortcuts, so they work with the menus hidden."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    menu.setToolTipsVisible(True)
    for item in items:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, Submenu):
            submenu = menu.addMenu(item.text)
            submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
            fill_menu(submenu, item.items())
            submenu.setEnabled(not submenu.isEmpty())
        else:
            action = _action(menu, item, _entry_text(item))
            action.setCheckable(item.is_on is not None)
            action.setChecked(bool(item.is_on and item.is_on()))
            action.setEnabled(not item.is_possible or item.is_possible())
            action.setToolTip(item.tip)


def with_keys(items: Iterable[Item]) -> Iterator[Command]:
    return (item for item in items if isinstance(item, Command) and item.keys)


def bind_keys(window: QWidget, items: Iterable[Item]) -> None:
    for command in with_keys(items):
        _action(window, command, command.text).setShortcuts(command.shortcuts)


def key_text(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)


def _entry_text(command: Command) -> str:
    """macOS makes a shortcut of whatever follows a tab, which would take the key from the window."""
    text = "\t".join([f"{command.text} {command.detail}".strip(), *map(key_text, command.shortcuts[:1])])
    words, _, keys = text.partition("\t")
    return f"{words}  ({keys})" if keys and sys.platform == "darwin" else text


def _action(owner: QWidget, command: Command, text: str) -> QAction:
    action = QAction(text, owner)
    # Otherwise macOS moves About and Quit to another menu, once theirs has been opened.
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.triggered.connect(lambda: command.run())
    owner.addAction(action)
    return action
