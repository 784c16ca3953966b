"""Whether a roll is live."""

from collections import Counter
from math import dist, inf

from pi_app.events import COLORS, Blind, Die, Moving, Roll, Sight, Still, Unsure
from pi_app.games.nada import NadaGame

UNROLLED = "roll again"


def faces(dice: Roll) -> Counter[tuple[str, str]]:
    return Counter((die.color, die.face) for die in dice)


def rolled(dice: Roll, before: Roll, one_color: bool) -> bool:
    """Have more than half of the dice, or of one colour's, turned or moved?"""

    def stayed(die: Die) -> bool:
        return any(
            (old.color, old.face) == (die.color, die.face)
            and dist((old.x, old.y), (die.x, die.y)) <= old.size / 2
            for old in before
        )

    groups = [tuple(die for die in dice if die.color == color) for color in COLORS] if one_color else [dice]
    return any(2 * sum(map(stayed, group)) < len(group) for group in groups)


class Table:
    def __init__(self, live_under_hand: float) -> None:
        self.sight: Sight = Moving(0)
        self.roll: Still | None = None  # the latest that was live, until it is called
        self.since = 0.0  # when that roll first went live
        self.amiss = ""  # why the dice that lie still are not live
        self.lying: Roll = ()  # the latest dice that were read
        self._live_under_hand = live_under_hand
        self._live_until = -inf
        self._spent: tuple[Roll, ...] = ()  # what a new roll must differ from

    @property
    def blind(self) -> bool:
        return isinstance(self.sight, Blind)

    def live(self, t: float) -> bool:
        return t <= self._live_until

    def see(self, sight: Sight) -> None:
        self.sight = sight
        self.amiss = sight.reason if isinstance(sight, Unsure) else ""
        moving = isinstance(sight, Moving)
        self._live_until = min(self._live_until, sight.t + self._live_under_hand) if moving else -inf
        if isinstance(sight, Still):
            self.lying = sight.dice

    def offer(self, game: NadaGame, t: float) -> None:
        """Makes the dice on the table live, if they should be."""
        if not isinstance(self.sight, Still) or self._live_until == inf:
            return
        dice = self.sight.dice
        same = self.roll is not None and faces(dice) == faces(self.roll.dice)
        fresh = all(rolled(dice, before, game.rolls_one_color) for before in self._spent)
        self.amiss = game.amiss(dice) or ("" if same or fresh else UNROLLED)
        if not self.amiss:
            self.since = self.since if same else t
            self.roll, self._live_until, self._spent = self.sight, inf, (dice,)

    def spend(self, *rolls: Roll) -> None:
        """Nothing is live until the dice have been rolled away from these."""
        self.roll, self._live_until, self._spent = None, -inf, rolls
