"""The scenes between two neighbours."""

from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import Data
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.between import between, has_between
from regviz.document.scene import Entry, Narration, Scene, Study

DATA = Data.of([1, 2, 4, 7], [2, 3, 3, 9])


def scene(alpha=None, **model):
    return Scene(DATA, (Entry(Model(**model), Descent(alpha=alpha)),))


def test_half_way_is_the_geometric_mean_of_a_scale_and_the_plain_mean_of_the_rest():
    half = between(
        scene(0.001, loss="huber", delta=1, lam=1), scene(0.1, loss="huber", delta=9, lam=1e4), 0.5
    )
    assert (half.model.delta, half.model.lam, half.entry.descent.alpha) == (3, 100, 0.01)
    assert between(scene(loss="quantile", tau=0.1), scene(loss="quantile", tau=0.9), 0.5).model.tau == 0.5
    plain = replace(scene(), plots={"descent": ("probe", "surface-3d")}, layers=frozenset({"hand", "plots"}))
    start = replace(plain, hand=(0, 1), camera=(350, 20), study=Study(probe=1))
    half = between(start, replace(plain, hand=(4, 2), camera=(10, 40), study=Study(probe=5)), 0.5)
    assert (half.hand, half.camera, half.study.probe) == ((2, 1.5), (360, 30), 3)


def test_a_setting_goes_steadily_from_one_end_to_the_other_whatever_its_size():
    random = np.random.default_rng(3)
    for _ in range(40):
        ends = (10 ** random.uniform(-300, 308, 2) * (random.random(2) < 0.7)).tolist()
        start, end = (scene(lam=each, degree=9) for each in ends)
        way = [between(start, end, share).model.lam for share in np.linspace(0, 1, 12).tolist()]
        assert [way[0], way[-1]] == ends
        assert way == sorted(way, reverse=ends[0] > ends[1])
        assert has_between(start, end) == (ends[0] != ends[1])


@pytest.mark.parametrize(
    "end",
    [
        scene(lam=1, degree=2),
        scene(delta=3),  # which MSE ignores
        scene(0.1),  # from an automatic α
        replace(scene(), paused_at=4),
        replace(scene(lam=1), data=Data.of([1, 2, 4, 7], [2, 3, 3, 8])),
        replace(scene(lam=1), narration=Narration(words_only=True)),
    ],
)
def test_some_neighbours_have_nothing_between_them(end):
    assert not has_between(replace(scene(), paused_at=3), end)
