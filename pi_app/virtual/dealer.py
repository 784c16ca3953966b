"""The dealer of the virtual table rolls what the referee asks for, as people would."""

from collections.abc import Mapping, Sequence
from random import Random

from pi_app.events import COLORS, Color, Die, Moving
from pi_app.games.nada import Pile
from pi_app.messages import Text
from pi_app.referee.nada import NadaReferee
from pi_app.virtual.box import DICE
from pi_app.virtual.table import Cube, VirtualTable

BETWEEN_ROLLS = 2.2  # seconds to look at a verdict before the next roll
BETWEEN_GAMES = 6.0
CHOICE = 4.0
UNSEEN = 8.0  # a roll that the referee has said nothing of by now is rolled again


class Dealer:
    """Times are the game's. The other kinds of dealer fill in what their game needs."""

    table: VirtualTable
    batch = 60  # as many dice as fit
    forgotten: Text = ""  # what a restart has changed, as no log holds it

    def step(self, now: float) -> None:
        raise NotImplementedError

    def take(self, die: Die, now: float) -> None:
        self.table.take((die.x, die.y), now)

    @property
    def asking(self) -> Mapping[str, int]:
        return {}

    def choose(self, player: str, color: Color) -> None:
        pass

    def patience(self, now: float) -> float | None:
        return None

    def chosen(self, player: str) -> Sequence[Color]:
        return ()

    def bank(self, player: str) -> Pile | None:
        return None

    def cup(self, player: str) -> Sequence[int]:
        return ()

    def next_batch(self, now: float) -> None:
        pass


def whole_box(random: Random) -> list[Cube]:
    cubes = [Cube(color, faces) for color in COLORS for faces in DICE]
    return random.sample(cubes, len(cubes))


class NadaDealer(Dealer):
    size = 92

    def __init__(self, referee: NadaReferee, random: Random) -> None:
        self.table = VirtualTable(random, self.size)
        self._referee, self._random = referee, random
        self._heard = len(referee.rulings)  # how many rulings had been given at the last roll
        self._games = len(referee.series.done)
        self._rolled: float | None = None

    def step(self, now: float) -> None:
        if self._due(now) and self._roll(now):
            self._heard, self._games = len(self._referee.rulings), len(self._referee.series.done)
            self._rolled = now

    def _due(self, now: float) -> bool:
        referee, sight = self._referee, self._referee.table.sight
        if referee.over or referee.paused or referee.race or referee.wait or now < self.table.rests:
            return False
        if referee.table.live(referee.t):
            return False
        if len(referee.rulings) > self._heard:
            pause = BETWEEN_GAMES if len(referee.series.done) > self._games else BETWEEN_ROLLS
            return now >= referee.rulings[-1].t + pause
        if self._rolled is None:
            return True
        seen = not isinstance(sight, Moving) and sight.t > self._rolled
        return now >= self.table.rests + (0.8 if seen else UNSEEN)

    def _roll(self, now: float) -> bool:
        """Says whether it did: it may be waiting for a player's choice."""
        self.table.throw(self._in_play(), now)
        return True

    def _in_play(self) -> list[Cube]:
        """The dice that are left, made up from the box to what the game expects."""
        rulings = self._referee.rulings[self._heard :]
        won = [
            self.table.at((die.x, die.y)) for r in rulings if r.kind in ("match", "nada") for die in r.ringed
        ]
        left = [cube for cube in self.table.cubes if cube not in won]
        have = {(cube.color, cube.faces) for cube in left}
        left += [cube for cube in whole_box(self._random) if (cube.color, cube.faces) not in have]
        wanted = zip(COLORS, self._referee.game.pile, strict=False)
        return [cube for color, count in wanted for cube in [c for c in left if c.color == color][:count]]


class AllInDealer(NadaDealer):
    """After a match the caller says which colour is rolled."""

    size = 70

    _asked: tuple[int, float] | None = None  # after how many rulings, and when
    _color: Color | None = None

    @property
    def asking(self) -> Mapping[str, int]:
        rulings = self._referee.rulings
        waiting = self._asked and self._asked[0] == len(rulings) and not self._color
        return {rulings[-1].player: 1} if waiting else {}

    def choose(self, player: str, color: Color) -> None:
        if player in self.asking:
            self._color = color

    def patience(self, now: float) -> float | None:
        return max(1 - (now - self._asked[1]) / CHOICE, 0) if self._asked else None

    def _roll(self, now: float) -> bool:
        referee, cubes = self._referee, self._in_play()
        news = referee.rulings[self._heard :]
        beside: list[Cube] = []
        if [ruling.kind for ruling in news] == ["match"] and all(cube.face for cube in cubes):
            self._asked = self._asked or (len(referee.rulings), now)
            if not self._color and news[0].player not in referee.start.bots and now < self._asked[1] + CHOICE:
                return False
            color = self._color or self._random.choice(COLORS)
            beside = [cube for cube in cubes if cube.color != color]
        self.table.throw([cube for cube in cubes if cube not in beside], now, beside, apart=True)
        self._asked = self._color = None
        return True
