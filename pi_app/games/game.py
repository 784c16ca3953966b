"""What all the games share. A game is a value: a move makes a new one, so undo keeps the old."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from pi_app.events import Refused


@dataclass(frozen=True, kw_only=True)
class Game:
    name: ClassVar[str]
    title: ClassVar[str]
    fewest: ClassVar[int] = 2
    most: ClassVar[int | None] = None
    secrets: ClassVar[bool] = False  # do players hold dice that the others must not see?

    scores: Mapping[str, int]  # the dice that each player holds, clockwise
    gone: frozenset[str] = frozenset()  # who has left the table
    round: int = 1

    @classmethod
    def begin(cls, players: Sequence[str]) -> Self:
        if not cls.fewest <= len(players) <= (cls.most or len(players)):
            raise Refused(f"{cls.title} is for {cls.seats()}, not {len(players)}")
        if not all(name.strip() for name in players):
            raise Refused("every player needs a name")
        if len(set(players)) < len(players):
            twice = next(name for name in players if players.count(name) > 1)
            raise Refused(f"two players are called {twice}")
        return cls.deal(players)

    @classmethod
    def seats(cls) -> str:
        if cls.most == 1:
            return "1 player"
        return f"{cls.fewest} to {cls.most} players" if cls.most else f"{cls.fewest} or more players"

    @classmethod
    def deal(cls, players: Sequence[str]) -> Self:
        raise NotImplementedError

    @property
    def players(self) -> list[str]:
        """Those still at the table."""
        return [name for name in self.scores if name not in self.gone]

    @property
    def over(self) -> bool:
        return len(self.players) < self.fewest


def dice_words(count: int, color: str = "") -> str:
    """Such as "one white die" or "3 dice"."""
    return " ".join(
        filter(None, ("one" if count == 1 else str(count), color, "die" if count == 1 else "dice"))
    )


def miscount(seen: int, expected: int, color: str = "") -> str:
    """What is amiss with a number of dice, or nothing."""
    if seen < expected:
        return f"{dice_words(expected - seen, color)} {'is' if expected - seen == 1 else 'are'} missing"
    return f"{dice_words(seen - expected, color)} too many" if seen > expected else ""
