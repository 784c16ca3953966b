"""Batches of what the inspector and the counter are unsure of, and the loss for the expert."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import nets, train_counter, train_inspector
from pi_app.vision import networks
from pi_app.vision.crops import Floats, Image, levelled, stretched, widened
from pi_app.vision.outputs import EXPERTS_PIPS, IS_FACE

PLACES, FACES = 40, 24  # in a batch
DOUBTFUL, OTHERS = 4.0, 0.1  # the lead in logits below which every crop is kept, and the share of the rest
WAITING, LOOKS = 1500, 1.5  # a crop that was dear to find is shown this often

Sample = tuple[Image, int]


class Task:
    net = nets.Expert

    def __init__(self, cache: Path, rng: np.random.Generator) -> None:
        self.rng = rng
        self.inspector, self.counter = train_inspector.Task(cache, rng), train_counter.Task(cache, rng)
        self.places, self.faces = self.batches(self.hard_places, PLACES), self.batches(self.hard_faces, FACES)

    def hard_places(self) -> list[Sample]:
        if not (samples := self.inspector.samples(self.inspector.scene())):
            return []
        crops, targets = map(np.stack, zip(*samples, strict=True))
        said, truth = networks.run("inspector", levelled(crops))[:, IS_FACE, 0, 0], targets[:, IS_FACE]
        return self.hard(crops, truth, said * (2 * truth - 1))

    def hard_faces(self) -> list[Sample]:
        crops, pips = self.counter.batch()
        said, true = networks.run("counter", stretched(crops))[:, :, 0, 0], np.arange(7) == pips[:, None]
        return self.hard(widened(crops), pips, said[true] - np.where(true, -np.inf, said).max(1))

    def hard(self, crops: Image, truth: Floats, lead: Floats) -> list[Sample]:
        kept = (lead < DOUBTFUL) | (self.rng.random(len(lead)) < OTHERS)
        return [(crops[i].copy(), int(truth[i])) for i in np.flatnonzero(kept)]

    def batches(self, find: Callable[[], list[Sample]], size: int) -> Iterator[list[Sample]]:
        waiting: list[Sample] = []
        while True:
            while len(waiting) < WAITING:
                waiting += find()
            chosen = (waiting[i] for i in self.rng.integers(len(waiting), size=size))
            yield [(crop[:, :: self.rng.choice([-1, 1])], truth) for crop, truth in chosen]
            del waiting[: round(size / LOOKS)]

    def loss(self, net: torch.nn.Module) -> dict[str, Tensor]:
        crops, truths = zip(*next(self.places), *next(self.faces), strict=True)
        batch = torch.from_numpy(levelled(np.stack(crops))).contiguous(memory_format=torch.channels_last)
        out, truth = net(batch).flatten(1).float(), torch.tensor(truths)
        return {
            "face": 2 * F.binary_cross_entropy_with_logits(out[:PLACES, IS_FACE], truth[:PLACES].float()),
            "pips": 0.7 * F.cross_entropy(out[PLACES:, EXPERTS_PIPS], truth[PLACES:], label_smoothing=0.003),
        }
