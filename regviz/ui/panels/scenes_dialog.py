"""Building a lesson: the list of scenes, and what the present one says."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from regviz.document.document import Document
from regviz.document.layers import LAYERS
from regviz.ui.panels.catalogue import CONTROLS
from regviz.ui.panels.strip import MOST_CONTROLS
from regviz.ui.panels.ticks import Ticks
from regviz.ui.panels.widgets import column, explain, plain_label, row
from regviz.ui.state.context import Context


class ScenesDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self.setWindowTitle("Scenes")
        self._context, self._shown = context, object()
        self.scenes, self.title = QListWidget(), QLineEdit()
        self.caption, self.answer = (QPlainTextEdit(tabChangesFocus=True) for _ in range(2))
        self.hides = Ticks({name: layer.title for name, layer in LAYERS.items()})
        self.controls = Ticks(
            {name: control.label for name, control in CONTROLS.items() if "seed" not in name}
        )
        self.buttons = {
            text: self._button(text, tip, change)
            for text, tip, change in (
                ("Add", "Add the present state as a scene.", Document.adding_scene),
                ("Delete", "Delete this scene.", Document.without_scene),
                ("Up", "Move this scene earlier.", partial(Document.moving_scene, offset=-1)),
                ("Down", "Move this scene later.", partial(Document.moving_scene, offset=1)),
            )
        }
        scenes = column(
            None,
            *self._titled("Scenes", "Click one to go to it.", self.scenes),
            row(None, *self.buttons.values()),
        )
        done = QPushButton("Close", autoDefault=False)
        explain(done, "Close", "Changes apply as you make them.")
        done.clicked.connect(self.hide)
        words = column(
            None,
            *self._titled("Title", "The scene's name.", self.title),
            *self._titled("Caption, or question", "What to try or notice.", self.caption),
            *self._titled(
                "Answer, shown at the next click", "With an answer, the caption is a question.", self.answer
            ),
            row(
                None,
                column(
                    None,
                    *self._titled("Hidden until the answer", "What would give it away.", self.hides),
                ),
                column(
                    None,
                    *self._titled(
                        f"Controls in Present (up to {MOST_CONTROLS})",
                        "What this scene needs.",
                        self.controls,
                    ),
                ),
            ),
        )
        words.addLayout(row(None, None, done))
        row(self, scenes, words, margins=(12, 10), spacing=14).setStretch(1, 1)
        for box in (self.caption, self.answer):
            box.setFixedHeight(context.theme.px(64))
        self.scenes.currentRowChanged.connect(self._go_to)
        self.title.textEdited.connect(self._narrate)
        for signal in (self.caption.textChanged, self.answer.textChanged, self.hides.itemChanged):
            signal.connect(self._narrate)
        self.controls.itemChanged.connect(self._offer_controls)
        context.editor.changed.connect(self._follow)
        self.resize(context.theme.px(760), context.theme.px(440))
        self._follow()

    def _titled(self, title: str, tip: str, widget: QWidget) -> tuple[QWidget, QWidget]:
        explain(widget, title, tip)
        return plain_label(title, "heading"), widget

    def _button(self, text: str, tip: str, change: Any) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        explain(button, text, tip)
        button.clicked.connect(lambda: self._context.editor.edit_document(tip.lower().rstrip("."), change))
        return button

    def _go_to(self, index: int) -> None:
        self._context.editor.navigate(partial(Document.at, index=index))

    def _narrate(self, *_: object) -> None:
        self._change(
            title=self.title.text(),
            caption=self.caption.toPlainText(),
            answer=self.answer.toPlainText(),
            hides=frozenset(self.hides.ticked()),
        )

    def _offer_controls(self, *_: object) -> None:
        if len(controls := self.controls.ticked()) <= MOST_CONTROLS:
            self._change(controls=controls)
        else:
            self.controls.tick(self._context.scene.narration.controls)
            self._context.noticed.emit(f"Present has room for {MOST_CONTROLS} controls. Untick one first.")

    def _change(self, **words: Any) -> None:
        self._shown = None
        self._context.editor.edit_document(
            "reword the scene", partial(Document.narrated, **words), joins=True
        )
        self._follow()

    def _follow(self) -> None:
        document = self._context.editor.document
        shown = (document.current, [scene.narration for scene in document.scenes])
        if shown == self._shown:
            return
        self._shown, narration = shown, document.scene.narration
        self.scenes.blockSignals(True)
        while self.scenes.count() > len(document.scenes):
            self.scenes.model().removeRow(0)
        self.scenes.addItems([""] * (len(document.scenes) - self.scenes.count()))
        for index, scene in enumerate(document.scenes):
            model = self.scenes.model()
            model.setData(model.index(index, 0), f"{index + 1}  {scene.narration.title or 'Untitled'}")
        self.scenes.setCurrentRow(document.current)
        self.scenes.blockSignals(False)
        if self.title.text() != narration.title:
            self.title.setText(narration.title)
        for box, text in ((self.caption, narration.caption), (self.answer, narration.answer)):
            if box.toPlainText() != text:
                box.blockSignals(True)
                box.setPlainText(text)
                box.blockSignals(False)
        self.hides.tick(narration.hides)
        self.hides.setEnabled(bool(narration.answer))
        self.controls.tick(narration.controls)
