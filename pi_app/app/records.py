"""Puts finished games in the history, and keeps the leaderboard ready for the screen."""

from concurrent.futures import Executor
from datetime import UTC, datetime

from pi_app.flow.playing import search_time
from pi_app.flow.ports import Board
from pi_app.flow.results import PlayedGame, Scope, Standing, games_with_record, series_of
from pi_app.referee.base import Referee
from pi_app.storage.history import History

LEADERS = 8
NAMES = 24


class Records:
    def __init__(self, disk: Executor) -> None:
        self.board = Board()
        self.history = History()
        self._disk = disk
        self._kept: tuple[str, int] | None = (
            None  # the game that is in the history, and after how many rulings
        )
        disk.submit(self._refresh)

    def follow(self, referee: Referee) -> None:
        """A game goes in when it is over, and out again if its last call is taken back."""
        id = referee.start.id
        if not id:  # a demo
            return
        if referee.over and self._kept != (id, len(referee.rulings)):
            self._kept = (id, len(referee.rulings))
            self._disk.submit(self.history.add, result_of(referee))
        elif not referee.over and self._kept and self._kept[0] == id:
            self._kept = None
            self._disk.submit(self.history.remove, id)
        else:
            return
        self._disk.submit(self._refresh)

    def mend(self) -> None:
        """Offers the disk the games that it refused. Call it now and then."""
        if self.history.waiting:
            self._disk.submit(self.history.flush)

    def close(self) -> None:
        self._disk.submit(self.history.flush)  # the last game may still be on its way to the history

    def _refresh(self) -> None:
        history = self.history
        leaders = [
            (
                leader.name,
                str(leader.wins),
                str(leader.games),
                "–" if leader.accuracy is None else f"{leader.accuracy:.0%}",
                "–" if leader.reaction is None else f"{leader.reaction:.1f} s",
            )
            for leader in history.leaderboard()[:LEADERS]
        ]
        records = [(str(record.title), record.name, str(record.figure)) for record in history.records()]
        names = history.names()[:NAMES]
        timed = (history.leaderboard(Scope("all", game)) for game in games_with_record("time"))
        bests = {leader.name: leader.best for leaders in timed for leader in leaders if leader.best}
        self.board = Board(leaders, records, names, bests)


def result_of(referee: Referee) -> PlayedGame:
    start = referee.start

    def standing(name: str) -> Standing:
        rulings = [ruling for ruling in referee.standing if ruling.call and ruling.player == name]
        right = [ruling.call for ruling in rulings if ruling.call and ruling.kind != "wrong"]
        reactions = tuple(call.reaction for call in right if call.reaction is not None and not call.blind)
        won, bot = name in referee.winners, name in start.bots
        return Standing(
            name, referee.scores[name], won, bot, len(right), len(rulings) - len(right), reactions
        )

    seconds = search_time(referee) if referee.game.record == "time" else referee.t - start.t
    game = series_of(start.game) if start.games > 1 else start.game
    return PlayedGame(start.id, datetime.now(UTC), game, tuple(map(standing, referee.scores)), seconds)
