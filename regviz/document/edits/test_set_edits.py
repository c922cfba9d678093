"""Edits that make test sets, or do away with them. Each new one is sealed."""

from dataclasses import replace

import numpy as np

from regviz.core.data import Data, Role
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.layers import TEST_LAYERS
from regviz.document.scene import Scene, Study
from regviz.support.arrays import Indices
from regviz.support.errors import InputError

TEST_SHARE = 0.3
TEST_DRAWS = 100


def split_test(scene: Scene) -> Scene:
    data = without_tests(scene, keep_points=True).data
    rows = data.rows(Role.TRAINING)
    if len(rows) < 3:
        raise InputError("Setting test points aside needs at least three points.")
    return _sealed(scene, data.with_role(_some(rows, TEST_SHARE, scene.study), Role.TEST), TEST_LAYERS)


def draw_test(scene: Scene, count: int = TEST_DRAWS) -> Scene:
    if not _can_draw(scene):
        raise InputError("Fresh points need a true curve and one column of x. Set some points aside instead.")
    assert scene.generator
    data = with_draws(without_tests(scene, keep_points=False).data, scene.generator, Role.TEST, count)
    return _sealed(scene, data, TEST_LAYERS)


def second_test(scene: Scene) -> Scene:
    """Fresh draws where the truth is known, and otherwise half of the test set."""
    data = scene.data
    if scene.generator and _can_draw(scene):
        data = with_draws(data.without(data.rows(Role.FRESH)), scene.generator, Role.FRESH, TEST_DRAWS)
    else:
        data = data.with_role(data.rows(Role.FRESH), Role.TEST)
        rows = data.rows(Role.TEST)
        if len(rows) < 2:
            raise InputError(
                "Without a true curve the second test set is half of the first, so make that first."
            )
        data = data.with_role(_some(rows, 0.5, scene.study), Role.FRESH)
    return _sealed(scene, data, frozenset({"fresh"}))


def without_tests(scene: Scene, *, keep_points: bool) -> Scene:
    data = scene.data
    rows = np.concatenate([data.rows(Role.TEST), data.rows(Role.FRESH)])
    return _sealed(
        scene, data.with_role(rows, Role.TRAINING) if keep_points else data.without(rows), TEST_LAYERS
    )


def _can_draw(scene: Scene) -> bool:
    return scene.generator is not None and scene.data.x.shape[1] == 1


def _sealed(scene: Scene, data: Data, layers: frozenset[str]) -> Scene:
    return replace(scene, data=data, layers=scene.layers - layers)


def _some(rows: Indices, share: float, study: Study) -> Indices:
    return np.random.default_rng(study.validation.seed).permutation(rows)[: max(1, round(share * len(rows)))]


def with_draws(data: Data, generator: SyntheticData, role: Role, count: int) -> Data:
    if not count:
        return data
    points = generator.draw_test(count, stream=int(role))
    return data.adding(points.x, points.y, role)
