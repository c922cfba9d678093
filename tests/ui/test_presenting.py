"""Building a lesson, presenting it, and doing without a mouse."""

from dataclasses import replace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenuBar,
    QScrollBar,
    QSlider,
    QTextBrowser,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken

from regviz.document.layers import WORKSPACES
from regviz.ui.shell.menus import every_item
from regviz.ui.state.commands import with_keys
from tests.ui.afresh import colours, screenshot, stale_parts
from tests.ui.driver import overtype, send_key, send_text
from tests.ui.texts import slide_faults


def test_present_fills_the_screen_and_comes_back(app):
    window, size = app.window, app.window.size()
    app.press("F5")
    assert window.isFullScreen()
    assert not any(part.isVisible() for part in (window.panel, window.top_bar, window.menuBar()))
    app.press("Esc")
    assert (window.isFullScreen(), window.size(), app.context.theme.scale) == (False, size, 1)
    assert window.panel.isVisible()


def test_present_enlarges_the_text_with_the_screen(app):
    app.press("F5")
    scales = []
    for size in ((1280, 720), (1920, 1080)):
        app.window.resize(*size)
        app.settle()
        scales.append(app.context.theme.scale)
    app.press("Ctrl+=")
    assert 1.2 < scales[0] < scales[1] < app.context.theme.scale


def test_every_workspace_makes_a_slide(app):
    app.press("F5")
    app.window.resize(1280, 720)
    for workspace in "1234":
        app.press(workspace, "End")
        assert slide_faults(app) == [], workspace


def test_a_slide_keeps_to_the_scores_that_its_caption_names(app):
    app.press("2")
    app.context.editor.edit("show", lambda scene: replace(scene, layers=scene.layers | {"scores"}))
    app.context.editor.edit_document("narrate", lambda document: document.narrated(caption="See the RMSE."))
    app.settle()
    whole = app.table()[0]
    app.press("F5")
    assert app.table()[0] == {title: whole[title] for title in ("Model", "Exact fit", "RMSE")}


def test_buttons_fade_in_present_until_the_mouse_moves(app):
    app.press("Ctrl+K", "Ctrl+K", "F5")
    effect, stillness = app.window.stage.caption.forward.graphicsEffect(), app.window.fading.stillness
    stillness.timeout.emit()
    assert effect.opacity() == 0
    QTest.mouseMove(app.window.windowHandle(), QPoint(5, 300))
    assert (effect.opacity(), stillness.isActive()) == (1, True)
    app.press("Esc")
    assert (effect.opacity(), stillness.isActive()) == (1, False)


def test_motion_is_switched_off_and_stays_off(launch, monkeypatch):
    monkeypatch.setattr("regviz.ui.drawing.motion.QGuiApplication", Mock(platformName=lambda: "xcb"))
    app = launch()
    assert app.window.looks.motion.is_on
    app.menu("View", "Motion")
    assert not app.window.looks.motion.is_on
    assert not launch().window.looks.motion.is_on


def test_a_drag_ends_the_panes_glide(app):
    motion, canvas = app.window.looks.motion, app.window.stage.canvas
    motion.is_on, before = True, canvas.size()
    send_key("2", app.canvas)
    motion.clock.pause()
    app.settle()
    assert canvas.size() == before
    app.context.editor.begin_gesture("drag")
    assert canvas.size() != before
    assert app.canvas.growth.isNull()


def test_no_size_of_window_or_text_leaves_part_of_an_old_picture(app, tmp_path):
    app.press("2")
    for size, key in (
        ((800, 500), "Ctrl+-"),
        ((1600, 900), "Ctrl+="),
        ((1600, 880), "Ctrl+="),
        ((800, 500), "3"),
    ):
        app.window.resize(*size)
        app.press(key)
        assert stale_parts(app.window, tmp_path) == [], size


def test_any_plot_fills_the_window_and_comes_back(app):
    plots = app.plots
    for pane in app.window.stage.panes:
        app.tap(pane.grow)
        assert app.plots == [pane.plot]
        assert pane.plot.width() > 0.95 * app.window.width()
        app.press("Esc")
        assert app.plots == plots


def test_the_dark_theme_leaves_nothing_light(app):
    app.press("Ctrl+D")
    for workspace in "1234":
        app.press(workspace)
        assert (colours(screenshot(app.window))[..., :3].min(axis=2) > 200).mean() < 0.03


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


def controls(window):
    kinds = QAbstractButton | QComboBox | QLineEdit | QSlider
    return [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, kinds) and each.isVisible() and each.isEnabled()
        if not isinstance(each.parent(), QMenuBar)
    ]


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_tab_reaches_every_control_and_each_has_a_name_and_a_tip(app, workspace):
    app.tap(app.window.top_bar.tabs[workspace])
    app.tap(app.window.panel.pages[workspace].more)
    stops = tab_round(app)
    assert set(stops) == {*controls(app.window), *(plot.focusProxy() or plot for plot in app.plots)}
    assert tab_round(app, "Shift+Tab")[1:] == stops[:0:-1]
    assert all(each.accessibleName() for each in stops)
    assert all(len(each.toolTip()) > len("<p></p>") for each in controls(app.window))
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


def test_the_clicker_turns_the_page_wherever_the_focus_is(app):
    app.press("T", "Ctrl+K", "Ctrl+K")
    for widget in (app.row("degree").track, app.row("lam").field, app.window.stage.sides[0].table):
        widget.setFocus()
        app.press("PgUp")
        assert app.document.current == 0
        app.press("PgDown")
        assert (app.document.current, app.scene.model.degree) == (1, 1)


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


def test_no_key_is_claimed_twice_and_the_sheet_lists_each(app):
    commands = list(with_keys(every_item(app.window)))
    keys = [key.toString() for command in commands for key in command.shortcuts]
    assert len(keys) == len(set(keys))
    app.press("F1")
    sheet = app.dialog().findChild(QTextBrowser).toPlainText()
    assert [each.text for each in commands if each.shortcuts[0].toString() not in sheet] == []


def test_the_about_box_credits_the_data(app):
    app.menu("Help", "About")
    text = app.dialog().findChild(QTextBrowser).toPlainText()
    assert all(name in text for name in ("Engel", "Anscombe", "enguin"))
    assert not app.window.windowIcon().isNull()


def test_tabbing_leaves_no_wrapper_of_a_layout_item(app):
    """Such a wrapper outlives its item, and crashes whatever is next put at that address."""
    app.window.notice.tell("News", {"A button that will go": print})
    app.press("Tab", "Tab")
    assert not [each for each in Shiboken.getAllValidWrappers() if isinstance(each, QWidgetItem)]
