"""Who plays: names, bots and handicaps."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count
from string import ascii_uppercase

from pi_app.events import Refused
from pi_app.flow.flow import Flow
from pi_app.flow.page import Item, Page, following
from pi_app.flow.settings import LONGEST_NAME, Player, Settings

BOTS = ("Robo", "Bolt", "Chip", "Gizmo", "Sprocket", "Widget")


def add_player(settings: Settings, bot: bool = False) -> Player:
    taken = {player.name.casefold() for player in settings.players}
    numbered = (f"{'Bot' if bot else 'Player'} {n}" for n in count(1))
    name = next(name for name in chain(BOTS if bot else (), numbered) if name.casefold() not in taken)
    settings.players.append(Player(name, "fair" if bot else "no"))
    return settings.players[-1]


def describe(player: Player) -> str:
    if player.bot != "no":
        return f"{player.bot.title()} bot"
    return "Handicap" if player.delay or player.extra_claim else ""


class PlayersPage(Page):
    title = "Who is playing?"

    def items(self) -> list[Item]:
        players = [
            Item(player.name, partial(self._edit, player), f"seat:{n}", describe(player))
            for n, player in enumerate(self.settings.players)
        ]
        adders = [Item("Add a person", self._add_person, "plus"), Item("Add a bot", self._add_bot, "bot")]
        return [*players, *adders, self.back_item("Done")]

    def _edit(self, player: Player) -> None:
        self.flow.open(PlayerPage(self.flow, player))

    def _add_person(self) -> None:
        player = add_player(self.settings)
        self.machine.save()
        PlayerPage(self.flow, player).rename()

    def _add_bot(self) -> None:
        add_player(self.settings, bot=True)
        self.machine.save()


class PlayerPage(Page):
    note = "A delay holds back a quick player's presses. More time to claim helps small hands"

    def __init__(self, flow: Flow, player: Player) -> None:
        super().__init__(flow)
        self.player = player

    def update(self) -> None:
        self.title = self.player.name

    def items(self) -> list[Item]:
        player = self.player
        return [
            Item("Name", self.rename, "pen", player.name),
            Item(
                "Played by",
                partial(self._next, "bot", ("no", "easy", "fair", "sharp")),
                "bot",
                "A person" if player.bot == "no" else describe(player),
            ),
            Item(
                "Delay",
                partial(self._next, "delay", (0.0, 0.25, 0.5, 1.0, 2.0)),
                "wait",
                f"{player.delay:g} s" if player.delay else "None",
            ),
            Item(
                "Time to claim",
                partial(self._next, "extra_claim", (0.0, 1.0, 2.0, 4.0, 8.0)),
                "hand",
                f"{self.settings.times.claim + player.extra_claim:g} s",
            ),
            Item("Remove", self._remove, "cross"),
            self.back_item("Done"),
        ]

    def _next(self, name: str, choices: Sequence[object]) -> None:
        setattr(self.player, name, following(getattr(self.player, name), choices))
        self.machine.save()

    def rename(self) -> None:
        playing = {player.name.casefold() for player in self.settings.players}
        recent = [name for name in self.machine.board.names if name.casefold() not in playing]
        self.flow.open(NamePage(self.flow, self.player.name, self._named, recent[:4]))

    def _named(self, name: str) -> None:
        if any(p is not self.player and p.name.casefold() == name.casefold() for p in self.settings.players):
            raise Refused(f"somebody is called {name} already")
        self.player.name = name
        self.machine.save()

    def _remove(self) -> None:
        self.settings.players[:] = [player for player in self.settings.players if player is not self.player]
        self.machine.save()
        self.back()


class NamePage(Page):
    """A name is typed, spelt with the buzzers, or taken from those who played before."""

    title = "What name?"

    def __init__(self, flow: Flow, old: str, then: Callable[[str], None], recent: Sequence[str] = ()) -> None:
        super().__init__(flow)
        self.old, self.text, self.recent, self._then = old, "", recent, then

    def items(self) -> list[Item]:
        return [
            Item("Done", lambda: self._done(self.text), "tick"),
            *(Item(name, partial(self._done, name), "people") for name in self.recent),
            *(Item(letter, partial(self._spell, letter)) for letter in ascii_uppercase),
            Item("Space", partial(self.type, " ")),
            Item("Rub out", self.undo, "back"),
        ]

    def key(self, key: str) -> bool:
        """Letters are typed here, whatever they do elsewhere."""
        return key == "key:space" or (key.startswith("key:") and len(key) == len("key:a"))

    def type(self, text: str) -> None:
        if self.flow.now > self.opened:  # not the letter of the key that opened this page
            self.text = (self.text + "".join(filter(str.isprintable, text)))[:LONGEST_NAME]

    def _spell(self, letter: str) -> None:
        self.type(letter.lower() if self.text[-1:].strip() else letter)

    def undo(self) -> None:
        self.text = self.text[:-1]

    def _done(self, name: str) -> None:
        self._then(" ".join(name.split())[:LONGEST_NAME] or self.old)
        self.back()
