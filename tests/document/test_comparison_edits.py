"""Comparisons stay fair when a setting changes."""

from dataclasses import replace

import pytest

from regviz.document.edits.comparison_edits import set_degree, set_scaling
from regviz.document.edits.model_edits import copy_model, set_descent
from regviz.document.openings import opening_scene
from tests.document.examples import BUILDS, race


def degrees(scene):
    return [entry.model.degree for entry in scene.models]


def test_degree_moves_every_model_unless_they_differ_in_it():
    assert degrees(set_degree(opening_scene(), 0)) == [0, 0]
    assert degrees(set_degree(BUILDS["Degrees 0, 1, 3 and 9"](), 2)) == [2, 1, 3, 9]
    assert degrees(set_degree(copy_model(opening_scene()), 5)) == [1, 1, 5]
    assert set_degree(replace(opening_scene(), selected=1), 2).selected == 1


def test_standardising_helps_a_race_and_keeps_its_story():
    raw = BUILDS["The five points' race"]()
    standard = set_scaling(raw, "standard")
    slow, good, edge, over = race(standard)
    assert (slow.steps < 7351 / 5, good.steps < 58 / 5) == (True, True)
    assert (edge.status, over.status) == ("target_reached", "diverged")
    back = set_scaling(standard, "raw")
    assert [e.descent.alpha for e in back.models] == pytest.approx([0.0008, 0.1, 0.149, 0.15], rel=1e-3)


def test_standardising_lets_lees_stalled_racers_arrive():
    standard = set_scaling(BUILDS["Lee's ten points"](), "standard")
    assert [run.status for run in race(standard)] == ["converged", "converged", "diverged", "converged"]


def test_a_lone_models_rate_is_used_as_it_was_typed():
    assert set_scaling(set_descent(opening_scene(), alpha=0.1), "raw").entry.descent.alpha == 0.1
