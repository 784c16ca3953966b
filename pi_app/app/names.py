"""An untaught symbol keeps its name across a restart: the verdicts' pictures are read again to learn it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

from cv2.typing import MatLike
from msgspec import structs

from pi_app.app.eyes import Read
from pi_app.events import Event, Roll, Still, Tray
from pi_app.vision.crops import in_tray
from pi_app.vision.dice_set import MADE_UP, unused_names
from pi_app.vision.reader import Reading


class Renamer:
    def __init__(self, read: Read, used: set[str]) -> None:
        self.names: dict[str, str] = {}  # the game's name for each of the new reader's
        self._read, self._used = read, used

    def learn(self, image: MatLike, tray: Tray, dice: Roll) -> None:
        view, (left, top) = in_tray(image, tray)
        reading = self._read(view)
        for new in () if reading.reason else reading.dice:
            for old in dice:
                here = dist((new.x + left, new.y + top), (old.x, old.y)) < old.size / 2
                if here and old.face not in self.names.values():
                    self.names.setdefault(new.face, old.face)

    def read(self, image: MatLike) -> Reading:
        reading = self._read(image)
        return replace(reading, dice=self._renamed(reading.dice), doubtful=self._renamed(reading.doubtful))

    def _renamed(self, dice: Roll) -> Roll:
        for die in dice:
            if die.face.startswith(MADE_UP) and die.face not in self.names:
                self.names[die.face] = next(unused_names({*self._used, *self.names.values()}))
        return tuple(structs.replace(die, face=self.names.get(die.face, die.face)) for die in dice)


def keeping_names(
    reader: Callable[[], Read], past: Sequence[Event], picture: Callable[[str], MatLike | None], tray: Tray
) -> Callable[[], Read]:
    """The slow part is left to whoever makes the reader."""
    stills = [event for event in past if isinstance(event, Still)]
    used = {die.face for still in stills for die in still.dice if die.face.startswith(MADE_UP)}

    def make() -> Read:
        renamer = Renamer(reader(), used)
        for still in stills:
            unlearnt = used.difference(renamer.names.values()) & {die.face for die in still.dice}
            if unlearnt and (image := picture(still.picture)) is not None:
                renamer.learn(image, tray, still.dice)
        return renamer.read

    return make
