"""Undo and redo: a list of whole documents, which share whatever an edit left alone."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from regviz.document.document import Document
from regviz.document.presentation import Presentation, begin_presentation

MAX_UNDO_STEPS = 200
MAX_UNDO_BYTES = 200_000_000


@dataclass(eq=False)
class Origin:
    """The file behind a run of edits. Opening another is undoable, so each state knows its own."""

    name: str = "Untitled"
    path: Path | None = None
    fingerprint: str | None = None  # of the file, when it was last opened or saved
    saved_revision: object = None


@dataclass(frozen=True, eq=False)
class State:
    document: Document
    origin: Origin
    label: str = ""  # the edit that led here
    revision: object = field(default_factory=object)
    presentation: Presentation | None = None

    @classmethod
    def opened(cls, document: Document, origin: Origin, label: str = "") -> "State":
        state = cls(document, origin, label)
        origin.saved_revision = state.revision
        return state

    @property
    def modified(self) -> bool:
        return self.revision is not self.origin.saved_revision

    @property
    def in_question(self) -> list[int]:
        """The scenes that were changed in Present, and have been neither kept nor put back."""
        return self.presentation.changes(self.document) if self.presentation else []

    def in_step_with_present(self, is_presenting: bool) -> "State":
        """Undo may bring back a state from before Present began, or from before it ended."""
        state, presentation = self, self.presentation
        if presentation and presentation.left is None and not is_presenting:
            presentation.leave(self.document)
        if presentation and (
            presentation.is_settled or (presentation.left is not None and not self.in_question)
        ):
            state = self.after_presentation()
        if (
            is_presenting
            and state.document.is_lesson
            and (not state.presentation or state.presentation.left is not None)
        ):
            document, presentation = begin_presentation(state.document, state.revision, state.presentation)
            state = replace(state, document=document, presentation=presentation)
        return state

    def after_presentation(self) -> "State":
        """If all is as Present found it, so is the modified mark."""
        if self.presentation is None:
            return self
        revision = (
            self.presentation.revision if self.presentation.is_as_before(self.document) else self.revision
        )
        return replace(
            self, document=self.presentation.released(self.document), revision=revision, presentation=None
        )


class History:
    def __init__(self, first: State) -> None:
        self.past: list[State] = []
        self.present = first
        self.future: list[State] = []
        # Unsaved documents that are not on show. They outlast the steps that lead back to them.
        self.set_aside: dict[Origin, State] = {}

    @property
    def unsaved(self) -> list[State]:
        """One for each document with unsaved edits, the latest on show first."""
        return [state for state in (self.present, *reversed(self.set_aside.values())) if state.modified]

    def push(self, state: State) -> None:
        self.past.append(self.present)
        self.future.clear()
        self._show(state)
        self._forget_oldest()

    def amend(self, document: Document) -> None:
        """Change the present without making a step of it."""
        self.present = replace(self.present, document=document)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self._show(self.future.pop())

    def _show(self, state: State) -> None:
        left, self.present = self.present, state
        if left.origin is not state.origin:
            self.set_aside.pop(state.origin, None)
            # Edits that were undone on the way out of a document are still its work.
            newest = next((each for each in self.future if each.origin is left.origin), left)
            if newest.modified:
                self.set_aside[left.origin] = newest

    def _forget_oldest(self) -> None:
        del self.past[:-MAX_UNDO_STEPS]
        seen = {id(self.present.document.scene.data)}
        held = 0
        for age, state in enumerate(reversed(self.past)):
            data = state.document.scene.data
            if id(data) not in seen:
                seen.add(id(data))
                held += sum(array.nbytes for array in data.arrays)
            if age and held > MAX_UNDO_BYTES:
                del self.past[:-age]
                return
