"""The tab order. Controls come and go, so it is read off the screen each time.

It is not read from the layouts: PySide keeps the wrapper that ``QLayout.itemAt`` returns after Qt has freed
the item, and later mistakes whatever takes that address for it, which crashes.
"""

from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def in_reading_order(parent: QWidget) -> list[QWidget]:
    """The widgets within it that Tab can reach."""
    parts = [each for each in parent.children() if isinstance(each, QWidget) and not each.isWindow()]
    order = []
    for part in sorted(filter(_is_usable, parts), key=cmp_to_key(_compare)):
        order += [part] if part.focusPolicy() & Qt.FocusPolicy.TabFocus else in_reading_order(part)
    return order


def _is_usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()


def _compare(one: QWidget, other: QWidget) -> int:
    first, second = one.geometry(), other.geometry()
    share_a_line = first.top() <= second.bottom() and second.top() <= first.bottom()
    return first.left() - second.left() if share_a_line else first.top() - second.top()
