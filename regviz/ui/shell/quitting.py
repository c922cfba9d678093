"""The questions before the window closes: one for each unsaved document, and one for unfinished files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from regviz.document.history import State
from regviz.ui.io.exports import Exports
from regviz.ui.io.saving import Saving
from regviz.ui.state.editor import Editor

Answer = QMessageBox.StandardButton


class Quitting:
    """Nothing is given up until every question is answered, so Cancel takes back the earlier answers too."""

    def __init__(self, window: QWidget, editor: Editor, saving: Saving, exports: Exports) -> None:
        self._window, self._editor, self._saving, self._exports = window, editor, saving, exports
        self._is_agreed = False

    def may_close(self) -> bool:
        """If not, the questions begin, and the last answer closes the window."""
        self._editor.finish_typing()
        if self._is_agreed or not (self._exports.unfinished or self._editor.history.unsaved):
            return True
        if not any(box.isVisible() for box in self._window.findChildren(QMessageBox)):
            self._go_on()
        return False

    def close_unasked(self) -> None:
        self._is_agreed = True
        self._window.close()

    def _go_on(self, discarded: tuple[State, ...] = ()) -> None:
        given_up = [state.revision for state in discarded]
        left = [state for state in self._editor.history.unsaved if state.revision not in given_up]
        if left:
            self._ask_to_save(left, discarded)
        elif names := ", ".join(path.name for path in self._exports.unfinished):
            box = self._ask(f"Still writing {names}. Quit without it?", {Answer.Discard: self.close_unasked})
            box.button(Answer.Discard).setText("Quit without it")
            box.button(Answer.Cancel).setText("Let it finish")
            box.button(Answer.Cancel).setIcon(QIcon())  # a red cross would say the opposite
            box.setDefaultButton(Answer.Cancel)
            box.open()
        else:
            self.close_unasked()

    def _ask_to_save(self, left: list[State], discarded: tuple[State, ...]) -> None:
        state, *others = left
        self._editor.return_to(state.origin)  # so that the user sees what is asked about
        answers: dict[Answer, Callable[[], object]] = {
            Answer.Save: partial(self._saving.save, partial(self._go_on, discarded)),
            Answer.Discard: partial(self._go_on, (*discarded, state)),
        }
        if others:
            answers[Answer.NoToAll] = partial(self._go_on, (*discarded, *left))
        box = self._ask(f"Save the changes to {state.origin.name}?", answers)
        box.button(Answer.Discard).setText("Discard")
        if others:
            box.button(Answer.NoToAll).setText("Discard all")
            box.setInformativeText(f"Also unsaved: {_names(others)}.")
        box.setDefaultButton(Answer.Save)
        box.open()

    def _ask(self, question: str, answers: dict[Answer, Callable[[], object]]) -> QMessageBox:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "regviz", question, Answer.Cancel, self._window)
        for answer in answers:
            box.addButton(answer)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.finished.connect(lambda answer: answers[answer]() if answer in answers else None)
        return box


def _names(states: list[State], most: int = 4) -> str:
    more = f" and {len(states) - most} more" if len(states) > most else ""
    return ", ".join(state.origin.name for state in states[:most]) + more
