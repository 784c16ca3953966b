"""How alike two faces are, whatever their ink and however they are turned."""

from collections.abc import Sequence

import numpy as np

from pi_app.vision import networks
from pi_app.vision.crops import Floats, Image, inked, unrolled

# Likeness below DIFFERENT or above SAME is beyond doubt. In between, EVEN is the best guess.
DIFFERENT, EVEN, SAME = 0.66, 0.73, 0.77

_WAVES = 12
_PHASE = np.outer(np.arange(_WAVES), np.arange(96)) * 2 * np.pi / 96
_TURNS = (np.concatenate([np.cos(_PHASE), -np.sin(_PHASE)]) / _WAVES).astype(np.float32)
_TURNS[0] /= 2


def describe(crops: Sequence[Image]) -> Floats:
    """For each face, the spectrum of its features round the centre. Turning a face only shifts phases."""
    if not crops:
        return np.zeros((0, 32, _WAVES), np.complex64)
    features = networks.run_each("describer", inked(np.stack([unrolled(crop) for crop in crops])))[:, :, 0]
    features /= np.linalg.norm(features, axis=(1, 2), keepdims=True) + 1e-9
    return np.fft.rfft(features)[..., :_WAVES].astype(np.complex64)


def likeness(these: Floats, those: Floats) -> Floats:
    """The correlation of each of `these` with each of `those`, at the best of 96 turns. 1 is identical."""
    found = np.empty((len(these), len(those)), np.float32)
    right = np.ascontiguousarray(those.transpose(2, 1, 0).conj())
    for row in range(0, len(these), 16):
        cross = np.ascontiguousarray(these[row : row + 16].transpose(2, 0, 1)) @ right
        waves = np.concatenate([cross.real, cross.imag]).reshape(2 * _WAVES, -1)
        found[row : row + 16] = (_TURNS.T @ waves).max(0).reshape(cross.shape[1:])
    return found


def best_turn(face: Floats, other: Floats) -> float:
    """The angle by which `face` is turned against `other`."""
    cross = (face * other.conj()).sum(0)
    return float((np.concatenate([cross.real, cross.imag]) @ _TURNS).argmax() * 2 * np.pi / 96)
