"""Dice that cannot be ruled on as they lie."""

import numpy as np

from pi_app.vision.crops import Floats
from pi_app.vision.finding import COVERED, LEAN, LIE, Spot

HAND = "a hand is over the dice"
DARK = "it is too dark"
COCKED = "a die is cocked"
STACKED = "a die lies on another"
HIDDEN = "a die is partly hidden"
FAINT = "a die is hard to make out"
PIPS = "a die's pips are hard to count"
COLOR = "a die's colour is hard to tell"
LOOK_ALIKE = "two faces are hard to tell apart"

RARE = 2.5  # log odds by which cocked dice are rarer in play than in training
# In die widths: how well the inspector measures a lean, and how much a cocked die's differs.
LEAN_ERROR, COCKED_LEAN = 0.08, 0.3
# What is expected before any die is seen: the lean in the middle, in x and y, and its growth per die width.
_USUAL, _SPREAD = np.array([0, 0, 0.045]), np.array([0.35, 0.35, 0.025])


def mishaps(spots: list[Spot], lenience: float = 0) -> dict[str, list[int]]:
    """The dice that each reason applies to, the gravest reason first. `lenience` is in log odds."""
    found: dict[str, list[int]] = {STACKED: [], COCKED: [], HIDDEN: [], FAINT: []}
    for i, (spot, odd) in enumerate(zip(spots, out_of_line(spots), strict=True)):
        flat, cocked, stacked = spot.seen[LIE]
        cocked += odd - RARE
        if max(cocked, stacked) - flat > lenience:
            found[COCKED if cocked > stacked else STACKED].append(i)
        elif spot.seen[COVERED] > 1 + lenience:
            found[HIDDEN].append(i)
        elif spot.belief < 1:
            found[FAINT].append(i)
    return {reason: dice for reason, dice in found.items() if dice}


def out_of_line(spots: list[Spot]) -> Floats:
    """The log odds that each die is cocked, going by how the others lean.

    Flat dice all seem to lean away from the point under the camera, the more the farther they are from it.
    One die alone cannot tell that from a tilt, but its neighbours can.
    """
    if not spots:
        return np.zeros(0)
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
        tilted = flat + COCKED_LEAN**2
        odds = np.clip(miss / 2 * (1 / flat - 1 / tilted) - np.log(tilted / flat), -3, 9)
        trust = trust / (1 + np.exp(odds - 2))
    return np.asarray(odds)
