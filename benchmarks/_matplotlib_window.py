"""The same job in matplotlib: a scatter, a fitted line and filled contours, redrawn when a point moves.

Redrawing the figure is the usual way. Blitting is its best case: the axes and their labels are drawn once.
"""

import numpy as np
import PySide6  # noqa: F401  (so that matplotlib picks this binding)
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure

_INTERCEPTS, _SLOPES = (-5, 7), (0, 4)


class MatplotlibWindow:
    def __init__(self, x, y, blits):
        self.points, self.blits = np.column_stack([x, y]), blits
        self.canvas = FigureCanvasQTAgg(Figure(figsize=(12.8, 7.2), dpi=100))
        left, self.right = self.canvas.figure.subplots(1, 2)
        self.scatter = left.scatter(x, y, s=12, animated=blits)
        (self.line,) = left.plot([0, 10], [0, 20], animated=blits)
        self.right.set(xlim=_INTERCEPTS, ylim=_SLOPES)
        self.grid = np.meshgrid(np.linspace(*_INTERCEPTS, 128), np.linspace(*_SLOPES, 128))
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(self.canvas.figure.bbox)
        self.canvas.show()
        self.canvas.activateWindow()

    def move_point(self, row, x, y):
        self.points[row] = x, y
        x, y = self.points.T
        coefficients = np.polyfit(x, y, 1)
        self.scatter.set_offsets(self.points)
        self.line.set_ydata(np.polyval(coefficients, [0, 10]))
        b, w = self.grid
        squares = y @ y - 2 * b * y.sum() - 2 * w * (x @ y) + 2 * b * w * x.sum() + w**2 * (x @ x)
        contours = self.right.contourf(b, w, squares / len(x) + b**2, levels=10)
        if self.blits:
            self.canvas.restore_region(self.background)
            for artist in (self.scatter, self.line, contours):
                self.canvas.figure.draw_artist(artist)
        else:
            self.canvas.draw()
        self.canvas.blit()
        contours.remove()
        return coefficients[::-1]
