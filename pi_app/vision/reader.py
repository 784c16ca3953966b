"""From a picture to a roll, or to the reason why there is none to rule on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import cv2

from pi_app.events import COLORS, Color, Die, Roll
from pi_app.vision import colors as coloring
from pi_app.vision import mishaps, networks, reasons
from pi_app.vision.crops import Image, Pyramid
from pi_app.vision.dice_set import DiceSet
from pi_app.vision.faces import describe
from pi_app.vision.finding import Spot, find, usual_size
from pi_app.vision.naming import Namer, Naming
from pi_app.vision.pips import count_pips, have_pips

ENOUGH = 3  # dice in a sure reading, to trust what it says of the whole set
SETTLED = 0.01  # the doubt below which another frame is not worth waiting for


@dataclass(frozen=True)
class Reading:
    """`dice` is the best reading even when there is a `reason` not to trust it."""

    dice: Roll
    reason: str = ""
    doubtful: Roll = ()
    doubt: float = 0.0  # the chance that the ruling would differ

    @property
    def settled(self) -> bool:
        return not self.reason and self.doubt < SETTLED


class Evidence:
    """The study of one roll at rest."""

    def __init__(self, reader: "Reader", expected: int | None) -> None:
        self._reader, self.expected = reader, expected
        self.mean: Image | None = None
        self._frames = 0

    def add(self, image: Image) -> Reading:
        """Take one more frame of the same unmoved dice, and read all the frames together."""
        self._frames += 1
        share = 1 / self._frames
        before = image if self.mean is None else self.mean
        self.mean = cv2.addWeighted(before, 1 - share, image, share, 0)
        return self._reader._read(self.mean, hands=False, learning=False)


class Reader:
    """Lasts one game, in which it learns the dice's size, their two colours and their symbols."""

    def __init__(self, dice: DiceSet | Literal["pips"] | None = None, colors: bool = True) -> None:
        taught = dice if isinstance(dice, DiceSet) else None
        self._pips = taught.pips if taught else True if dice == "pips" else None
        self._palette = taught.palette if taught else None
        self._namer = Namer(taught.described if taught and not taught.pips else {})
        self._colors = colors
        self._sizes: dict[tuple[int, ...], float] = {}

    def read(self, image: Image) -> Reading:
        """One photograph, in BGR."""
        return self._read(image, hands=True, learning=True)

    def warm_up(self) -> None:
        """Load the networks on this thread, which the first roll would otherwise wait for."""
        networks.warm_up()

    def evidence(self, expected: int | None = None) -> Evidence:
        return Evidence(self, expected)

    def learn(self, evidence: Evidence) -> None:
        """The game has accepted this roll."""
        if evidence.mean is not None:
            self._read(evidence.mean, hands=False, learning=True)

    def recall(self, image: Image, dice: Roll) -> None:
        """Learn the names that these dice had in this picture, before a restart."""
        pyramid = Pyramid(image)
        pairs = [
            (spot.crop(pyramid), die.face)
            for spot in find(pyramid)[0]
            for die in dice
            if math.dist(spot.at, (die.x, die.y)) < die.size / 2
        ]
        self._namer.remember(describe([crop for crop, _ in pairs]), [name for _, name in pairs])

    def reserve(self, names: Iterable[str]) -> None:
        """Never give these names to a new symbol."""
        self._namer.reserved.update(names)

    def _read(self, image: Image, hands: bool, learning: bool) -> Reading:
        if image[::4, ::4].max() < 14:
            return Reading((), reasons.DARK, doubt=1)
        pyramid = Pyramid(image)
        spots, hand = find(pyramid, self._sizes.get(image.shape))
        hand = hand and hands
        if not spots:
            return Reading((), reasons.HAND if hand else "")
        spots.sort(key=lambda spot: (spot.at[1], spot.at[0]))
        pips = have_pips(spots) if self._pips is None else self._pips
        shades, palette = coloring.shades_of(pyramid, spots, self._palette), self._palette
        if palette is None and self._colors:
            palette = coloring.two_colors(shades)
        colors, torn = coloring.sort(shades, palette)

        # Pips can be counted at a slant, and dice of one colour make no match, however they lie.
        doubts = mishaps.mishaps(spots, lenience=2 if pips or palette is None else 0)
        if hand:
            doubts = {reasons.HAND: [], **doubts}

        if pips:
            names, unclear = count_pips(pyramid, spots)
            if unclear:
                doubts[reasons.PIPS] = unclear
        else:
            crops = [spot.crop(pyramid) for spot in spots]
            faces = describe(crops)
            naming = self._namer.name(crops, faces)
            names = naming.names
            if torn and self._colors:
                doubts[reasons.COLOR] = torn
            if unclear := _at_stake(naming, colors if palette is not None else None):
                doubts[reasons.LOOK_ALIKE] = unclear
            if learning and not doubts:
                self._namer.remember(faces, names)

        dice = tuple(map(_die, spots, colors, names))
        for reason, which in doubts.items():
            return Reading(dice, reason, tuple(dice[i] for i in which), doubt=0.5)
        if learning and len(dice) >= ENOUGH:
            self._pips, self._palette = pips, palette
            self._sizes.setdefault(image.shape, usual_size(spots))
        return Reading(dice)


def _die(spot: Spot, color: Color, face: str) -> Die:
    x, y = spot.at.tolist()
    return Die(round(x, 1), round(y, 1), round(spot.size, 1), color, face)


def _at_stake(naming: Naming, colors: list[Color] | None) -> list[int]:
    """The dice whose match depends on which naming is true. Without two colours, any pair is a match."""

    def matched(names: list[str]) -> set[frozenset[int]]:
        groups = {frozenset(i for i, name in enumerate(names) if name == one) for one in set(names)}
        if colors is None:
            return {group for group in groups if len(group) > 1}
        return {group for group in groups if set(COLORS) <= {colors[i] for i in group}}

    best = matched(naming.names)
    return sorted({i for rival in naming.rivals for group in best ^ matched(rival) for i in group})
