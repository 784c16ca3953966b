"""Look again: any verdict of the game, with its picture."""

from functools import partial

from pi_app.flow.game_page import GamePage
from pi_app.flow.menu import Caution
from pi_app.flow.page import Item, Page
from pi_app.flow.verdicts import verdict_of
from pi_app.messages import msg
from pi_app.views.game import ReviewScene

SETTLED = 60.0  # the age of a verdict in which nothing moves any more


class ReviewPage(Page):
    title = msg("Look again")

    def __init__(self, game: GamePage) -> None:
        super().__init__(game.flow)
        self.game = game
        self.rulings = [
            ruling for ruling in game.sitting.referee.rulings if ruling.kind not in ("undo", "discard")
        ]
        self.index = len(self.rulings) - 1

    def items(self) -> list[Item]:
        words = self.game.overrulings(self.rulings[self.index]) if self.rulings else []
        overrule = Item(msg("Overrule"), partial(self._ask, words), "pen")
        return [
            Item(msg("Earlier"), partial(self._turn, -1), "back"),
            Item(msg("Later"), partial(self._turn, 1), "next"),
            Item(msg("Done"), self.back, "tick"),
            *([overrule] if words else []),
        ]

    def _ask(self, words: list[Item]) -> None:
        self.flow.open(
            Caution(self.flow, msg("What does the table say?"), words, self.rulings[self.index].headline)
        )

    def scene(self) -> ReviewScene:
        verdict = (
            verdict_of(self.rulings[self.index], self.game.flow.seats, self.game.sitting.tray, SETTLED)
            if self.rulings
            else None
        )
        return ReviewScene(verdict, self.index + 1, len(self.rulings))

    def _turn(self, step: int) -> None:
        self.index = (self.index + step) % max(len(self.rulings), 1)
