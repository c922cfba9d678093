"""A document is a list of scenes. A lesson is a document of several."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from regviz.document.scene import Narration, Scene
from regviz.support.errors import InputError

MAX_SCENES = 500


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...]
    current: int = 0
    answered: bool = False
    title: str = ""
    summary: str = ""  # a sentence, for the gallery
    guess: int | None = None  # the class's, among the question's choices. It is never saved
    # What each scene resets to: how it was when opened, saved or added.
    originals: tuple[Scene, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.scenes) <= MAX_SCENES:
            raise InputError(f"A document holds from 1 to {MAX_SCENES} scenes.")
        if not 0 <= self.current < len(self.scenes):
            raise InputError("The current scene does not exist.")
        if not self.originals:
            object.__setattr__(self, "originals", self.scenes)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.current]

    @property
    def is_lesson(self) -> bool:
        narration = self.scene.narration
        return len(self.scenes) > 1 or bool(narration.title) or narration.words_only

    @property
    def asking(self) -> bool:
        return self.scene.narration.is_question and not self.answered

    @property
    def is_changed(self) -> bool:
        """Whether Reset has anything to do."""
        return self.is_lesson and self._original != self.scene

    @property
    def _original(self) -> Scene:
        """A scene's words are never reset."""
        return replace(self.originals[self.current], narration=self.scene.narration)

    @cached_property
    def shown(self) -> Scene:
        """The present scene, less what would give its answer away."""
        scene = self.scene
        return replace(scene, layers=scene.layers - scene.narration.hides) if self.asking else scene

    def with_scene(self, scene: Scene) -> "Document":
        return replace(self, scenes=_spliced(self.scenes, self.current, scene))

    def narrated(self, **changes: Any) -> "Document":
        worded = self.with_scene(replace(self.scene, narration=replace(self.scene.narration, **changes)))
        # A title makes a scene of a plain document, and the scene begins as the document is now.
        return worded if self.is_lesson else replace(worded, originals=())

    def at(self, index: int) -> "Document":
        if not 0 <= index < len(self.scenes):
            return self
        return replace(self, current=index, answered=False, guess=None)

    def forward(self) -> "Document":
        return replace(self, answered=True) if self.asking else self.at(self.current + 1)

    def back(self) -> "Document":
        if self.answered and self.scene.narration.is_question:
            return replace(self, answered=False)
        return self.at(self.current - 1)

    def reset(self) -> "Document":
        if not self.is_lesson:
            raise InputError("There is no scene to reset: this document is not a lesson.")
        return replace(self.with_scene(self._original), answered=False, guess=None)

    def adding_scene(self) -> "Document":
        """The present state as a new scene. The scene that it grew from goes back to how it was."""
        number = len(self.scenes) + self.is_lesson
        if not self.is_lesson:
            return self.narrated(title="Scene 1")
        new = replace(self.scene, narration=Narration(f"Scene {number}"))
        index = self.current
        scenes = _spliced(self.scenes, index, self.reset().scene, new)
        return self._rearranged(
            scenes, _spliced(self.originals, index, self.originals[index], new), index + 1
        )

    def without_scene(self) -> "Document":
        if len(self.scenes) == 1:
            raise InputError("The last scene has to stay.")
        index = self.current
        current = min(index, len(self.scenes) - 2)
        return self._rearranged(_spliced(self.scenes, index), _spliced(self.originals, index), current)

    def moving_scene(self, offset: int) -> "Document":
        target = self.current + offset
        if not 0 <= target < len(self.scenes):
            return self
        order = list(range(len(self.scenes)))
        order.insert(target, order.pop(self.current))
        originals = tuple(self.originals[index] for index in order)
        return self._rearranged(tuple(self.scenes[index] for index in order), originals, target)

    def _rearranged(
        self, scenes: tuple[Scene, ...], originals: tuple[Scene, ...], current: int
    ) -> "Document":
        return replace(self, scenes=scenes, originals=originals, current=current, answered=False, guess=None)


def _spliced(scenes: tuple[Scene, ...], index: int, *instead: Scene) -> tuple[Scene, ...]:
    return (*scenes[:index], *instead, *scenes[index + 1 :])
