"""Choosing files and opening them, off the window's thread."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDir, QMimeData, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from regviz.document.document import Document
from regviz.document.edits.data_edits import with_data
from regviz.document.history import Origin
from regviz.document.io.sources import is_document
from regviz.document.scene import Narration
from regviz.support.files import file_stem
from regviz.ui.io.home import settings
from regviz.ui.panels.notice import Notice
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

if TYPE_CHECKING:
    from regviz.document.tables import Imported, ReadOptions, Table, UnusableError

_RECENT = 8
_OPENABLE = "Tables and documents (*.regviz *.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods);;All files (*)"


class Files:
    def __init__(self, window: QWidget, context: Context, notice: Notice) -> None:
        self._window, self._context, self._notice = window, context, notice
        self._last_table: tuple[Path | bytes, str] | None = None
        self._last_options: ReadOptions | None = None
        self._last_imported: Origin | None = None
        self._writing: dict[str, Path] = {}  # by key

    def run(self, key: str, doing: str, job: Call, then: Callable[[Any], object]) -> None:
        """A job that takes long shows its progress and can be cancelled. One that fails says why."""
        workers, notice = self._context.workers, self._notice

        def hear(outcome: Outcome[Any]) -> None:
            if not outcome.finished:
                if notice.news != doing:
                    notice.tell(doing, {"Cancel": partial(workers.cancel, key)}, stays=True)
                notice.show_progress(outcome.share)
                return
            notice.withdraw(doing)
            if outcome.problem:
                notice.tell(outcome.problem, is_bad=True, stays=key in self._writing)
            else:
                then(outcome.value)

        workers.one_off(Queue.FILE, key, job, hear)

    def write(self, path: Path, doing: str, job: Call, then: Callable[[Any], object]) -> None:
        """Run a job that this file waits on. Its failure stays on show."""
        self._writing[key := f"write {path}"] = path
        self.run(key, doing, job, then)

    @property
    def being_written(self) -> list[Path]:
        return [path for key, path in self._writing.items() if self._context.workers.is_pending(key)]

    def ask_where(self, title: str, filters: str, name: str, then: Callable[[Path], object]) -> None:
        """For a file to write. Each filter names one suffix, which is added if the user types none."""
        dialog = self._dialog(title, filters, then)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_suffix(chosen)))
        dialog.setDefaultSuffix(_suffix(filters.split(";;")[0]))
        dialog.selectFile(file_stem(name))
        dialog.open()

    def ask_open(self) -> None:
        dialog = self._dialog("Open", _OPENABLE, self.open)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def open(self, path: Path) -> None:
        if is_document(path):
            from regviz.document.io.on_disk import open_document

            self.run(
                "open", f"Opening {path.name}…", Call(open_document, path), lambda found: self._opened(*found)
            )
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
        if self._last_table and self._last_options:
            self._preview(*self._last_table, self._last_options)
        else:
            self._notice.warn("Open or paste a table first.")

    @property
    def stem(self) -> str:
        """The document's name without a suffix. It may be a title, with slashes and decimals of its own."""
        return re.sub(r"(?<=.)\.[A-Za-z]\w*$", "", self._context.editor.state.origin.name)

    @staticmethod
    def recent() -> list[Path]:
        return [Path(each) for each in str(settings().value("recent", "")).split("\n") if each]

    def remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.absolute(), *self.recent()]))[:_RECENT]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def _dialog(self, title: str, filters: str, then: Callable[[Path], object]) -> QFileDialog:
        # Not the working folder: from a launcher, that is the program's own.
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = [*(str(path.parent) for path in self.recent()), documents]
        folder = next((each for each in folders if QDir(each).exists()), QDir.homePath())
        dialog = QFileDialog(self._window, title, folder, filters)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: then(Path(name)))
        return dialog

    def _opened(self, document: Document, origin: Origin) -> None:
        if origin.path:
            self.remember(origin.path)
        self.show(document, origin)

    def show(self, document: Document, origin: Origin) -> None:
        """In place of the document on show, saying where that one has gone if it is unsaved."""
        editor, left = self._context.editor, self._context.editor.state.origin
        editor.open(document, origin)
        if left in editor.history.set_aside:
            self._notice.mention(
                f"Your changes to {left.name} are kept under File ▸ Unsaved work.",
                {"Go back": partial(editor.return_to, left)},
            )

    def _read_table(self, source: Path | bytes, name: str) -> None:
        from regviz.document.importing import points_if_plain
        from regviz.document.tables import Imported, ReadOptions, Table

        def hear(found: "Imported | Table | UnusableError") -> None:
            if isinstance(found, Imported):
                self._import(source, name, found, options)
            elif isinstance(found, Table):
                self._show_preview(source, name, options, found)
            else:
                offers = {"Preview…": partial(self._preview, source, name, options)}
                self._notice.tell(str(found), offers, is_bad=True)

        options = ReadOptions()
        self.run("open", f"Reading {name}…", Call(points_if_plain, source, options), hear)

    def _preview(self, source: Path | bytes, name: str, options: "ReadOptions") -> None:
        from regviz.document.importing import table_or_error

        show = partial(self._show_preview, source, name, options)
        self.run("open", f"Reading {name}…", Call(table_or_error, source, options), show)

    def _show_preview(
        self, source: Path | bytes, name: str, options: "ReadOptions", table: "Table | UnusableError"
    ) -> None:
        from regviz.ui.panels.dialogs.import_table import ImportDialog

        for earlier in self._window.findChildren(ImportDialog):
            earlier.reject()
        dialog = ImportDialog(self._window, self._context, name, source, table, options)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.chosen.connect(partial(self._import, source, name))
        dialog.show()

    def _import(self, source: Path | bytes, name: str, imported: "Imported", options: "ReadOptions") -> None:
        """A table is a document of its own, so that saving it replaces no other document's points."""
        from regviz.document.tables.wording import counted

        editor, change = self._context.editor, partial(with_data, data=imported.data)
        editor.finish_typing()
        before = editor.state
        offers: dict[str, Callable[[], object]] = {"Choose columns…": self.choose_columns}
        is_same_table = self._last_table == (source, name) and before.origin is self._last_imported
        if is_same_table and before.modified and not before.origin.path:
            editor.edit(f"open {name}", change)
        else:
            scene = replace(change(before.document.scene), narration=Narration())
            self._last_imported = Origin(name)
            editor.open(Document((scene,)), self._last_imported, unsaved=isinstance(source, bytes))
            if before.document.is_lesson:
                offers["Put it in the lesson's scene"] = partial(self._put_in_scene, name, change)
        self._last_table, self._last_options = (source, name), options
        if isinstance(source, Path):
            self.remember(source)
        count = counted(len(imported.data), "point")
        self._notice.tell(" ".join([f"{name}: {count}.", *imported.notes]), offers)

    def _put_in_scene(self, name: str, change: Edit) -> None:
        self._context.editor.take_back_opening()
        self._context.editor.edit(f"open {name}", change)


def _suffix(name_filter: str) -> str:
    return name_filter.rpartition("*.")[2].rstrip(")")
