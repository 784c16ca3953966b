"""Every game, with all that the program needs to play it."""

from dataclasses import dataclass

from pi_app import games
from pi_app.games.game import Game
from pi_app.referee import referee_for

__all__ = ["GAMES", "referee_for"]


@dataclass(frozen=True)
class Entry:
    rules: type[Game]


GAMES = {name: Entry(rules) for name, rules in games.GAMES.items()}
