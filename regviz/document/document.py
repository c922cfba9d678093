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
    # The present scene when it was last come to or given words. Edits before that were meant for it.
    found: Scene | None = field(default=None, compare=False)
    times_kept: int = 0  # so that keeping a change, which alters only the originals, counts as an edit

    def __post_init__(self) -> None:
        if not 1 <= len(self.scenes) <= MAX_SCENES:
            raise InputError(f"A document holds from 1 to {MAX_SCENES} scenes.")
        if not 0 <= self.current < len(self.scenes):
            raise InputError("The current scene does not exist.")
        if not self.originals:
            vars(self).update(originals=self.scenes, found=None)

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
        return self.is_changed_at(self.current)

    def is_changed_at(self, index: int) -> bool:
        return self.is_lesson and differs(self.originals[index], self.scenes[index])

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
        return replace(worded, found=worded.scene) if self.is_lesson else replace(worded, originals=())

    def at(self, index: int) -> "Document":
        if not 0 <= index < len(self.scenes):
            return self
        return replace(self, current=index, answered=False, guess=None, found=self.scenes[index])

    def forward(self) -> "Document":
        return replace(self, answered=True) if self.asking else self.at(self.current + 1)

    def back(self) -> "Document":
        if self.answered and self.scene.narration.is_question:
            return replace(self, answered=False)
        return self.at(self.current - 1)

    def reset(self) -> "Document":
        if not self.is_lesson:
            raise InputError("There is no scene to reset: this document is not a lesson.")
        original = worded_as(self.scene, self.originals[self.current])
        return self.with_scene(original).at(self.current)

    def keeping(self, index: int, state: Scene) -> "Document":
        """This state becomes that scene's own, and so what it resets to."""
        scene = worded_as(self.scenes[index], state)
        scenes, originals = (_spliced(each, index, scene) for each in (self.scenes, self.originals))
        found = None if index == self.current else self.found
        return replace(self, scenes=scenes, originals=originals, found=found, times_kept=self.times_kept + 1)

    def adding_scene(self) -> "Document":
        """The present state as a new scene. It takes the latest edits away from the scene it grew from."""
        if not self.is_lesson:
            return self.narrated(title="Scene 1")
        new, left = replace(self.scene, narration=Narration(self._next_title)), self
        if self.is_changed:
            left = self.with_scene(worded_as(self.scene, self.found or self.originals[self.current]))
        return left._followed_by(new)

    def adding_words(self) -> "Document":
        """A page of words alone, after the present scene."""
        lesson = self if self.is_lesson else self.adding_scene()
        narration = Narration(lesson._next_title, words_only=True)
        return lesson._followed_by(replace(self.scene, narration=narration, pins=()))

    def duplicating_scene(self) -> "Document":
        return self._followed_by(self.scene)

    def without_scene(self) -> "Document":
        if len(self.scenes) == 1:
            raise InputError("The last scene has to stay.")
        index = self.current
        current = min(index, len(self.scenes) - 2)
        return self._rearranged(_spliced(self.scenes, index), _spliced(self.originals, index), current)

    def moving_scene(self, offset: int) -> "Document":
        target = self.current + offset
        if not offset or not 0 <= target < len(self.scenes):
            return self
        order = list(range(len(self.scenes)))
        order.insert(target, order.pop(self.current))
        originals = tuple(self.originals[index] for index in order)
        return self._rearranged(tuple(self.scenes[index] for index in order), originals, target)

    @property
    def _next_title(self) -> str:
        return f"Scene {len(self.scenes) + 1}"

    def _followed_by(self, new: Scene) -> "Document":
        index = self.current
        originals = _spliced(self.originals, index, self.originals[index], new)
        return self._rearranged(_spliced(self.scenes, index, self.scene, new), originals, index + 1)

    def _rearranged(
        self, scenes: tuple[Scene, ...], originals: tuple[Scene, ...], current: int
    ) -> "Document":
        return replace(self, scenes=scenes, originals=originals, current=current).at(current)


def differs(original: Scene, scene: Scene) -> bool:
    """In anything but its words. The surface's zoom is no part of equality, but it reaches a handout."""
    return original is not scene and (
        worded_as(scene, original) != scene or original.surface_axes != scene.surface_axes
    )


def worded_as(scene: Scene, earlier: Scene) -> Scene:
    """A scene's words are never taken back."""
    return replace(earlier, narration=scene.narration)


def _spliced(scenes: tuple[Scene, ...], index: int, *instead: Scene) -> tuple[Scene, ...]:
    return (*scenes[:index], *instead, *scenes[index + 1 :])
