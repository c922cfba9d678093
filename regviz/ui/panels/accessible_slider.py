"""What a screen reader says of a slider: the value that it stands for, where Qt would give its position."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAccessibleValueChangeEvent, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget, QSlider


@dataclass(frozen=True)
class Reading:
    text: str = ""
    value: float = 0.0
    value_at: Callable[[int], float] = field(default=float, compare=False)  # rises with the position


class AccessibleSlider(QSlider):
    reading = Reading()

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def read_as(self, reading: Reading) -> None:
        before, self.reading = self.reading, reading
        if reading != before and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleValueChangeEvent(self, reading.value))


class _Interface(QAccessibleWidget, QAccessibleValueInterface):
    def __init__(self, slider: AccessibleSlider) -> None:
        QAccessibleWidget.__init__(self, slider, QAccessible.Role.Slider)
        QAccessibleValueInterface.__init__(self)
        self._slider = slider

    def interface_cast(self, kind: QAccessible.InterfaceType, /) -> Any:
        """Qt wants the address of one base class, which PySide does not find for itself."""
        if kind == QAccessible.InterfaceType.ValueInterface:
            return shiboken6.VoidPtr(shiboken6.getCppPointer(self)[1])
        found = super().interface_cast(kind)
        return shiboken6.VoidPtr(0) if found is None else found  # None would reach Qt as an address

    def text(self, kind: QAccessible.Text, /) -> str:
        return self._slider.reading.text if kind == QAccessible.Text.Value else super().text(kind)

    def currentValue(self) -> float:
        return float(self._slider.reading.value)

    def minimumValue(self) -> float:
        return float(self._slider.reading.value_at(0))

    def maximumValue(self) -> float:
        return float(self._slider.reading.value_at(self._slider.maximum()))

    def minimumStepSize(self) -> float:
        """The gap to the next stop, or at the end to the one before. Positions may share a value."""
        slider, value_at = self._slider, self._slider.reading.value_at
        here = value_at(slider.value())
        others = chain(range(slider.value(), slider.maximum() + 1), reversed(range(slider.value())))
        return float(next((abs(each - here) for each in map(value_at, others) if each != here), 0))

    def setCurrentValue(self, value: Any, /) -> None:
        slider, value_at = self._slider, self._slider.reading.value_at
        above = bisect_left(range(slider.maximum()), float(value), key=value_at)
        slider.setValue(min(above, max(above - 1, 0), key=lambda each: abs(value_at(each) - float(value))))


def _interface_for(_class_name: str, owner: QObject) -> _Interface | None:
    return _Interface(owner) if isinstance(owner, AccessibleSlider) else None


QAccessible.installFactory(_interface_for)
