"""The reader turns pictures of rolls into dice, and learns their box as it goes."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from math import dist
from typing import Literal

from pi_app.core import reasons
from pi_app.core.dice import ANY_DICE, BoxContents, Color, Die, Expected, Roll
from pi_app.core.errors import Refused
from pi_app.core.messages import msg
from pi_app.vision import networks
from pi_app.vision.arrays import Image
from pi_app.vision.classify import corrections, learning
from pi_app.vision.classify.box import BoxModel
from pi_app.vision.classify.embedding import Face, embed
from pi_app.vision.classify.roll import Classification, Knowledge
from pi_app.vision.classify.shelf import Shelf
from pi_app.vision.classify.symbols import Example
from pi_app.vision.crops import Pyramid
from pi_app.vision.evidence import Evidence, Reading

__all__ = ["ChosenDice", "Evidence", "Reader", "Reading"]

ChosenDice = BoxModel | Literal["pips"] | None  # a taught set, ordinary dice, or whatever turns up


class Reader:
    """A reader lasts one game, on one thread. Its `shelf` is a value, which any thread may look at.

    `known` are the boxes of earlier games. `contents` is what the players have said of their dice.
    """

    def __init__(
        self,
        dice: ChosenDice = None,
        colors: bool = True,
        known: Sequence[BoxModel] = (),
        contents: BoxContents | None = None,
    ) -> None:
        shelf, pips = Shelf(tuple(known)), True if dice == "pips" else None
        if isinstance(dice, BoxModel):
            # What play has added to a taught set goes by the set's own key.
            shelf, pips = shelf.with_box(next((box for box in known if box.key == dice.key), dice)), dice.pips
        halves, names = (contents.halves, contents.colors) if contents and colors else (False, ())
        self._knowledge = Knowledge(shelf, pips, colors, halves, names)
        self._accepted: Evidence | None = None  # the roll that is yet to be learnt from
        self._learning: Future[BoxModel] | None = None  # that work, once the learner has been given it
        self.learner: Executor | None = None  # a thread to learn on, so that no frame waits for it

    @property
    def shelf(self) -> Shelf:
        return self._knowledge.shelf

    def warm_up(self) -> None:
        """Load the networks on this thread, which the first roll would otherwise wait for."""
        networks.warm_up()

    def read(self, image: Image) -> Reading:
        """Read one photograph, in BGR."""
        self._catch_up()
        evidence = Evidence(self._knowledge, photograph=True)
        reading = evidence.add(image)
        if reading.reason == reasons.LOOK_ALIKE:  # The faces in doubt get the closer look of a later frame.
            reading = evidence.add(image)
        if not reading.reason:
            self.learn(evidence)
        return reading

    def evidence(self, expected: Expected = ANY_DICE, size: float | None = None) -> Evidence:
        """Begin to read a roll in a game. The dice are `size` pixels wide, or else as wide as before."""
        self._catch_up()
        return Evidence(self._knowledge, expected, size=size)

    def learn(self, evidence: Evidence) -> None:
        """Note that the game has accepted this roll. The work is left to the learner, or to `digest`."""
        self._catch_up()
        if evidence.search and evidence.classification:
            self._accepted = evidence
            self._knowledge.sizes[evidence.search.pyramid.image.shape] = evidence.search.size
            self.reserve(evidence.classification.names)
            self._learning = self.learner.submit(evidence.learnt_box) if self.learner else None

    def digest(self) -> None:
        """Take in the roll that was accepted last, unless the learner is still at it."""
        if not self._learning or self._learning.done():
            self._catch_up()

    def _catch_up(self) -> None:
        """Finish learning, on this thread if the learner has not got round to it."""
        evidence, work = self._accepted, self._learning
        self._accepted = self._learning = None
        if evidence:
            self._use(work.result() if work and not work.cancel() else evidence.learnt_box())

    def reserve(self, names: Iterable[str]) -> None:
        """Never give these names to a new symbol."""
        self._knowledge.used_names.update(names)

    def recall(self, image: Image, dice: Roll) -> None:
        """Learn the names that these dice had in this picture, before a restart."""
        self.reserve(die.face for die in dice)
        if not (roll := self._classify(image, dice)):
            return
        found = {n: die for die in dice if (n := _place_of(die, roll)) is not None}
        named: dict[str, list[Example]] = {}
        for (_, die), face in zip(found.items(), _faces(image, roll, found), strict=True):
            if die.face not in roll.box.names and not roll.box.pips:
                named.setdefault(die.face, []).append(Example(face, die.color))
        palette = roll.palette
        if palette is not None and 2 * sum(roll.colors[n] != die.color for n, die in found.items()) > len(
            found
        ):
            palette = palette[::-1]
        self._use(replace(learning.with_examples(roll.box, named), palette=palette))

    def correct_symbols(self, image: Image, dice: Roll, one: Die, other: Die, same: bool) -> None:
        """Take the players' word that two of the dice in this picture show the same symbol, or do not."""
        roll, places = self._find(image, dice, one, other)
        if roll.box.pips:
            raise Refused(msg("Pips are named by their number."))
        correct = corrections.same_symbol if same else corrections.different_symbols
        first, second = _faces(image, roll, places)
        self._use(correct(roll.box, first, second, self._knowledge.used_names))

    def correct_pips(self, image: Image, dice: Roll, die: Die, number: int) -> None:
        roll, places = self._find(image, dice, die)
        self._use(
            corrections.right_pips(self.shelf.latest(pips=True), _faces(image, roll, places)[0], number)
        )

    def correct_color(self, image: Image, dice: Roll, die: Die, color: Color) -> None:
        roll, places = self._find(image, dice, die)
        box = replace(roll.box, palette=roll.palette)
        self._use(corrections.right_color(box, roll.shades, roll.colors, places[0], color))

    def _classify(self, image: Image, dice: Roll) -> Classification | None:
        evidence = self.evidence(Expected(len(dice)))
        evidence.add(image)
        return evidence.classification

    def _find(self, image: Image, dice: Roll, *wanted: Die) -> tuple[Classification, list[int]]:
        roll = self._classify(image, dice)
        places = [n for die in wanted if roll and (n := _place_of(die, roll)) is not None]
        if not roll or len(set(places)) < len(wanted):
            raise Refused(msg("That die cannot be made out in the picture, so nothing was learnt"))
        return roll, places

    def _use(self, box: BoxModel) -> None:
        self._knowledge.shelf = self.shelf.with_box(box)
        self.reserve(box.names)


def _place_of(die: Die, roll: Classification) -> int | None:
    near = (n for n, found in enumerate(roll.dice) if dist(found.center, (die.x, die.y)) < die.size / 2)
    return next(near, None)


def _faces(image: Image, roll: Classification, places: Iterable[int]) -> list[Face]:
    """Return the faces as a first look sees them, since that is how the next such die will be seen."""
    picture = Pyramid(image)
    return embed([roll.dice[n].crop(picture) for n in places])
