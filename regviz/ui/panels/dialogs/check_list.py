"""A list to tick things in."""

from collections.abc import Container, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class CheckList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[Any, QListWidgetItem] = {}

    def offer(self, titles: Mapping[Any, str]) -> None:
        self.clear()
        self.entries = {name: QListWidgetItem(title, self) for name, title in titles.items()}
        self.tick(())

    def ticked(self) -> tuple[Any, ...]:
        return tuple(
            name for name, item in self.entries.items() if item.checkState() == Qt.CheckState.Checked
        )

    def tick(self, names: Container[Any]) -> None:
        self.blockSignals(True)
        for name, item in self.entries.items():
            item.setCheckState(Qt.CheckState.Checked if name in names else Qt.CheckState.Unchecked)
        self.blockSignals(False)
