"""Every page of the bundled lessons, in Present. It has a process of its own, so that late imports count."""

import json
import statistics
import time
from functools import partial

from PySide6.QtCore import QEventLoop, QTimer

from benchmarks._stage import opened, paint_now, present
from benchmarks.harness import Row, in_own_process
from regviz.document.lessons import lesson_paths
from regviz.document.openings import opening_scene
from regviz.ui.drawing.motion import DURATION_MS, Motion
from tests.ui.driver import send_key, wait_until

_GLANCE_MS = 1000  # at the first screen, and at the first cover


def lesson_rows():
    lessons, transition = in_own_process(__name__), DURATION_MS / 1000
    for name, pages in lessons.items():
        slowest = max(pages, key=pages.get)
        job = "A lesson's slowest scene until all is drawn"
        yield Row(job, f"{name}, {slowest}", "its transition", pages[slowest], transition, 1)
    every = [seconds for pages in lessons.values() for seconds in pages.values()]
    yield Row("The median scene until all is drawn", f"{len(every)} pages", "", statistics.median(every))


def _until_drawn(driver, act):
    start = time.perf_counter()
    act()
    wait_until(lambda: driver.context.is_settled)
    paint_now(driver.context)
    seconds = time.perf_counter() - start
    Motion.of(driver.context).finish()
    driver.settle()
    return seconds


def _glance():
    loop = QEventLoop()
    QTimer.singleShot(_GLANCE_MS, loop.quit)
    loop.exec()


def _walk():
    lessons = {}
    with opened(opening_scene()) as driver:
        _glance()
        present(driver, 1920, 1080)
        # The plots ease, which takes its share of the time. The slow journey of the settings is left out.
        motion = Motion.of(driver.context)
        motion.is_on, motion.has_audience = True, False
        for name, path in lesson_paths().items():
            pages = {"opening": _until_drawn(driver, partial(driver.window.files.open, path))}
            if not lessons:
                _glance()
            while (document := driver.document).forward() != document:
                seconds = _until_drawn(driver, partial(send_key, "PgDown", driver.window))
                assert driver.document is not document
                pages[f"scene {driver.document.current + 1}" + "'s answer" * document.asking] = seconds
            lessons[name] = pages
    return lessons


if __name__ == "__main__":
    print(json.dumps(_walk()))
