"""The safe place, after a fault in the program itself."""

from pi_app.flow.page import Flow, Item, Page
from pi_app.messages import msg
from pi_app.views.effects import EndGame, ResumeGame


class ProblemPage(Page):
    title = msg("Something went wrong")

    def __init__(self, flow: Flow, report: str, in_game: bool) -> None:
        super().__init__(flow)
        self.note = msg("Sorry. What a bug report needs is kept in {folder}", folder=report)
        self._in_game = in_game

    def items(self) -> list[Item]:
        again = [Item(msg("Try to carry on"), self._try_again, "play")] if self._in_game else []
        return [*again, Item(msg("Menu"), self.back, "home")]

    def _try_again(self) -> None:
        self.flow.close(self)
        self.flow.ask(ResumeGame())

    def back(self) -> None:
        self.flow.ask(EndGame())
        super().back()
