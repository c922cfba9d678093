"""Doing without a mouse, or without the screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QHeaderView, QScrollBar, QWidget, QWidgetItem
from shiboken6 import Shiboken

from regviz.document.layers import WORKSPACES
from tests.ui.driver import overtype, send_key, send_text


def test_points_are_added_chosen_moved_and_removed_by_keyboard(launch):
    app = launch("Five points")
    app.press("N", "N", "P", "N", "Shift+Up", "Right")
    x, y = app.point(1)
    assert x > 1
    assert y > 2
    app.press("Ctrl+Z")
    assert app.point(1) == (1, 2)
    app.press("Return", "Down")
    assert len(app.scene.data) == 6
    app.press("Delete")
    assert app.scene.data.y.tolist() == [1, 2, 3, 4, 5]


def tab_round(app, key="Tab"):
    stops = [app.window.focusWidget()]
    while True:
        send_key(key, stops[-1])
        if app.window.focusWidget() is stops[0]:
            return stops
        assert app.window.focusWidget() not in stops
        stops.append(app.window.focusWidget())


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_tab_reaches_every_control_and_each_has_a_name_and_a_tip(app, workspace):
    app.tap(app.window.top_bar.tabs[workspace])
    app.tap(app.window.panel.pages[workspace].more)
    stops = tab_round(app)
    assert set(stops) == {*app.controls, *(plot.focusProxy() or plot for plot in app.plots)}
    assert tab_round(app, "Shift+Tab")[1:] == stops[:0:-1]
    assert all(each.accessibleName() for each in stops)
    assert all(len(each.toolTip()) > len("<p></p>") for each in app.controls)
    assert all(plot.accessibleDescription() for plot in app.plots)


def test_settings_and_the_start_can_be_changed_by_keyboard(app):
    def tab_to(widget):
        for _ in range(60):
            if app.window.focusWidget() is widget:
                return
            send_key("Tab", app.window.focusWidget())
        pytest.fail(f"Tab never reached {widget.accessibleName()}")

    tab_to(app.side(0))
    app.press("Right")
    assert app.scene.entry.descent.start[0] > 0
    tab_to(app.row("loss").menu)
    app.press("Down", "Down")
    tab_to(app.row("degree").track)
    app.press("Right", "Right")
    tab_to(app.row("lam").field)
    send_text("2.5", QApplication.focusWidget())
    app.press("Return")
    tab_to(app.row("show-hand").box)
    app.press("Space")
    model = app.scene.model
    assert (model.loss, model.degree, model.lam, app.scene.shows("hand")) == ("huber", 3, 2.5, True)


def test_typing_in_a_field_sets_off_no_shortcut(app):
    before = app.scene
    overtype(app.row("lam").field, "2a,d.e f")
    app.settle()
    assert (app.scene, app.row("lam").field.text()) == (before, "2a,d.e f")


def test_the_dialogs_name_their_fields(app):
    app.paste("a,b,c\n1,2,3\n2,3,5\n")
    app.menu("View", "Axis ranges")
    fields = [
        each
        for each in app.window.findChildren(QWidget)
        if each.isVisible()
        and each.window() is not app.window
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        if not isinstance(each, QAbstractButton | QHeaderView | QScrollBar) and not each.focusProxy()
    ]
    assert len(fields) > 6
    assert [each for each in fields if not each.accessibleName()] == []


def test_tabbing_leaves_no_wrapper_of_a_layout_item(app):
    """Such a wrapper outlives its item, and crashes whatever is next put at that address."""
    app.window.notice.tell("News", {"A button that will go": print})
    app.press("Tab", "Tab")
    assert not [each for each in Shiboken.getAllValidWrappers() if isinstance(each, QWidgetItem)]


def test_a_screen_reader_hears_the_step_of_the_descent(app):
    voice = QAccessible.queryAccessibleInterface(app.window.stage.transport.scrubber)
    voice.valueInterface().setCurrentValue(3)
    app.settle()
    assert app.context.playback.step == voice.valueInterface().currentValue() == 3
    assert voice.text(QAccessible.Text.Value).startswith("Step 3 of ")


def test_a_screen_reader_hears_and_sets_a_sliders_value(app):
    voice = QAccessible.queryAccessibleInterface(app.row("lam").track)
    app.set(lam=0.123)
    numbers = voice.valueInterface()
    assert (voice.text(QAccessible.Text.Value), numbers.currentValue()) == ("0.123", 0.123)
    assert (voice.role(), numbers.minimumValue()) == (QAccessible.Role.Slider, 0)
    assert (voice.textInterface(), voice.tableCellInterface()) == (None, None)
    numbers.setCurrentValue(1.01)
    app.settle()
    assert app.scene.model.lam == numbers.currentValue() == 1
