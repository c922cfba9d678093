"""A set-up is given with the remote alone."""

from regviz.document.setups import SET_UPS

BUILDS = {name: each.build for group in SET_UPS.values() for name, each in group.items()}


def presenting(launch, name):
    app = launch(BUILDS[name]())
    app.press("F5")
    app.window.setFixedSize(1280, 720)
    return app


def test_it_goes_through_the_folds_chooses_refits_and_opens_the_test_set_last(launch):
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


def test_it_steps_one_descent_and_starts_a_race(launch):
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


def test_a_point_chosen_in_one_set_up_does_not_take_the_arrows_in_the_next(launch):
    app = launch(BUILDS["Hold b still"]())
    app.click(*app.point(4))
    app.press("F5")
    app.pick(app.window.set_ups_button, "Five points, step")
    app.press("Esc", "Right")
    assert (app.scene.paused_at, app.point(4)) == (1, (4, 5))
