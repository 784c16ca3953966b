"""Several frames of dice that have not moved are stacked into one picture with less noise."""

from typing import Literal

import cv2
import numpy as np

from pi_app.vision.arrays import Floats, Image
from pi_app.vision.classify.embedding import crispness
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.detection import Detection

MOST_STACKED_FRAMES = 5  # More would take out little more noise, and each costs a crop of every die.
OCCLUDED_LEVELS = 22  # A crop whose 8 by 8 summary differs by this many grey levels has had a hand over it.
REFOCUSED_CRISPNESS = 0.12  # When the focus changes by this much, one frame is of no use to another.
FOCUS_SAMPLE_DICE = 5  # The focus is the same all over the tray, so a few dice are enough to judge it.


class Frames(Pyramid):
    def __init__(self, *frames: Pyramid) -> None:
        self.frames = frames[-MOST_STACKED_FRAMES:]
        super().__init__(frames[-1].image if frames else np.zeros((1, 1, 3), np.uint8))

    def crop(self, center: Floats, edges: Floats, side: int, span: float) -> Image:
        """Return the mean of the latest frame's crop, and of the earlier ones that agree with it."""
        crops = [one.crop(center, edges, side, span) for one in self.frames]
        summaries = [cv2.resize(crop, (8, 8), interpolation=cv2.INTER_AREA) for crop in crops]
        agreeing = [
            crop
            for crop, summary in zip(crops, summaries, strict=True)
            if cv2.norm(summary, summaries[-1], cv2.NORM_INF) < OCCLUDED_LEVELS
        ]
        return np.asarray((np.mean(agreeing, 0, np.float32) + 0.5).astype(np.uint8))

    def focus_of(self, new: Pyramid, dice: list[Detection]) -> Literal["better", "same", "worse"]:
        """Compare a new frame's focus with that of the first in the stack."""
        sample = dice[:FOCUS_SAMPLE_DICE]
        before, now = (crispness([die.crop(one) for die in sample]) for one in (self.frames[0], new))
        gain = np.median(now - before)
        return "better" if gain > REFOCUSED_CRISPNESS else "worse" if gain < -REFOCUSED_CRISPNESS else "same"
