"""A detection is a place in a picture that may be a die's top face."""

import cmath
import math
from dataclasses import dataclass, field

import numpy as np

from pi_app.vision.arrays import Floats, Image, Points
from pi_app.vision.crops import FACE_PX, FACE_SPAN, Pyramid
from pi_app.vision.outputs import PoseOutput


@dataclass(eq=False)
class Detection:
    # The detector gives these, and the pose network corrects the first two.
    center: Floats  # x and y, in pixels
    size: float  # the face's width, in pixels
    score: float  # the detector's logit that this is a top face
    not_flat: float = 0.0  # the detector's logit that the die is cocked or stacked

    pose: Floats = field(default_factory=lambda: np.zeros_like(PoseOutput.UNITS))  # indexed by PoseOutput
    views: int = 0  # how many views `pose` is the mean of
    upright: float = 0.0  # the turn, in radians, at which the pose network saw it
    tilt: Floats | None = None  # the tilt classifier's logits, once it has looked

    # These take the other detections into account.
    log_odds: float = 0.0  # that this is a die
    shape_log_odds: float = 0.0  # the same, before its symbol has had a say
    correction: Floats = field(default_factory=lambda: np.zeros(3))  # to its growth and its stretch
    size_surprise: float = 0.0  # how badly it seems to have been measured, in standard deviations

    @property
    def angle(self) -> float:
        """Return the turn of the face's edges. Of a square's four, it is the one nearest to `upright`."""
        cos, sin = self.pose[PoseOutput.ANGLE].tolist()
        return self.upright + math.remainder(math.atan2(sin, cos) / 4 - self.upright, math.pi / 2)

    @property
    def edges(self) -> Floats:
        """Return the face's two edges in the picture, as the columns of a matrix."""
        growth, more_wide, more_skew = self.correction.tolist()
        wide, skew = self.pose[PoseOutput.STRETCH].tolist()
        wide, skew = wide + more_wide, skew + more_skew
        scale = self.size * math.exp(growth) / math.sqrt(max(0.5, 1 - wide**2 - skew**2))
        first, second = cmath.rect(scale, self.angle), cmath.rect(scale, self.angle + math.pi / 2)
        first, second = (edge + complex(wide, skew) * edge.conjugate() for edge in (first, second))
        return np.array([[first.real, second.real], [first.imag, second.imag]])

    def crop(self, pyramid: Pyramid, side: int = FACE_PX, span: float = FACE_SPAN) -> Image:
        """Return the face squared up, as if seen from straight above."""
        return pyramid.crop(self.center, self.edges, side, span)


def poses_of(detections: list[Detection]) -> Floats:
    return np.array([detection.pose for detection in detections]).reshape(-1, len(PoseOutput.UNITS))


def centers_and_sizes(detections: list[Detection]) -> tuple[Points, Floats]:
    centers = np.array([detection.center for detection in detections], float).reshape(-1, 2)
    return centers.view(complex)[:, 0], np.array([detection.size for detection in detections])


def suppress_overlaps(detections: list[Detection], gap: float, ratio: float = math.inf) -> list[Detection]:
    """Drop each detection within `gap` widths of an earlier one, unless their sizes differ by `ratio`."""
    centers, sizes = centers_and_sizes(detections)
    larger, smaller = np.maximum.outer(sizes, sizes), np.minimum.outer(sizes, sizes)
    overlaps = (np.abs(centers[:, None] - centers) < gap * larger) & (larger < ratio * smaller)
    dropped = set()
    for later, earlier in zip(*(indices.tolist() for indices in overlaps.nonzero()), strict=True):
        if earlier < later and earlier not in dropped:
            dropped.add(later)
    return [detection for n, detection in enumerate(detections) if n not in dropped]
