"""Writing a scene's words where they stand. Every change applies at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from regviz.document.document import Document
from regviz.document.scene import MAX_CHOICES, Narration
from regviz.explain.markup import MAX_LETTERS, Text, parse
from regviz.ui.panels.captions.editor_menus import hidden_layers, insertions, right_choices, scene_controls
from regviz.ui.panels.captions.live_values import filled
from regviz.ui.panels.captions.words import CAPTION_SIZE
from regviz.ui.panels.prose import Prose
from regviz.ui.panels.widgets import Tool, column, explain, plain_label, row, ticked
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context

_MARKS = {
    "Bold": ("**", "Put **two stars** round words to make them bold."),
    "Italic": ("*", "Put *one star* round words to make them lean."),
    "Formula": (
        "$",
        r"LaTeX between dollars, as in $\hat y = b + wx$. Two dollars give it a line of its own.",
    ),
}
# So that a scene is a question from the moment that it is ticked as one. Typing replaces them.
_ANSWERS = {False: "Here is the answer.", True: "The best line has a loss of {best-loss}."}
_FIELD_HEIGHT = 50
_MOST_PREVIEW_HEIGHTS = {False: 70, True: 300}  # above plots, and alone


class WordsEditor(QWidget):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self._shown: object = None
        self.title = QLineEdit(placeholderText="Title")
        explain(self.title, "Title", "The scene's name.")
        self.caption = self._field("Caption", "What to try or to notice, or the question")
        self.answer = self._field("Answer", "The answer, shown at the next click")
        self.choices = self._field("Choices", "Choices, one a line, if any")
        self._field_in_use = self.caption
        self.preview, self.problem = Prose(self), plain_label(style="warning", wraps=True)
        self.problem.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        marks = [Tool(context, name, tip, partial(self._mark, mark)) for name, (mark, tip) in _MARKS.items()]
        self.insert = Tool(context, "Insert", "A model's name in its colour, or a number that stays true.")
        self.question = Tool(context, "Question", "Have the class guess first.")
        self.controls = Tool(context, "Controls", "What this scene offers below its plots.")
        self.alone = Tool(
            context, "Words only", "A title, a definition or a recap, with no plots.", self._toggle_alone
        )
        self.alone.setCheckable(True)
        self.done = Tool(context, "Done", "Back to the scene (Esc).", self.close_editor)
        self.done.setObjectName("link")
        tools = (
            *marks,
            self.insert.with_menu(self._insert_menu),
            self.question.with_menu(self._question_menu),
            self.controls.with_menu(partial(scene_controls, context, self._change)),
        )
        fields = row(None, column(None, self.caption, self.answer), self.choices)
        fields.setStretch(0, 4)
        fields.setStretch(1, 1)
        top = row(None, self.title, self.done)
        bar = row(None, *tools, self.alone, None)
        column(self, top, fields, bar, self.problem, self.preview).setStretch(1, 1)
        self.setMinimumWidth(1)
        # A click on one of its buttons leaves the keyboard in the text.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.caption)
        self._is_slide = context.theme.is_slide
        context.themed.connect(self._follow_theme)
        self.title.textEdited.connect(self._write)
        self.title.returnPressed.connect(self.caption.setFocus)

    def _field(self, name: str, hint: str) -> QPlainTextEdit:
        field = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        explain(field, name, f"{hint}. A line that begins “- ” is a bullet.")
        field.textChanged.connect(self._write)
        field.installEventFilter(self)
        return field

    @property
    def _narration(self) -> Narration:
        return self._context.editor.document.scene.narration

    def open(self, *, at_title: bool) -> None:
        self._shown = None
        self.show()
        self.follow()
        if at_title:
            self.title.setFocus()
            self.title.selectAll()
        else:
            self.caption.setFocus()
            self.caption.moveCursor(QTextCursor.MoveOperation.End)
        self._context.invalidate()

    def _follow_theme(self) -> None:
        """The class must not see the answer being written."""
        was_slide, self._is_slide = self._is_slide, self._context.theme.is_slide
        if self._is_slide and not was_slide and not self.isHidden():
            self.close_editor()

    def close_editor(self) -> None:
        self.window().setFocus()
        self.hide()
        self._context.editor.navigate(partial(replace, answered=False))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_editor()
        else:
            event.ignore()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Through the fields first: a stray key on a button would be taken for a shortcut."""
        fields: list[QWidget] = [self.title, self.caption, self.answer, self.choices]
        fields, focused = [each for each in fields if each.isVisible()], self.focusWidget()
        index = fields.index(focused) + (1 if forwards else -1) if focused in fields else -1
        if index not in range(len(fields)):
            return super().focusNextPrevChild(forwards)
        fields[index].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            for keys, name in (
                (QKeySequence.StandardKey.Bold, "Bold"),
                (QKeySequence.StandardKey.Italic, "Italic"),
            ):
                if event.matches(keys):
                    self._mark(_MARKS[name][0])
                    return True
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QPlainTextEdit):
            self._field_in_use = watched
            self.setFocusProxy(watched)
            # The plots show what the class will see beside these words.
            self._context.editor.navigate(partial(replace, answered=watched is self.answer))
        return False

    @property
    def _current(self) -> tuple[object, ...]:
        editor = self._context.editor
        return editor.state.origin, editor.document.current, self._narration

    def follow(self) -> None:
        narration, px = self._narration, self._context.theme.px
        if self._current != self._shown:
            self._shown = self._current
            self._fill(narration)
        self.alone.setChecked(narration.words_only)
        self.controls.setVisible(not narration.words_only)
        self.choices.setMaximumHeight(2 * px(_FIELD_HEIGHT) + 4)
        for field in (self.caption, self.answer):
            is_tall = field is self.caption and narration.words_only
            field.setMinimumHeight(px(_FIELD_HEIGHT))
            field.setMaximumHeight(px(_FIELD_HEIGHT) * (10 if is_tall else 1))
        text = self._field_in_use.toPlainText()
        self._show_preview(text)
        self.problem.setText(self._first_problem(text))
        self.problem.setVisible(bool(self.problem.text()))

    def _show_preview(self, text: str) -> None:
        context = self._context
        with context.asking_for(self):
            self.preview.show_paragraphs(context.theme, filled(context, text), CAPTION_SIZE)
        most = context.theme.px(_MOST_PREVIEW_HEIGHTS[self._narration.words_only])
        self.preview.setFixedHeight(min(self.preview.heightForWidth(self.width()), most))
        self.preview.setVisible(_has_markup(text))

    def _first_problem(self, text: str) -> str:
        if problems := self.preview.block.problems:
            return problems[0]
        if len(text) > MAX_LETTERS:
            return f"Only the first {MAX_LETTERS:,} letters are shown."
        if len(self._typed_choices()) > MAX_CHOICES:
            return f"There is room for {MAX_CHOICES} choices."
        if len(self._narration.choices) > 1 and self._narration.correct is None:
            return "Under Question, tick the choice that is right."
        return ""

    def _fill(self, narration: Narration) -> None:
        if self.title.text() != narration.title:
            self.title.setText(narration.title)
        texts = {self.caption: narration.caption, self.answer: narration.answer}
        if self._typed_choices()[:MAX_CHOICES] != narration.choices:
            texts[self.choices] = "\n".join(narration.choices)
        for field, text in texts.items():
            if field.toPlainText() != text:
                field.blockSignals(True)
                field.setPlainText(text)
                field.blockSignals(False)
        for field in (self.answer, self.choices):
            field.setVisible(narration.is_question or bool(narration.choices))

    def _typed_choices(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.choices.toPlainText().splitlines())))

    def _write(self, *_: object) -> None:
        old, choices = self._narration, self._typed_choices()[:MAX_CHOICES]
        correct = old.correct
        if correct is not None and old.choices[correct] in choices:  # it follows its words
            correct = choices.index(old.choices[correct])
        elif len(choices) != len(old.choices):
            correct = None
        words = {
            "title": self.title.text(),
            "caption": self.caption.toPlainText(),
            "answer": self.answer.toPlainText(),
        }
        self._change(**words, choices=choices, correct=correct)

    def _change(self, **words: Any) -> None:
        editor = self._context.editor
        editor.edit_document(
            "reword the scene", partial(Document.narrated, **words), joins="caption" in words
        )
        self._shown = self._current

    def _mark(self, mark: str) -> None:
        cursor = self._field_in_use.textCursor()
        chosen = cursor.selectedText()
        inner = chosen.strip()
        cursor.insertText(chosen.replace(inner, f"{mark}{inner}{mark}", 1))
        if not inner:
            cursor.movePosition(cursor.MoveOperation.Left, n=len(mark) + len(chosen))
        self._field_in_use.setTextCursor(cursor)
        self._field_in_use.setFocus()

    def _insert(self, text: str) -> None:
        self._field_in_use.insertPlainText(text)
        self._field_in_use.setFocus()

    def _insert_menu(self) -> list[Item]:
        items = insertions(self._context.scene, self._insert)
        if not self._narration.words_only:
            items += [None, Command("A label or an arrow on the plot", self._pin)]
        return items

    def _pin(self) -> None:
        self.close_editor()
        self._context.noticed.emit("Point at a place on the plot, and press Ctrl+T.")

    def _toggle_alone(self) -> None:
        self._change(words_only=not self._narration.words_only)

    @property
    def _is_question(self) -> bool:
        """As the author sees it: the answer may be empty while it is being retyped."""
        return not self.answer.isHidden()

    def _toggle_question(self) -> None:
        if self._is_question:
            self._change(answer="", choices=(), correct=None)
            self._fill(self._narration)
            self.caption.setFocus()
        else:
            self._change(answer=_ANSWERS["hand" in self._context.editor.document.scene.layers])
            self._fill(self._narration)
            self.answer.selectAll()
            self.answer.setFocus()

    def _toggle_hand_line(self) -> None:
        self._context.editor.edit("guess with a line", lambda s: replace(s, layers=s.layers ^ {"hand"}))
        if not self._is_question:
            self._toggle_question()

    def _question_menu(self) -> list[Item]:
        scene = self._context.editor.document.scene
        items: list[Item] = [
            ticked("This scene is a question", self._is_question, self._toggle_question),
            ticked("The class drags a line to guess", "hand" in scene.layers, self._toggle_hand_line),
            None,
            *right_choices(scene, self._change),
        ]
        if self._is_question:
            items += [None, Submenu("Hidden until the answer", partial(hidden_layers, scene, self._change))]
        return items


def _has_markup(text: str) -> bool:
    lines = zip(parse(text), text.strip().splitlines(), strict=False)
    return any(paragraph.spans not in ((), (Text(line),)) for paragraph, line in lines)
