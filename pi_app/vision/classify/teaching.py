"""A lesson is the quick way to a model of the box. It learns from the clear dice of unlabelled rolls."""

from dataclasses import replace

import numpy as np

from pi_app.core.dice import ANY_DICE
from pi_app.core.errors import Refused
from pi_app.core.messages import msg
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.classify import learning, shades
from pi_app.vision.classify.box import MOST_SYMBOLS, BoxModel, new_key
from pi_app.vision.classify.pips import have_pips
from pi_app.vision.classify.roll import Knowledge, RollClassifier
from pi_app.vision.classify.shelf import Shelf
from pi_app.vision.classify.symbols import LONGEST_NAME, KnownSymbol, tidy_name
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.search import DiceSearch

CLEAR_LOG_ODDS = 2.0  # that a die is one, and that it lies flat, before it is learnt from
FEWEST_TO_TELL = 4  # dice, before a roll is taken to be of the other kind: a few pictures may look like pips


class Lesson:
    """It may add to an `earlier` set, whose names it keeps. A symbol's number is its place in `symbols`."""

    def __init__(self, earlier: BoxModel | None = None) -> None:
        self._box = earlier or BoxModel()
        self._shades: list[Floats] = []  # of the one or two colours in each picture

    @property
    def symbols(self) -> tuple[KnownSymbol, ...]:
        return self._box.symbols

    def add(self, image: Image) -> int:
        """Learn from a picture of a roll, and return how many of its dice were clear enough to use."""
        picture = Pyramid(image)
        search = DiceSearch(picture)
        search.look_again(search.dice)
        mishaps = zip(search.detections, search.mishaps().worst, strict=True)
        dice = [die for die, mishap in mishaps if die.log_odds > CLEAR_LOG_ODDS and mishap < -CLEAR_LOG_ODDS]
        if not dice:
            return 0
        pips = self._box.pips
        if self.symbols and len(dice) >= FEWEST_TO_TELL and have_pips(dice, before=pips) != pips:
            raise Refused(msg("Pip dice and picture dice cannot share a set, so this roll was left out."))
        # Each picture's colours are judged afresh, and the set's palette is what most of them agree on.
        afresh = replace(self._box, palette=None, taught=False)
        knowledge = Knowledge(Shelf((afresh,)), afresh.pips) if self.symbols else Knowledge(Shelf())
        classifier = RollClassifier(knowledge, ANY_DICE, photograph=True)
        roll = classifier.classify(picture, dice, classifier.box_for(picture, dice))
        self._shades.append(np.median(roll.shades, axis=0)[None] if roll.palette is None else roll.palette)
        learnt = classifier.learnt_box(picture, roll)
        self._box = replace(self._box, symbols=learnt.symbols, pips=learnt.pips)
        return sum(roll.learnable)

    def rename(self, number: int, name: str) -> None:
        name, symbol = tidy_name(name), self.symbols[number]
        if self._box.pips:
            raise Refused(msg("Pips are named by their number."))
        if not name:
            raise Refused(msg("A name needs 1 to {most} letters.", most=LONGEST_NAME))
        if name in self._box.without(symbol).names:
            raise Refused(
                msg("Another group is called {name}. Merge them if they are the same symbol.", name=name)
            )
        renamed = replace(symbol, name=name, edited=True)
        self._box = self._box.with_symbols(renamed if other is symbol else other for other in self.symbols)

    def merge(self, kept: int, gone: int) -> None:
        if kept != gone and not self._box.pips:
            self._box = learning.merge(self._box, self.symbols[kept], self.symbols[gone], edited=True)

    def split(self, number: int) -> None:
        """Divide a symbol where its examples differ most. The smaller part becomes the next symbol."""
        symbol = self.symbols[number]
        if len(symbol.examples) > 1 and not self._box.pips:
            self._box = learning.split(self._box, symbol, symbol.halves[1], edited=True)

    def drop(self, number: int) -> None:
        self._box = self._box.without(self.symbols[number])

    def dice_set(self) -> BoxModel:
        if not self.symbols:
            raise Refused(msg("No dice were found to learn from."))
        if len(self.symbols) > MOST_SYMBOLS:
            raise Refused(
                msg(
                    "These dice show {count} symbols, and a set holds {most}.",
                    count=len(self.symbols),
                    most=MOST_SYMBOLS,
                )
            )
        palette = self._box.palette
        if palette is None and self._shades:
            palette = shades.usual_palette(self._shades)
        symbols = tuple(symbol.trimmed() for symbol in self.symbols)
        return replace(self._box, symbols=symbols, palette=palette, taught=palette is not None, key=new_key())
