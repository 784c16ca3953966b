"""Batches and the loss for the colorist."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import augment, nets, pool
from pi_app.vision.crops import SWATCH, SWATCH_SPAN, Pyramid, levelled, turn

BATCH = 128
KEPT, KEPT_SPAN = 48, 1.9


class Task:
    net = nets.Colorist

    def __init__(self, cache: Path, rng: np.random.Generator) -> None:
        self.rng = rng
        self.dice: list[tuple[np.ndarray, np.ndarray]] = []
        for scene in pool.load_scenes(cache):
            labels = scene.labels[scene.labels["seen"] > 0.9]
            stickers = (labels["colours"][:, :3] != labels["colours"][:, 3:]).any()
            if not scene.real and len(labels) and (stickers or rng.random() < 0.3):
                pyramid = Pyramid(scene.image())
                self.dice += [
                    (pyramid.cut(one["at"], one["frame"], KEPT, KEPT_SPAN), one["colours"]) for one in labels
                ]

    def look(self, crop: np.ndarray, colours: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rng, width = self.rng, KEPT / KEPT_SPAN
        angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.07 if rng.random() < 0.85 else 1)
        frame = turn(angle) * width * np.exp(rng.normal(0, 0.06))
        crop = Pyramid(crop).cut((KEPT - 1) / 2 + rng.normal(0, 0.03 * width, 2), frame, SWATCH, SWATCH_SPAN)
        crop, mix = augment.recolour(rng, crop)
        return crop, (colours.reshape(2, 3) @ mix.T).ravel()

    def loss(self, net: torch.nn.Module) -> dict[str, Tensor]:
        looks = [self.look(*self.dice[i]) for i in self.rng.integers(len(self.dice), size=BATCH)]
        crops, colours = map(np.stack, zip(*looks, strict=True))
        out = net(torch.from_numpy(levelled(crops)).contiguous(memory_format=torch.channels_last))
        return {
            "colours": 10 * F.smooth_l1_loss(out.flatten(1).float(), torch.tensor(colours).float(), beta=0.1)
        }
