"""These are the batches and the loss that train the pose network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import architectures, augment, pool
from models.scenes import Scene
from pi_app.vision.crops import CONTEXT_PX, CONTEXT_SPAN, Pyramid, normalize_exposure
from pi_app.vision.outputs import STACKED, PoseOutput

BATCH, QUEUED_CROPS = 128, 8000
CLOSE_UP_SHARE = 0.25  # of the picture's width; a lone die that is wider is a close-up
POSE = slice(PoseOutput.GROWTH, PoseOutput.ANGLE.stop)


def pose(frame: np.ndarray) -> list[float]:
    """Return a face's edges as the log of its width, its stretch, and four times its angle."""
    (a, b), (c, d) = frame if np.linalg.det(frame) > 0 else frame * [1, -1]
    turning, flipping = complex(a + d, c - b) / 2, complex(a - d, c + b) / 2
    stretch, angle = flipping * turning / abs(turning) ** 2, (turning / abs(turning)) ** 4
    return [np.log(a * d - b * c) / 2, stretch.real, stretch.imag, angle.real, angle.imag]


class PoseTask:
    net = architectures.PoseNetwork

    def __init__(self, cache: Path, rng: np.random.Generator) -> None:
        self.scenes, chances = pool.mixture(
            cache, scenes=0.6, real=0.12, rows=0.03, mishaps=0.13, pips=0.06, closeups=0.45, camouflage=0.14
        )
        self.rng, self.chances = rng, chances.cumsum()
        self.waiting: list[tuple[np.ndarray, np.ndarray]] = []

    def scene(self) -> Scene:
        return self.scenes[np.searchsorted(self.chances[:-1], self.rng.random())]

    def decoy(self, scene: Scene, size: np.ndarray, die: float) -> tuple[np.ndarray, float]:
        """Return a place and width that the detector might offer by mistake, such as a side or a pip."""
        rng, luck = self.rng, self.rng.random()
        if luck < 0.2 and len(scene.things):
            thing = rng.choice(scene.things)
            return thing + rng.normal(0, rng.choice([0.1, 1]) * die, 2), die * np.exp(rng.normal(0, 0.4))
        if luck > 0.8 or not len(scene.labels):
            return rng.random(2) * size, die * np.exp(rng.normal(0.2, 0.6))
        label = rng.choice(scene.labels)
        if rng.random() < 0.25:
            return label["at"] + label["frame"] @ rng.choice([-0.25, 0, 0.25], 2), die * rng.uniform(
                0.2, 0.42
            )
        side = label["frame"][:, rng.integers(2)]
        side = -side * np.sign(side @ label["lean"] + 1e-6) * rng.choice([0.5, 0.5, -0.7])
        return label["at"] + side - label["lean"] / 2 + rng.normal(0, 0.12 * die, 2), die * np.exp(
            rng.normal(0, 0.25)
        )

    def samples(self, scene: Scene) -> list[tuple[np.ndarray, np.ndarray]]:
        rng, labels, pyramid = self.rng, scene.labels, Pyramid(scene.image())
        widths = np.sqrt(np.abs(np.linalg.det(labels["frame"])))
        shown = np.flatnonzero(labels["seen"] >= 0.45)
        looks = []
        for i in [*rng.permutation(shown)[:12], *shown[labels["lie"][shown] == STACKED]]:
            slack = rng.choice([0.03, 0.055, 0.09])
            place = labels["at"][i] + rng.normal(0, slack, 2).clip(-0.22, 0.22) * widths[i]
            looks.append((place, widths[i] * np.exp(rng.normal(0, slack * 1.7)), labels[i]))
        size, die = np.array([pyramid.width, pyramid.height]), widths.mean() if len(widths) else 50
        decoys = [self.decoy(scene, size, die) for _ in range(2 + 2 * scene.upright)]
        for *place, width in rng.permutation(scene.mistakes)[:6]:
            decoys.append((place + rng.normal(0, 0.06 * width, 2), width * np.exp(rng.normal(0, 0.12))))
        for place, width in decoys:
            close = np.hypot(*(labels["at"] - place).T) < 0.45 * np.maximum(widths, width)
            if not (close & (labels["seen"] > 0.15) & (np.abs(np.log(widths / width)) < 0.8)).any():
                looks.append((place, width, None))
        if len(shown) == 1 and die > CLOSE_UP_SHARE * pyramid.width:
            # A cup is easily taken for the die, so some looks are too wide. The last is no die.
            label = labels[shown[0]]
            for least, most, truth in ((0.8, 1.25, label), (1.15, 1.5, label), (1.75, 2.2, None)):
                looks.append(
                    (label["at"] + rng.normal(0, 0.06 * die, 2), die * rng.uniform(least, most), truth)
                )
        made = []
        for place, width, label in looks:
            view = augment.view(rng, scene.upright) * width
            crop, mix = augment.recolour(rng, pyramid.crop(place, view, CONTEXT_PX, CONTEXT_SPAN))
            target = np.zeros(28, np.float32)
            if label is not None:
                into = np.linalg.inv(view)
                target[PoseOutput.IS_FACE], target[PoseOutput.COVERED] = 1, label["seen"] < 0.8
                target[PoseOutput.TILT.start], target[PoseOutput.PIPS.start] = (
                    label["lie"],
                    max(0, -label["face"]),
                )
                target[PoseOutput.SHIFT], target[PoseOutput.LEAN] = (
                    into @ (label["at"] - place),
                    into @ label["lean"],
                )
                target[POSE] = pose(into @ label["frame"])
                target[PoseOutput.ROUGH_SHADE] = (label["colours"].reshape(2, 3) @ mix.T).ravel()
                # A photograph's pose is only the model's own guess.
                target[-1] = not scene.real
            made.append((crop, target))
        return made

    def loss(self, net: torch.nn.Module) -> dict[str, Tensor]:
        while len(self.waiting) < QUEUED_CROPS:
            self.waiting += self.samples(self.scene())
        # Crops wait in a queue, so that a batch mixes many scenes.
        batch = [self.waiting[i] for i in self.rng.integers(len(self.waiting), size=BATCH)]
        del self.waiting[: BATCH * 2 // 3]
        crops, targets = map(np.stack, zip(*batch, strict=True))
        if self.rng.random() < 0.5:
            crops = crops[:, :, ::-1]
            targets[
                :,
                [
                    PoseOutput.SHIFT.start,
                    PoseOutput.STRETCH.start + 1,
                    PoseOutput.ANGLE.start + 1,
                    PoseOutput.LEAN.start,
                ],
            ] *= -1
        out = net(
            torch.from_numpy(normalize_exposure(crops)).contiguous(memory_format=torch.channels_last)
        ).flatten(1)
        target = torch.from_numpy(targets)
        face = target[:, PoseOutput.IS_FACE]
        exact, whole = face * target[:, -1], 1 - target[:, PoseOutput.COVERED]
        error = (out * torch.from_numpy(PoseOutput.UNITS) - target[:, :-1]).abs()

        # What it gets wrong comes round again, but for a die's lie, which often does not show.
        pips = (
            out[:, PoseOutput.PIPS].softmax(1).gather(1, target[:, PoseOutput.PIPS.start, None].long())[:, 0]
            < 0.7
        )
        hard = torch.where(face > 0, (out[:, PoseOutput.IS_FACE] < 1) | pips, out[:, PoseOutput.IS_FACE] > -1)
        self.waiting += [batch[i] for i in np.flatnonzero(hard) if self.rng.random() < 0.25]

        def chosen(part: slice) -> Tensor:
            return F.cross_entropy(out[:, part], target[:, part.start].long(), reduction="none")

        return {
            "face": 3 * F.binary_cross_entropy_with_logits(out[:, PoseOutput.IS_FACE], face),
            "lie": 1.5 * (chosen(PoseOutput.TILT) * face).mean(),
            "covered": 0.5 * F.binary_cross_entropy_with_logits(out[:, PoseOutput.COVERED], 1 - whole, face),
            "pips": 0.8 * (chosen(PoseOutput.PIPS) * face * (0.2 + 0.8 * whole)).mean(),
            "shift": 6 * (error[:, PoseOutput.SHIFT].sum(1) * exact).mean(),
            "shape": 6 * (error[:, PoseOutput.GROWTH : PoseOutput.STRETCH.stop].sum(1) * exact).mean(),
            "angle": 0.2 * (error[:, PoseOutput.ANGLE].sum(1) * exact).mean(),
            "lean": 2 * (error[:, PoseOutput.LEAN].sum(1) * exact).mean(),
            "colours": 0.4 * (error[:, PoseOutput.ROUGH_SHADE].sum(1) * exact).mean(),
        }
