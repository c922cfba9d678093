"""The head of a scene: its title, its place in the lesson, and its words or their editor."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.document import Document
from regviz.document.lessons import following
from regviz.ui.panels.widgets import Tool, column, menu_text, plain_label, row, show_if
from regviz.ui.state.context import Context

if TYPE_CHECKING:
    from regviz.ui.panels.captions.words import SceneWords
    from regviz.ui.panels.captions.words_editor import WordsEditor

_MARGINS = (12, 3)
_ABOVE_A_COVER = 0.2  # of the height
_ABOVE_WORDS_ALONE = 14
_SLACK_ABOVE = 0.25  # of the room that a page of words leaves


class Caption(QWidget):
    lesson_wanted = Signal(Path)

    def __init__(self, parent: QWidget, context: Context, *, is_page: bool) -> None:
        super().__init__(parent)
        self._context, self._is_page, editor = context, is_page, context.editor
        self.title, self.place = plain_label(style="headline"), plain_label(style="quiet")
        self.cover, self.problem = (
            plain_label(style="cover", wraps=True),
            plain_label(style="warning", wraps=True),
        )
        for label in (self.title, self.cover, self.problem):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.editor: WordsEditor | None = None
        self.changed = plain_label("Changed", "quiet")
        reset = partial(editor.edit_document, "reset the scene", Document.reset)
        self.reset = Tool(context, "Reset", "Put this scene back as it was (R).", reset)
        self.reset.setObjectName("link")
        self.edit = Tool(
            context, "Edit", "Write the title, the caption or a question (Ctrl+E).", self.open_editor
        )
        self.edit.setObjectName("aside")
        back, forward = (partial(editor.navigate, turn) for turn in (Document.back, Document.forward))
        self.back = Tool(context, "Previous scene", "The previous scene (Left).", back, "back")
        self.forward = Tool(
            context, "Next scene", "The answer, or the next scene (Right).", forward, "forward"
        )
        self._top = QWidget(self)
        tools = self.changed, self.reset, self.edit, self.back, self.place, self.forward
        row(self._top, self.title, *tools).setStretch(0, 1)
        self._space = QWidget(self)
        parts = self._top, self._space, self.cover, self.problem
        self.onward = Tool(context, "Next lesson", "Open the next lesson (Enter).", self.go_on)
        self.onward.setObjectName("primary")
        self._parts = column(self, *parts, None, row(None, None, self.onward), margins=_MARGINS, spacing=1)
        for tool in (self.back, self.forward):
            tool.setVisible(not is_page)

    @cached_property
    def words(self) -> "SceneWords":
        from regviz.ui.panels.captions.words import SceneWords

        words = SceneWords(self, self._context, is_page=self._is_page)
        self._parts.insertWidget(self._parts.indexOf(self.problem), words)
        return words

    @property
    def is_being_edited(self) -> bool:
        return self.editor is not None and not self.editor.isHidden()

    @property
    def _following(self) -> tuple[Path, str] | None:
        document = self._context.editor.document
        is_at_end = document.current == len(document.scenes) - 1 and document.scene.narration.words_only
        return following(document) if is_at_end and not self._is_page else None

    def go_on(self) -> None:
        if self._following:
            self.lesson_wanted.emit(self._following[0])

    def open_editor(self, *, at_title: bool | None = None) -> None:
        from regviz.ui.panels.captions.words_editor import WordsEditor

        if self.editor is None:
            self.editor = WordsEditor(self, self._context)
            self._parts.insertWidget(0, self.editor, 1)
        self.show()
        is_new = not self._context.scene.narration.caption
        self.editor.open(at_title=is_new if at_title is None else at_title)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._context.theme.is_slide and not self.is_being_edited:
            self.open_editor(at_title=self.childAt(event.position()) in (self.title, self.cover))

    def follow(self, room: QSize) -> None:
        document = self._context.editor.document
        is_editable = not (self._context.theme.is_slide or self._is_page)
        is_read = not self.is_being_edited
        is_alone = document.scene.narration.words_only
        is_cover = is_alone and document.current == 0
        show_if(self._top, is_read)
        show_if(self.words, is_read)
        show_if(self.changed, document.is_changed and not self._is_page)
        show_if(self.reset, document.is_changed and not self._is_page)
        show_if(self.edit, is_editable)
        show_if(self.onward, is_read and self._following is not None)
        show_if(self.cover, is_read and is_cover)
        show_if(self._space, is_read and is_alone)
        if self.editor and not is_read:
            self.problem.hide()
            self.editor.follow()
            return
        width = room.width() - 2 * _MARGINS[0]
        self._show_title(width, is_cover)
        self._show_words(width, room.height(), is_alone, is_cover)
        self.problem.setText(" ".join(self.words.problems[:1]))
        self.problem.setVisible(is_editable and bool(self.words.problems))

    def _show_title(self, width: int, is_cover: bool) -> None:
        document, px = self._context.editor.document, self._context.theme.px
        title = " ".join(document.scene.narration.title.split())
        self.place.setText(f"{document.current + 1} / {len(document.scenes)}")
        self.title.ensurePolished()
        spare = width - self._top.sizeHint().width()
        elided = self.title.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, spare)
        self.title.setText("" if is_cover else elided)
        self.cover.setText(title if is_cover else "")
        self.cover.setFixedHeight(self.cover.heightForWidth(width) + px(10) if is_cover else 0)

    def _show_words(self, width: int, height: int, is_alone: bool, is_cover: bool) -> None:
        px = self._context.theme.px
        above = round(_ABOVE_A_COVER * height) if is_cover else px(_ABOVE_WORDS_ALONE)
        taken = self._top.sizeHint().height() + (above if is_alone else 0) + self.cover.height() + px(12)
        if self._following:
            self.onward.setText(menu_text(f"Next lesson: {self._following[1]}"))
            taken += self.onward.sizeHint().height()
        self.words.follow(width, height, taken)
        slack = 0 if is_cover else max(height - taken - self.words.height(), 0)
        self._space.setFixedHeight(above + round(_SLACK_ABOVE * slack))
