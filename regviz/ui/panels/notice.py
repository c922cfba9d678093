"""News, and what can be done about it. It floats over the plots' titles, so it moves and blocks nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRect, QTimer
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from regviz.ui.panels.widgets import Pane, Tool, plain_label, row
from regviz.ui.state.context import Context

_LONGEST = 700
_MARGIN = 8
_GLANCE_MS = 5000
Offers = Mapping[str, Callable[[], object]]


class Notice(Pane):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "notice")
        self._context = context
        self.news = ""
        self._room = QRect()
        self._stays = self._is_bad = False
        self._questions: dict[str, Offers] = {}
        self._told_at = self._moment
        self.glance = QTimer(self, singleShot=True, interval=_GLANCE_MS)
        self.glance.timeout.connect(lambda: self.glance.start() if self.underMouse() else self.clear())
        self.label = plain_label(wraps=True)
        self.label.setMinimumWidth(1)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(160)
        self.progress.setAccessibleName("Progress")
        self.buttons: dict[str, QPushButton] = {}
        self.cross = Tool(context, "Dismiss", "Dismiss this message.", self._dismiss, "close")
        self.cross.setObjectName("compact")
        self._layout = row(self, self.label, self.progress, self.cross, margins=(10, 2), spacing=8)
        self._layout.setStretch(0, 1)
        context.noticed.connect(self.warn)
        context.themed.connect(self._dress)
        context.themed.connect(self._expire)
        context.editor.changed.connect(self._expire)
        self.clear()

    def place(self, room: QRect) -> None:
        """It takes the top left of this, and as much of it as it needs."""
        if room != self._room:
            self._room = room
            self._show()

    def tell(
        self,
        news: str,
        offers: Offers | None = None,
        *,
        is_bad: bool = False,
        stays: bool = False,
    ) -> None:
        """The news goes at the next edit or page, or on entering Present, unless it stays."""
        self.glance.stop()
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {text: QPushButton(text, self) for text in offers or {}}
        for text, act in (offers or {}).items():
            self.buttons[text].clicked.connect(partial(self._take, act))
            self._layout.insertWidget(self._layout.count() - 1, self.buttons[text])
            self.buttons[text].show()
        self.news, self._stays, self._told_at = news, stays, self._moment
        self._is_bad = is_bad
        self.progress.hide()
        self._dress()

    def mention(self, news: str, offers: Offers) -> None:
        """News that needs no answer, and soon leaves the plot that it covers."""
        self.tell(news, offers)
        self.glance.start()

    def ask(self, question: str, offers: Offers) -> None:
        """It comes back after any other news, until it is answered or dismissed."""
        self._questions[question] = offers
        self.clear()

    def retract(self, question: str) -> None:
        if self._questions.pop(question, None) is not None:
            self.withdraw(question)

    def warn(self, problem: str) -> None:
        self.tell(problem, is_bad=True)

    def show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))
        self.progress.show()
        self._show()

    def clear(self) -> None:
        question, offers = next(reversed(self._questions.items()), ("", {}))
        self.tell(question, offers, stays=True)

    def withdraw(self, news: str) -> None:
        """Unless other news has already taken its place."""
        if news == self.news:
            self.clear()

    def _dismiss(self) -> None:
        self._questions.pop(self.news, None)
        self.clear()

    def _dress(self) -> None:
        self.label.setStyleSheet(f"color: {self._context.theme.warning}" if self._is_bad else "")
        self._show()

    def _take(self, act: Callable[[], object], *_: object) -> None:
        self._dismiss()
        act()

    def _expire(self) -> None:
        if self.news and not self._stays and self._moment != self._told_at:
            self.clear()

    @property
    def _moment(self) -> tuple[object, ...]:
        state = self._context.editor.state
        return state.revision, state.document.current, state.document.answered, self._context.theme.is_slide

    def _show(self) -> None:
        self.label.setText(self.news if len(self.news) <= _LONGEST else self.news[:_LONGEST] + "…")
        self.setVisible(bool(self.news))
        if self.news:
            self._layout.invalidate()
            rest = self._layout.sizeHint().width() - self.label.sizeHint().width()
            wanted = rest + self.label.fontMetrics().horizontalAdvance(self.label.text()) + 8
            left, top, width = self._room.left(), self._room.top(), min(wanted, self._room.width())
            if wanted > 2 * width:  # long news takes the window's width, and not its height
                left, width = _MARGIN, self.window().width() - 2 * _MARGIN
            self.setGeometry(left, top, width, min(self.heightForWidth(width), self._room.height()))
            self.raise_()
