"""What is said about a run, and the working of one step."""

import numpy as np
import pytest

from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.explain.descent import arithmetic, diagnose
from tests.core.problems import objective_of, run_on
from tests.examples import FIVE, LEE


@pytest.mark.parametrize(("alpha", "steps"), [(0.15, 10_000), (0.15, 100), (1e5, 10_000), (1e300, 10_000)])
def test_divergence_keeps_the_finite_path_and_names_a_rate_that_works(alpha, steps):
    objective = objective_of(*FIVE, scaling="raw")
    run = run_on(objective, alpha=alpha, steps=steps)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.objectives).all()
    assert "below 0.149219; try 0.07" in diagnose(objective, run).sentence
    assert run_on(objective, alpha=0.07).status == "converged"


@pytest.mark.parametrize(
    ("settings", "word", "phrase"),
    [
        ({"alpha": 0.0008, "until_loss": 1e-4}, "crawling", "in 7,351 steps, at a crawl"),
        ({"alpha": 0.1, "until_loss": 1e-4}, "target reached", "in 58 steps."),
        ({"alpha": 0.149, "until_loss": 1e-4}, "oscillating", "in 1,974 steps, overshooting"),
        ({"alpha": 0.002}, "crawling", "Converged in"),
        ({"start": (1, 1)}, "converged", "already at the minimum"),
        ({"alpha": 0.01, "steps": 2}, "unfinished", "Stopped early"),
        ({"alpha": 0.01, "steps": 10}, "unfinished", "On its way"),
        ({"alpha": 1e-5, "steps": 300}, "crawling", "Raise α"),
        (
            {"alpha": 0.07, "steps": 500, "decay": True, "optimizer": "adagrad"},
            "crawling",
            "decayed too soon",
        ),
        ({"alpha": 0.07, "steps": 30, "batch": 1}, "oscillating", "larger batches"),
        ({"alpha": 5, "optimizer": "momentum"}, "diverged", "or the automatic rate"),
    ],
)
def test_each_ending_on_the_five_points_has_its_own_words(settings, word, phrase):
    objective = objective_of(*FIVE, scaling="raw")
    diagnosis = diagnose(objective, run_on(objective, **settings))
    assert diagnosis.word == word
    assert phrase in diagnosis.sentence


@pytest.mark.parametrize(("decay", "words"), [(False, "Oscillating"), (True, "Settling as α shrinks")])
def test_on_mae_only_a_step_that_stays_long_is_blamed(decay, words):
    objective = objective_of(*LEE, loss="mae")
    run = run_on(objective, alpha=300, steps=400, decay=decay)
    assert diagnose(objective, run).sentence.startswith(words)


def test_tukey_on_the_flat_says_so():
    objective = objective_of(*LEE, loss="tukey")
    assert diagnose(objective, run_on(objective, start=(0, 0))).word == "stuck"


def test_the_arithmetic_of_the_first_step():
    objective = objective_of(*FIVE, scaling="raw")
    working = arithmetic(objective, run_on(objective, alpha=0.1), 0)
    assert working.gradient == pytest.approx([-6, -16])
    assert working.next_theta == pytest.approx([0.6, 1.6])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_arithmetic_leads_to_the_next_step(optimizer):
    objective = objective_of(*LEE, scaling="raw", degree=3)
    run = run_on(objective, optimizer=optimizer, steps=40, batch=3)
    for step in (0, 17, 40):
        working = arithmetic(objective, run, step)
        if step < 40:
            assert working.theta - working.rate * working.direction == pytest.approx(run.path[step + 1])
        assert (working.next_theta is None) == (step == 40)
    assert len(diagnose(objective, run).sentence) <= 115
