"""The end of a game."""

from pi_app.flow.game_page import SLAP, GamePage
from pi_app.flow.page import Item, Page
from pi_app.flow.review import ReviewPage
from pi_app.flow.starting import play
from pi_app.messages import msg
from pi_app.views.game import WinnerScene


class WinnerPage(Page):
    def __init__(self, game: GamePage) -> None:
        super().__init__(game.flow)
        self.game, self._winners = game, game.sitting.referee.winners
        self.title, self.note = game.result()
        self.flow.cue("win" if self._winners else "void", self.title)

    def items(self) -> list[Item]:
        return [
            Item(msg("Rematch"), self._rematch, "play"),
            Item(msg("Look again"), lambda: self.flow.open(ReviewPage(self.game)), "eye"),
            *([Item(msg("Undo"), self.undo, "undo")] if self.game.can_undo else []),
            Item(msg("Menu"), self.back, "home"),
        ]

    def scene(self) -> WinnerScene:
        badges = tuple(map(self.flow.seats.badge, self._winners))
        return WinnerScene(badges, self.game.standings(self.game.scores_by_game))

    def lit(self) -> set[str]:
        return set(self._winners) if self.flow.now % 0.6 < 0.4 else set()

    def choose(self, index: int | None = None) -> None:
        if self.flow.now > self.opened + SLAP:
            super().choose(index)

    def _rematch(self) -> None:
        self.game.leave()
        play(self.flow)

    def undo(self) -> None:
        self.game.undo()
        self.flow.close(self)

    def back(self) -> None:
        self.game.leave()
