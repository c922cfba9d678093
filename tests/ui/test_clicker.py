"""Whatever is on show can be given with a clicker alone."""

from tests.ui.staging import BUILDS


def presenting(launch, name):
    app = launch(BUILDS[name]())
    app.present()
    return app


def test_the_clicker_goes_through_the_folds_chooses_refits_and_opens_the_test_set_last(launch):
    app, seen = presenting(launch, "3-fold validation"), []
    first = app.scene
    for _ in range(6):
        app.press("Right")
        scene = app.scene
        seen.append((scene.study.fold, scene.model.degree, scene.shows("folds"), scene.shows("test")))
    assert seen == [
        (1, 1, True, False),
        (2, 1, True, False),
        (2, 3, True, False),
        (2, 3, False, False),
        *[(2, 3, False, True)] * 2,
    ]
    assert app.window.stage.canvas.title.text().startswith("Test MSE 0.0")
    assert "all 15 training points" in app.side(0).picture.note
    app.press(*["Left"] * 5)
    assert app.scene == first


def test_the_clicker_steps_one_descent_and_starts_a_race(launch):
    app = presenting(launch, "Five points, step by step")
    app.press("Right", "Right", "Left")
    assert app.scene.paused_at == 1
    app = presenting(launch, "The five points' race")
    app.press("Right", "End")
    assert (app.context.playback.step, app.scene.shows("limits")) == (7351, False)
    app.press("Right")
    assert app.scene.shows("limits")


def test_a_button_names_what_comes_next(launch):
    app = launch(BUILDS["Fit a line by hand"]())
    for text, layer in (("Reveal the best fit ›", "fits"), ("Show the side plot ›", "plots")):
        assert not app.scene.shows(layer)
        app.tap(app.button(text))
        assert app.scene.shows(layer)
    assert not app.window.reveal_button.isVisible()


def test_the_clicker_turns_the_page_wherever_the_focus_is(app):
    app.press("T", "Ctrl+K", "Ctrl+K")
    for widget in (app.row("degree").track, app.row("lam").field, app.window.stage.sides[0].table):
        widget.setFocus()
        app.press("PgUp")
        assert app.document.current == 0
        app.press("PgDown")
        assert (app.document.current, app.scene.model.degree) == (1, 1)


def test_right_and_left_turn_a_lessons_pages_outside_present_too(app):
    app.open_lesson()
    assert app.scene.narration.words_only
    app.press(*["Right"] * 5, "Left")
    assert (app.document.current, app.context.editor.state.modified) == (4, False)


def test_a_reveal_can_be_undone_but_is_no_work_to_save(launch):
    app = launch(BUILDS["The hidden factor"]())
    app.press("PgDown")
    assert (app.scene.shows("groups"), app.context.editor.state.modified) == (True, False)
    app.press("Ctrl+Z")
    assert not app.scene.shows("groups")
