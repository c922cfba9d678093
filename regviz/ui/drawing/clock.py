"""The pace that all motion shares."""

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation


def eased_clock(parent: QObject, milliseconds: int) -> QVariantAnimation:
    """From 0 to 1, slowly at each end."""
    clock = QVariantAnimation(parent)
    clock.setStartValue(0.0)
    clock.setEndValue(1.0)
    clock.setDuration(milliseconds)
    clock.setEasingCurve(QEasingCurve.Type.InOutQuad)
    return clock
