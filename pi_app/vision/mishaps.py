"""Dice that cannot be ruled on as they lie."""

import numpy as np

from pi_app.vision.crops import Floats
from pi_app.vision.finding import COVERED, LEAN, LIE, Spot
from pi_app.vision.reasons import COCKED, DARK, FAINT, HAND, HIDDEN, STACKED

__all__ = ["COCKED", "DARK", "HAND", "STACKED"]

# In die widths: how well the inspector measures a lean, and how much a cocked die's differs.
LEAN_ERROR, COCKED_LEAN = 0.08, 0.3
# What is expected before any die is seen: the lean in the middle, in x and y, and its growth per die width.
_USUAL, _SPREAD = np.array([0, 0, 0.045]), np.array([0.35, 0.35, 0.025])


def mishaps(spots: list[Spot], lenience: float = 0) -> dict[str, list[int]]:
    """The dice that each reason applies to, the gravest reason first. `lenience` is in log odds."""
    found: dict[str, list[int]] = {STACKED: [], COCKED: [], HIDDEN: [], FAINT: []}
    if not spots:
        return {}
    for i, (spot, odd, larger) in enumerate(zip(spots, out_of_line(spots), oversize(spots), strict=True)):
        # Log odds, with weights from generated rolls and thresholds that spare nearly every flat die.
        flat, cocked, stacked = spot.seen[LIE]
        cocked = 0.6 * (cocked - flat + odd) - 2
        stacked = stacked - flat + 33 * np.clip(larger, -0.05, 0.05) - 1.8
        if max(cocked, stacked) > lenience:
            found[COCKED if cocked > stacked else STACKED].append(i)
        elif spot.seen[COVERED] > 1 + lenience:
            found[HIDDEN].append(i)
        elif spot.belief < 1:
            found[FAINT].append(i)
    return {reason: dice for reason, dice in found.items() if dice}


def oversize(spots: list[Spot]) -> Floats:
    """How much larger each die looks than those round it. One on top of another is nearer the camera."""
    at, sizes = np.array([spot.at for spot in spots]), np.log([spot.size for spot in spots])
    near = (1 - np.eye(len(spots))) / (9 + ((at[:, None] - at) ** 2).sum(2) / np.exp(2 * sizes))
    return np.asarray(sizes - (near @ sizes + 1e-9 * sizes) / (near.sum(1) + 1e-9))


def out_of_line(spots: list[Spot]) -> Floats:
    """The log odds that each die is cocked, going by how the others lean.

    Flat dice all seem to lean away from the point under the camera, the more the farther they are from it.
    One die alone cannot tell that from a tilt, but its neighbours can.
    """
    at, leans = np.array([spot.at for spot in spots]), np.array([spot.seen[LEAN] for spot in spots])
    at = (at - at.mean(0)) / np.median([spot.size for spot in spots])
    terms = np.dstack([np.broadcast_to(np.eye(2), (len(at), 2, 2)), at])
    leans = leans - terms @ _USUAL
    told, pull = terms.transpose(0, 2, 1) @ terms, np.einsum("nij,ni->nj", terms, leans)
    trust = np.array([1 / (1 + np.exp(spot.seen[LIE][1] - spot.seen[LIE][0])) for spot in spots])
    for _ in range(2):
        others = (1 - np.eye(len(at))) * trust / LEAN_ERROR**2
        doubt = np.linalg.inv(np.tensordot(others, told, 1) + np.diag(_SPREAD**-2))
        miss = ((leans - (terms @ doubt @ (others @ pull)[..., None])[..., 0]) ** 2).sum(1)
        flat = LEAN_ERROR**2 + np.einsum("nij,nji->n", told, doubt) / 2
        if len(at) >= 7:  # Where the sides hardly show, every die's lean is a poor guess.
            flat = np.maximum(flat, np.median(miss) / 1.2)
        tilted = flat + COCKED_LEAN**2
        odds = np.clip(miss / 2 * (1 / flat - 1 / tilted) - np.log(tilted / flat), -3, 9)
        trust = trust / (1 + np.exp(odds - 2))
    return np.asarray(odds)
