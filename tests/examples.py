"""Small data sets with worked figures, each as x and y."""

import numpy as np

FIVE = np.arange(5.0), np.arange(5.0) + 1
LEE = [338, 333, 328, 207, 226, 25, 179, 60, 208, 606], [640, 633, 619, 393, 428, 27, 193, 66, 226, 1591]

# Twelve points on a rising line and eight on a falling one. Under Tukey's loss at δ = 2, each is a minimum.
_RISING, _FALLING = np.linspace(0, 4, 12), np.linspace(0.2, 3.8, 8)
TWO_LINES = np.r_[_RISING, _FALLING], np.r_[1 + _RISING, 9 - 1.2 * _FALLING]
