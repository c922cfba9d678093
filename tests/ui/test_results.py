"""What is asked of the workers, and which of their answers may be shown."""

from dataclasses import replace

from regviz.document.edits import sample_edits, term_edits
from regviz.document.edits.model_edits import set_model
from regviz.document.scene import Study
from regviz.ui.drawing.picture import Picture
from regviz.ui.drawing.view import View
from regviz.ui.results import selected_fit
from regviz.ui.state.runner import Runner
from regviz.ui.state.workers import Queue
from regviz.ui.views import VIEWS
from tests.ui.driver import send_key, wait_until
from tests.ui.staging import small


def test_hidden_views_ask_for_nothing(launch, monkeypatch):
    app, asked, submit = launch(small(workspace="overfitting")), set(), Runner.submit

    def spy(runner, request, job):
        asked.update([request.name] * (job is not None and request.name != "autosave"))
        submit(runner, request, job)

    def work_for_an_edit():
        asked.clear()
        app.press("Return")
        return set(asked)

    monkeypatch.setattr(Runner, "submit", spy)
    assert work_for_an_edit() == {"fits", "sweep degree", "verdict"}
    app.tap(app.window.stage.canvas.grow)
    assert work_for_an_edit() == {"fits"}
    app.press("Z", "2")
    assert work_for_an_edit() == {"fits"}
    app.press("1")
    with_plots = work_for_an_edit()
    app.menu("View", "Show", "Side plots")
    assert work_for_an_edit() < with_plots
    asked.clear()
    app.press("Ctrl+D", "N", "Space")
    assert not asked


def test_a_long_study_does_not_hold_up_the_fit(launch):
    app = launch(set_model(sample_edits.generate(small(), n=200), loss="tukey"))
    long = Study(max_degree=20, sampling=replace(app.scene.study.sampling, samples=1000))
    app.context.editor.look(lambda scene: replace(scene, study=long, workspace="variance"))
    wait_until(lambda: app.side(0).picture.progress is not None)
    send_key("Return", app.canvas)
    wait_until(lambda: app.fit().n == 201)
    assert app.context.workers.is_pending("parts degree")
    app.press("2")
    assert not app.context.workers.is_busy()


def asking_plots(launch, monkeypatch, job, *questions):
    """Side plots that each put a question under one name, and show the answer."""

    class Asking(View):
        title = tip = "Asking"

        def picture(self):
            question = self.question(self.context.scene)
            return Picture(note=self.context.ask(Queue.PLOT, "answer", job, question).value or "")

    for name, question in zip("ab", questions, strict=True):
        view = type(name, (Asking,), {"question": staticmethod(question)})
        monkeypatch.setattr(f"regviz.ui.views.history.{name}", view, raising=False)
        monkeypatch.setitem(VIEWS, name, f"history.{name}")
    return launch(small(workspace="losses", plots={"losses": ("a", "b")}))


def test_plots_that_ask_under_one_name_each_get_their_own_answer(launch, monkeypatch):
    app = asking_plots(launch, monkeypatch, str, lambda _: 1, lambda scene: scene.model.degree)
    for degree in (1, 2, 1, 3):  # the two questions meet and part
        app.set(degree=degree)
        assert [app.side(index).picture.note for index in (0, 1)] == ["1", str(degree)]


def test_plots_that_ask_the_same_question_share_one_computation(launch, monkeypatch):
    computed = []

    def job(degree):
        computed.append(degree)
        return str(degree)

    app = asking_plots(launch, monkeypatch, job, *[lambda scene: scene.model.degree] * 2)
    computed.clear()
    for degree in (5, 6):
        app.set(degree=degree)
        assert [app.side(index).picture.note for index in (0, 1)] == [str(degree)] * 2
    assert computed == [5, 6]


def test_a_fit_to_another_column_is_never_shown(launch):
    app = launch(term_edits.add_noise_column(small(workspace="losses")))

    def use(column):
        app.context.editor.look(
            lambda scene: replace(scene, data=replace(scene.data, predictors=(column,)), against=column)
        )

    use(0)
    app.settle()
    use(1)
    assert selected_fit(app.context) is None  # though the last one has as many predictors
    app.settle()
    assert selected_fit(app.context).data.predictors == (1,)
