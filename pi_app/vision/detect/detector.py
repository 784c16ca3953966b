"""The detector scans a whole picture for candidates for top faces, and shows where hands are."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pi_app.vision import networks
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.crops import BORDER_BGR, Pyramid, as_planes, rotation
from pi_app.vision.detect.detection import Detection
from pi_app.vision.networks import CLOSE_UP_PX, Network
from pi_app.vision.outputs import DetectorOutput

LEAST_SCORE = -1.9  # Peaks with a lower logit are mostly the weave of a cloth.
STRIDE_PX = 32  # The network halves its input five times, so each side must be a multiple of this.
THUMBNAIL_PX = 45  # The brighter side is sought in a thumbnail that is this high.

_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Scan:
    scale: float  # at which the detector saw the picture
    quarter_turns: int
    candidates: list[Detection]
    hand: Floats  # the logit of a hand, for each cell


def detect(pyramid: Pyramid, scale: float, quarter_turns: int = 0) -> Scan:
    """Run the detector on the picture at this scale, and turned anticlockwise by so many quarters.

    It finds the faces that are then 9 to 60 pixels wide. Their places are given in the picture as it is.
    """
    scaled = pyramid.scaled(scale)
    turned = cv2.rotate(scaled, _ROTATIONS[quarter_turns]) if quarter_turns else scaled
    maps = _maps(turned)
    scores = maps[DetectorOutput.SCORE]
    rows, columns = np.nonzero((scores == cv2.dilate(scores, _NEIGHBOURS)) & (scores > LEAST_SCORE))
    peaks = maps[:, rows, columns].astype(float)
    cells = np.stack([columns, rows], 1) + 0.5 + peaks[DetectorOutput.OFFSET].T
    from_middle = cells * DetectorOutput.CELL_PX - np.array(turned.shape[1::-1]) / 2
    shares = from_middle @ rotation(quarter_turns * math.pi / 2).T / scaled.shape[1::-1] + 0.5
    centers = shares * (pyramid.width, pyramid.height) - 0.5
    sizes = DetectorOutput.USUAL_WIDTH_PX * np.exp(peaks[DetectorOutput.WIDTH]) / scale
    logits = peaks[[DetectorOutput.SCORE, DetectorOutput.NOT_FLAT]].tolist()
    candidates = list(map(Detection, centers, sizes.tolist(), *logits))
    return Scan(scale, quarter_turns, candidates, maps[DetectorOutput.HAND])


def canonical_turn(pyramid: Pyramid) -> int:
    """Return the quarter turns that bring the picture's brighter side to the top.

    The networks answer a little differently when a picture is turned. If they always see it this way up,
    turning a photograph cannot change its reading.
    """
    scale = min(1.0, THUMBNAIL_PX / min(pyramid.width, pyramid.height))
    grey = pyramid.scaled(scale).mean(2)
    down, right = (np.linspace(-1, 1, len(line)) @ line / len(line) for line in (grey.mean(1), grey.mean(0)))
    return int(np.argmax([-down, right, down, -right]))


def detect_close_up(pyramid: Pyramid, place: Detection, upright: float) -> list[Detection]:
    """Return the candidates close to a place, seen at the scale at which the detector is most exact."""
    step = place.size / DetectorOutput.USUAL_WIDTH_PX
    axes = rotation(upright) * step
    candidates = detect(Pyramid(pyramid.crop(place.center, axes, CLOSE_UP_PX, CLOSE_UP_PX)), 1).candidates
    for candidate in candidates:
        candidate.center = place.center + axes @ (candidate.center - (CLOSE_UP_PX - 1) / 2)
        candidate.size *= step
    return [candidate for candidate in candidates if math.dist(candidate.center, place.center) < place.size]


def detector_input(images: Image) -> Floats:
    """Return a stack of pictures as the planes of floats that the detector takes."""
    planes = as_planes(images)
    planes *= 1 / 64
    planes -= 1.75
    return planes


def _maps(image: Image) -> Floats:
    """Return the maps that `DetectorOutput` names, with a value for each cell of the picture."""
    height, width = image.shape[:2]
    below, beside = -height % STRIDE_PX, -width % STRIDE_PX
    padded = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BORDER_BGR)
    blocks = networks.run(Network.DETECTOR, detector_input(np.asarray(padded)[None]))[0]
    # The last layer works on blocks of two by two cells, and gives each block's cells as channels.
    rows, columns = blocks.shape[1:]
    maps: Floats = (
        blocks.reshape(-1, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2).reshape(-1, rows * 2, columns * 2)
    )
    return maps[:, : math.ceil(height / DetectorOutput.CELL_PX), : math.ceil(width / DetectorOutput.CELL_PX)]
