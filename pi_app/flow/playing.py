"""What the pages of every game share, and the pages that open from them."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_app.events import Event, Leave, Pause, Resume, Undo
from pi_app.flow.flow import Flow
from pi_app.flow.page import Caution, Item, Page
from pi_app.flow.ports import Sitting
from pi_app.flow.settings import Player
from pi_app.flow.sound import sound_items
from pi_app.games.practice import UNTIMED_CALL, WRONG_CALL, Practice
from pi_app.referee.base import Referee
from pi_app.referee.nada import NadaReferee
from pi_app.referee.rulings import Ruling

LAST_VERDICT = 3.0  # seconds before the winner is shown
SLAP = 0.6  # a page that comes by itself ignores presses that were meant for the one before


def search_time(referee: Referee) -> float:
    """The practice clock: it runs only while a roll is live."""
    assert isinstance(referee, NadaReferee)
    calls = [(ruling.call.reaction, ruling.kind == "wrong") for ruling in referee.standing if ruling.call]
    searches = ((UNTIMED_CALL if took is None else took) + WRONG_CALL * wrong for took, wrong in calls)
    return referee.abandoned + sum(searches)


class GamePage(Page):
    patience = 5

    def __init__(self, flow: Flow, sitting: Sitting, again: Callable[[], None]) -> None:
        super().__init__(flow)
        self.sitting, self.start, self.again = sitting, sitting.referee.start, again
        self.people = [name for name in self.start.players if name not in self.start.bots]
        self.best = self.machine.board.bests.get(self.start.players[0])  # before this game
        self.question: tuple[str, Sequence[Item]] | None = None
        self._over_at: float | None = None
        self._typed = ""
        seated = {player.name: player for player in self.settings.players if player.bot == "no"}
        if not seated.keys() >= set(self.people):  # a game that was resumed with other settings
            self.guests = [seated.get(name) or Player(name) for name in self.people]

    def ask(self, title: str, items: Sequence[Item], cursor: int = 0) -> None:
        self.question, self.cursor = (title, items), cursor

    def ask_number(
        self, title: str, numbers: Sequence[int], then: Callable[[int], None], first: int = 0
    ) -> None:
        items = [Item(str(number), partial(then, number)) for number in numbers]
        self.ask(
            title,
            [*items, Item("Back", self.forget, "back")],
            numbers.index(first) if first in numbers else 0,
        )
        self._typed = ""

    def forget(self) -> None:
        self.question, self.cursor = None, 0

    def type(self, text: str) -> None:
        """Digits move to the item with that number."""
        labels = [item.label for item in self.items()]
        for typed in (self._typed + text, text):
            if typed.isdigit() and typed in labels:
                self._typed, self.cursor = typed, labels.index(typed)
                return

    def send(self, event: Event) -> None:
        self.forget()
        self.sitting.send(event)

    @property
    def verdict(self) -> Ruling | None:
        """The latest ruling, while it is the news."""
        raise NotImplementedError

    def lost_items(self) -> list[Item]:
        raise NotImplementedError

    def pause_items(self) -> list[Item]:
        return []

    def undo(self) -> None:
        self._over_at = None
        self.send(Undo(self.sitting.now))

    def back(self) -> None:
        if not self.sitting.referee.over:
            self.send(Pause(self.sitting.now))
            self.flow.open(PausePage(self))

    def leave(self) -> None:
        self.machine.end()
        self.flow.close(self)

    def update(self) -> None:
        if self.sitting.refusal:
            self.flow.refuse(self.sitting.refusal)
            self.sitting.refusal = ""
        if not self.sitting.referee.over or any(isinstance(event, Undo) for event in self.sitting.pending):
            self._over_at = None
        elif self._over_at is None:
            self._over_at = self.flow.now
        elif self.flow.now > self._over_at + LAST_VERDICT and not self.lingers:
            self.show_winner()

    @property
    def lingers(self) -> bool:
        """Are people still busy with the last verdict?"""
        return False

    def show_winner(self) -> None:
        self.machine.sound("win")
        self.flow.open(WinnerPage(self))


class PausePage(Page):
    title = "Paused"

    def __init__(self, game: GamePage, note: str = "") -> None:
        super().__init__(game.flow)
        referee = game.sitting.referee
        best = sorted(referee.scores.items(), key=lambda score: -score[1])[:4]
        scores = ", ".join(f"{name} {score}" for name, score in best)
        self.game, self.note = game, "  ·  ".join(filter(None, (note, str(referee.game.title), scores)))
        self._given = len(referee.rulings)

    def items(self) -> list[Item]:
        game, referee = self.game, self.game.sitting.referee
        items = [Item("Carry on", self.back, "play"), Item("Undo", self.undo, "undo")]
        if any(ruling.kind != "undo" for ruling in referee.rulings):
            items.append(Item("Look again", lambda: self.flow.open(ReviewPage(game)), "eye"))
        if not game.sitting.hands:
            items.append(
                Item("A die is lost", lambda: self._ask("Go on without which die?", game.lost_items()), "ask")
            )
        if len(referee.game.players) > 1:
            items.append(Item("Somebody leaves", lambda: self._ask("Who leaves?", self._leavers()), "people"))
        ending = Caution(self.flow, "End this game?", [Item("Yes, end it", game.leave, "cross")])
        return [
            *items,
            *game.pause_items(),
            *sound_items(self.machine),
            Item("End the game", lambda: self.flow.open(ending), "cross"),
        ]

    def _leavers(self) -> list[Item]:
        def leave(name: str) -> None:
            self.game.send(Leave(self.game.sitting.now, name))

        seat = self.game.start.players.index
        return [
            Item(name, partial(leave, name), f"seat:{seat(name)}")
            for name in self.game.sitting.referee.game.players
        ]

    def _ask(self, title: str, items: list[Item]) -> None:
        def answer(item: Item) -> None:
            item.act()
            self.back()

        self.flow.open(Caution(self.flow, title, [Item(i.label, partial(answer, i), i.icon) for i in items]))

    def undo(self) -> None:
        """If pausing voided a call, that was the one to take back."""
        if not any(ruling.kind == "void" for ruling in self.game.sitting.referee.rulings[self._given :]):
            self.game.undo()
        self.back()

    def back(self) -> None:
        self.game.send(Resume(self.game.sitting.now))
        super().back()


class ReviewPage(Page):
    """Any verdict of the game, with its picture."""

    def __init__(self, game: GamePage) -> None:
        super().__init__(game.flow)
        self.game = game
        self.rulings = [
            ruling for ruling in game.sitting.referee.rulings if ruling.kind not in ("undo", "discard")
        ]
        self.index = len(self.rulings) - 1

    def items(self) -> list[Item]:
        return [
            Item("Earlier", partial(self._turn, -1), "back"),
            Item("Later", partial(self._turn, 1), "next"),
            Item("Done", self.back, "tick"),
        ]

    def _turn(self, step: int) -> None:
        self.index = (self.index + step) % max(len(self.rulings), 1)


class WinnerPage(Page):
    def __init__(self, game: GamePage) -> None:
        super().__init__(game.flow)
        self.game, self.referee = game, game.sitting.referee
        winners = self.referee.winners
        self.title = f"{winners[0]} wins!" if len(winners) == 1 else "A shared win!"
        if isinstance(self.referee.game, Practice):
            seconds, best = search_time(self.referee), game.best
            self.title = f"{seconds:.1f} seconds"
            self.note = (
                "A personal best!" if best is None or seconds < best else f"Your best is {best:.1f} seconds"
            )

    def items(self) -> list[Item]:
        return [
            Item("Rematch", self._rematch, "play"),
            Item("Look again", lambda: self.flow.open(ReviewPage(self.game)), "eye"),
            Item("Undo", self.undo, "undo"),
            Item("Menu", self.back, "home"),
        ]

    def choose(self, index: int | None = None) -> None:
        if self.flow.now > self.opened + SLAP:
            super().choose(index)

    def _rematch(self) -> None:
        self.game.leave()
        self.game.again()

    def undo(self) -> None:
        self.game.undo()
        self.flow.close(self)

    def back(self) -> None:
        self.game.leave()

    def lamps(self) -> set[str]:
        lamps = self.flow.seats.lamps
        return {lamps[name] for name in self.referee.winners if name in lamps and self.flow.now % 0.6 < 0.4}
