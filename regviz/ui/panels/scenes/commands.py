"""What an author does with a lesson's scenes, from the menu bar or from the Scenes tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from regviz.document.document import Document
from regviz.ui.panels.notice import Notice
from regviz.ui.state.commands import Command, Item
from regviz.ui.state.context import Context
from regviz.ui.state.editor import DocumentEdit


class SceneCommands:
    def __init__(self, context: Context, notice: Notice, edit_words: Callable[[], None]) -> None:
        self._context, self._editor, self._notice = context, context.editor, notice
        self._offer: tuple[str, tuple[object, ...]] | None = None
        context.editor.changed.connect(self._withdraw_offer)
        context.themed.connect(self._withdraw_offer)
        self.add = Command(
            "&Add a scene like this one",
            self._add,
            ("Ctrl+K",),
            "Add what is on screen as a new scene, after this one.",
        )
        self.add_words = Command(
            "Add a page of &words",
            self._add_words,
            ("Ctrl+Shift+K",),
            "Add a page with no plots, for a title, a definition or a recap.",
        )
        self.duplicate = Command(
            "D&uplicate the scene",
            partial(self._edit, "duplicate the scene", Document.duplicating_scene),
            tip="Add a copy of this scene, with its words.",
            is_possible=self.is_in_lesson,
        )
        self.delete = Command(
            "De&lete the scene",
            partial(self._edit, "delete the scene", Document.without_scene),
            tip="Delete this scene.",
            is_possible=lambda: len(self._editor.document.scenes) > 1,
        )
        self.write = Command("&Edit the caption", edit_words, ("Ctrl+E",))

    def items(self, delete_keys: tuple[str, ...] = ()) -> list[Item]:
        editor = self._editor
        return [
            self.add,
            self.add_words,
            self.duplicate,
            None,
            self.write,
            Command(
                "&Reset the scene",
                partial(self._edit, "reset the scene", Document.reset),
                ("R",),
                is_possible=self.is_in_lesson,
            ),
            None,
            Command(
                "&Move the scene up",
                partial(self.move, -1),
                ("Ctrl+Up",),
                is_possible=lambda: editor.document.current > 0,
            ),
            Command(
                "Move the scene &down",
                partial(self.move, 1),
                ("Ctrl+Down",),
                is_possible=lambda: editor.document.current < len(editor.document.scenes) - 1,
            ),
            replace(self.delete, keys=delete_keys),
        ]

    def is_in_lesson(self) -> bool:
        return self._editor.document.is_lesson

    def move(self, offset: int) -> None:
        self._edit("move the scene", lambda document: document.moving_scene(offset))

    def _edit(self, label: str, change: DocumentEdit) -> bool:
        self._editor.finish_typing()
        return self._editor.edit_document(label, change)

    def _add(self) -> None:
        self._editor.finish_typing()
        before = self._editor.document
        if not self._edit("add a scene", Document.adding_scene):
            return
        self._begin_writing()
        if before.is_changed:
            index, news = before.current, f"Scene {before.current + 1} has your changes too."
            put_back = partial(self._edit, "reset the scene", lambda now: now.at(index).reset().at(index + 1))
            self._notice.tell(news, {"Put it back as it was": put_back}, stays=True)
            self._offer = news, self._place

    @property
    def _place(self) -> tuple[object, ...]:
        document = self._editor.document
        return self._editor.state.origin, document.current, len(document.scenes), self._context.theme.is_slide

    def _withdraw_offer(self) -> None:
        """It outlasts the writing of the new scene's words, and goes when the author moves on."""
        if self._offer and self._offer[1] != self._place:
            self._notice.withdraw(self._offer[0])
            self._offer = None

    def _add_words(self) -> None:
        if self._edit("add a page of words", Document.adding_words):
            self._begin_writing()

    def _begin_writing(self) -> None:
        if not self._context.theme.is_slide:  # in Present the keys must go on turning the page
            self._context.refresh()
            self.write.run()
