"""The first page, the choice of game, and the way into a game."""

from functools import partial

from pi_app.events import Refused
from pi_app.flow.flow import Flow
from pi_app.flow.idle import BoardPage
from pi_app.flow.liars import LiarsPage
from pi_app.flow.nada import NadaPage
from pi_app.flow.page import Caution, Item, Page, following
from pi_app.flow.players import PlayersPage
from pi_app.flow.playing import GamePage
from pi_app.flow.ports import Sitting
from pi_app.flow.setup import SetupPage
from pi_app.games import GAMES
from pi_app.referee import referee_for
from pi_app.referee.liars import LiarsReferee


def play(flow: Flow) -> None:
    """Begins a game with the settings as they are. One that is new to this machine explains itself first."""
    settings = flow.machine.settings
    start = settings.start()
    game = referee_for(start).game
    if start.bots and game.secrets and start.table == "real":
        raise Refused(f"bots cannot keep dice secret, so they play {game.title} on the virtual table only")
    if start.game in settings.explained:
        sit_down(flow, flow.machine.begin(start))
    else:
        flow.open(HowToPage(flow))


def sit_down(flow: Flow, sitting: Sitting) -> GamePage:
    kind = LiarsPage if isinstance(sitting.referee, LiarsReferee) else NadaPage
    page = kind(flow, sitting, partial(play, flow))
    flow.open(page)
    return page


class HomePage(Page):
    title = "Dice Referee"

    def items(self) -> list[Item]:
        flow, settings = self.flow, self.settings
        series = f" × {games}" if (games := settings.start().games) > 1 else ""
        items = [
            Item("Play", partial(play, flow), "play"),
            Item(
                "Game", lambda: flow.open(GamesPage(flow)), "roll", str(GAMES[settings.game].title) + series
            ),
            Item("Players", lambda: flow.open(PlayersPage(flow)), "people", str(len(settings.players))),
            Item("Leaderboard", lambda: flow.open(BoardPage(flow)), "trophy"),
            Item("Set up", lambda: flow.open(SetupPage(flow)), "gear"),
        ]
        if not self.machine.appliance:
            return [*items, Item("Quit", self.machine.switch_off, "cross")]
        sure = Caution(flow, "Switch off?", [Item("Yes, switch off", self.machine.switch_off, "cross")])
        return [*items, Item("Switch off", lambda: flow.open(sure), "cross")]


class GamesPage(Page):
    title = "Which game?"

    def items(self) -> list[Item]:
        settings = self.settings
        games = [
            Item(str(game.title), partial(self._choose, name), f"game:{name}", str(game.seats()))
            for name, game in GAMES.items()
        ]
        return [
            *games,
            Item(
                "Nada! series",
                partial(self._set, "games", following(settings.games, (1, 2, 3, 5))),
                "trophy",
                f"{settings.games} games" if settings.games > 1 else "Off",
            ),
            Item(
                "Gentle penalty",
                partial(self._set, "gentle", not settings.gentle),
                "heart",
                "On" if settings.gentle else "Off",
            ),
            Item(
                "Bids at a real table",
                partial(self._set, "bids", following(settings.bids, ("spoken", "tracked"))),
                "pips:5",
                settings.bids.title(),
            ),
            Item(
                "How to play",
                lambda: self.flow.open(HowToPage(self.flow, then_play=False)),
                "ask",
                str(GAMES[settings.game].title),
            ),
            self.back_item(),
        ]

    def _set(self, name: str, value: object) -> None:
        setattr(self.settings, name, value)
        self.machine.save()

    def _choose(self, game: str) -> None:
        self._set("game", game)
        self.back()
        self.flow.page.cursor = 0


class HowToPage(Page):
    """Three pictures, which the screen has for each game."""

    def __init__(self, flow: Flow, then_play: bool = True) -> None:
        super().__init__(flow)
        self.title, self._then_play = f"How to play {GAMES[self.settings.game].title}", then_play

    def items(self) -> list[Item]:
        return (
            [Item("Let's play", self._play, "play"), self.back_item()]
            if self._then_play
            else [self.back_item()]
        )

    def _play(self) -> None:
        self.settings.explained.append(self.settings.game)
        self.machine.save()
        self.back()
        play(self.flow)
