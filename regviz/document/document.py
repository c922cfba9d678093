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
            vars(self).update(originals=self.scenes)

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

    def guessing(self, choice: int) -> "Document":
        """The same choice again takes the guess back."""
        if choice >= len(self.scene.narration.choices):
            return self
        return replace(self, guess=None if choice == self.guess else choice)

    def reset(self) -> "Document":
        if not self.is_lesson:
            raise InputError("There is no scene to reset: this document is not a lesson.")
        original = worded_as(self.scene, self.originals[self.current])
        return self.with_scene(original).at(self.current)

    def adding_scene(self) -> "Document":
        """A scene like the present one, without its words."""
        if not self.is_lesson:
            return self.narrated(title="Scene 1")
        return self._followed_by(replace(self.scene, narration=Narration(self._next_title)))

    def adding_words(self) -> "Document":
        """A page of words alone. A plain document gets it as a title page."""
        words = replace(self.scene, narration=Narration(self._next_title, words_only=True), pins=())
        if self.is_lesson:
            return self._followed_by(words)
        return (
            self.narrated(title=self._next_title)._followed_by(words).moving_scene(-1).narrated(title="Title")
        )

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
