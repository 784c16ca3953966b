"""The leaderboard."""

from pi_app.flow.page import Item, Page
from pi_app.messages import msg
from pi_app.views.board import Board, BoardScene


class BoardPage(Page):
    title = msg("Leaderboard")

    def items(self) -> list[Item]:
        return [self.back_item()]

    def scene(self) -> BoardScene:
        return BoardScene(self.flow.latest(Board))
