"""From a picture to a roll, or to the reason why there is none to rule on."""

from dataclasses import dataclass
from typing import Literal

from pi_app.events import COLORS, Color, Die, Roll
from pi_app.vision import colors as coloring
from pi_app.vision import mishaps
from pi_app.vision.crops import Image, Pyramid
from pi_app.vision.dice_set import DiceSet
from pi_app.vision.faces import describe
from pi_app.vision.finding import Spot, find, usual_size
from pi_app.vision.naming import Namer, Naming
from pi_app.vision.pips import count_pips, have_pips

ENOUGH = 3  # dice in a sure reading, to trust what it says of the whole set


@dataclass(frozen=True)
class Reading:
    """`dice` is the best reading even when there is a `reason` not to trust it."""

    dice: Roll
    reason: str = ""
    doubtful: Roll = ()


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
        """`image` is BGR."""
        if image[::4, ::4].max() < 14:
            return Reading((), mishaps.DARK)
        pyramid = Pyramid(image)
        spots, hand = find(pyramid, self._sizes.get(image.shape))
        if not spots:
            return Reading((), mishaps.HAND if hand else "")
        spots.sort(key=lambda spot: (spot.at[1], spot.at[0]))
        pips = have_pips(spots) if self._pips is None else self._pips
        shades, palette = coloring.shades_of(pyramid, spots, self._palette), self._palette
        if palette is None and self._colors:
            palette = coloring.two_colors(shades)
        colors, torn = coloring.sort(shades, palette)

        # Pips can be counted at a slant, and dice of one colour make no match, however they lie.
        doubts = mishaps.mishaps(spots, lenience=2 if pips or palette is None else 0)
        if hand:
            doubts = {mishaps.HAND: [], **doubts}

        if pips:
            names, unclear = count_pips(pyramid, spots)
            if unclear:
                doubts[mishaps.PIPS] = unclear
        else:
            crops = [spot.crop(pyramid) for spot in spots]
            faces = describe(crops)
            naming = self._namer.name(crops, faces)
            names = naming.names
            if torn and self._colors:
                doubts[mishaps.COLOR] = torn
            if unclear := _at_stake(naming, colors if palette is not None else None):
                doubts[mishaps.LOOK_ALIKE] = unclear
            if not doubts:
                self._namer.remember(faces, names)

        dice = tuple(map(_die, spots, colors, names))
        for reason, which in doubts.items():
            return Reading(dice, reason, tuple(dice[i] for i in which))
        if len(dice) >= ENOUGH:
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
