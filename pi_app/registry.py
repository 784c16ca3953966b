"""Every game, with all that the program needs to play it. No other file asks which game this is."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from pi_app.bots.liars import LiarsBot
from pi_app.bots.nada import NadaBot
from pi_app.events import Level, Refused, Start
from pi_app.flow import how_to
from pi_app.flow.about import About
from pi_app.flow.liars.page import LiarsPage
from pi_app.flow.nada.page import NadaPage
from pi_app.flow.nada.practice import PracticePage, search_time
from pi_app.flow.playing import Playing
from pi_app.games.all_in import AllIn
from pi_app.games.classic import Classic
from pi_app.games.liars_dice import LiarsDice
from pi_app.games.practice import Practice
from pi_app.games.secret_throw import SecretThrow
from pi_app.messages import msg
from pi_app.referee.base import Referee
from pi_app.referee.liars import LiarsReferee
from pi_app.referee.nada import NadaReferee
from pi_app.virtual.banks import BankDealer
from pi_app.virtual.cups import CupDealer
from pi_app.virtual.dealer import AllInDealer, Dealer, NadaDealer


class Bot(Protocol):
    def act(self, now: float) -> object: ...


def _nada_bot(name: str, level: Level, referee: NadaReferee, random: Random, _: Dealer | None) -> Bot:
    return NadaBot(name, level, referee, random)


def _liars_bot(name: str, level: Level, referee: LiarsReferee, random: Random, dealer: Dealer | None) -> Bot:
    return LiarsBot(name, level, referee, random, lambda: dealer.cup(name) if dealer else ())


@dataclass(frozen=True, kw_only=True)
class Entry(About):
    """Left as they are, the parts are those of a Nada! game. `Any` is the game's own rules or referee."""

    referee: Callable[[Start, Any], Referee] = NadaReferee
    bot: Callable[[str, Level, Any, Random, Dealer | None], Bot] = _nada_bot
    dealer: Callable[[Any, Random], Dealer] = NadaDealer
    page: type[Playing] = NadaPage
    seconds: Callable[[Referee], float] = lambda referee: referee.t - referee.start.t  # for the history


GAMES = {
    entry.rules.name: entry
    for entry in (
        Entry(rules=Classic, icon="die:orange", how_to=how_to.CLASSIC),
        Entry(rules=SecretThrow, icon="ask", how_to=how_to.SECRET_THROW, dealer=BankDealer),
        Entry(rules=AllIn, icon="plus", how_to=how_to.ALL_IN, dealer=AllInDealer),
        Entry(
            rules=LiarsDice,
            icon="cup",
            how_to=how_to.LIARS_DICE,
            referee=LiarsReferee,
            bot=_liars_bot,
            dealer=CupDealer,
            page=LiarsPage,
        ),
        Entry(rules=Practice, icon="wait", how_to=how_to.PRACTICE, page=PracticePage, seconds=search_time),
    )
}


def referee_for(start: Start) -> Referee:
    if start.game not in GAMES:
        raise Refused(
            msg('there is no game "{game}"; there are {games}', game=start.game, games=tuple(GAMES))
        )
    entry = GAMES[start.game]
    return entry.referee(start, entry.rules.begin(start.players))
