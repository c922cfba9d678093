import csv
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import regviz
from regviz.core.data import Points
from regviz.core.model import Model
from regviz.core.simulation.resampling import Population
from regviz.core.simulation.synthetic import SHAPES, SyntheticData
from regviz.core.validation.cross_validation import sweep
from regviz.core.validation.splits import Validation
from regviz.core.validation.verdicts import judge_sweep
from regviz.document.datasets import DATA_SETS
from regviz.document.openings import opening_scene
from regviz.document.setups import SET_UPS
from regviz.explain.verdicts import verdict_wording
from regviz.support.tasks import finish
from tests.core.problems import trees
from tests.core.shortcuts import shortcuts
from tests.scenes import plain_scene


def judged(points, model, truth=None):
    census = [Population.of(truth).census(points)] if truth else []
    known = finish(sweep(points, model, range(10), [model.lam], Validation(), tuple(census)))
    return finish(judge_sweep(known, model, *census))[model.degree]


@shortcuts(True)  # the same scores, ten times sooner
def test_committed_verdicts_are_seldom_wrong_and_most_are_committed():
    tally = Counter()
    for shape, noise, n, seed in product(
        ("line", "polynomial", "sine", "runge"), (0.5, 1, 3), (30, 100), range(4)
    ):
        truth = SyntheticData(shape, n, noise * SHAPES[shape].noise, seed=seed, spacing="random")
        points = truth.draw()
        x, grid = points.x[:, 0], np.linspace(points.x.min(), points.x.max(), 201)
        curves = np.array([np.polynomial.Polynomial.fit(x, points.y, degree)(grid) for degree in range(12)])
        errors = np.mean((curves - truth.truth(grid)) ** 2, axis=1) + truth.noise**2
        for degree, (verdict,) in enumerate(regviz.cross_validate(x, points.y, range(10)).verdicts):
            is_right = {
                "good": errors[degree] <= 1.5 * errors.min(),
                "underfit": (errors[degree:] < errors[degree]).any(),
                "overfit": (errors[:degree] < errors[degree]).any(),
            }
            tally[is_right.get(verdict)] += 1
    assert tally[False] <= 0.04 * (tally[True] + tally[False])
    assert tally[None] < tally.total() / 4


def test_on_wages_a_flat_line_underfits_and_a_parabola_is_the_simplest(shared):
    with (shared / "reference" / "wage.csv").open() as file:
        age, wage = np.array([(row["age"], row["wage"]) for row in csv.DictReader(file)], float).T
    result = regviz.cross_validate(age, wage, range(11))
    assert result.verdicts[:5, 0].tolist() == ["underfit", "underfit", "good", "good", "good"]
    assert result.simplest.degree == 2
    assert regviz.cross_validate(age, wage, degree=0).verdicts.tolist() == [["underfit"]]


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("first", [True, False])
def test_columns_of_noise_are_overfitting(is_known, first):
    truth = SyntheticData("line", 12, seed=1)
    points, noise = truth.draw(), np.random.default_rng(0).normal(size=(12, 6))
    parts = (noise, points.x) if first and not is_known else (points.x, noise)
    judgement = judged(Points(np.hstack(parts), points.y), Model(), truth if is_known else None)
    assert judgement.verdict == "overfit"
    assert "fewer terms" in verdict_wording(judgement, "abcdefg").remedy


def test_the_set_up_with_six_columns_of_noise_overfits():
    scene = SET_UPS["overfitting"]["Six columns of noise"].build()
    assert judged(scene.data.training, scene.model, scene.truth).verdict == "overfit"


@pytest.mark.parametrize("loss", ["mse", "mae", "huber"])
def test_outliers_do_not_make_a_line_underfit(loss):
    scene = plain_scene()
    assert judged(scene.data.training, Model(loss), scene.truth).verdict == "good"
    assert judged(scene.data.training, Model(loss)).verdict != "underfit"


@pytest.mark.parametrize("loss", ["mse", "mae", "huber"])
def test_the_first_screens_line_is_about_right(loss):
    assert judged(opening_scene().data.training, Model(loss)).verdict == "good"


@pytest.mark.parametrize(
    ("degree", "lam", "verdict"),
    [
        (1, 0, "underfit"),
        (3, 0, "good"),
        (9, 0, "overfit"),
        (9, 0.001, "good"),
        (9, 1e-4, "good"),
        (9, 300, "underfit"),
    ],
)
def test_ten_points_from_a_known_sine(degree, lam, verdict):
    scene = DATA_SETS["Noisy sine"](plain_scene())
    assert judged(scene.data.training, Model(degree=degree, lam=lam), scene.truth).verdict == verdict


def test_a_truth_that_the_points_have_left_behind_is_not_believed():
    truth = SyntheticData("line", 30, 0.5)
    points = truth.draw()
    bent = replace(points, y=points.y + (points.x[:, 0] - 5) ** 2)
    judgement = judged(bent, Model(degree=2), truth)
    assert (judgement.by_truth, judgement.verdict) == (False, "good")


@pytest.mark.parametrize("n", [1, 2, 3])
def test_too_few_points_are_unclear(n):
    points = SyntheticData(n=n).draw()
    assert {judged(points, Model(degree=degree)).verdict for degree in range(4)} == {"unclear"}


def test_points_without_noise():
    points = SyntheticData(noise=0).draw()
    assert [judged(points, Model(degree=degree)).verdict for degree in (0, 1)] == ["underfit", "good"]


def test_a_curve_through_every_noisy_point_overfits():
    assert judged(SyntheticData("sine", 10, 0.2, seed=1).draw(), Model(degree=9)).verdict == "overfit"


def test_verdicts_know_a_category_from_a_constant():
    frame = trees(n=200)
    y = 3.0 * (frame.kind == "elm") + np.random.default_rng(1).normal(size=200)
    assert regviz.cross_validate(frame[["kind"]], y, [0, 1]).verdicts.tolist() == [["good"], ["good"]]
    assert regviz.cross_validate(frame[["a", "kind"]], y + frame.a, [0, 1]).verdicts.tolist() == [
        ["underfit"],
        ["good"],
    ]
