"""The referee of the Nada! games."""

from collections.abc import Mapping
from math import inf

from msgspec.structs import replace

from pi_app.events import End, Event, Leave, Lost, Moving, Pause, Press, Resume, Sight, Start, Undo
from pi_app.games.nada import NadaGame
from pi_app.games.series import Series
from pi_app.referee.base import HAIR, Referee
from pi_app.referee.claims import Outcome, Wait, wait_for
from pi_app.referee.race import Race
from pi_app.referee.rulings import Call, Ruling
from pi_app.referee.table import Table

PHOTO_FINISH = 1.0  # seconds within which a later press still counts as the runner-up


class NadaReferee(Referee):
    def __init__(self, start: Start, game: NadaGame) -> None:
        super().__init__(start)
        self.series = Series(start.games, game)
        self.table = Table(start.times.live_under_hand)
        self.race: Race | None = None
        self.wait: Wait | None = None
        self.latest: Call | None = None
        self.early: Press | None = None  # the latest press that came before a roll was live
        self.abandoned = 0.0  # seconds of searching that a pause or an undo cut short
        self._before: list[tuple[Series, int]] = []  # each step, and how many rulings stood
        self._delayed: list[tuple[Press, float]] = []  # held by a handicap, with when their roll went live
        self._locked: dict[str, float] = {}

    @property
    def game(self) -> NadaGame:
        return self.series.game

    @property
    def scores(self) -> Mapping[str, int]:
        return self.series.totals

    @property
    def deadline(self) -> float:
        return min([self._call_deadline, *(press.t for press, _ in self._delayed)])

    @property
    def _call_deadline(self) -> float:
        if self.race:
            return self.race.closes
        return self.wait.deadline(self.table.sight) if self.wait else inf

    @property
    def fresh_game(self) -> bool:
        """Did the latest call end a game of the series, with more to come?"""
        return bool(self._before) and len(self._before[-1][0].done) < len(self.series.done)

    @property
    def delayed(self) -> list[str]:
        """Those whose press a handicap is holding back."""
        return [press.player for press, _ in self._delayed]

    def live(self, t: float) -> bool:
        """With no camera, the players are trusted to press only when the dice lie still."""
        return not (self.over or self.paused or self.race or self.wait) and (
            self.table.blind or self.table.live(t)
        )

    def sits_out(self, player: str, t: float) -> bool:
        table, start = self.table, self.start
        forgiven = (
            start.gentle and (table.blind or table.live(t)) and t >= table.since + start.times.gentle_wait
        )
        return player in self.game.gone or (player in self.game.out and not forgiven)

    def may_call(self, player: str, t: float) -> bool:
        return not self.sits_out(player, t) and t + HAIR >= self._locked.get(player, -inf)

    def _hear(self, event: Event) -> None:
        match event:
            case Press():
                self._press(event)
            case Undo():
                self._undo()
            case Pause() | Resume() | End():
                self._stop("the game was stopped")
            case Lost() if not self.over:
                self._stop("a die was lost")
                self._step(self.game.without_die(event.color))
            case Leave() if not self.over:
                self._stop("a player left")
                self._step(self.game.without_player(event.player))
        if isinstance(event, Sight):
            self.table.see(event)
        if self.wait:
            self._settle(self.wait.see(event) if isinstance(event, Sight) else self.wait.hear(event))
        self._offer()

    def _offer(self) -> None:
        if not (self.over or self.paused or self.race or self.wait):
            self.table.offer(self.game, self.t)

    def _press(self, press: Press) -> None:
        """A handicapped press must be a good one when it is made, and again when it counts."""
        delay = self.start.handicap(press.player).delay
        if not (delay and self.may_call(press.player, press.t) and (self.race or self.live(press.t))):
            self._enter(press)
        elif press.player not in self.delayed:
            self._delayed.append((replace(press, t=press.t + delay), self.table.since))
            self._delayed.sort(key=lambda held: held[0].t)

    def _enter(self, press: Press) -> None:
        valid = self.may_call(press.player, press.t)
        if valid and self.race:
            self.race.join(press)
        elif valid and self.live(press.t):
            self.race = Race(self.start, press, self.table.sight)
        else:
            beaten = self.race or self.wait or (self.latest and press.t - self.latest.t < PHOTO_FINISH)
            if not beaten:
                self.early = press
            elif valid:
                self._note_runner_up(press.player, press.t)
            self._locked[press.player] = press.t + self.start.times.early_press

    def _note_runner_up(self, player: str, t: float) -> None:
        call = self.latest
        if call and not call.runner_up and player != call.player and t - call.t < PHOTO_FINISH:
            call.runner_up, call.lead = player, t - call.t

    def _expire(self) -> None:
        if self._delayed and self._delayed[0][0].t <= self._call_deadline + HAIR:
            press, since = self._delayed.pop(0)
            if since == self.table.since:
                self._enter(press)
        elif self.race:
            self._close(self.race)
        elif self.wait:
            self._settle(self.wait.expire(self.table.sight))
        self._offer()

    def _close(self, race: Race) -> None:
        first, *rest = race.presses
        roll = self.table.roll if race.seen else None
        self.race = None
        self.table.spend(roll.dice if roll else self.table.lying)
        if race.tied:
            self.latest = None
            self._rule(Ruling(self.t, "tie", why=" and ".join(race.tied), proof=roll))
            return
        reaction = first.t - self.start.handicap(first.player).delay - self.table.since if roll else None
        self.latest = Call(first.player, first.button, first.t, reaction, isinstance(race.sight, Moving))
        if rest:
            self._note_runner_up(rest[0].player, rest[0].t)
        self.wait = wait = wait_for(self.latest, roll, self.game, self.start)
        self._settle(wait.begin() or (None if self.table.sight is race.sight else wait.see(self.table.sight)))

    def _settle(self, outcome: Outcome | None) -> None:
        if not (outcome and self.wait):
            return
        call, roll, self.wait = self.wait.call, self.wait.roll, None
        if outcome.kind == "void":
            self._rule(Ruling(self.t, "void", why=outcome.why, proof=roll, call=call))
            return
        won = None if outcome.kind == "wrong" else outcome.prize.size
        self._rule(Ruling(self.t, outcome.kind, call.player, won, outcome.why, roll, outcome.ringed, call))
        self._before.append((self.series, len(self.standing)))
        self.standing.append(self.rulings[-1])
        game = self.game.sitting_out(frozenset()) if self.start.gentle else self.game
        self._move(game.wrong(call.player) if won is None else game.won(call.player, outcome.prize))

    def _rule(self, ruling: Ruling) -> None:
        self.rulings.append(ruling)
        if self.table.blind:  # nothing else keeps a slow press from being the next call
            self.table.since = self.t
            self._locked = dict.fromkeys(self.start.players, self.t + PHOTO_FINISH)

    def _step(self, game: NadaGame) -> None:
        if game != self.game:
            self._before.append((self.series, len(self.standing)))
            self._move(game)

    def _move(self, game: NadaGame) -> None:
        if discarded := game.discarded - self.game.discarded:
            self._rule(Ruling(self.t, "discard", dice=discarded, why="only one colour was left"))
        self.series = self.series.then(game)

    def _stop(self, why: str) -> None:
        """Voids an open call. Everybody has had time to search, so the dice are rolled again."""
        if self.race or self.wait:
            self._rule(
                Ruling(self.t, "void", why=why, proof=self.wait.roll if self.wait else self.table.roll)
            )
        self._cancel()

    def _cancel(self) -> None:
        if self.table.roll:
            self.abandoned += self.t - self.table.since
        self.table.spend(self.wait.dice if self.wait else (), self.table.lying)
        self.race = self.wait = self.latest = None
        self._delayed.clear()

    def _undo(self) -> None:
        undone: list[Ruling] = []
        if self.race or self.wait:
            self._cancel()
        elif self._before:
            self.series, stood = self._before.pop()
            undone = self.standing[stood:]
            self.table.spend(*(r.proof.dice for r in undone if r.proof), self.table.lying)
            del self.standing[stood:]
        else:
            return
        self._rule(Ruling(self.t, "undo", why="".join(f"it was: {ruling}" for ruling in undone)))
