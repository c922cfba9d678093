"""Signals that end the program. Each only ends the event loop, so that unsaved work can be kept first."""

import signal
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from PySide6.QtCore import QCoreApplication, QSocketNotifier, QTimer

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def endings_deferred(app: QCoreApplication) -> Iterator[None]:
    """After the block the signal takes its course. An interrupt only closes the window."""
    heard: list[int] = []

    def hear(number: int, _frame: object) -> None:
        heard.append(number)
        QTimer.singleShot(0, partial(app.exit, 128 + number))  # the loop may not have begun

    with ExitStack() as undo:
        # Python runs a handler only between its own steps, and takes none while Qt waits for events.
        bell, rope = map(undo.enter_context, socket.socketpair())
        rope.setblocking(False)
        listener = QSocketNotifier(bell.fileno(), QSocketNotifier.Type.Read)
        listener.activated.connect(lambda: bell.recv(64))
        undo.callback(listener.setEnabled, False)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(rope.fileno()))
        for number in _ENDINGS:
            if signal.getsignal(number) not in (
                signal.SIG_IGN,
                None,
            ):  # as under nohup; None cannot be put back
                undo.callback(signal.signal, number, signal.signal(number, hear))
        yield
    if fatal := [number for number in heard if number != signal.SIGINT]:
        signal.raise_signal(fatal[0])
