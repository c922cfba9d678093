"""The one place where the document changes. A drag previews many times and is one step to undo."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal

from regviz.document.document import Document
from regviz.document.edits.pin_edits import with_pins_following
from regviz.document.edits.view_edits import reframed
from regviz.document.history import History, Origin, State
from regviz.document.scene import Scene
from regviz.support.errors import InputError

Edit: TypeAlias = Callable[[Scene], Scene]
DocumentEdit: TypeAlias = Callable[[Document], Document]


class Editor(QObject):
    changed = Signal()
    refused = Signal(str)
    gesture_began = Signal()
    typing_wanted = Signal()  # whatever holds a half-typed value is to enter it now

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self.history = History(State.opened(document, Origin()))
        self.gesture: str | None = None
        self.is_presenting = False
        self._last_label: str | None = None  # of the step that a repeat may join
        self._refusal = ""

    @property
    def state(self) -> State:
        return self.history.present

    @property
    def document(self) -> Document:
        return self.state.document

    def edit(self, label: str, change: Edit, *, joins: bool = False) -> bool:
        """One step to undo. With ``joins``, a run of edits with this label is one step."""
        return self.edit_document(label, _on_scene(change), joins=joins)

    def edit_document(self, label: str, change: DocumentEdit, *, joins: bool = False) -> bool:
        self.end_gesture()
        return self._step(label, change, joins)

    def reveal(self, label: str, change: Edit) -> None:
        """A step to undo, but nothing to save or to ask about on quitting."""
        self.end_gesture()
        self._step(label, _on_scene(change), joins=False, is_work=False)

    def look(self, change: Edit) -> None:
        """Change what is looked at, which is not an edit: no undo step, and no modified mark."""
        self.navigate(_on_scene(change), keep_gesture=True)

    def set_presenting(self, is_presenting: bool) -> None:
        self.finish_typing()
        self.is_presenting, self.gesture, self._last_label = is_presenting, None, None
        self._announce()

    def settle_presentation(self, *, keep: bool) -> None:
        """Keep what was changed in Present, or put it back in a step that can be undone."""
        state = self.state
        if state.presentation and state.in_question:
            document = state.presentation.put_back(state.document)
            state.presentation.is_settled = True
            # Once kept, even a pan is there to be saved.
            self.history.present = replace(state, revision=object()).after_presentation()
            if not keep:
                self.history.push(
                    State(document, state.origin, "put the scenes back", presentation=state.presentation)
                )
            self._travel(lambda: None)

    def navigate(self, change: DocumentEdit, *, keep_gesture: bool = False) -> None:
        if not keep_gesture:
            self.finish_typing()
            self.end_gesture()
        if document := self._attempt(change):
            self._last_label = self._last_label if self.gesture else None
            if keep_gesture and len(document.scene.pins) < len(self.document.scene.pins):
                self._step("remove a label", lambda _: document, joins=False)  # it must not go for good
            self.history.amend(document)
            self._announce()

    def begin_gesture(self, label: str) -> None:
        self.gesture, self._last_label = label, None
        self.gesture_began.emit()

    def preview(self, change: Edit) -> None:
        """Does nothing once something else has ended the gesture, such as an undo in mid-drag."""
        if self.gesture:
            self._step(self.gesture, _on_scene(change), joins=True)

    def end_gesture(self) -> None:
        if self.gesture:
            self.gesture = self._last_label = None
            self._announce()

    def finish_typing(self) -> str:
        """Enter the value that is being typed in a field or a cell. Returns why, if it is refused."""
        self._refusal = ""
        self.typing_wanted.emit()
        return self._refusal

    def open(self, document: Document, origin: Origin, *, unsaved: bool = False) -> None:
        label = f"open {origin.name}"
        self._arrive(State(document, origin, label) if unsaved else State.opened(document, origin, label))

    def return_to(self, origin: Origin) -> None:
        """Show an unsaved document that another has displaced."""
        if state := self.history.set_aside.get(origin):
            self._arrive(replace(state, label=f"return to {origin.name}"))

    def take_back_opening(self) -> None:
        """Undo it, and keep nothing of the document that was opened."""
        origin = self.state.origin
        self.undo()
        self.history.set_aside.pop(origin, None)

    def mark_saved(self, state: State, path: Path) -> None:
        origin = state.origin
        origin.name, origin.path, origin.saved_revision = path.name, path.absolute(), state.revision
        if self.state.revision is state.revision:
            document = replace(self.document, originals=())
            self.history.present = replace(self.state, document=document, presentation=None)
        self._last_label = None
        self._announce()

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _announce(self) -> None:
        self.history.present = self.state.in_step_with_present(self.is_presenting)
        self.changed.emit()

    def _arrive(self, state: State) -> None:
        self.finish_typing()
        self._travel(lambda: self.history.push(state))

    def _travel(self, move: Callable[[], None]) -> None:
        self.gesture = self._last_label = None
        move()
        self._announce()

    def _step(self, label: str, change: DocumentEdit, joins: bool, *, is_work: bool = True) -> bool:
        document = self._attempt(change)
        if document is not None and document != self.document:
            revision = object() if is_work else self.state.revision
            state = State(document, self.state.origin, label, revision, self.state.presentation)
            if joins and self._last_label == label:
                self.history.present = state
            else:
                self.history.push(state)
            self._last_label = label
            self._announce()
        return document is not None

    def _attempt(self, change: DocumentEdit) -> Document | None:
        try:
            return change(self.document)
        except InputError as error:
            self._refusal = str(error)
            self.refused.emit(self._refusal)
            return None


def _on_scene(change: Edit) -> DocumentEdit:
    def on_document(document: Document) -> Document:
        before, after = document.scene, change(document.scene)
        if after.entry.predictors != before.entry.predictors and after.entry.colour != before.entry.colour:
            # Another model's predictors may put the points elsewhere.
            after = reframed(before, after) if after.data.x is before.data.x else after
        return document.with_scene(with_pins_following(before, after))

    return on_document
