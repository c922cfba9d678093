"""The line along the bottom: a hint, or news and what can be done about it. It never blocks a lecture."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from regviz.ui.panels.widgets import Pane, Tool, plain_label, row
from regviz.ui.state.context import Context

_LONGEST = 700
Offers = Mapping[str, Callable[[], object]]


class Notice(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.news = ""
        self._hint: str | None = ""
        self._stays = self._is_bad = False
        self._question: tuple[str, Offers] | None = None
        self._revision: object = None
        self.label = plain_label(wraps=True)
        self.label.setMinimumWidth(1)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumWidth(240)
        self.progress.setAccessibleName("Progress")
        self.buttons: dict[str, QPushButton] = {}
        self.cross = Tool(context, "Dismiss", "Dismiss this message.", self._dismiss, "close")
        self.cross.setObjectName("compact")
        self._layout = row(self, self.label, self.progress, self.cross, margins=(10, 3), spacing=8)
        self._layout.setStretch(0, 1)
        context.noticed.connect(self.warn)
        context.themed.connect(self._dress)
        context.editor.changed.connect(self._expire)
        self.clear()

    def show_hint(self, hint: str | None) -> None:
        """With None, the bar is there only while it has news."""
        if hint != self._hint:
            self._hint = hint
            self._show()

    def tell(
        self,
        news: str,
        offers: Offers | None = None,
        *,
        is_bad: bool = False,
        stays: bool = False,
    ) -> None:
        """The news goes at the next edit, unless it stays."""
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {text: QPushButton(text, self) for text in offers or {}}
        for text, act in (offers or {}).items():
            self.buttons[text].clicked.connect(partial(self._take, act))
            self._layout.insertWidget(self._layout.count() - 1, self.buttons[text])
            self.buttons[text].show()
        self.news, self._stays, self._revision = news, stays, self._context.editor.state.revision
        self._is_bad = is_bad
        self._dress()
        self.progress.hide()
        self._show()

    def ask(self, question: str, offers: Offers) -> None:
        """It comes back after any other news, until it is answered or dismissed."""
        self._question = question, offers
        self.clear()

    def warn(self, problem: str) -> None:
        self.tell(problem, is_bad=True)

    def show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))
        self.progress.show()

    def clear(self) -> None:
        question, offers = self._question or ("", {})
        self.tell(question, offers, stays=True)

    def withdraw(self, news: str) -> None:
        """Unless other news has already taken its place."""
        if news == self.news:
            self.clear()

    def _dismiss(self) -> None:
        if self._question and self._question[0] == self.news:
            self._question = None
        self.clear()

    def _dress(self) -> None:
        self.label.setStyleSheet(f"color: {self._context.theme.warning}" if self._is_bad else "")

    def _take(self, act: Callable[[], object], *_: object) -> None:
        self._dismiss()
        act()

    def _expire(self) -> None:
        if self.news and not self._stays and self._context.editor.state.revision is not self._revision:
            self.clear()

    def _show(self) -> None:
        text = self.news or self._hint or ""
        self.label.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        self.cross.setVisible(bool(self.news))
        self.setVisible(bool(self.news) or self._hint is not None)
