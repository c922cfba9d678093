"""The question whether to keep what was changed in Present."""

from collections.abc import Callable
from functools import partial

from regviz.ui.panels.notice import Notice, Offers
from regviz.ui.state.editor import Editor

_MOST_NAMED = 3
_LONGEST_TITLE = 30


class Keeping:
    """Until it is answered the changes stay on screen, and reach neither the file nor a handout."""

    def __init__(self, editor: Editor, notice: Notice) -> None:
        self._editor, self._notice = editor, notice
        self._asked = self._insisted = self._insisted_on = ""
        editor.changed.connect(self._follow)

    def once_answered(self, doing: str, act: Callable[[], object]) -> None:
        """Act now if nothing is in question, and otherwise with the answer."""
        if question := self._question():
            self._insisted_on = question
            self._insisted = f"{question.removesuffix('?')} before {doing}?"
            self._notice.tell(self._insisted, self._offers(act), is_bad=True, stays=True)
        else:
            act()

    def _follow(self) -> None:
        question = "" if self._editor.is_presenting else self._question()
        if self._insisted and self._question() != self._insisted_on:
            self._notice.withdraw(self._insisted)
            self._insisted = ""
        if question != self._asked:
            self._notice.retract(self._asked)
            self._asked = question
            if question:
                self._notice.ask(question, self._offers(lambda: None))

    def _offers(self, then: Callable[[], object]) -> Offers:
        def answer(*, keep: bool) -> None:
            self._editor.settle_presentation(keep=keep)
            then()

        return {"Keep": partial(answer, keep=True), "Put back": partial(answer, keep=False)}

    def _question(self) -> str:
        state = self._editor.state
        document, places = state.document, state.in_question
        if not (state.presentation and places):
            return ""
        names = [_name(index, document.scenes[index].narration.title) for index in places[:_MOST_NAMED]]
        names += [str(index + 1) for index in places[_MOST_NAMED:]]
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        since = ", and again since" * state.presentation.has_later_changes(document)
        return f"Scene{'s' * (len(places) > 1)} {listed} changed in Present{since}. Keep the changes?"


def _name(index: int, title: str) -> str:
    title = " ".join(title.split())
    title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1].rstrip() + "…"
    return f"{index + 1} “{title}”" if title else str(index + 1)
