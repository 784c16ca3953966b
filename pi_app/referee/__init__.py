"""Events in, rulings out."""

from pi_app.events import Refused, Start
from pi_app.games import GAMES
from pi_app.games.liars_dice import LiarsDice
from pi_app.games.nada import NadaGame
from pi_app.referee.base import Referee
from pi_app.referee.liars import LiarsReferee
from pi_app.referee.nada import NadaReferee


def referee_for(start: Start) -> Referee:
    if start.game not in GAMES:
        raise Refused(f'there is no game "{start.game}"; there are {", ".join(GAMES)}')
    match game := GAMES[start.game].begin(start.players):
        case NadaGame():
            return NadaReferee(start, game)
        case LiarsDice():
            return LiarsReferee(start, game)
    raise TypeError(f"no referee for {game.title}")
