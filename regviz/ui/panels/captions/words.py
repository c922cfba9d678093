"""What stands under a scene's title: its caption, and then its choices or its answer."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.scene import Entry, Narration
from regviz.explain.markup import Paragraph, Text, parse
from regviz.ui.drawing.prose import lay_out
from regviz.ui.panels.captions.choices import Chip, Words, after, chip_size, choice_chips, numbered, places
from regviz.ui.panels.captions.live_values import filled, measured
from regviz.ui.panels.prose import Prose
from regviz.ui.state.context import Context
from regviz.ui.style.theme import BASE_FONT_PIXELS, Theme

_USUAL_SIZE = 1.11
_ALONE_EM = 0.028, 0.051  # of the width, or of the height if that is less
_SHRINKING = (1.0, 0.93, 0.86, 0.8, 0.7, 0.6, 0.5, 0.4)
_MOST_SHARE = 0.4  # of the stage's height, above plots
_MOST_LINES_KEPT = 6  # one very long caption must not take the room of every scene's plots
_GUESS_SHARE = 0.4  # of the width
_GAP = 4
_PROMPTS = {False: "Make your guess", True: "Drag the line to make your guess"}
_INVITATION = "Double-click to write here."


@dataclass(frozen=True)
class _Said:
    caption: Words
    answer: Words = ()
    choices: tuple[Words, ...] = ()
    guess: Words = ()


def _prompt(*, has_line: bool) -> Words:
    return parse(f"{_PROMPTS[has_line]}. The answer is on the next page.")


def _said(narration: Narration, fill: Callable[[str], Words], is_asking: bool, guess: int | None) -> _Said:
    caption, choices = fill(narration.caption), [fill(each) for each in narration.choices]
    if is_asking or not narration.is_question:
        return _Said(caption, choices=tuple(numbered(choices)))
    answer = fill(narration.answer)
    guessed: Words = ()
    if narration.correct is not None:
        right = [span for each in choices[narration.correct] for span in each.spans]
        lead = [replace(span, is_bold=True) if isinstance(span, Text) else span for span in right]
        if lead and isinstance(first := lead[0], Text) and re.match("[a-z]{3}", first.text):
            lead[0] = replace(first, text=first.text[0].upper() + first.text[1:])
        stop = "" if narration.choices[narration.correct].endswith((".", "!", "?")) else "."
        answer = after([*lead, Text(f"{stop} ", is_bold=True)], answer)
    if guess is not None and guess < len(choices):
        mark = (
            "" if narration.correct is None else " was right" if guess == narration.correct else " was wrong"
        )
        guessed = after([Text(f"Your guess{mark}: ")], choices[guess])
    return _Said(caption, answer, guess=guessed)


@dataclass(frozen=True)
class _Places:
    caption: QRect
    answer: QRect
    choices: list[QRect]
    guess: QRect

    @property
    def height(self) -> int:
        every = (self.caption, self.answer, self.guess, *self.choices)
        return max(each.y() + each.height() for each in every if each.height() or each is self.caption)


def _placed(theme: Theme, size: float, width: int, said: _Said) -> _Places:
    def block(words: Words, top: int, room: int) -> QRect:
        return QRect(0, top, room, math.ceil(lay_out(theme, size, room, words).height))

    caption = block(said.caption, 0, width)
    top, guess = caption.height() + theme.px(_GAP), QRect()
    if said.guess:
        chip = chip_size(theme, size, round(_GUESS_SHARE * width), said.guess)
        guess = QRect(QPoint(width - chip.width(), top), chip)
    answer = block(said.answer, top, width - (guess.width() + 2 * theme.px(_GAP)) * bool(said.guess))
    choices = [each.translated(0, top) for each in places(theme, size, width, said.choices)]
    return _Places(caption, answer, choices, guess)


@lru_cache(maxsize=1024)
def _tallest(theme: Theme, size: float, width: int, narration: Narration, models: tuple[Entry, ...]) -> int:
    """Before the answer or after it, whatever the guess."""
    fill, guesses = partial(measured, models=models), (None, *range(len(narration.choices)))
    states = [_said(narration, fill, True, None), *(_said(narration, fill, False, each) for each in guesses)]
    if narration.is_question and not narration.choices:
        states[0] = replace(states[0], answer=_prompt(has_line=True))
    return max(_placed(theme, size, width, said).height for said in states)


class SceneWords(QWidget):
    def __init__(self, parent: QWidget, context: Context, *, is_page: bool) -> None:
        super().__init__(parent)
        self._context, self._is_page = context, is_page
        self.caption, self.answer = Prose(self), Prose(self)
        self.choices, self.guess = choice_chips(self, context), Chip(self, context)
        self.guess.setEnabled(False)
        self._kept: tuple[object, int] = None, 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def problems(self) -> list[str]:
        parts: list[Prose | Chip] = [self.caption, self.answer, *self.choices]
        return [problem for part in parts if not part.isHidden() for problem in part.block.problems]

    def follow(self, width: int, height: int, taken: int) -> None:
        """Of the stage's height, the title has taken some."""
        context, document = self._context, self._context.editor.document
        theme, narration, inks = context.theme, document.scene.narration, ["", ""]
        with context.asking_for(self):
            said = _said(narration, partial(filled, context), document.asking, document.guess)
        if document.asking and not said.choices and not self._is_page:
            said, inks[1] = replace(said, answer=_prompt(has_line=document.scene.shows("hand"))), theme.faint
        elif not any(vars(said).values()) and not (theme.is_slide or self._is_page):
            said, inks[0] = _Said((Paragraph((Text(_INVITATION),)),)), theme.faint
        # Words that would crowd out the plots, or run off the page, shrink.
        alone = min(_ALONE_EM[0] * width, _ALONE_EM[1] * height) / theme.px(BASE_FONT_PIXELS)
        usual = max(_USUAL_SIZE, round(alone, 1) * narration.words_only)
        most, free = (
            max(height - taken, 0) * (1 if narration.words_only else _MOST_SHARE),
            replace(theme, least_font=0),
        )
        sizes = [usual * share for share in _SHRINKING]
        size = next(
            (s for s in sizes if _tallest(free, s, width, narration, document.scene.models) <= most),
            sizes[-1],
        )
        at = _placed(free, size, width, said)
        for prose, words, place, ink in zip(
            (self.caption, self.answer),
            (said.caption, said.answer),
            (at.caption, at.answer),
            inks,
            strict=True,
        ):
            prose.setGeometry(place)
            prose.show_paragraphs(free, words, size, ink)
        for index, chip in enumerate(self.choices):
            chip.setVisible(index < len(said.choices))
            if index < len(said.choices):
                chip.setGeometry(at.choices[index])
                chip.show_words(free, size, width, said.choices[index], is_marked=index == document.guess)
        self.guess.setVisible(bool(said.guess))
        self.guess.setGeometry(at.guess)
        self.guess.show_words(free, size, round(_GUESS_SHARE * width), said.guess, is_marked=True)
        # A number that grows in a drag may add a line, which must not move the plots.
        wanted = max(at.height, self._kept_height(free, width) * (not narration.words_only))
        if not context.editor.gesture:
            self.setFixedHeight(min(wanted, round(most)) + theme.px(_GAP))

    def _kept_height(self, theme: Theme, width: int) -> int:
        """Room for the wordiest scene, so that the plots start at one height all through a lesson."""
        scenes = self._context.editor.document.scenes
        key = theme, width, [scene.narration for scene in scenes]
        if key != self._kept[0]:
            beside_plots = (scene for scene in scenes if not scene.narration.words_only)
            heights = [
                _tallest(theme, _USUAL_SIZE, width, each.narration, each.models) for each in beside_plots
            ]
            most = _MOST_LINES_KEPT * 1.34 * theme.font(_USUAL_SIZE).pixelSize()
            self._kept = key, max((height for height in heights if height <= most), default=0)
        return self._kept[1]
