"""What the window writes for others: pictures, points, the equation and a script."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QImage

from regviz.core.fit import fit_points
from regviz.document.io.atomic import write_atomically
from regviz.document.labels import model_labels
from regviz.document.scene import Scene
from regviz.explain.equation import equation_latex, equation_text
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task
from regviz.ui.io.files import Files
from regviz.ui.panels.notice import Notice
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context

if TYPE_CHECKING:
    from regviz.ui.io.pages import Steps

_PICTURES = "PNG image (*.png);;SVG drawing (*.svg);;PDF (*.pdf)"
_POLL_MS = 10
_DRAWING = "Drawing…"


class Exports(QObject):
    def __init__(self, parent: QObject, context: Context, notice: Notice, files: Files) -> None:
        super().__init__(parent)
        self._context, self._notice, self._files = context, notice, files
        self._drawing: tuple[Steps, Callable[[bytes], None]] | None = None
        self._drawn_for: Path | None = None  # None is the clipboard
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._advance)

    @property
    def is_busy(self) -> bool:
        return self._drawing is not None

    @property
    def unfinished(self) -> list[Path]:
        """The files that quitting now would leave unwritten."""
        drawn = [self._drawn_for] if self._drawn_for and self.is_busy else []
        return [*drawn, *self._files.being_written]

    def ask_picture(self, view: str | None) -> None:
        self._files.ask_where(
            "Export a picture", _PICTURES, self._files.stem, partial(self.picture, view=view)
        )

    def ask_animation(self) -> None:
        self._files.ask_where("Export the descent", "GIF animation (*.gif)", self._files.stem, self.picture)

    def ask_handout(self, answers: bool = True) -> None:
        kind, name = (
            ("handout", self._files.stem) if answers else ("worksheet", f"{self._files.stem} worksheet")
        )
        self._files.ask_where(f"Export a {kind}", "PDF (*.pdf)", name, partial(self.handout, answers=answers))

    def ask_points(self) -> None:
        self._files.ask_where("Export the points", "CSV (*.csv)", f"{self._files.stem} fitted", self.points)

    def ask_script(self) -> None:
        self._files.ask_where("Export as Python", "Python script (*.py)", "regression", self.script)

    def picture(self, path: Path, view: str | None = None) -> None:
        self._draw(path, view, partial(self._write, path))

    def handout(self, path: Path, *, answers: bool = True) -> None:
        self._draw(path, None, partial(self._write, path), every_scene=True, answers=answers)

    def copy_picture(self, view: str | None) -> None:
        def copy(png: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(png))
            self._notice.tell("Copied the picture.")

        self._draw(None, view, copy)

    def points(self, path: Path) -> None:
        job = Call(_points_csv, self._context.scene)
        self._files.write(path, "Writing the points…", job, partial(self._write, path))

    def script(self, path: Path) -> None:
        job = Call(_script, self._context.scene)
        self._files.write(path, "Writing the script…", job, partial(self._write, path))

    def copy_equation(self, *, as_latex: bool) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._notice.tell(f"Copied {text}")

        self._files.run("equation", "Fitting…", Call(_equation, self._context.scene, as_latex), copy)

    def cancel(self) -> None:
        self._timer.stop()
        if self._drawing:
            self._drawing[0].close()
        self._drawing = None

    def _write(self, path: Path, content: bytes) -> None:
        job = Call(write_atomically, path, content)
        self._files.write(
            path, f"Writing {path.name}…", job, lambda _: self._notice.tell(f"Exported {path.name}.")
        )

    def _draw(
        self,
        path: Path | None,
        view: str | None,
        then: Callable[[bytes], None],
        *,
        every_scene: bool = False,
        answers: bool = True,
    ) -> None:
        from regviz.ui.io.pages import PictureRequest, default_size, picture_steps

        if self.is_busy:
            self._notice.tell(
                "Another picture is still being drawn.", {"Cancel it": self.cancel}, is_bad=True
            )
            return
        self._context.editor.finish_typing()
        self._drawn_for, suffix = path, path.suffix if path else ".png"
        document, playback = self._context.editor.document, self._context.playback
        if every_scene:
            document = replace(document, answered=answers, title=document.title or self._files.stem)
        else:  # as it is on screen at this moment
            step = playback.step if playback.is_playing else document.scene.paused_at
            document = document.with_scene(
                replace(document.scene, paused_at=step, surface_axes=self._context.surface_axes)
            )
        request = PictureRequest(document, self._context.theme, view, default_size(suffix), every_scene)
        self._drawing = picture_steps(request, suffix), then
        self._notice.tell(_DRAWING, {"Cancel": self.cancel}, stays=True)
        self._timer.start()

    def _advance(self) -> None:
        if self._drawing is None:
            return
        (steps, then), self._drawing = self._drawing, None
        self._timer.stop()
        try:
            share = next(steps)
        except StopIteration as end:
            self._notice.withdraw(_DRAWING)
            then(end.value)
        except InputError as error:
            self._notice.warn(str(error))
        else:
            self._drawing = steps, then
            self._timer.start()
            if self._notice.news == _DRAWING:
                self._notice.show_progress(share)


def _points_csv(scene: Scene) -> Task[Any]:
    from regviz.document.io.points_csv import points_csv

    labels, points, fits = model_labels(scene.models), scene.data.training, {}
    for number, entry in enumerate(scene.models, 1):
        if entry.visible and len(points):
            label = labels[entry.colour]
            fits[f"{label} {number}" if label in fits else label] = fit_points(
                scene.data_of(entry).training, entry.model
            )
            yield Progress(0.0)
    return (yield from points_csv(scene.data, fits))


def _script(scene: Scene) -> bytes:
    from regviz.document.io.script import python_script

    data = scene.data
    return python_script(
        data.training, scene.model, scene.entry.descent, data.predictor_names, data.y_name
    ).encode()


def _equation(scene: Scene, as_latex: bool) -> str:
    fit = fit_points(scene.data.training, scene.model)
    return (equation_latex if as_latex else equation_text)(fit, scene.data.equation_names)
