"""Glare is a lamp that is mirrored in a die. It lays a white veil over the ink and the colour."""

from collections.abc import Sequence

import numpy as np

from pi_app.vision.arrays import Image
from pi_app.vision.crops import FACE_PX

INK_PERCENTILE = 3  # of a face's pixels, by their weakest colour: even a single pip covers this much
WASHED_OUT_LEVEL = 170  # out of 255: no ink or coloured plastic is so pale in all its colours
VEILED_LEVEL, VEIL_LEVELS = 110, 50  # a lesser veil shows by how much paler a face is than the other dice
LEAST_INK_CONTRAST = 0.08  # of a face's brightness: one that varies less shows no ink

_MIDDLE = slice(FACE_PX // 5, -FACE_PX // 5)
_CENTRE = slice(FACE_PX // 4, -FACE_PX // 4)


def has_glare(doubtful: Sequence[Image], all_faces: Sequence[Image]) -> bool:
    usual = float(np.median([_darkest(face) for face in all_faces]))
    limit = min(WASHED_OUT_LEVEL, max(VEILED_LEVEL, usual + VEIL_LEVELS))
    return any(_darkest(face) > limit for face in doubtful)


def is_blank(face: Image) -> bool:
    """Return whether a face shows no ink, as when glare has washed it all out."""
    middle = face[_CENTRE, _CENTRE]
    return bool(middle.std((0, 1)).max() < LEAST_INK_CONTRAST * middle.mean())


def _darkest(face: Image) -> float:
    return float(np.percentile(face[_MIDDLE, _MIDDLE].min(2), INK_PERCENTILE))
