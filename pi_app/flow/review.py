"""Look again: any verdict of the game, with its picture."""

from functools import partial

from pi_app.flow.game_page import GamePage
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
        return [
            Item(msg("Earlier"), partial(self._turn, -1), "back"),
            Item(msg("Later"), partial(self._turn, 1), "next"),
            Item(msg("Done"), self.back, "tick"),
        ]

    def scene(self) -> ReviewScene:
        verdict = (
            verdict_of(self.rulings[self.index], self.game.sitting.tray, SETTLED) if self.rulings else None
        )
        return ReviewScene(verdict, self.index + 1, len(self.rulings))

    def _turn(self, step: int) -> None:
        self.index = (self.index + step) % max(len(self.rulings), 1)
