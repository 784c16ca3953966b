"""What the networks' numbers mean. Training and reading both go by this."""

from dataclasses import dataclass

import numpy as np

from pi_app.vision.crops import Floats

# The finder gives these maps, with one value for each cell of 4 by 4 pixels.
CELL, USUAL_WIDTH = 4, 24
PEAK, OFFSET, WIDTH, AMISS, HAND = 0, slice(1, 3), 3, 4, 5

# The inspector gives these, in these units.
IS_FACE, COVERED = 0, 1
LIE, PIPS, SHIFT = slice(2, 5), slice(5, 12), slice(12, 14)
GROWTH, STRETCH, ANGLE, LEAN, ROUGH_SHADE = 14, slice(15, 17), slice(17, 19), slice(19, 21), slice(21, 27)
UNITS = np.array([1] * 12 + [0.1] * 5 + [1, 1, 0.3, 0.3] + [0.4] * 6, np.float32)
FLAT, COCKED, STACKED = range(3)  # within LIE, and all that the leveller gives

# The expert gives IS_FACE for a place, and this for a face.
EXPERTS_PIPS = slice(1, 8)

# The colorist gives these.
SHADE, SHADE_ERROR, TINT, TINT_ERROR = slice(0, 6), 6, slice(7, 15), 15

# The describer gives these, at each of its angles.
FEATURES, CLARITY = slice(0, 32), 32
ANGLES = 24


@dataclass(frozen=True)
class Colorings:
    """The colorist's word on some dice, a row for each."""

    shade: Floats  # the BGR of the body and of the face, as in white light
    shade_error: Floats
    tint: Floats  # comparable within one picture: dice of one colour lie less than 1 apart
    tint_error: Floats

    @classmethod
    def of(cls, rows: Floats) -> "Colorings":
        return cls(rows[:, SHADE], np.exp(rows[:, SHADE_ERROR]), rows[:, TINT], np.exp(rows[:, TINT_ERROR]))
