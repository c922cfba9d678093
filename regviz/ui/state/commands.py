"""A menu entry as data, and how a list of them becomes a menu."""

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
            fill_menu(menu.addMenu(item.text), item.items())
        else:
            action = _action(menu, item)
            action.setText(
                "\t".join([f"{item.text} {item.detail}".strip(), *map(key_text, item.shortcuts[:1])])
            )
            action.setCheckable(item.is_on is not None)
            action.setChecked(bool(item.is_on and item.is_on()))
            action.setEnabled(not item.is_possible or item.is_possible())
            action.setToolTip(item.tip)


def with_keys(items: Iterable[Item]) -> Iterator[Command]:
    return (item for item in items if isinstance(item, Command) and item.keys)


def bind_keys(window: QWidget, items: Iterable[Item]) -> None:
    for command in with_keys(items):
        _action(window, command).setShortcuts(command.shortcuts)


def key_text(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)


def _action(owner: QWidget, command: Command) -> QAction:
    action = QAction(command.text, owner)
    action.triggered.connect(lambda: command.run())
    owner.addAction(action)
    return action
