"""The sets in the Data menu."""

import csv
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from regviz.core.data import Data
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.comparison_edits import set_degree
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.model_edits import set_layer
from regviz.document.scene import Scene
from regviz.resources import RESOURCES


def with_sample(generator: SyntheticData, scene: Scene) -> Scene:
    points = generator.draw()
    return with_data(scene, Data.of(points.x, points.y), generator)


def _on_a_line(count: int, scene: Scene) -> Scene:
    return with_data(scene, Data.of(np.arange(count), np.arange(count) + 1))


def _with_room_for_an_outlier(scene: Scene) -> Scene:
    return replace(_on_a_line(10, scene), axes=(-0.6, 9.6, -2.0, 34.0))


def _two_lines(scene: Scene) -> Scene:
    rising, falling = np.linspace(0, 4, 12), np.linspace(0.2, 3.8, 8)
    return with_data(scene, Data.of(np.append(rising, falling), np.append(1 + rising, 9 - 1.2 * falling)))


def _bundled(
    name: str, x: tuple[str, ...], y: str, group: str = "", only: str = "", names: str = ""
) -> Callable[[Scene], Scene]:
    def load(scene: Scene) -> Scene:
        with (RESOURCES / "datasets" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file) if not only or row["set"] == only]
        data = Data.of(
            [[float(row[column]) for column in x] for row in rows],
            [float(row[y]) for row in rows],
            x_names=x,
            y_name=y,
            predictors=(0,),
            point_names=tuple(row[names] for row in rows if names),
            names_title=names,
        )
        if group:
            labels, codes = np.unique([row[group] for row in rows], return_inverse=True)
            data = replace(
                data, groups=codes.astype(np.int32), group_labels=tuple(labels.tolist()), group_name=group
            )
        # A degree that suited other points would open real data on a wild curve.
        is_of_one_degree = len({entry.model.degree for entry in scene.models}) == 1
        return with_data(set_degree(scene, 1) if is_of_one_degree else scene, data)

    return load


def _penguins(scene: Scene) -> Scene:
    """The species are the hidden factor, so they are not yet coloured."""
    measures = ("bill_length_mm", "flipper_length_mm", "body_mass_g")
    return set_layer(_bundled("penguins", measures, "bill_depth_mm", "species")(scene), "colours", False)


def _engel(scene: Scene) -> Scene:
    loaded = _bundled("engel", ("income",), "foodexp")(scene)
    return replace(loaded, data=replace(loaded.data, y_name="food spending"))


def _anscombes_four(scene: Scene) -> Scene:
    loaded = _bundled("anscombe", ("x",), "y", "set")(scene)
    return replace(loaded, layers=loaded.layers - {"colours"} | {"groups", "panels"})


DATA_SETS: dict[str, Callable[[Scene], Scene]] = {
    "Line with noise": partial(with_sample, SyntheticData("line", n=15, noise=0.8, seed=3)),
    "Line with outliers": partial(with_sample, SyntheticData("line", n=20, noise=0.6, outliers=0.1, seed=5)),
    "Fan-shaped noise": partial(
        with_sample, SyntheticData("line", n=200, noise=1.5, noise_kind="fan", seed=1)
    ),
    "Noisy sine": partial(with_sample, SyntheticData("sine", n=10, noise=0.25, seed=11)),
    "Five points": partial(_on_a_line, 5),
    "Ten points on a line": _with_room_for_an_outlier,
    "Two crossing lines": _two_lines,
    "Lee's ten Pokémon": _bundled("pokemon", ("CP before",), "CP after", "species"),
    "Engel's food spending": _engel,
    "Penguins": _penguins,
    "Animals' brains": _bundled("animals", ("body_kg",), "brain_g", names="animal"),
    "Stack loss": _bundled("stackloss", ("air_flow", "water_temp", "acid_conc"), "stack_loss"),
    "Anscombe's four": _anscombes_four,
    **{f"Anscombe {part}": _bundled("anscombe", ("x",), "y", only=part) for part in ("I", "II", "III", "IV")},
}
