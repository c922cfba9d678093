"""The window as a whole: its size, theme, panes, notice and menus."""

from PySide6.QtWidgets import QMenu

from regviz.ui.state.commands import Command, Submenu, fill_menu
from regviz.ui.style.theme import DARK, LIGHT
from tests.ui.afresh import colours, screenshot, stale_parts
from tests.ui.driver import close_popups


def test_news_does_not_move_the_axes(first):
    before = first.canvas.frame.rect
    first.set(degree="many")
    assert first.window.notice.isVisible()
    assert first.canvas.frame.rect == before


def test_a_list_that_drops_down_is_dark_in_the_dark_theme(first):
    first.press("Ctrl+D")
    box = first.row("loss").menu
    box.showPopup()
    is_light = colours(box.view().window().grab().toImage())[..., :3].min(axis=2) > 200
    close_popups()
    assert is_light.mean(axis=1).max() < 0.5


def test_the_models_colours_are_theirs_alone():
    for theme in (LIGHT, DARK):
        assert not {theme.accent, theme.warning, theme.glow, theme.wash} & set(theme.series)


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


def test_size_theme_and_text_size_are_remembered(launch):
    app = launch()
    app.window.resize(800, 560)
    app.press("Ctrl+D", "Ctrl+-", "F5", "Ctrl+Q")
    again = launch()
    assert (again.context.theme.name, again.context.theme.scale) == ("dark", 0.85)
    assert (again.window.height(), again.window.isFullScreen()) == (560, False)
    assert screenshot(again.window).pixelColor(again.window.rect().center()).lightness() < 128


def test_damaged_settings_are_ignored(launch, home):
    home.mkdir()
    (home / "settings.ini").write_text("[General]\ntheme=plaid\ntext_size=nan\ngeometry=7\nrecent=a, b\n")
    app = launch()
    assert (app.context.theme, app.window.width()) == (LIGHT, 1280)


def test_a_submenu_with_nothing_in_it_is_greyed(app):
    menu = QMenu(app.window)
    fill_menu(menu, [Submenu("None", list), Submenu("One", lambda: [Command("Entry", print)])])
    assert [action.isEnabled() for action in menu.actions()] == [False, True]
