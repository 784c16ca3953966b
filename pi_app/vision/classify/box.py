"""A box model holds what is known of one box of dice. Learning and correcting make a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from secrets import token_hex

import numpy as np

from pi_app.vision.arrays import Floats
from pi_app.vision.calibration import probability
from pi_app.vision.classify.embedding import Face, clarities, likeness
from pi_app.vision.classify.spread import Spread
from pi_app.vision.classify.symbols import KnownSymbol, faces_of

MOST_SYMBOLS = 400
KEY_BYTES = 8

# A face's excess is its mean likeness to the other symbols, beyond what its nearest symbol explains.
# In generated boxes it is about 0.03 for a poor view of that symbol, and 0.09 for a new symbol.
EVEN_EXCESS = 0.065  # This much favours neither answer.
EXCESS_WEIGHT = 25  # Each unit of likeness beyond that counts so many log odds.
EXCESS_LIMITS = -4.0, 1.0  # log odds
FEWEST_TO_EXPLAIN = 3  # symbols, for the mean to say anything


def new_key() -> str:
    return token_hex(KEY_BYTES)


@dataclass(frozen=True, eq=False)
class ColorCorrection:
    """The players have said that a die of the shade `seen` is of the shade `meant`, or of neither colour."""

    seen: Floats
    meant: Floats | None


@dataclass(frozen=True)
class Recognition:
    """What a box makes of some faces, with a row for each face."""

    chances: Floats  # that it shows each of the box's symbols
    familiar: Floats  # the log odds that it shows any of them

    @property
    def new(self) -> Floats:
        """The chance that it shows a symbol that the box has never met."""
        return probability(-self.familiar)


@dataclass(frozen=True, eq=False)
class BoxModel:
    symbols: tuple[KnownSymbol, ...] = ()
    palette: Floats | None = None  # the shades that "orange" and "white" stand for
    pips: bool = False
    color_corrections: tuple[ColorCorrection, ...] = ()
    taught: bool = False  # its palette is from a lesson, and no single roll overturns it
    key: str = field(default_factory=new_key)  # stays the same while the box learns

    @property
    def names(self) -> list[str]:
        return [symbol.name for symbol in self.symbols]

    @cached_property
    def seen(self) -> int:
        return sum(symbol.seen for symbol in self.symbols)

    @property
    def has_corrected_faces(self) -> bool:
        return any(example.corrected for symbol in self.symbols for example in symbol.examples)

    @property
    def is_corrected(self) -> bool:
        return self.has_corrected_faces or bool(self.color_corrections)

    @cached_property
    def looks(self) -> list[Face]:
        return [look for symbol in self.symbols for look in symbol.looks]

    @cached_property
    def spread(self) -> Spread:
        return Spread.measure([s.offsets for s in self.symbols], [s.averages[0] for s in self.symbols])

    @cached_property
    def usual_clarity(self) -> float:
        """The median clarity of the examples. An empty box has 0, so that no face is unclear beside it."""
        examples = [example for symbol in self.symbols for example in symbol.examples]
        return float(np.median(clarities(faces_of(examples)))) if examples else 0.0

    @cached_property
    def novelty(self) -> float:
        """The chance that a die shows an unknown symbol: by Good and Turing, the share that showed once."""
        return (1 + sum(symbol.seen == 1 for symbol in self.symbols)) / (2 + self.seen)

    def recognise(self, faces: Sequence[Face]) -> Recognition:
        return _remembered_recognition(self, tuple(faces))

    def _recognise(self, faces: Sequence[Face]) -> Recognition:
        if not self.symbols:
            return Recognition(np.zeros((len(faces), 0)), np.full(len(faces), -np.inf))
        looks, owners = self.looks, self._owners
        shares = owners @ [symbol.seen for symbol in self.symbols] / self.seen
        alike = likeness(faces, looks)
        logits = self.spread.preference(alike) + np.log(shares)
        weights = (np.exp(logits - logits.max(1, keepdims=True))[:, :, None] * owners).max(1)
        evidence = (self.spread.evidence(faces, looks, alike) + np.log(shares)).max(1)
        familiar = evidence + self._explained(alike) + np.log((1 - self.novelty) / self.novelty)
        return Recognition(weights / weights.sum(1, keepdims=True) * probability(familiar)[:, None], familiar)

    def membership(self, faces: Sequence[Face]) -> Floats:
        """Return for each face the log likelihood ratio that it is of this box, and not of an unknown one."""
        return np.asarray(np.log(self.novelty) + np.logaddexp(0, self.recognise(faces).familiar))

    def symbol(self, name: str) -> KnownSymbol:
        return self.symbols[self.names.index(name)]

    def _explained(self, alike: Floats) -> Floats:
        """Return the log likelihood ratio that each face is a view of its nearest look, going by the others.

        A poor view resembles the other looks only as far as its own does. A new symbol borrows from several.
        """
        if len(self.symbols) < FEWEST_TO_EXPLAIN:
            return np.zeros(len(alike))
        explained = alike.max(1, keepdims=True) * self._between_looks[alike.argmax(1)]
        excess = (alike - explained).sum(1) / (len(self.looks) - 1)
        return np.asarray(((EVEN_EXCESS - excess) * EXCESS_WEIGHT).clip(*EXCESS_LIMITS))

    @cached_property
    def _owners(self) -> Floats:
        """A row for each look, with a 1 in the column of its symbol."""
        return np.repeat(np.eye(len(self.symbols)), [len(symbol.looks) for symbol in self.symbols], axis=0)

    @cached_property
    def _between_looks(self) -> Floats:
        return likeness(self.looks, self.looks)

    def with_symbols(self, symbols: Iterable[KnownSymbol]) -> "BoxModel":
        return replace(self, symbols=tuple(symbol for symbol in symbols if symbol.examples))

    def without(self, symbol: KnownSymbol) -> "BoxModel":
        return self.with_symbols(other for other in self.symbols if other is not symbol)


# A roll's faces are recognised to choose its box, then to choose second looks, and then to name them.
_remembered_recognition = lru_cache(maxsize=2)(BoxModel._recognise)
