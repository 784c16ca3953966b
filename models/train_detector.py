"""These are the batches and the loss that train the detector."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import architectures, augment, pool
from models.scenes import Scene
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.crops import BORDER_BGR, Pyramid, width_of
from pi_app.vision.detect.detector import detector_input
from pi_app.vision.outputs import FLAT, DetectorOutput

CROP_PX, BATCH = 96, 36
CELLS = CROP_PX // DetectorOutput.CELL_PX
SMALLEST_PX, LARGEST_PX = 7, 60  # the widths of face that the detector is asked to find
# A target has the detector's six maps, and then these, which say how much each cell counts in each loss.
SCORE_WEIGHT, POSE_WEIGHT, HAND_WEIGHT = range(6, 9)

# These are the centres of the cells, in pixels of a crop.
_Y, _X = (np.mgrid[:CELLS, :CELLS].astype(np.float32) + 0.5) * DetectorOutput.CELL_PX - 0.5


class DetectorTask:
    net = architectures.Detector

    def __init__(self, cache: Path, rng: np.random.Generator) -> None:
        self.rng = rng
        self.scenes, self.chances = pool.mixture(
            cache, scenes=0.46, real=0.11, rows=0.04, mishaps=0.06, pips=0.05, closeups=0.11, camouflage=0.2
        )
        self.halves = [
            np.asarray(cv2.imdecode(scene.jpeg, cv2.IMREAD_REDUCED_COLOR_2)) for scene in self.scenes
        ]

    def sample(self, index: int) -> tuple[Image, Floats]:
        """Return a crop of one scene at some scale, and its target."""
        rng, scene, half = self.rng, self.scenes[index], self.halves[index]
        labels, size = scene.labels, np.array(half.shape[1::-1]) * 2
        die = width_of(labels["frame"][0]) if len(labels) else 50
        wanted = np.exp(rng.uniform(np.log(8.5), np.log(24 if rng.random() < 0.75 else LARGEST_PX)))
        scale = np.clip(wanted / die, 0.14, 0.7) if die < 100 or rng.random() < 0.6 else rng.uniform(0.4, 0.7)
        view = augment.view(rng, scene.upright, square=True) / scale
        middle = size / 2 + rng.uniform(-1, 1, 2) * (np.abs(size - CROP_PX / scale) / 2 + 8 / scale)
        if scene.real and len(labels) and rng.random() < 0.7:
            middle = rng.choice(labels)["at"] + rng.uniform(-36, 36, 2) / scale
        crop = Pyramid(half).crop((middle - 0.5) / 2, view / 2, CROP_PX, CROP_PX)
        target = _target(scene, middle, view, scale)
        # Skin is known partly by its colour, so a crop with a hand keeps the order of its channels.
        return augment.recolour(rng, crop, swap=not target[DetectorOutput.HAND].any())[0], target

    def loss(self, net: torch.nn.Module) -> dict[str, Tensor]:
        chosen = self.rng.choice(len(self.scenes), BATCH, p=self.chances)
        crops, targets = map(np.stack, zip(*map(self.sample, chosen), strict=True))
        batch = torch.from_numpy(detector_input(crops)).contiguous(memory_format=torch.channels_last)
        out, target = F.pixel_shuffle(net(batch).float(), 2), torch.from_numpy(targets)
        logits, peak, near = (
            out[:, DetectorOutput.SCORE],
            target[:, DetectorOutput.SCORE],
            target[:, POSE_WEIGHT],
        )
        # This is CenterNet's focal loss, which forgives a cell the more, the nearer it is to a true peak.
        missed = -F.logsigmoid(logits) * (1 - logits.sigmoid()) ** 2 * (peak == 1)
        imagined = -F.logsigmoid(-logits) * logits.sigmoid() ** 2 * (1 - peak) ** 4 * target[:, SCORE_WEIGHT]
        error, dice = (out - target[:, :SCORE_WEIGHT]).abs(), near.sum() + 8

        def cross_entropy(channel: int, weights: Tensor) -> Tensor:
            return F.binary_cross_entropy_with_logits(
                out[:, channel], target[:, channel], weights, reduction="none"
            )

        return {
            "peak": (1.5 * missed + imagined).sum() / dice,
            "place": 0.4 * (error[:, DetectorOutput.OFFSET].sum(1) * near).sum() / dice,
            "size": 1.5 * (error[:, DetectorOutput.WIDTH] * near).sum() / dice,
            "tilt": 0.3 * cross_entropy(DetectorOutput.NOT_FLAT, near).sum() / dice,
            "hand": 3 * cross_entropy(DetectorOutput.HAND, target[:, HAND_WEIGHT]).mean(),
        }


def _target(scene: Scene, middle: Floats, view: Floats, scale: float) -> Floats:
    """Return the maps that the detector should give for the crop about `middle`, whose axes are `view`."""
    target = np.zeros((HAND_WEIGHT + 1, CELLS, CELLS), np.float32)
    target[SCORE_WEIGHT], target[HAND_WEIGHT] = 1, scene.hand_known
    if scene.hand.any():
        hand = Pyramid(scene.hand).crop((middle - 1.5) / 4, view / 4, CELLS, CROP_PX)
        target[DetectorOutput.HAND] = np.where(hand == BORDER_BGR[0], 0, hand / 255)
    places = (scene.labels["at"] - middle) @ np.linalg.inv(view).T + (CROP_PX - 1) / 2
    for label, (x, y) in zip(scene.labels, places, strict=True):
        width, to_edge = width_of(label["frame"]) * scale, min(x, y, CROP_PX - 1 - x, CROP_PX - 1 - y)
        if label["seen"] < 0.2 or to_edge < -width / 2:
            continue
        squared_distance = (_X - x) ** 2 + (_Y - y) ** 2
        if label["seen"] < 0.55 or to_edge < 0.1 * width or not SMALLEST_PX < width < LARGEST_PX:
            target[SCORE_WEIGHT][squared_distance < (0.4 * width + 2) ** 2] = 0  # Either answer will do.
            continue
        peak = np.exp((squared_distance.min() - squared_distance) / (2 * (0.13 * width + 0.6) ** 2))
        mine = (peak > target[DetectorOutput.SCORE]) & (peak > 0.2)
        target[DetectorOutput.SCORE] = np.maximum(target[DetectorOutput.SCORE], peak)
        target[DetectorOutput.OFFSET, mine] = np.array([x - _X[mine], y - _Y[mine]]) / DetectorOutput.CELL_PX
        target[DetectorOutput.WIDTH, mine] = np.log(width / DetectorOutput.USUAL_WIDTH_PX)
        target[DetectorOutput.NOT_FLAT, mine] = label["lie"] != FLAT
        target[POSE_WEIGHT, mine] = peak[mine] / peak[mine].sum()
    return target
