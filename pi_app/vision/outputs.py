"""These say where each value stands in a network's output. Training and reading both go by them."""

from dataclasses import dataclass

import numpy as np

from pi_app.vision.arrays import Floats

FLAT, COCKED, STACKED = range(3)  # the ways in which a die can lie


class DetectorOutput:
    """The detector gives six maps, each with one value for every cell of the picture."""

    CELL_PX = 4
    USUAL_WIDTH_PX = 24

    SCORE = 0  # the logit that the centre of a top face is in this cell
    OFFSET = slice(1, 3)  # from the cell's centre to the face's, in cells
    WIDTH = 3  # the log of the face's width over the usual width
    NOT_FLAT = 4  # the logit that the die is cocked or stacked
    HAND = 5  # the logit that a hand covers this cell


class PoseOutput:
    """The pose network gives these for one crop. Lengths are in widths of the face that was expected."""

    IS_FACE = 0  # the logit that a top face is in the middle of the crop
    COVERED = 1  # the logit that a part of it is hidden
    TILT = slice(2, 5)  # the logits of FLAT, COCKED and STACKED
    PIPS = slice(5, 12)  # the logits of a symbol, and of one to six pips
    SHIFT = slice(12, 14)  # from the middle of the crop to the centre of the face
    GROWTH = 14  # the log of the face's width
    STRETCH = slice(15, 17)  # how perspective squashes it, along the axes and along the diagonals
    ANGLE = slice(17, 19)  # the cosine and sine of four times its turn
    LEAN = slice(19, 21)  # from the centre of the die's bottom face to that of its top face
    ROUGH_SHADE = slice(21, 27)  # the BGR of the body and of the face

    # The raw outputs are multiplied by these, so that all have about the same range in training.
    UNITS = np.array([1] * 12 + [0.1] * 5 + [1, 1, 0.3, 0.3] + [0.4] * 6, np.float32)


class ColorOutput:
    """The colour network gives these for one face. `Colorings` explains them."""

    SHADE = slice(0, 6)
    LOG_SHADE_ERROR = 6
    TINT = slice(7, 15)
    LOG_TINT_ERROR = 15


class EmbeddingOutput:
    """The embedding network gives these for one face, at each of its angles."""

    ANGLES = 24

    FEATURES = slice(0, 32)
    CLARITY = 32  # a logit; two views of one symbol are as alike as the product of their clarities


@dataclass(frozen=True)
class Colorings:
    """What the colour network makes of some dice, with a row for each die."""

    shade: Floats  # the BGR of the body and of the face, as in white light
    shade_error: Floats
    tint: Floats  # comparable within one picture, where dice of one colour lie less than 1 apart
    tint_error: Floats

    @classmethod
    def of(cls, rows: Floats) -> "Colorings":
        return cls(
            rows[:, ColorOutput.SHADE],
            np.exp(rows[:, ColorOutput.LOG_SHADE_ERROR]),
            rows[:, ColorOutput.TINT],
            np.exp(rows[:, ColorOutput.LOG_TINT_ERROR]),
        )


def symbol_logits(pips: Floats) -> Floats:
    """Return the lead of a symbol, or a blank, over the likeliest number, for each row of logits of pips."""
    return np.asarray(pips[:, 0] - pips[:, 1:].max(1))
