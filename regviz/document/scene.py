"""A scene: one immutable value that decides everything on screen."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from regviz.core.data import LARGEST_VALUE, Data, Role
from regviz.core.descent.run import Descent
from regviz.core.features import coefficient_count
from regviz.core.model import MAX_DEGREE, Model
from regviz.core.simulation.resampling import Population, Sampling
from regviz.core.simulation.synthetic import SyntheticData
from regviz.core.validation.splits import Validation
from regviz.document.layers import ANSWER_LAYERS, DEFAULT_LAYERS, LAYERS, WORKSPACES
from regviz.support.errors import InputError

MAX_MODELS = 8
MAX_SAMPLE_SIZE = 200
MAX_TRACES = 3
MAX_GROUP_PANELS = 12
MAX_CHOICES = 6
MAX_PINS = 50

Axes: TypeAlias = tuple[float, float, float, float]  # left, right, bottom, top
Split: TypeAlias = Literal["models", "groups"]


@dataclass(frozen=True)
class Entry:
    """One of the models that are compared. Its colour is also its identity."""

    model: Model = field(default_factory=Model)
    descent: Descent = field(default_factory=Descent)
    colour: int = 0
    visible: bool = True
    linked: bool = False  # set up as one comparison, and so sharing whatever it does not vary
    # Its own columns of x, and their names. Both are empty while all the models have the same terms.
    predictors: tuple[int, ...] = ()
    predictor_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """The settings of the Overfitting and Bias & variance workspaces."""

    validation: Validation = field(default_factory=Validation)
    sampling: Sampling = field(default_factory=Sampling)
    max_degree: int = 9
    fold: int = 0
    probe: float | None = None
    sample_size: int = 5
    predict_at: float | None = None  # along the canvas

    def __post_init__(self) -> None:
        if not 1 <= self.max_degree <= MAX_DEGREE:
            raise InputError(f"The highest degree must be from 1 to {MAX_DEGREE}.")
        if not 2 <= self.sample_size <= MAX_SAMPLE_SIZE:
            raise InputError(f"N must be from 2 to {MAX_SAMPLE_SIZE}.")
        if self.fold < 0:
            raise InputError("The fold cannot be negative.")


@dataclass(frozen=True)
class Narration:
    """What a scene says to the class, in `explain/markup.py`'s terms. With an answer, it is a question."""

    title: str = ""
    caption: str = ""
    answer: str = ""
    hides: frozenset[str] = ANSWER_LAYERS  # layers kept back until the answer
    controls: tuple[str, ...] | None = None  # what it offers. None: whatever the scene varies
    choices: tuple[str, ...] = ()
    correct: int | None = None  # among the choices
    words_only: bool = False  # a title, a definition or a recap, with no plots

    def __post_init__(self) -> None:
        if len(self.choices) > MAX_CHOICES:
            raise InputError(f"A question can offer up to {MAX_CHOICES} choices.")
        if self.correct is not None and not 0 <= self.correct < len(self.choices):
            raise InputError("The right choice is not among the choices.")

    @property
    def is_question(self) -> bool:
        return bool(self.answer) or self.correct is not None


@dataclass(frozen=True)
class Pin:
    """A label, an arrow or both, fixed to a place on the canvas."""

    at: tuple[float, float]  # in the data's units
    text: str = ""
    offset: tuple[float, float] = (0.0, 0.0)  # of the label and the arrow's tail, in shares of the view
    panel: int = 0  # side by side, the panel that it is in

    def __post_init__(self) -> None:
        if not all(abs(each) <= LARGEST_VALUE for each in (*self.at, *self.offset)) or self.panel < 0:
            raise InputError("A label's place does not exist.")


@dataclass(frozen=True)
class Scene:
    data: Data  # its predictors are the selected model's
    models: tuple[Entry, ...] = (Entry(),)
    selected: int = 0
    workspace: str = "descent"
    plots: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by workspace
    layers: frozenset[str] = DEFAULT_LAYERS
    axes: Axes = (0.0, 10.0, 0.0, 10.0)
    against: int = 0  # the column of x along the canvas
    predicted: bool = False  # the canvas shows actual against predicted instead
    generator: SyntheticData | None = None
    truth_column: int = 0
    traces: int = 0  # how many of the samples drawn before this one leave a trace of their fit
    study: Study = field(default_factory=Study)
    hand: tuple[float, float] | None = None  # intercept and slope
    plane: tuple[int, int] | None = None  # the surface's two coefficients; None follows the path
    # From a zoom. None frames the optimum.
    surface_axes: Axes | None = field(default=None, compare=False)
    camera: tuple[float, float] = (-35.0, 30.0)  # degrees round and up
    paused_at: int | None = None  # None: the descent plays to its end
    click_adds: Literal["training", "test"] = "training"
    narration: Narration = field(default_factory=Narration)
    pins: tuple[Pin, ...] = ()

    def __post_init__(self) -> None:
        if len(self.pins) > MAX_PINS:
            raise InputError(f"A scene has room for {MAX_PINS} labels and arrows.")
        colours = {entry.colour for entry in self.models}
        if len(colours) != len(self.models) or not colours <= set(range(MAX_MODELS)):
            raise InputError(f"There is room for {MAX_MODELS} models, each in its own colour.")
        if not 0 <= self.selected < len(self.models):
            raise InputError("The selected model does not exist.")
        if not 0 <= self.traces <= MAX_TRACES:
            raise InputError(f"From 0 to {MAX_TRACES} earlier samples can leave a trace.")
        if self.workspace not in WORKSPACES:
            raise InputError(f"There is no workspace called {self.workspace!r}.")
        if (self.paused_at or 0) < 0 or (self.plane and (min(self.plane) < 0 or len(set(self.plane)) < 2)):
            raise InputError("The step or the surface's plane does not exist.")
        numbers = *(self.hand or ()), self.study.probe or 0.0, self.study.predict_at or 0.0, *self.camera
        if not all(map(math.isfinite, numbers)):
            raise InputError("The line, the probe and the camera need finite numbers.")
        if not all(map(usable_axes, (self.axes, self.surface_axes or self.axes))):
            raise InputError("Each axis must run from a smaller number to a clearly larger one.")
        if isinstance(self.data, Data):  # in a file it is a position
            self._follow_selected()
            self._drop_unfit_starts()

    def _follow_selected(self) -> None:
        data, models = self.data, self.models
        if not any(entry.predictors or entry.model.interactions for entry in models):
            return
        columns = [entry.predictors or data.predictors for entry in models]
        if not all(len(set(each) & set(range(len(data.x_names)))) == len(each) for each in columns):
            raise InputError("A model's predictors must be different columns of the data.")
        if len({(own, e.model.interactions) for own, e in zip(columns, models, strict=True)}) == 1:
            data, columns = data.using(columns[0]), [()] * len(models)
        data = data.using(columns[self.selected] or data.predictors)
        vars(self).update(
            data=data,
            models=tuple(
                replace(entry, predictors=own, predictor_names=tuple(data.x_names[j] for j in own))
                for own, entry in zip(columns, models, strict=True)
            ),
            against=self.against if self.against in data.predictors else data.first_numeric,
        )

    def _drop_unfit_starts(self) -> None:
        """A level takes its weights with it when its last training point goes."""

        def checked(entry: Entry) -> Entry:
            start, points = entry.descent.start, self.data_of(entry).training
            if start is None or not points.levels or len(start) == coefficient_count(points, entry.model):
                return entry
            return replace(entry, descent=replace(entry.descent, start=None))

        if self.data.levels and any(entry.descent.start for entry in self.models):
            vars(self).update(models=tuple(map(checked, self.models)))

    def data_of(self, entry: Entry) -> Data:
        """With that model's predictors."""
        return self.data.using(entry.predictors or self.data.predictors)

    @property
    def entry(self) -> Entry:
        return self.models[self.selected]

    @property
    def model(self) -> Model:
        return self.entry.model

    @property
    def parameter_count(self) -> int:
        return coefficient_count(self.data.training, self.model)

    @property
    def side_plots(self) -> tuple[str, ...]:
        return self.plots.get(self.workspace, WORKSPACES[self.workspace].plots)

    @property
    def racers(self) -> tuple[Entry, ...]:
        """The selected model and the visible ones that share its objective."""
        selected, objective = self.entry, (self.model.canonical, self.entry.predictors)
        return tuple(
            e
            for e in self.models
            if e is selected or (e.visible and (e.model.canonical, e.predictors) == objective)
        )

    @property
    def possible_split(self) -> Split | None:
        """What would get a panel each, side by side."""
        has_models = sum(entry.visible for entry in self.models) > 1
        has_groups = self.data.groups is not None and 1 < len(self.data.group_labels) <= MAX_GROUP_PANELS
        if has_groups and (self.shows("groups") or not has_models):
            return "groups"
        return "models" if has_models else None

    @property
    def split(self) -> Split | None:
        return self.possible_split if self.shows("panels") else None

    @property
    def truth(self) -> SyntheticData | None:
        """The generator, while the column that it speaks of is the first predictor."""
        return self.generator if self.data.predictors[0] == self.truth_column else None

    @property
    def population(self) -> Population | None:
        return Population.of(self.truth) if self.truth else None

    @property
    def middle(self) -> tuple[float, float]:
        """Of the canvas: where the keyboard adds a point, and zooms about."""
        left, right, bottom, top = self.axes
        return (left + right) / 2, (bottom + top) / 2

    @property
    def hand_line(self) -> tuple[float, float]:
        _, _, bottom, top = self.axes
        return self.hand or (bottom + 0.4 * (top - bottom), 0.0)

    @property
    def has_probe(self) -> bool:
        return "probe" in self.side_plots and self.shows("plots") and not self.predicted

    @property
    def open_roles(self) -> tuple[Role, ...]:
        """Whose points can be seen. Test points being clicked in are on show, though their scores are not."""
        tests = (Role.TEST,) * (self.shows("test") or self.click_adds == "test")
        return (Role.TRAINING, Role.MUTED, *tests, *(Role.FRESH,) * self.shows("fresh"))

    def shows(self, layer: str) -> bool:
        return layer in self.layers and LAYERS[layer].workspace in (None, self.workspace)


def usable_axes(axes: Axes) -> bool:
    return usable_range(*axes[:2]) and usable_range(*axes[2:])


def usable_range(low: float, high: float) -> bool:
    """Whether an axis has enough distinct floats in it to draw on."""
    size = max(abs(low), abs(high))
    return size <= 10 * LARGEST_VALUE and high - low > max(1e-13 * size, 1e-200)
