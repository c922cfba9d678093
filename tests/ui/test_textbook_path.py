from regviz.core.descent.optimizers import GradientDescent


def test_the_first_screen_takes_every_step_through_the_update_rule(launch, monkeypatch):
    gradients = []
    monkeypatch.setattr(GradientDescent, "direction", lambda _, g: gradients.append(g) or g)
    app = launch()
    assert len(gradients) >= app.run.steps > 10
