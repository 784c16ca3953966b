"""Counting pips. The counter sees each face squared up, and the inspector adds its own opinion."""

from dataclasses import dataclass

import numpy as np

from pi_app.vision import networks
from pi_app.vision.chances import chance, judge
from pi_app.vision.crops import FACE_SPAN, SMALL_FACE, Floats, Pyramid, stretched
from pi_app.vision.outputs import COVERED, PIPS
from pi_app.vision.spots import Spot, seen_of

INSPECTORS_SAY = 0.4
PLAIN = 7  # the lead in logits beyond which a face is looked at only once
# A mirror or a quarter turn, and a zoom.
VIEWS = (np.array([[0, 1.0], [1, 0]]), np.array([[-1.08, 0], [0, -1.08]]), np.array([[0, -0.92], [0.92, 0]]))


@dataclass(frozen=True)
class Count:
    number: int
    odds: float  # the log of the odds that it is right


def have_pips(spots: list[Spot], before: bool | None = None) -> bool:
    """Whether these dice show pips. What earlier rolls showed settles only a close case."""
    logits = seen_of(spots)[:, PIPS]
    share = chance(logits[:, 1:].max(1) - logits[:, 0]).sum() + {True: 1.0, None: 0.35, False: 0.0}[before]
    return bool(share / (len(spots) + 0.5) > 0.7)


def count_pips(pyramid: Pyramid, spots: list[Spot]) -> list[Count]:
    def look(chosen: list[Spot], view: Floats) -> Floats:
        faces = [pyramid.cut(spot.at, spot.frame @ view, SMALL_FACE, FACE_SPAN) for spot in chosen]
        return networks.run("counter", stretched(np.stack(faces))).reshape(len(chosen), -1)

    seen, counted = seen_of(spots), look(spots, np.eye(2))
    glimpsed = seen[:, PIPS]
    if len(unclear := np.flatnonzero(_lead(counted, glimpsed[:, 1:].argmax(1)) < PLAIN - 2)):
        again = sum(look([spots[i] for i in unclear], view) for view in VIEWS)
        counted[unclear] = (counted[unclear] + again) / (1 + len(VIEWS))
    both = counted + INSPECTORS_SAY * glimpsed
    best = both[:, 1:].argmax(1)
    clues = {
        "lead": _lead(both, best),
        "counter's lead": _lead(counted, best),
        "inspector's lead": _lead(glimpsed, best),
        "no pips": both[:, 0] - both[:, 1:].max(1),
        "covered": chance(seen[:, COVERED]),
    }
    odds = judge("pips", (spots, best + 1), dict(clues))
    # On real dice the counter can be misled where renders never mislead it, so disagreement is doubt.
    odds = np.minimum(odds, clues["lead"] + clues["inspector's lead"].clip(max=0))
    return list(map(Count, (best + 1).tolist(), odds.tolist()))


def _lead(logits: Floats, chosen: Floats) -> Floats:
    """Of the chosen number over the best of the other five."""
    mine = np.arange(6) == chosen[:, None]
    return np.asarray(logits[:, 1:][mine] - np.where(mine, -np.inf, logits[:, 1:]).max(1))
