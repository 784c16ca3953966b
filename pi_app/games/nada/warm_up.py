"""The warm-up teaches Nada! by one match and one Nada at the virtual table, with nothing to lose."""

from dataclasses import dataclass, replace
from typing import Self

import msgspec

from pi_app.core.dice import COLORS, BoxContents
from pi_app.core.events import Start, Times
from pi_app.core.messages import Text, msg
from pi_app.core.rulings import Ruling
from pi_app.core.settings import Settings
from pi_app.games.nada import options
from pi_app.games.nada.dealers.classic import NadaDealer
from pi_app.games.nada.pages.page import NadaPage
from pi_app.games.nada.rules.base import NadaGame, Pile
from pi_app.ui.menus.starting import play
from pi_app.ui.navigation.menu import Menu
from pi_app.ui.navigation.page import Item
from pi_app.views.game import Banner
from pi_app.virtual.box import PICTURES
from pi_app.virtual.table import Cube

EACH = 3  # dice of each colour
UNHURRIED = Times(claim=30, picker=30, hand=30)


@dataclass(frozen=True, kw_only=True)
class WarmUp(NadaGame):
    name = "warm-up"
    title = msg("Warm-up")
    fewest = 1
    series = False
    rounds = 2

    def set_out(self) -> Self:
        return replace(self, pile=Pile(EACH, EACH))

    @property
    def over(self) -> bool:
        return super().over or not self.pile.size

    def moved_on(self) -> Self:
        return replace(self, round=2).set_out() if self.round == 1 else replace(self, pile=Pile())

    def wrong(self, player: str) -> Self:
        return self


class WarmUpDealer(NadaDealer):
    def _in_play(self) -> list[Cube]:
        """Return loaded dice: they show one match in the first round, and none in the second."""
        faces = self._random.sample(PICTURES, 2 * EACH)
        if self._referee.game.round == 1:
            faces[EACH] = faces[0]
        return [Cube(COLORS[n // EACH], [face]) for n, face in enumerate(faces)]


class WarmUpPage(NadaPage):
    @property
    def can_undo(self) -> bool:
        return False

    def prompt(self) -> Banner:
        if not self.state.live:
            return super().prompt()
        if self.referee.game.round == 2:
            how = msg("If no picture is on both colours, press NADA")
            return Banner("live", "eye", msg("No match this time?"), (how,))
        if self.flow.appliance or len(self.people) > 1:
            how = msg("One picture is on both colours. Found it? Press MATCH")
        else:
            how = msg("One picture is on both colours. Click it, or press MATCH")
        return Banner("live", "eye", msg("Find the match"), (how,))

    def update_round_banner(self) -> None:
        """Show none, because the two rolls are no real rounds."""

    def progress(self) -> tuple[Text, ...]:
        return (WarmUp.title,)

    def announce(self, ruling: Ruling) -> None:
        if ruling.kind == "wrong":
            self.flow.cue("void", msg("No harm done. Try again"))
        else:
            super().announce(ruling)

    def back(self) -> None:
        skip = Item(msg("Skip the warm-up"), self.show_winner, "next")
        self.flow.open(Menu(self.flow, WarmUp.title, [skip]))

    def hold_both(self, player: str, since: float, gap: float) -> None:
        self.back()

    def show_winner(self) -> None:
        """Nobody wins a warm-up: the game that it was for begins."""
        self.leave()
        self.flow.cue(says=msg("Now for a real game!"))
        self.flow.notify(msg("Now for a real game!"))
        play(self.flow)


def configure(start: Start, settings: Settings) -> Start:
    """The bots wait, nobody is held back, and there is no hurry."""
    people = tuple(name for name in start.players if name not in start.bots)
    return msgspec.structs.replace(
        options.configure(start, settings),
        players=people,
        bots={},
        handicaps={},
        table="virtual",
        box=BoxContents(),
        times=UNHURRIED,
        strict=False,
    )
