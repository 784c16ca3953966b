"""How a call is settled once it is known whose it is. Each kind of wait is a class."""

from dataclasses import dataclass
from math import inf

from pi_app.events import (
    Event,
    Moving,
    Pick,
    Picker,
    Press,
    Refused,
    Result,
    Roll,
    Sight,
    Start,
    Still,
    matches,
)
from pi_app.games.nada import NadaGame, Pile
from pi_app.referee.rulings import Call, Kind
from pi_app.referee.table import faces


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    why: str = ""
    ringed: Roll = ()
    prize: Pile = Pile()  # noqa: RUF009


class Wait:
    """An open call."""

    def __init__(self, call: Call, roll: Still | None, game: NadaGame, start: Start) -> None:
        self.call, self.roll, self.game, self.times = call, roll, game, start.times
        self.dice = roll.dice if roll else ()
        self._extra = start.handicap(call.player).extra_claim

    def begin(self) -> Outcome | None:
        return None

    def see(self, sight: Sight) -> Outcome | None:
        return None

    def hear(self, event: Event) -> Outcome | None:
        return None

    def deadline(self, sight: Sight) -> float:
        return (
            self.call.t + self._extra + (self.times.hand if isinstance(sight, Moving) else self.times.claim)
        )

    def expire(self, sight: Sight) -> Outcome:
        raise NotImplementedError

    def showing(self, *symbols: str) -> Roll:
        return tuple(die for die in self.dice if die.face in symbols)


class Mistake(Wait):
    """A wrong call. If the table was moving, a die may have toppled and made it right."""

    def begin(self) -> Outcome | None:
        return None if self.call.shaken else self._wrong()

    def see(self, sight: Sight) -> Outcome | None:
        if isinstance(sight, Moving):
            return None
        if not isinstance(sight, Still):
            return Outcome("void", "the dice moved, and cannot be read")
        toppled = len(sight.dice) == len(self.dice) and faces(sight.dice) != faces(self.dice)
        return Outcome("void", "a die toppled") if toppled else self._wrong()

    def deadline(self, sight: Sight) -> float:
        return self.call.t + self.times.topple_wait

    def expire(self, sight: Sight) -> Outcome:
        return self._wrong()

    def _wrong(self) -> Outcome:
        missed = self.showing(*matches(self.dice))
        return Outcome("wrong", "there was a match" if missed else "there was no match", missed)


class Claim(Wait):
    """There is a match, and the caller must name it, by taking a die or in the picker."""

    picker_closes: float | None = None
    doubt = ""  # why the referee opened the picker itself

    def see(self, sight: Sight) -> Outcome | None:
        if isinstance(sight, Moving):
            return None
        if not isinstance(sight, Still):
            self._ask(sight.t, "the camera cannot see the dice")
            return None
        went = {face for _, face in faces(self.dice) - faces(sight.dice)}
        if faces(sight.dice) - faces(self.dice):
            self._ask(sight.t, "other dice turned over")
        elif len(went) > 1:
            self._ask(sight.t, "different symbols were taken")
        elif went:
            return self._judge(went.pop())
        return None

    def hear(self, event: Event) -> Outcome | None:
        if not isinstance(event, Press | Picker | Pick) or event.player != self.call.player:
            return None
        if isinstance(event, Pick):
            return self._judge(event.face)
        again = isinstance(event, Press) and event.button == "match"
        asked = isinstance(event, Picker) or (again and event.t - self.call.t > self.times.double_slap)
        if asked and self.picker_closes is None:
            self.picker_closes = event.t + self.picker_time
        return None

    @property
    def picker_time(self) -> float:
        return self.times.picker + self._extra

    def deadline(self, sight: Sight) -> float:
        return super().deadline(sight) if self.picker_closes is None else self.picker_closes

    def expire(self, sight: Sight) -> Outcome:
        if self.doubt:
            return Outcome("void", self.doubt)
        if self.picker_closes is None and isinstance(sight, Moving):
            return Outcome("void", "a hand stayed over the dice")
        return Outcome("wrong", "no symbol was named in time", self.showing(*matches(self.dice)))

    def _ask(self, t: float, doubt: str) -> None:
        if not self.doubt:
            self.doubt, self.picker_closes = doubt, t + self.picker_time

    def _judge(self, symbol: str) -> Outcome:
        dice = self.showing(symbol)
        if symbol not in matches(self.dice):
            return Outcome("wrong", "that symbol is not on both colours", dice)
        prize = self.game.match_wins(Pile.of(dice))
        return Outcome("match", ringed=dice, prize=prize)


class Spoils(Wait):
    """A right Nada. Where there is a choice of piles, the caller makes it by taking from one."""

    def begin(self) -> Outcome | None:
        return self._award() if len(self.game.nada_wins()) == 1 else None

    def see(self, sight: Sight) -> Outcome | None:
        if isinstance(sight, Moving):
            return None
        if not isinstance(sight, Still):
            return self._award()
        went = Pile.of(self.dice).less(Pile.of(sight.dice))
        return self._award(went) if went.size else None

    def expire(self, sight: Sight) -> Outcome:
        return self._award()

    def _award(self, went: Pile | None = None) -> Outcome:
        prize = chosen(self.game.nada_wins(), went or Pile())
        ringed = tuple(die for die in self.dice if prize.either or getattr(prize, die.color))
        return Outcome("nada", ringed=ringed, prize=prize)


class ByHand(Wait):
    """No camera saw the roll, so the players say how the call went."""

    def hear(self, event: Event) -> Outcome | None:
        if not isinstance(event, Result):
            return None
        if not event.right:
            return Outcome("wrong", "so the table says")
        said = Pile(event.orange, event.white)
        if self.call.button == "nada":
            return Outcome("nada", prize=chosen(self.game.nada_wins(), said))
        pile = self.game.pile
        if not (pile.either or (1 <= said.orange <= pile.orange and 1 <= said.white <= pile.white)):
            raise Refused(f"a match is 1 to {pile.orange} orange dice and 1 to {pile.white} white ones")
        return Outcome("match", prize=self.game.match_wins(said))

    def deadline(self, sight: Sight) -> float:
        return inf


def chosen(piles: tuple[Pile, ...], went: Pile) -> Pile:
    """The pile that all these dice came from, or else the largest."""
    return max([pile for pile in piles if not went.less(pile).size] or piles, key=lambda pile: pile.size)


def wait_for(call: Call, roll: Still | None, game: NadaGame, start: Start) -> Wait:
    kind: type[Wait]
    if roll is None:
        kind = ByHand
    elif bool(matches(roll.dice)) != (call.button == "match"):
        kind = Mistake
    else:
        kind = Claim if call.button == "match" else Spoils
    return kind(call, roll, game, start)
