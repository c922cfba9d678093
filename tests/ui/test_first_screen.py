"""The window's frame: how little it shows at first, and how the rest is reached."""

from itertools import chain

import pytest
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from regviz.document.layers import WORKSPACES
from regviz.document.openings import OUTLIER, opening_scene
from regviz.document.setups import SET_UPS
from regviz.ui.panels.controls.catalogue import CONTROLS, SECTIONS
from regviz.ui.panels.model_list import wrapped
from regviz.ui.results import latest_race
from regviz.ui.style.theme import DARK, LIGHT
from tests.ui.afresh import colours
from tests.ui.driver import close_popups
from tests.ui.test_presenting import controls
from tests.ui.texts import text_faults


@pytest.fixture
def first(launch):
    return launch(opening_scene())


def shown_rows(app):
    return [name for name, row in app.window.panel.pages[app.scene.workspace].rows.items() if row.isVisible()]


def card(app, index):
    return app.window.panel.models.lines[index].name


def test_the_canvas_dominates_and_the_controls_are_few(first):
    window, axes = first.window, first.canvas.frame.rect
    assert (window.width(), window.height()) == (1280, 720)
    assert axes.width() * axes.height() >= 0.35 * 1280 * 720
    assert len(controls(window)) + len(window.menuBar().actions()) <= 34
    assert shown_rows(first) == ["loss", "degree", "lam", "alpha"]
    assert not window.stage.scores.isVisible()
    assert card(first, 0).lines() == ["ŷ = 3.913 + 1.789x"]


def test_controls_appear_when_they_apply(first):
    first.set(loss="Huber", degree=2, lam=1)
    assert shown_rows(first) == ["loss", "delta", "degree", "basis", "lam", "penalty", "alpha"]


def test_every_setting_has_a_place():
    placed = {name for sections in SECTIONS.values() for names in sections.values() for name in names}
    assert {name for name in CONTROLS if not name.startswith("show-")} <= placed


def test_the_outlier_invites_a_drag_until_it_is_dragged(first):
    invitation = first.window.invitation
    assert invitation.isVisible()
    assert invitation.geometry().contains(first.at(*OUTLIER))
    mse, mae = (card(first, index).lines() for index in range(2))
    first.drag(OUTLIER, (OUTLIER[0], 14))
    assert not invitation.isVisible()
    assert (card(first, 0).lines() != mse, card(first, 1).lines()) == (True, mae)


def test_an_untouched_window_brings_each_workspaces_data_and_has_nothing_to_save(first):
    for key, name in zip("2341", [*list(WORKSPACES)[1:], "descent"], strict=True):
        first.press(key)
        assert first.scene.data is opening_scene(name).data
    first.pick(first.window.top_bar.set_ups, "Mini-batches")
    assert first.window.close()


@pytest.mark.parametrize(
    "touch",
    [
        lambda app, _: app.click(0, 8),
        lambda app, _: app.set(degree=2),
        lambda app, _: app.pick(app.window.top_bar.data, "Five points"),
        lambda app, folder: app.save_as(folder / "mine.regviz"),
    ],
)
def test_once_touched_the_data_is_never_replaced(first, touch, tmp_path):
    touch(first, tmp_path)
    data = first.scene.data
    first.press("3")
    assert (first.scene.workspace, first.scene.data) == ("overfitting", data)


def test_lees_race_is_one_choice_says_that_j_is_a_sum_and_loses_no_work(first):
    first.click(0, 8)
    mine = first.scene.data
    first.pick(first.window.top_bar.set_ups, "Lee's ten points")
    runs = latest_race(first.context).runs
    ends = {0: (-123.6922, 2.483402), 1: (-149.2291, 2.556790), 3: (-188.3668, 2.669264)}
    assert all(runs[colour].coefficients == pytest.approx(end, rel=1e-6) for colour, end in ends.items())
    assert runs[2].status == "diverged"
    assert "Summed loss J" in first.window.stage.transport.status.text()
    assert "Loss J is the sum" in first.window.panel.pages["descent"].unusual.text()
    first.press("Ctrl+Z")
    assert first.scene.data is mine


def test_a_set_up_becomes_a_lessons_scene(first):
    first.press("Ctrl+K", "Ctrl+K")
    first.menu("Lessons", "Set-ups", "For Overfitting", "3-fold")
    assert [scene.workspace for scene in first.document.scenes] == ["descent", "overfitting"]
    assert first.scene.narration.title == "Scene 2"


def test_the_vote_is_settled_on_the_cards(launch):
    app = launch(SET_UPS["overfitting"]["Degrees 0, 1, 3 and 9"].build())
    assert all(card(app, index).face.score.startswith("R²") for index in range(4))
    app.tap(app.row("show-test").box)
    scores = [float(card(app, index).face.score.removeprefix("test ")) for index in range(4)]
    assert scores.index(min(scores)) == 2


def test_dragging_a_degree_past_another_models_leaves_that_one_alone(first):
    first.menu("Models", "Copy the selected model")
    first.set(degree=4, loss="Huber")
    first.slide(first.row("degree").track, 0.2, 0.085, 0.5)
    assert [entry.model.degree for entry in first.scene.models] == [1, 1, 10]


def test_a_divergence_is_explained_without_the_score_table(first):
    first.set(alpha=1.5)
    first.press("End")
    assert "α must be below 1;" in first.window.stage.transport.status.text()


def test_present_has_no_cards_so_the_title_has_the_equations(first):
    first.press("F5")
    first.window.resize(1280, 720)
    first.settle()
    assert "MAE:  ŷ = 3.75 + 1.441x" in first.window.stage.canvas.title.text()
    assert all(first.window.strip.rows[name].track.width() > 100 for name in ("degree", "alpha"))
    first.press("E")
    assert "ŷ" not in first.window.stage.canvas.title.text()


def test_news_does_not_move_the_axes(first):
    before = first.canvas.frame.rect
    first.set(degree="many")
    assert first.window.notice.isVisible()
    assert first.canvas.frame.rect == before


def test_a_long_equation_is_cut_between_terms(qapp):
    equation = "ŷ = −0.464259 − 7.985414(x − 0.6) − 27.63429(x − 0.6)² + 159.4076(x − 0.6)³"
    for width in range(190, 400, 30):
        text = " ".join(" ".join(wrapped((equation,), QFontMetricsF(LIGHT.font()), width, 2)).split())
        assert equation.startswith(kept := text.removesuffix(" …"))
        assert equation[len(kept) :][:3] in ("", " + ", " − ")
        assert kept.count("(") == kept.count(")")


@pytest.mark.parametrize("face", [None, "DejaVu Sans"])
def test_nothing_in_the_panel_is_clipped(launch, face):
    usual = QApplication.font()
    QApplication.setFont(QFont(face) if face else usual)
    try:
        app = launch(opening_scene())
        app.set(steps=5, scaling="Raw", lam=1.234e-7, alpha=1.145e-6, until=1.234e-11)
        for key in "1234":
            app.press(key)
            app.row("scaling")
            for each in app.window.panel.findChildren(QLineEdit) + app.window.panel.findChildren(QLabel):
                is_field = isinstance(each, QLineEdit)
                if each.isVisible() and (is_field or not each.wordWrap()):
                    text = each.text() or (each.placeholderText() if is_field else "")
                    assert "…" not in text
                    assert each.fontMetrics().size(0, text).width() + 6 * is_field <= each.width(), text
    finally:
        QApplication.setFont(usual)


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


def test_no_text_in_any_set_up_overlaps_or_is_clipped(launch):
    faults = []
    for name, set_up in chain(*(each.items() for each in SET_UPS.values())):
        app = launch(set_up.build())
        app.window.setUpdatesEnabled(False)  # the check does its own painting
        app.context.playback.jump_to_end()
        for size in ((1280, 720), (1920, 1080), (1440, 900)):
            app.window.resize(*size)
            app.window.looks.follow()
            app.settle()
            faults += [f"{name} at {size}, {fault}" for fault in chain(*map(text_faults, app.plots))]
        app.window.hide()
    assert not faults, "\n".join(faults)
