"""The tab order. Controls come and go, so it is read off the layout each time."""

from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def in_reading_order(part: QWidget | QLayout) -> list[QWidget]:
    if isinstance(part, QLayout):
        items = [item for index in range(part.count()) if (item := part.itemAt(index))]
        return [
            widget
            for item in items
            if (inner := item.widget() or item.layout()) is not None
            for widget in in_reading_order(inner)
        ]
    if not (part.isVisible() and part.isEnabled()):
        return []
    inner = part.widget() if isinstance(part, QScrollArea) else part.layout()
    return [part] if inner is None else in_reading_order(inner)
