"""What stands under a scene's title: its caption, and then its choices or its answer."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QSizePolicy, QWidget

from regviz.document.scene import Entry, Narration, Scene
from regviz.explain.markup import Paragraph, Span, Text, parse
from regviz.ui.drawing.prose import lay_out
from regviz.ui.panels.captions.choices import (
    Chip,
    Words,
    after,
    chip_places,
    chip_size,
    choice_chips,
    numbered,
)
from regviz.ui.panels.captions.live_values import filled, measured
from regviz.ui.panels.prose import Prose
from regviz.ui.state.context import Context
from regviz.ui.style.theme import BASE_FONT_PIXELS, Theme

CAPTION_SIZE = 1.11
_ALONE_EM = 0.0262, 0.048  # of the width, or of the height if that is less
_SHRINKING = (1.0, 0.93, 0.86, 0.8, 0.7, 0.6, 0.5, 0.4)
_MOST_SHARE = 0.4  # of the stage's height, above plots
_MOST_LINES_KEPT = 6  # one very long caption must not take the room of every scene's plots
_GUESS_SHARE = 0.4  # of the width
_GAP = 4
_PROMPTS = {False: "Make your guess", True: "Drag the line to make your guess"}
_INVITATION = "Double-click to write here."


@dataclass(frozen=True)
class _Texts:
    caption: Words
    answer: Words = ()
    choices: tuple[Words, ...] = ()
    guess: Words = ()


def _prompt(*, has_line: bool) -> Words:
    return parse(f"{_PROMPTS[has_line]}. The answer is on the next page.")


def _texts(narration: Narration, fill: Callable[[str], Words], is_asking: bool, guess: int | None) -> _Texts:
    caption, choices = fill(narration.caption), [fill(each) for each in narration.choices]
    if is_asking or not narration.is_question:
        return _Texts(caption, choices=tuple(numbered(choices)))
    answer, correct = fill(narration.answer), narration.correct
    if correct is not None:
        answer = after(_as_bold_sentence(choices[correct], narration.choices[correct]), answer)
    if guess is None or guess >= len(choices):
        return _Texts(caption, answer)
    verdict = "" if correct is None else ": right" if guess == correct else ": wrong"
    # On two lines, to leave the answer its width.
    return _Texts(caption, answer, guess=(Paragraph((Text(f"Your guess{verdict}"),)), *choices[guess]))


def _as_bold_sentence(choice: Words, typed: str) -> list[Span]:
    """With a full stop, and a capital unless it begins with a symbol such as w."""
    spans = [span for paragraph in choice for span in paragraph.spans]
    spans = [replace(span, is_bold=True) if isinstance(span, Text) else span for span in spans]
    if spans and isinstance(first := spans[0], Text) and re.match("[a-z]{3}", first.text):
        spans[0] = replace(first, text=first.text[0].upper() + first.text[1:])
    return [*spans, Text(" " if typed.endswith((".", "!", "?")) else ". ", is_bold=True)]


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


def _places(theme: Theme, size: float, width: int, texts: _Texts) -> _Places:
    def block(words: Words, top: int, room: int) -> QRect:
        return QRect(0, top, room, math.ceil(lay_out(theme, size, room, words).height))

    caption = block(texts.caption, 0, width)
    top, guess, answer_width = caption.height() + theme.px(_GAP), QRect(), width
    if texts.guess:
        chip = chip_size(theme, size, round(_GUESS_SHARE * width), texts.guess)
        guess = QRect(QPoint(width - chip.width(), top), chip)
        answer_width -= guess.width() + 2 * theme.px(_GAP)
    answer = block(texts.answer, top, answer_width)
    choices = [each.translated(0, top) for each in chip_places(theme, size, width, texts.choices)]
    return _Places(caption, answer, choices, guess)


@lru_cache(maxsize=1024)
def _tallest(theme: Theme, size: float, width: int, narration: Narration, models: tuple[Entry, ...]) -> int:
    """Before the answer or after it, whatever the guess."""
    fill, guesses = partial(measured, models=models), (None, *range(len(narration.choices)))
    states = [
        _texts(narration, fill, True, None),
        *(_texts(narration, fill, False, each) for each in guesses),
    ]
    if narration.is_question and not narration.choices:
        states[0] = replace(states[0], answer=_prompt(has_line=True))
    return max(_places(theme, size, width, texts).height for texts in states)


def _usual_size(theme: Theme, width: int, height: int, narration: Narration) -> float:
    """Words with no plots grow with the page."""
    if not narration.words_only:
        return CAPTION_SIZE
    pixels = min(_ALONE_EM[0] * width, _ALONE_EM[1] * height)
    return max(CAPTION_SIZE, round(pixels / theme.px(BASE_FONT_PIXELS), 1))


def _fitting_size(theme: Theme, usual: float, width: int, most_height: float, scene: Scene) -> float:
    """Words that would crowd out the plots, or run off the page, shrink."""
    for share in _SHRINKING:
        if _tallest(theme, usual * share, width, scene.narration, scene.models) <= most_height:
            break
    return usual * share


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
        editor, scene = self._context.editor, self._context.editor.document.scene
        theme, is_alone = replace(self._context.theme, least_font=0), scene.narration.words_only
        most = max(height - taken, 0) * (1 if is_alone else _MOST_SHARE)
        size = _fitting_size(theme, _usual_size(theme, width, height, scene.narration), width, most, scene)
        texts, caption_ink, answer_ink = self._texts_and_inks()
        places = _places(theme, size, width, texts)
        self.caption.setGeometry(places.caption)
        self.caption.show_paragraphs(theme, texts.caption, size, caption_ink)
        self.answer.setGeometry(places.answer)
        self.answer.show_paragraphs(theme, texts.answer, size, answer_ink)
        self._show_chips(theme, size, width, texts, places)
        kept = self._kept_height(theme, width)  # on a cover too, so that the first page turns at once
        wanted = places.height if is_alone else max(places.height, kept)
        # A number that grows in a drag may add a line, which must not move the plots.
        if not editor.gesture:
            self.setFixedHeight(min(wanted, round(most)) + theme.px(_GAP))

    def _texts_and_inks(self) -> tuple[_Texts, str, str]:
        """The inks are the caption's and the answer's. A prompt stands in for either, and is faint."""
        context, document, theme = self._context, self._context.editor.document, self._context.theme
        with context.asking_for(self):
            texts = _texts(
                document.scene.narration, partial(filled, context), document.asking, document.guess
            )
        if document.asking and not texts.choices and not self._is_page:
            return (
                replace(texts, answer=_prompt(has_line=document.scene.shows("hand"))),
                theme.ink,
                theme.faint,
            )
        if texts == _Texts(()) and not (theme.is_slide or self._is_page):
            return _Texts((Paragraph((Text(_INVITATION),)),)), theme.faint, theme.ink
        return texts, theme.ink, theme.ink

    def _show_chips(self, theme: Theme, size: float, width: int, texts: _Texts, places: _Places) -> None:
        guess = self._context.editor.document.guess
        for index, chip in enumerate(self.choices):
            chip.setVisible(index < len(texts.choices))
            if index < len(texts.choices):
                chip.setGeometry(places.choices[index])
                chip.show_words(theme, size, width, texts.choices[index], is_marked=index == guess)
        self.guess.setVisible(bool(texts.guess))
        self.guess.setGeometry(places.guess)
        self.guess.show_words(theme, size, round(_GUESS_SHARE * width), texts.guess, is_marked=True)

    def _kept_height(self, theme: Theme, width: int) -> int:
        """Room for the wordiest scene, so that the plots start at one height all through a lesson."""
        scenes = self._context.editor.document.scenes
        key = theme, width, [scene.narration for scene in scenes]
        if key != self._kept[0]:
            beside_plots = (scene for scene in scenes if not scene.narration.words_only)
            heights = [
                _tallest(theme, CAPTION_SIZE, width, each.narration, each.models) for each in beside_plots
            ]
            most = _MOST_LINES_KEPT * 1.34 * theme.font(CAPTION_SIZE).pixelSize()
            self._kept = key, max((height for height in heights if height <= most), default=0)
        return self._kept[1]
