"""Writing a scene's words where they stand. Every change applies at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from regviz.document.document import Document
from regviz.document.labels import model_labels
from regviz.document.layers import LAYERS
from regviz.document.scene import MAX_CHOICES, Narration
from regviz.explain.markup import MAX_LETTERS, Text, parse
from regviz.ui.panels.captions.live_values import LIVE_VALUES, MODEL_NAME, filled
from regviz.ui.panels.controls.catalogue import CONTROLS, MORE, SECTIONS
from regviz.ui.panels.controls.offering import MOST_CONTROLS, offered
from regviz.ui.panels.prose import Prose
from regviz.ui.panels.widgets import Tool, column, explain, menu_text, plain_label, row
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
_PREVIEW_SIZE = 1.11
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
        self.question = Tool(context, "Question", "Have the class guess first.").with_menu(
            self._question_menu
        )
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
            self.question,
            self.controls.with_menu(self._controls_menu),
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
        (self.title if at_title else self.caption).setFocus()
        self.title.selectAll() if at_title else self.caption.moveCursor(QTextCursor.MoveOperation.End)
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

    def follow(self) -> None:
        context, narration, px = self._context, self._narration, self._context.theme.px
        if (
            shown := (context.editor.state.origin, context.editor.document.current, narration)
        ) != self._shown:
            self._shown = shown
            self._fill(narration)
        self.alone.setChecked(narration.words_only)
        self.controls.setVisible(not narration.words_only)
        self.choices.setMaximumHeight(2 * px(_FIELD_HEIGHT) + 4)
        for field in (self.caption, self.answer):
            is_tall = field is self.caption and narration.words_only
            field.setMinimumHeight(px(_FIELD_HEIGHT))
            field.setMaximumHeight(px(_FIELD_HEIGHT) * (10 if is_tall else 1))
        text = self._field_in_use.toPlainText()
        with context.asking_for(self):
            self.preview.show_paragraphs(context.theme, filled(context, text), _PREVIEW_SIZE)
        most = px(_MOST_PREVIEW_HEIGHTS[narration.words_only])
        self.preview.setFixedHeight(min(self.preview.heightForWidth(self.width()), most))
        self.preview.setVisible(
            any(
                each.spans not in ((), (Text(line),))
                for each, line in zip(parse(text), text.strip().splitlines(), strict=False)
            )
        )
        problems = [
            *self.preview.block.problems,
            *[f"Only the first {MAX_LETTERS:,} letters are shown."] * (len(text) > MAX_LETTERS),
            *[f"There is room for {MAX_CHOICES} choices."] * (len(self._typed_choices()) > MAX_CHOICES),
            *["Under Question, tick the choice that is right."]
            * (len(narration.choices) > 1 and narration.correct is None),
        ]
        self.problem.setText(" ".join(problems[:1]))
        self.problem.setVisible(bool(problems))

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
        self._offer_question(narration.is_question or bool(narration.choices))

    def _offer_question(self, is_offered: bool) -> None:
        self.answer.setVisible(is_offered)
        self.choices.setVisible(is_offered)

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
        self._shown = editor.state.origin, editor.document.current, self._narration

    def _mark(self, mark: str) -> None:
        cursor = self._field_in_use.textCursor()
        chosen = cursor.selectedText()
        inner = chosen.strip()
        cursor.insertText(chosen.replace(inner, f"{mark}{inner}{mark}", 1))
        if not inner:
            cursor.movePosition(cursor.MoveOperation.Left, n=len(mark) + len(chosen))
        self._field_in_use.setTextCursor(cursor)
        self._field_in_use.setFocus()

    def _typing(self, title: str, text: str) -> Command:
        def type_it() -> None:
            self._field_in_use.insertPlainText(text)
            self._field_in_use.setFocus()

        return Command(menu_text(title), type_it, detail=f"  {text}")

    def _insert_menu(self) -> list[Item]:
        scene = self._context.scene
        labels, whose = model_labels(scene.models), f" {scene.entry.colour + 1}" * (len(scene.models) > 1)

        def values(group: str) -> list[Item]:
            return [
                self._typing(each.title, f"{{{name}{whose}}}") for name, each in LIVE_VALUES[group].items()
            ]

        names = [self._typing(label, f"{{{MODEL_NAME} {colour + 1}}}") for colour, label in labels.items()]
        pin = Command("A label or an arrow on the plot", self._pin)
        groups = (Submenu(group, partial(values, group)) for group in LIVE_VALUES)
        return [*names, None, *groups, None, *[pin] * (not scene.narration.words_only)]

    def _pin(self) -> None:
        self.close_editor()
        self._context.noticed.emit("Point at a place on the plot, and press Ctrl+T.")

    def _toggle_alone(self) -> None:
        self._change(words_only=not self._narration.words_only)

    def _ticked(self, title: str, is_on: bool, run: Callable[[], object], tip: str = "") -> Command:
        return Command(menu_text(title), run, tip=tip, is_on=lambda: is_on)

    def _question_menu(self) -> list[Item]:
        narration, layers = self._narration, self._context.editor.document.scene.layers
        asks, by_hand = not self.answer.isHidden(), "hand" in layers

        def toggle() -> None:
            if asks:
                self._change(answer="", choices=(), correct=None)
                self._fill(self._narration)
            else:
                self._change(answer=_ANSWERS["hand" in self._context.editor.document.scene.layers])
                self._fill(self._narration)
                self.answer.selectAll()
            (self.caption if asks else self.answer).setFocus()

        def toggle_hand() -> None:
            self._context.editor.edit("guess with a line", lambda s: replace(s, layers=s.layers ^ {"hand"}))
            if not asks:
                toggle()

        def right(index: int, text: str) -> Command:
            is_on = index == narration.correct
            return self._ticked(
                f"Right: {text[:40]}", is_on, partial(self._change, correct=None if is_on else index)
            )

        def hidden(name: str) -> Command:
            change = partial(self._change, hides=narration.hides ^ {name})
            return self._ticked(LAYERS[name].title, name in narration.hides, change, LAYERS[name].tip)

        shown = [name for name in LAYERS if self._context.editor.document.scene.shows(name)]
        return [
            self._ticked("This scene is a question", asks, toggle),
            self._ticked("The class drags a line to guess", by_hand, toggle_hand),
            None,
            *(right(index, text) for index, text in enumerate(narration.choices)),
            None,
            *[Submenu("Hidden until the answer", lambda: [hidden(name) for name in shown])] * asks,
        ]

    def _controls_menu(self) -> list[Item]:
        document = self._context.editor.document
        now, is_automatic = offered(document), self._narration.controls is None

        def toggle(name: str) -> None:
            if name not in now and len(now) >= MOST_CONTROLS:
                self._context.noticed.emit(
                    f"A scene has room for {MOST_CONTROLS} controls. Untick one first."
                )
            else:
                self._change(
                    controls=tuple(each for each in now if each != name) if name in now else (*now, name)
                )

        def ticks(names: list[str]) -> list[Item]:
            return [
                self._ticked(CONTROLS[n].label, n in now, partial(toggle, n), CONTROLS[n].tip) for n in names
            ]

        sections = SECTIONS[document.scene.workspace]
        usual = [
            *dict.fromkeys([*now, *(n for title, names in sections.items() if title != MORE for n in names)])
        ]
        usable = [
            name for name, control in CONTROLS.items() if name in now or control.applies(document.scene)
        ]
        others = [name for name in usable if name not in usual and "seed" not in name]
        return [
            self._ticked(
                "Whatever the scene varies",
                is_automatic,
                partial(self._change, controls=now if is_automatic else None),
            ),
            None,
            *ticks([name for name in usual if name in usable]),
            Submenu(
                "More settings", partial(ticks, [name for name in others if not name.startswith("show-")])
            ),
            Submenu("Switches", partial(ticks, [name for name in others if name.startswith("show-")])),
        ]
