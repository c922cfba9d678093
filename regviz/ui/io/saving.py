"""Saving the document on show. No file is replaced unasked unless it is as this document left it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from regviz.document.history import Origin
from regviz.document.io.sources import DOCUMENT_SUFFIX, is_document
from regviz.ui.io.files import Files
from regviz.ui.panels.notice import Notice
from regviz.ui.state.calls import Call
from regviz.ui.state.editor import Editor

Then = Callable[[], object] | None


class Saving:
    def __init__(self, editor: Editor, notice: Notice, files: Files) -> None:
        self._editor, self._notice, self._files = editor, notice, files
        self._asked: tuple[str, Origin] | None = None
        editor.changed.connect(self._withdraw_question)

    def save(self, then: Then = None) -> None:
        path = self._editor.state.origin.path
        if path is None:
            self.save_as(then)
        else:
            self._write(path, then, self._editor.finish_typing(), may_replace=False)

    def save_as(self, then: Then = None) -> None:
        save = partial(self.save_to, then=then, refusal=self._editor.finish_typing())
        self._files.ask_where("Save", f"regviz document (*{DOCUMENT_SUFFIX})", self._files.stem, save)

    def save_to(self, path: Path, then: Then = None, refusal: str = "") -> None:
        """To a path that the user has just chosen."""
        # Under any other name it would be taken for a table, or replace one.
        if not is_document(path):
            path = path.with_name(path.name + DOCUMENT_SUFFIX)
            if path.exists():  # the dialog has not asked about this name
                self._ask(f"{path.name} exists", self._editor.state.origin, path, then)
                return
        self._write(path, then, refusal, may_replace=True)

    def _write(self, path: Path, then: Then, refusal: str, *, may_replace: bool) -> None:
        """``refusal`` says why the value that was being typed is not in the document."""
        from regviz.document.io.on_disk import save_document

        state = self._editor.state

        def hear(is_saved: bool) -> None:
            if not is_saved:
                self._ask(f"another program or window has changed {path.name}", state.origin, path, then)
                return
            self._editor.mark_saved(state, path)
            self._files.remember(path)
            if refusal:
                self._notice.warn(f"Saved {path.name} without the value being typed. {refusal}")
            else:
                self._notice.tell(f"Saved {path.name}.")
            if then:
                then()

        self._files.write(path, f"Saving {path.name}…", Call(save_document, state, path, may_replace), hear)

    def _ask(self, obstacle: str, origin: Origin, path: Path, then: Then) -> None:
        question = f"Not saved yet: {obstacle}."
        offers = {"Save as…": partial(self.save_as, then), "Replace it": partial(self.save_to, path, then)}
        is_on_show = origin is self._editor.state.origin
        self._asked = (question, origin) if is_on_show else None
        self._notice.tell(question, offers if is_on_show else None, is_bad=True, stays=True)

    def _withdraw_question(self) -> None:
        """Its answer would now put another document in the file."""
        if self._asked and self._asked[1] is not self._editor.state.origin:
            self._notice.withdraw(self._asked[0])
            self._asked = None
