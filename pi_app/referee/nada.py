"""The referee of the Nada! games."""

from collections.abc import Mapping
from math import inf

from pi_app.events import End, Event, Leave, Lost, Moving, Pause, Press, Resume, Sight, Start, Undo
from pi_app.games.nada import NadaGame
from pi_app.games.series import Series
from pi_app.referee.base import HAIR, Referee
from pi_app.referee.claims import Finding, Wait, wait_for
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
        self._before: list[Series] = []  # one for each standing ruling
        self._locked: dict[str, float] = {}

    @property
    def game(self) -> NadaGame:
        return self.series.game

    @property
    def scores(self) -> Mapping[str, int]:
        return self.series.totals

    @property
    def deadline(self) -> float:
        if self.race:
            return self.race.closes
        return self.wait.deadline(self.table.sight) if self.wait else inf

    @property
    def fresh_game(self) -> bool:
        """Did the latest call end a game of the series, with more to come?"""
        return bool(self._before) and len(self._before[-1].done) < len(self.series.done)

    def live(self, t: float) -> bool:
        """With no camera, the players are trusted to press only when the dice lie still."""
        return not (self.over or self.paused or self.race or self.wait) and (
            self.table.blind or self.table.live(t)
        )

    def sits_out(self, player: str, t: float) -> bool:
        forgiven = self.start.gentle and self.live(t) and t >= self.table.since + self.start.times.gentle_wait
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
                self._move(self.game.without_die(event.color))
            case Leave() if not self.over:
                self._stop("a player left")
                self._move(self.game.without_player(event.player))
        if isinstance(event, Sight):
            self.table.see(event)
        if self.wait:
            self._settle(self.wait.see(event) if isinstance(event, Sight) else self.wait.hear(event))
        self._offer()

    def _offer(self) -> None:
        if not (self.over or self.paused or self.race or self.wait):
            self.table.offer(self.game, self.t)

    def _press(self, press: Press) -> None:
        valid = self.may_call(press.player, press.t)
        if valid and self.race:
            self.race.join(press)
        elif valid and self.live(press.t):
            self.race = Race(self.start, press, self.table.sight)
        else:
            if valid:
                self._note_runner_up(press.player, press.t + self.start.handicap(press.player).delay)
            self._locked[press.player] = press.t + self.start.times.early_press

    def _note_runner_up(self, player: str, t: float) -> None:
        call = self.latest
        if call and not call.runner_up and player != call.player and t - call.t < PHOTO_FINISH:
            call.runner_up, call.lead = player, t - call.t

    def _expire(self) -> None:
        if self.race:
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

    def _settle(self, finding: Finding | None) -> None:
        if not (finding and self.wait):
            return
        call, roll, self.wait = self.wait.call, self.wait.roll, None
        if finding.kind == "void":
            self._rule(Ruling(self.t, "void", why=finding.why, proof=roll, call=call))
            return
        won = None if finding.kind == "wrong" else finding.prize.size
        self._rule(Ruling(self.t, finding.kind, call.player, won, finding.why, roll, finding.ringed, call))
        self.standing.append(self.rulings[-1])
        self._before.append(self.series)
        game = self.game.sitting_out(frozenset()) if self.start.gentle else self.game
        self._move(game.wrong(call.player) if won is None else game.won(call.player, finding.prize))

    def _rule(self, ruling: Ruling) -> None:
        self.rulings.append(ruling)
        if self.table.blind:  # nothing else keeps a slow press from being the next call
            self.table.since = self.t
            self._locked = dict.fromkeys(self.start.players, self.t + PHOTO_FINISH)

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
        self.table.spend(self.wait.dice if self.wait else (), self.table.lying)
        self.race = self.wait = self.latest = None

    def _undo(self) -> None:
        if self.race or self.wait:
            self._cancel()
        elif self.standing:
            proof, gone = self.standing.pop().proof, self.game.gone
            self.series = self._before.pop()
            for player in sorted(gone - self.game.gone):
                self._move(self.game.without_player(player))
            self.table.spend(proof.dice if proof else (), self.table.lying)
        else:
            return
        self._rule(Ruling(self.t, "undo"))
