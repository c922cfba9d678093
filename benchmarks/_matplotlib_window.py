"""The same job in matplotlib: a scatter, a fitted line and filled contours, redrawn when a point moves."""

import numpy as np
import PySide6  # noqa: F401  (so that matplotlib picks this binding)
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure


class MatplotlibWindow:
    def __init__(self, x, y):
        self.points = np.column_stack([x, y])
        self.canvas = FigureCanvasQTAgg(Figure(figsize=(12.8, 7.2), dpi=100))
        left, self.right = self.canvas.figure.subplots(1, 2)
        self.scatter = left.scatter(x, y, s=12)
        (self.line,) = left.plot([0, 10], [0, 20])
        self.grid = np.meshgrid(np.linspace(-5, 7, 128), np.linspace(0, 4, 128))
        self.contours = None
        self.canvas.show()
        self.canvas.activateWindow()

    def move_point(self, row, x, y):
        self.points[row] = x, y
        x, y = self.points.T
        coefficients = np.polyfit(x, y, 1)
        self.scatter.set_offsets(self.points)
        self.line.set_ydata(np.polyval(coefficients, [0, 10]))
        b, w = self.grid
        mse = (y @ y - 2 * b * y.sum() - 2 * w * (x @ y) + 2 * b * w * x.sum() + w**2 * (x @ x)) / len(
            x
        ) + b**2
        if self.contours:
            self.contours.remove()
        self.contours = self.right.contourf(b, w, mse, levels=10)
        self.canvas.draw()
        self.canvas.repaint()
        return coefficients[::-1]
