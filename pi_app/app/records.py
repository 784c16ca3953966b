"""Puts finished games in the history, and keeps the leaderboard ready for the screen."""

from concurrent.futures import Executor
from datetime import UTC, datetime

from pi_app.flow.playing import search_time
from pi_app.flow.ports import Board
from pi_app.games.practice import Practice
from pi_app.referee.base import Referee
from pi_app.storage.history import History, PlayedGame, Standing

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
        records = [(record.title, record.name, record.figure) for record in history.records()]
        names = history.names()[:NAMES]
        bests = {name: best for name in names if (best := history.personal_best(name)) is not None}
        self.board = Board(leaders, records, names, bests)


def result_of(referee: Referee) -> PlayedGame:
    start = referee.start

    def standing(name: str) -> Standing:
        calls = [
            (r.kind != "wrong", r.call.reaction) for r in referee.standing if r.call and r.player == name
        ]
        reactions = tuple(reaction for right, reaction in calls if right and reaction is not None)
        rights = sum(right for right, _ in calls)
        won, bot = name in referee.winners, name in start.bots
        return Standing(name, referee.scores[name], won, bot, rights, len(calls) - rights, reactions)

    seconds = search_time(referee) if isinstance(referee.game, Practice) else referee.t - start.t
    game = f"{start.game}-series" if start.games > 1 else start.game  # so that it sets no record for one game
    return PlayedGame(start.id, datetime.now(UTC), game, tuple(map(standing, start.players)), seconds)
