"""What a result was computed for. Whether a result still suits the scene is decided only here."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regviz.core.data import RESPONSE, Data
from regviz.core.model import Model
from regviz.document.scene import Scene

if TYPE_CHECKING:
    from regviz.core.validation.cross_validation import Sweep


@dataclass(frozen=True)
class Settings:
    """Results may be mixed for a purpose when they agree in the property of that name."""

    data: Data
    model: Model  # as it was asked for: its δ may be automatic

    @classmethod
    def of(cls, scene: Scene) -> "Settings":
        return cls(scene.data, scene.model.canonical)

    @property
    def inputs(self) -> Hashable:
        """What a curve is a function of. No view is given a result for other inputs than the scene's."""
        data = self.data
        kinds = tuple((data.levels.get(j), j in data.log_columns) for j in data.predictors)
        return data.predictors, kinds, RESPONSE in data.log_columns

    @property
    def parameters(self) -> Hashable:
        """What the entries of θ mean."""
        model = self.model
        return self.inputs, self._level_counts, model.basis, model.degree, model.scaling, model.interactions

    @property
    def objective(self) -> Hashable:
        """J, but for where the points are."""
        return self.inputs, self._level_counts, self.model

    @property
    def _level_counts(self) -> tuple[int, ...]:
        return tuple(self.data.training.level_counts.values()) if self.data.levels else ()

    def is_among(self, sweep: "Sweep") -> bool:
        """Whether a sweep by degree has tried this model."""
        return sweep.lams == (self.model.lam,) and self.model.degree in sweep.degrees


def same_rows(one: Data, other: Data) -> bool:
    """Whether a row's number means the same point in both. Moving a point keeps the array of roles."""
    return one.roles is other.roles
