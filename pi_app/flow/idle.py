"""The leaderboard, which is also what an idle machine shows."""

from pi_app.flow.flow import Flow
from pi_app.flow.page import Item, Page
from pi_app.flow.playing import GamePage


class BoardPage(Page):
    title = "Leaderboard"

    def items(self) -> list[Item]:
        return [self.back_item()]


class IdlePage(BoardPage):
    """Any button wakes it, and does nothing else."""

    is_a_list = False

    @property
    def dim(self) -> bool:
        return self.flow.now > self.opened + self.settings.idle

    def items(self) -> list[Item]:
        return [Item("Press any button", self.back, "play")]

    def key(self, key: str) -> bool:
        self.back()
        return True


def doze(flow: Flow) -> None:
    """When nobody has done anything for a while. A game is paused first, so that it can go on."""
    page = flow.page
    if flow.now - flow.touched > page.patience * flow.machine.settings.idle and not isinstance(
        page, IdlePage
    ):
        if isinstance(page, GamePage):
            page.back()
        flow.open(IdlePage(flow))
