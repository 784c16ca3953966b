"""The printed rules, one file a game. They know nothing of buzzers or time."""

from pi_app.games.all_in import AllIn
from pi_app.games.classic import Classic
from pi_app.games.game import Game
from pi_app.games.liars_dice import LiarsDice
from pi_app.games.practice import Practice
from pi_app.games.secret_throw import SecretThrow

GAMES: dict[str, type[Game]] = {
    game.name: game for game in (Classic, SecretThrow, AllIn, LiarsDice, Practice)
}
