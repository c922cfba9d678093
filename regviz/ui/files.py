"""Opening and saving, all of it off the window's thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from regviz.core.errors import InputError
from regviz.core.tasks import Task
from regviz.document import storage
from regviz.document.data_edits import with_data
from regviz.document.document import Document
from regviz.document.lessons import lesson_paths
from regviz.document.sources import DOCUMENT_SUFFIX, is_document
from regviz.ui.calls import Call
from regviz.ui.context import Context
from regviz.ui.home import settings
from regviz.ui.panels.notice import Notice
from regviz.ui.runner import Outcome
from regviz.ui.workers import Lane

if TYPE_CHECKING:
    from regviz.document.tables import Imported, Table, UnusableError

_RECENT = 8
_OPENABLE = "Tables and documents (*.regviz *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods);;All files (*)"


class Files:
    def __init__(self, window: QWidget, context: Context, notice: Notice) -> None:
        self._window, self._context, self._notice = window, context, notice
        self._last_table: tuple[Path | bytes, str] | None = None

    def run(self, slot: str, doing: str, job: Call, then: Callable[[Any], object]) -> None:
        """A job that takes long shows its progress and can be cancelled. One that fails says why."""
        workers, notice = self._context.workers, self._notice

        def hear(outcome: Outcome[Any]) -> None:
            if not outcome.finished:
                if notice.news != doing:
                    notice.tell(doing, {"Cancel": partial(workers.cancel, slot)}, stays=True)
                notice.show_progress(outcome.share)
                return
            notice.withdraw(doing)
            if outcome.problem:
                notice.tell(outcome.problem, is_bad=True, stays=slot == "save")
            else:
                then(outcome.value)

        workers.perform(Lane.FILE, slot, job, hear)

    def ask_where(self, title: str, filters: str, name: str, then: Callable[[Path], object]) -> None:
        """For a file to write. Each filter names one suffix, which is added if the user types none."""
        dialog = self._dialog(title, filters, then)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_suffix(chosen)))
        dialog.setDefaultSuffix(_suffix(filters.split(";;")[0]))
        dialog.selectFile(name)
        dialog.open()

    def ask_open(self) -> None:
        dialog = self._dialog("Open", _OPENABLE, self.open)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def open(self, path: Path) -> None:
        if is_document(path):
            self.run("open", f"Opening {path.name}…", Call(storage.load, path), partial(self._opened, path))
        else:
            self._read_table(path, path.name)

    def take(self, content: QMimeData | None) -> None:
        """What was dropped or pasted: a file, or cells from a spreadsheet. An empty clipboard gives None."""
        content = content or QMimeData()
        paths = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        if paths:
            self.open(Path(paths[0]))
        elif content.text().strip():
            self._read_table(content.text().encode(errors="replace"), "Pasted table")
        else:
            self._notice.warn("There is no table to paste. Copy two columns from a spreadsheet first.")

    def choose_columns(self) -> None:
        if self._last_table:
            self._read_table(*self._last_table, previews=True)
        else:
            self._notice.warn("Open or paste a table first.")

    def save(self, then: Callable[[], object] | None = None) -> None:
        path = self._context.editor.state.origin.path
        if path is None:
            self.save_as(then)
        else:
            self.save_to(path, then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        self.ask_where(
            "Save", f"regviz document (*{DOCUMENT_SUFFIX})", self.stem, partial(self.save_to, then=then)
        )

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        editor = self._context.editor
        state = editor.state
        # Under any other name it would be taken for a table, or replace one.
        if not is_document(path):
            path = path.with_name(path.name + DOCUMENT_SUFFIX)
            if path.exists():  # the dialog has not asked about this name
                offer = {"Replace it": partial(self.save_to, path, then)}
                self._notice.tell(f"Not saved yet: {path.name} exists.", offer, is_bad=True, stays=True)
                return

        def saved(_: None) -> None:
            editor.mark_saved(state, path)
            self._remember(path)
            self._notice.tell(f"Saved {path.name}.")
            if then:
                then()

        self.run("save", f"Saving {path.name}…", Call(storage.save, state.document, path), saved)

    @property
    def stem(self) -> str:
        return Path(self._context.editor.state.origin.name).stem.replace(".", " ")

    @staticmethod
    def recent() -> list[Path]:
        return [Path(each) for each in str(settings().value("recent", "")).split("\n") if each]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent()]))[:_RECENT]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def _dialog(self, title: str, filters: str, then: Callable[[Path], object]) -> QFileDialog:
        folder = next((str(path.parent) for path in self.recent()), "")
        dialog = QFileDialog(self._window, title, folder, filters)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: then(Path(name)))
        return dialog

    def _opened(self, path: Path, document: Document) -> None:
        editor = self._context.editor
        was_modified = editor.state.modified
        if path in lesson_paths().values():
            editor.open(document, document.title, None)
        else:
            editor.open(document, path.name, path)
            self._remember(path)
        if was_modified:
            self._notice.tell("Undo brings back your unsaved work.", {"Undo": editor.undo})

    def _read_table(self, source: Path | bytes, name: str, *, previews: bool = False) -> None:
        job = Call(_read, source, previews)
        self.run("open", f"Reading {name}…", job, lambda found: self._was_read(source, name, *found))

    def _was_read(
        self,
        source: Path | bytes,
        name: str,
        table: "Table | UnusableError | None",
        found: "Imported | str | None",
    ) -> None:
        if table is None:
            preview = partial(self._read_table, source, name, previews=True)
            self._notice.tell(str(found), {"Preview…": preview}, is_bad=True)
            return
        if found and not isinstance(found, str):
            self._import(source, name, found)
            return
        from regviz.ui.panels.import_dialog import ImportDialog

        for earlier in self._window.findChildren(ImportDialog):
            earlier.reject()
        dialog = ImportDialog(self._window, self._context, name, source, table)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.chosen.connect(partial(self._import, source, name))
        dialog.show()

    def _import(self, source: Path | bytes, name: str, imported: "Imported") -> None:
        editor, change = self._context.editor, partial(with_data, data=imported.data)
        if editor.document.is_lesson or editor.state.origin.path:
            editor.edit(f"open {name}", change)
        else:
            editor.open(
                Document((change(editor.document.scene),)), name, None, unsaved=isinstance(source, bytes)
            )
        self._last_table = source, name
        if isinstance(source, Path):
            self._remember(source)
        self._notice.tell(
            " ".join([f"{name}: {len(imported.data):,} points.", *imported.notes]),
            {"Choose columns…": self.choose_columns},
        )


def _read(source: Path | bytes, previews: bool) -> Task[Any]:
    """The table, and its points too if there is nothing to ask about. Failing that, no table and why."""
    from regviz.document.tables import UnusableError, read_table, to_data

    try:
        table = yield from read_table(source)
    except UnusableError as error:
        return (error, None) if previews else (None, str(error))
    if previews or len(table.numeric) != 2 or len(table.sheets) > 1:
        return table, None
    try:
        return table, to_data(table, *table.default_choice(), table.default_group)
    except InputError:
        return table, None


def _suffix(name_filter: str) -> str:
    return name_filter.rpartition("*.")[2].rstrip(")")
