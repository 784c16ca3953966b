"""An embedding tells how alike two faces are, whatever their ink and their turn."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi_app.vision import networks
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.calibration import probability
from pi_app.vision.crops import FACE_PX, ink_channels, to_polar
from pi_app.vision.networks import Network
from pi_app.vision.outputs import EmbeddingOutput

TURNS = 96  # angles at which two faces are compared: finer steps change a likeness by less than 0.01
# Below this mean clarity a picture is too blurred to read. The softness is the width of that step.
LEGIBLE_CLARITY, LEGIBLE_SOFTNESS = 0.79, 0.02
# The network never saw a face that is blurred this badly, and it overrates the clarity of one.
BLURRED_CRISPNESS, BLURRED_TRUST = (-1.0, -0.8), 0.78
RIVAL_TURN_GAP = 0.2  # of likeness: a rocket that is a little off centre may fit best upside down
ROWS_AT_ONCE = 16  # of a table of likenesses, so that the work stays in the processor's cache

_HARMONICS = np.arange(EmbeddingOutput.ANGLES // 2)
_ANGLES = np.arange(TURNS) * 2 * np.pi / TURNS
_PHASES = np.outer(_ANGLES, _HARMONICS)
_INVERSE_TRANSFORM = np.hstack([np.cos(_PHASES), -np.sin(_PHASES)]).astype(np.float32)
# Every harmonic but the constant also stands for its negative twin, which a real transform leaves out.
_ENERGY = np.sqrt(np.where(_HARMONICS == 0, 1, 2))
# At this size, a Fourier transform is quickest as a matrix. Its columns alternate real and imaginary parts.
_SPECTRA_OF_IMPULSES = np.fft.rfft(np.eye(EmbeddingOutput.ANGLES))[:, _HARMONICS] * _ENERGY
_TRANSFORM = np.ascontiguousarray(_SPECTRA_OF_IMPULSES, np.complex64).view(np.float32)


@dataclass(frozen=True, eq=False)
class Face:
    """The top face of one die, or the average of several that show one symbol."""

    crop: Image  # an average keeps that of its most typical face
    spectrum: Floats  # of its features round the centre, at unit length, so that a turn only shifts phases
    clarity: float  # the likeness that it should have to a perfect view of its symbol


def embed(crops: Sequence[Image]) -> list[Face]:
    if not crops:
        return []
    polar_faces = np.stack([to_polar(crop) for crop in crops])
    outputs = networks.run(Network.EMBEDDING, ink_channels(polar_faces))[:, :, 0]
    spectra = _unit_length((outputs[:, EmbeddingOutput.FEATURES] @ _TRANSFORM).view(np.complex64))
    clarity = probability(outputs[:, EmbeddingOutput.CLARITY].mean(1))
    return list(map(Face, crops, spectra, clarity.tolist()))


def crispness(crops: Sequence[Image]) -> Floats:
    """Return the logarithm of each face's fine detail over its coarse, which does not depend on the light."""
    grey = cv2.cvtColor(np.concatenate(crops), cv2.COLOR_BGR2GRAY).astype(np.float32)
    inner = slice(FACE_PX // 5, -FACE_PX // 5)
    blurred = (cv2.GaussianBlur(grey, (side, side), 0) for side in (3, 7, 15))
    fine, middle, coarse = (one.reshape(-1, FACE_PX, FACE_PX)[:, inner, inner] for one in blurred)
    detail, form = (fine - middle).std((1, 2)), (middle - coarse).std((1, 2))
    return np.asarray(np.log((detail + 0.1) / (form + 0.2)))


def clarities(faces: Sequence[Face]) -> Floats:
    return np.array([face.clarity for face in faces])


def illegibility(faces: Sequence[Face]) -> float:
    """Return the chance that a picture is too blurred to go by. Its poorer half may be blank faces."""
    better_half = sorted(faces, key=lambda face: face.clarity)[len(faces) // 2 :]
    trust = np.interp(crispness([face.crop for face in better_half]), BLURRED_CRISPNESS, (BLURRED_TRUST, 1))
    return float(probability((LEGIBLE_CLARITY - np.mean(clarities(better_half) * trust)) / LEGIBLE_SOFTNESS))


def likeness(these: Sequence[Face], those: Sequence[Face]) -> Floats:
    """Return the correlation of each of `these` with each of `those` at the best turn, which is 1 at most."""
    table = np.empty((len(these), len(those)), np.float32)
    if table.size:
        left = _spectra(these).transpose(2, 0, 1)
        right = np.ascontiguousarray(_spectra(those).transpose(2, 1, 0).conj())
        for first in range(0, len(these), ROWS_AT_ONCE):
            rows = slice(first, first + ROWS_AT_ONCE)
            table[rows] = _by_turn(np.ascontiguousarray(left[:, rows]) @ right).max(0)
    return table


def likely_turns(face: Face, other: Face) -> list[float]:
    """Return the angle by which a face is turned against another, and a second if it fits nearly as well."""
    by_turn = _by_turn((face.spectrum * other.spectrum.conj()).sum(0))
    peaks = np.flatnonzero((by_turn >= np.roll(by_turn, 1)) & (by_turn >= np.roll(by_turn, -1)))
    best_two = peaks[np.argsort(-by_turn[peaks])[:2]]
    return [float(_ANGLES[turn]) for turn in best_two if by_turn[turn] > by_turn.max() - RIVAL_TURN_GAP]


def average(faces: Sequence[Face]) -> Face:
    """Turn the faces the same way up and average them. The noise cancels, so the result is clearer."""
    weights = 1 / (1 - clarities(faces) + 1e-3)
    typical = faces[int((likeness(faces, faces) @ weights).argmax())]
    best_turns = _by_turn((_spectra(faces) * typical.spectrum.conj()).sum(1).T).argmax(0)
    turned = _spectra(faces) * np.exp(1j * _PHASES[best_turns])[:, None]
    mean = np.tensordot(weights, turned, 1)
    return Face(typical.crop, _unit_length(mean), float(1 - 1 / weights.sum()))


def _spectra(faces: Sequence[Face]) -> Floats:
    return np.array([face.spectrum for face in faces])


def _unit_length(spectra: Floats) -> Floats:
    lengths = np.linalg.norm(spectra, axis=(-2, -1), keepdims=True)
    return np.asarray(spectra / (lengths + 1e-9), np.complex64)


def _by_turn(cross_spectra: Floats) -> Floats:
    """Turn cross spectra, with the harmonics on the first axis, into a correlation for each turn."""
    parts = np.concatenate([cross_spectra.real, cross_spectra.imag])
    return np.asarray(_INVERSE_TRANSFORM @ parts.reshape(len(parts), -1)).reshape(TURNS, *parts.shape[1:])
