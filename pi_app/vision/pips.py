"""Counting pips. The counter sees each face squared up, and the inspector adds its own opinion."""

import numpy as np

from pi_app.vision import networks
from pi_app.vision.crops import SMALL_FACE, Pyramid, stretched
from pi_app.vision.finding import PIPS, Spot, chances

SURE = 0.97


def have_pips(spots: list[Spot]) -> bool:
    return bool(np.mean([spot.pips[0] for spot in spots]) < 0.2)


def count_pips(pyramid: Pyramid, spots: list[Spot]) -> tuple[list[str], list[int]]:
    """Each die's number, and the dice whose number is in doubt."""
    faces = stretched(np.stack([spot.crop(pyramid, SMALL_FACE) for spot in spots]))
    both_ways = networks.run_each("counter", np.concatenate([faces, faces.transpose(0, 1, 3, 2)]))
    logits = both_ways.reshape(2, len(spots), -1).mean(0) + [0.4 * spot.seen[PIPS] for spot in spots]
    unclear = [i for i, row in enumerate(logits) if chances(row[1:]).max() < SURE or chances(row)[0] > 0.95]
    return [str(number) for number in logits[:, 1:].argmax(1) + 1], unclear
