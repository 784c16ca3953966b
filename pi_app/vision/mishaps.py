"""Dice that cannot be ruled on as they lie."""

import numpy as np

from pi_app.vision.finding import COVERED, LIE, Spot

HAND = "a hand is over the dice"
DARK = "it is too dark"
COCKED = "a die is cocked"
STACKED = "a die lies on another"
HIDDEN = "a die is partly hidden"
FAINT = "a die is hard to make out"
PIPS = "a die's pips are hard to count"
COLOR = "a die's colour is hard to tell"
LOOK_ALIKE = "two faces are hard to tell apart"


def mishaps(spots: list[Spot]) -> dict[str, list[int]]:
    """The dice that each reason applies to, the gravest reason first."""
    found: dict[str, list[int]] = {STACKED: [], COCKED: [], HIDDEN: [], FAINT: []}
    for i, spot in enumerate(spots):
        flat, cocked, stacked = spot.seen[LIE]
        if 0.7 * (np.logaddexp(cocked, stacked) - flat) + 0.3 * spot.amiss > 0:
            found[COCKED if cocked > stacked else STACKED].append(i)
        elif spot.seen[COVERED] > 1:
            found[HIDDEN].append(i)
        elif spot.belief < 1:
            found[FAINT].append(i)
    return {reason: dice for reason, dice in found.items() if dice}
