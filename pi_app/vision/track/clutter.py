"""Print and trinkets on the table can look like dice. What was there before a throw is no part of it."""

import cv2
import numpy as np

from pi_app.core.dice import Die
from pi_app.vision.arrays import Image, Mask
from pi_app.vision.reader import Reading
from pi_app.vision.track.foreground import FrameMasks
from pi_app.vision.track.masks import THINNEST_DIE_WIDTHS, DieRegions, dilated, eroded, mean_at
from pi_app.vision.track.stabilizer import StabilizedFrame
from pi_app.vision.track.tracks import Observation

THROWN_SHARE = 0.05  # Even a white die on white paper changes more of its footprint than this, by its pips.
SAME_BOX_RATIO = 1.25  # The dice of one box differ in size by less, even at a slant.
KEPT_MARGIN_WIDTHS = 1  # The reader needs to see this much round a die.
ERASING_BLUR_WIDTHS = 3  # A blur of this size leaves nothing that looks like a die.


def thrown_cells(
    masks: FrameMasks, seen_in: StabilizedFrame, reading: Reading, expected: int | None
) -> Mask | None:
    """Return the cells round the thrown dice, or None unless things that lay there before were read too.

    Dice may have lain there from the first frame, so nothing is left out if the game lacks dice, if nothing
    new is plainly a die, or if half of what was there before is plainly like the thrown ones.
    """
    seen = Observation(seen_in, (*reading.dice, *reading.doubtful))
    not_background = masks.foreground | masks.dice
    shares = mean_at(not_background, DieRegions(seen_in, seen.centres, seen.sizes).footprint)
    static = {die for die, share in zip(seen.dice, shares, strict=True) if share < THROWN_SHARE}
    thrown = [die for die in reading.dice if die not in static]
    if not static or len(thrown) < (expected or 1) or set(thrown) <= set(reading.doubtful):
        return None
    size = float(np.median([die.size for die in thrown]))

    def plainly_a_die(die: Die) -> bool:
        return die not in reading.doubtful and 1 / SAME_BOX_RATIO < die.size / size < SAME_BOX_RATIO

    if 2 * sum(map(plainly_a_die, static)) >= len(static):
        return None
    width = size / seen_in.thumbnail.cell_size
    solid = eroded(dilated(not_background, 1), THINNEST_DIE_WIDTHS * width + 1)
    return dilated(solid, KEPT_MARGIN_WIDTHS * width)


def erased(image: Image, frame: StabilizedFrame, kept: Mask, die_width: float) -> Image:
    """Return an image that is aligned with this frame, with all but the `kept` cells blurred away."""
    size, cell_size = image.shape[1::-1], frame.thumbnail.cell_size
    box = (round(ERASING_BLUR_WIDTHS * die_width) | 1,) * 2
    blurred = cv2.resize(cv2.blur(cv2.blur(frame.thumbnail.cells, box), box), size)
    cells_to_table = np.array([[cell_size, 0, cell_size / 2], [0, cell_size, cell_size / 2], [0, 0, 1]])
    weights = cv2.warpAffine(cv2.blur(kept.astype(np.float32), (3, 3)), frame.warp @ cells_to_table, size)
    return cv2.blendLinear(image, blurred, weights, 1 - weights)
