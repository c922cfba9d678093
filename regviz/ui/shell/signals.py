"""Signals that end the program. Each only ends the event loop, so that unsaved work can be kept first."""

import signal
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from PySide6.QtCore import QCoreApplication, QSocketNotifier, QTimer

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def signals_deferred(app: QCoreApplication) -> Iterator[None]:
    """After the block the signal takes its course. An interrupt only closes the window."""
    heard: list[int] = []

    def hear(number: int, _frame: object) -> None:
        heard.append(number)
        QTimer.singleShot(0, partial(app.exit, 128 + number))  # the loop may not have begun

    with ExitStack() as undo:
        # Python runs a handler only between its own steps, and takes none while Qt waits for events.
        reader, writer = map(undo.enter_context, socket.socketpair())
        writer.setblocking(False)
        listener = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        listener.activated.connect(lambda: reader.recv(64))
        undo.callback(listener.setEnabled, False)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        for number in _SIGNALS:
            # One that is ignored, as under nohup, stays so. A handler of None cannot be put back.
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                undo.callback(signal.signal, number, signal.signal(number, hear))
        yield
    if fatal := [number for number in heard if number != signal.SIGINT]:
        signal.raise_signal(fatal[0])
