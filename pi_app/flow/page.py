"""A place where the players can be. Most are a list: NADA moves on, and MATCH chooses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from pi_app.flow.seats import Buzz
from pi_app.flow.settings import Player

if TYPE_CHECKING:
    from pi_app.flow.flow import Flow

Action = Callable[[], object]
T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    label: str
    act: Action
    icon: str = ""
    value: str = ""


class Page:
    title = ""
    note = ""
    patience = 1  # how many times the idle time it waits for somebody
    uses_camera = False
    is_a_list = True  # does NADA move on, and MATCH choose?
    guests: Sequence[Player] = ()  # who has the seats here, if not the players of the settings

    def __init__(self, flow: "Flow") -> None:
        self.flow, self.machine, self.settings = flow, flow.machine, flow.machine.settings
        self.cursor = 0
        self.opened = flow.now

    def items(self) -> Sequence[Item]:
        return ()

    def back_item(self, label: str = "Back") -> Item:
        return Item(label, self.back, "back")

    def move(self, step: int) -> None:
        if items := self.items():
            self.cursor = (self.cursor + step) % len(items)
            self.machine.sound("move")

    def choose(self, index: int | None = None) -> None:
        items = self.items()
        self.cursor = min(self.cursor if index is None else index, max(len(items) - 1, 0))
        if items and self.cursor >= 0:
            self.machine.sound("choose")
            items[self.cursor].act()

    def press(self, buzz: Buzz) -> None:
        if buzz.button == "match":
            self.choose()
        else:
            self.move(1)

    def key(self, key: str) -> bool:
        """Any button at all, before it is given a meaning. Says whether the page used it."""
        return False

    def type(self, text: str) -> None:
        pass

    def back(self) -> None:
        self.flow.close(self)

    def hold_both(self, player: str, since: float) -> None:
        self.back()

    def undo(self) -> None:
        self.back()

    def update(self) -> None:
        pass

    def lamps(self) -> set[str]:
        return set()

    @property
    def scrolls(self) -> bool:
        """Does holding NADA keep moving on?"""
        return len(self.items()) > 6


class Menu(Page):
    """A question with a few answers."""

    def __init__(self, flow: "Flow", title: str, items: Sequence[Item], note: str = "") -> None:
        super().__init__(flow)
        self.title, self.note, self._items = title, note, items

    def items(self) -> Sequence[Item]:
        return [*self._items, self.back_item()]

    def choose(self, index: int | None = None) -> None:
        self.back()
        super().choose(index)


class Caution(Menu):
    """It opens on Back, so that one slap too many does no harm."""

    def __init__(self, flow: "Flow", title: str, items: Sequence[Item]) -> None:
        super().__init__(flow, title, items)
        self.cursor = len(items)


def following(value: T, choices: Sequence[T]) -> T:
    """The choice after this one, going round."""
    return choices[(choices.index(value) + 1) % len(choices)] if value in choices else choices[0]
