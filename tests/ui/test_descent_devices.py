import pytest
from PySide6.QtGui import QAccessible

from regviz.ui.panels.transport import Transport
from tests.ui.trackpad import pinch, scroll


def test_the_surface_follows_the_fingers_and_keeps_its_optimum_in_view(app):
    plot = next(each for each in app.plots if each.view.title == "Loss surface")
    left, right, bottom, top = plot.view.contours.axes
    for _ in range(4):  # faster than contours are drawn
        scroll(plot, -30, 2)
    app.settle()
    shift = (right - left) / 20
    assert plot.view.contours.axes == pytest.approx((left + shift, right + shift, bottom, top))
    scroll(plot, -12_000, 0)
    app.settle()
    assert plot.view.contours.axes[0] == pytest.approx(plot.view.contours.optimum[0] - shift)
    pinch(plot, 0.25)
    app.settle()
    assert plot.view.contours.axes[1] - plot.view.contours.axes[0] < (right - left) / 1.2


def test_a_screen_reader_hears_the_step_of_the_descent(app):
    voice = QAccessible.queryAccessibleInterface(app.window.findChild(Transport).scrubber)
    voice.valueInterface().setCurrentValue(3)
    app.settle()
    assert app.context.playback.step == voice.valueInterface().currentValue() == 3
    assert voice.text(QAccessible.Text.Value).startswith("Step 3 of ")
