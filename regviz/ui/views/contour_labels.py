"""Finding room on the loss surface for each contour's value."""

import numpy as np

from regviz.analysis.contours import Contours
from regviz.support.arrays import Array, Indices
from regviz.support.numbers import number_text
from regviz.ui.drawing import Sketch, see_through
from regviz.ui.views.contours import run_pixels
from regviz.ui.views.paths import Track, steps_to_draw

_LEVEL_SIZE = 0.88
_CELL = 8  # pixels, of the grid on which labels look for room


def label_levels(sketch: Sketch, contours: Contours, tracks: tuple[Track, ...]) -> None:
    """In a row that leads up and to the right from the minimum, except where that meets a path or a mark."""
    if contours.is_in_motion or not (lines := contours.lines):  # in a drag they would only flicker
        return
    texts = _level_texts(tuple(line.level for line in lines))
    metrics = sketch.metrics(_LEVEL_SIZE)
    half = max(map(metrics.horizontalAdvance, texts)) / 2 + 4, metrics.height() / 2 + 2
    corners = [line.corners[:: len(line.corners) // 48 + 1] for line in lines]
    across, down = sketch.pixels(*np.concatenate(corners).T)
    middle = sketch.pixels(*contours.optimum)
    dx, dy = across - middle[0], middle[1] - down
    lean = (0.6 * dx + 0.8 * dy) / (np.hypot(dx, dy) + 1)
    lean[~_is_clear(sketch, across, down, half, _obstacles(sketch, contours, tracks))] = -np.inf
    start, ink = 0, see_through(sketch.theme.ink, 0.8)
    for text, each in zip(texts, corners, strict=True):
        own = lean[start : start + len(each)]
        if len(own) and own.max() > -np.inf:
            best = start + int(own.argmax())
            sketch.label_px(
                across[best],
                down[best],
                text,
                ink,
                side=(0, 0),
                size=_LEVEL_SIZE,
                backed=False,
                optional=True,
            )
        start += len(each)


def _level_texts(levels: tuple[float, ...]) -> list[str]:
    """With enough digits to tell them apart."""
    for digits in range(3, 10):
        if len(set(texts := [number_text(level, digits) for level in levels])) == len(levels):
            break
    if max(levels) < 1e6:
        return texts
    # So that 600000 does not stand beside 1.5×10⁶.
    return [
        f"{number_text(level / 1e5, digits)}×10⁵" if "×" not in text and 1e5 <= level < 1e6 else text
        for level, text in zip(levels, texts, strict=True)
    ]


def _obstacles(sketch: Sketch, contours: Contours, tracks: tuple[Track, ...]) -> list[tuple[Array, Array]]:
    """Lines of pixels. Whole paths count, so that labels stay put while they play."""
    found = [run_pixels(sketch, contours, each.run, steps_to_draw(each.run.steps)) for each in tracks]
    found += [sketch.pixels(*each.outline.T) for each in contours.constraints]
    marks = [*contours.fitted.fit.minima, *(each for each in [contours.unpenalised] if each is not None)]
    around = sketch.theme.px(9) * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    places = (sketch.pixels(*contours.plane.place(theta)) for theta in marks)
    return found + [(across + around[0], down + around[1]) for across, down in places]


def _is_clear(
    sketch: Sketch, across: Array, down: Array, half: tuple[float, float], lines: list[tuple[Array, Array]]
) -> np.ndarray:
    """Whether a box about each place is inside the plot and off every line."""
    rect, cell = sketch.rect, sketch.theme.px(_CELL)
    rows, columns = int(rect.height() / cell) + 3, int(rect.width() / cell) + 3

    def cells(x: Array, y: Array) -> tuple[Indices, Indices]:
        row = np.fmin(np.fmax((y - rect.top()) / cell + 1, 0), rows - 1)
        column = np.fmin(np.fmax((x - rect.left()) / cell + 1, 0), columns - 1)
        return row.astype(np.intp), column.astype(np.intp)

    busy = np.ones((rows, columns), np.intp)
    busy[1:-1, 1:-1] = 0
    for x, y in lines:
        along = np.append(0, np.hypot(np.diff(x), np.diff(y)).clip(0, 2 * rect.width()).cumsum())
        even = np.arange(0, np.fmin(along[-1], 4000 * cell) + cell, cell / 2)
        busy[cells(np.interp(even, along, x), np.interp(even, along, y))] = 1
    sums = np.zeros((rows + 1, columns + 1), np.intp)
    sums[1:, 1:] = busy.cumsum(axis=0).cumsum(axis=1)
    top, left = cells(across - half[0], down - half[1])
    bottom, right = (each + 1 for each in cells(across + half[0], down + half[1]))
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] == 0)
