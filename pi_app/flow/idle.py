"""What a machine shows when nobody is at it."""

from pi_app.flow.page import Flow, Item, Page
from pi_app.messages import msg
from pi_app.views.board import Board
from pi_app.views.menus import IdleScene


class IdlePage(Page):
    """Any button wakes it, and does nothing else."""

    title = msg("Leaderboard")
    is_a_list = False

    @property
    def dim(self) -> bool:
        return self.flow.now > self.opened + self.settings.idle

    def items(self) -> list[Item]:
        return [Item(msg("Press any button"), self.back, "play")]

    def scene(self) -> IdleScene:
        return IdleScene(self.flow.latest(Board), self.dim)

    def key(self, key: str) -> bool:
        self.back()
        return True


def rest_if_idle(flow: Flow) -> None:
    """A game is paused first, so that it can go on."""
    page = flow.page
    if flow.now - flow.touched > page.patience * flow.settings.idle and not isinstance(page, IdlePage):
        if page.is_a_game:
            page.back()
        flow.open(IdlePage(flow))
