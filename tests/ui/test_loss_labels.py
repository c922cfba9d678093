"""The words on the pull arrows and on the bars of the sums of squares."""

import numpy as np

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.scene import Entry, Scene
from tests.ui.texts import drawn_texts


def test_the_furthest_point_is_labelled_with_its_pull(launch):
    x, y = np.arange(7.0), np.array([5, 6, 7, 0, 9, 10, 11.0])
    squared = 2 * (y - np.polyval(np.polyfit(x, y, 1), x))[3]
    for loss, label in (("mse", f"pull −{-squared:.3g}"), ("mae", "pull −1")):
        layers = frozenset({"fits", "pulls"})
        app = launch(Scene(Data.of(x, y), (Entry(Model(loss)),), layers=layers, axes=(-1, 7, -1, 12)))
        assert [text for text, *_ in drawn_texts(app.canvas) if text.startswith("pull")] == [label]


def test_ssr_is_called_explained_only_where_it_is_a_part_of_sst(launch):
    data = Data.of([*range(10), 20], [*range(1, 11), 0])
    for loss, label in (("mse", "SSR, explained"), ("mae", "SSR, fit to mean")):
        app = launch(Scene(data, (Entry(Model(loss)),), workspace="losses", plots={"losses": ("sums",)}))
        assert label in [text.partition(":")[0] for text, *_ in drawn_texts(app.side(0))]
