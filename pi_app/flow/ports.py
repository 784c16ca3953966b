"""What the flow asks of the machine around it. `app` supplies these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pi_app.events import Color, Die, Event, Start
from pi_app.flow.settings import Settings
from pi_app.games.nada import Pile
from pi_app.referee.base import Referee


class Hands(Protocol):
    """The virtual table, as far as a player may handle it."""

    batch: int  # how many dice fit on it

    @property
    def asking(self) -> Mapping[str, int]:
        """Who has colours to choose before the next roll, and how many."""

    def choose(self, player: str, color: Color) -> None: ...
    def take(self, die: Die, now: float) -> None: ...
    def bank(self, player: str) -> Pile | None: ...
    def cup(self, player: str) -> Sequence[int]: ...
    def next_batch(self, now: float) -> None: ...


class Sitting(Protocol):
    """A game in progress. Its times count from `origin` on the machine's clock."""

    referee: Referee
    origin: float
    now: float
    held: bool
    by_hand: bool
    refusal: str

    @property
    def hands(self) -> Hands | None: ...

    @property
    def horizon(self) -> float:
        """The time up to which the referee has heard everything."""

    @property
    def pending(self) -> list[Event]:
        """Sent, and not yet heard."""

    def send(self, event: Event) -> None: ...
    def judge_by_hand(self, wanted: bool) -> None: ...


@dataclass(frozen=True)
class Board:
    """The history, as the screen shows it."""

    leaders: Sequence[Sequence[str]] = ()  # name, wins, games, accuracy, reaction
    records: Sequence[Sequence[str]] = ()  # title, name, figure
    names: Sequence[str] = ()
    bests: Mapping[str, float] = field(default_factory=dict)


class Studio(Protocol):
    """The real camera while it is being set up."""

    cameras: Sequence[tuple[str, str]]  # name and label
    searching: bool
    checks: Sequence[tuple[str, bool, str]]  # what, whether it is good, and advice
    corners: Sequence[
        tuple[float, float, float]
    ]  # the dice in view: x, y and size, as fractions of the frame

    def search(self) -> None: ...
    def lock(self) -> None: ...


class Classroom(Protocol):
    """Where new dice are taught."""

    groups: Sequence[tuple[str, int]]  # each symbol's name and number of examples
    rolls: int

    def begin(self) -> None: ...
    def rename(self, group: int, name: str) -> None: ...
    def merge(self, group: int, other: int) -> None: ...
    def split(self, group: int) -> None: ...
    def drop(self, group: int) -> None: ...
    def keep(self) -> None: ...


class Pod(Protocol):
    @property
    def match(self) -> str: ...
    @property
    def nada(self) -> str: ...
    @property
    def lamp(self) -> str: ...


class Machine(Protocol):
    settings: Settings
    appliance: bool

    @property
    def board(self) -> Board: ...
    @property
    def studio(self) -> Studio: ...
    @property
    def classroom(self) -> Classroom: ...
    @property
    def pods(self) -> Sequence[Pod]: ...

    def save(self) -> None: ...
    def sound(self, name: str) -> None: ...
    def buzz(self, seat: int) -> None: ...
    def begin(self, start: Start) -> Sitting: ...
    def end(self) -> None: ...
    def switch_off(self) -> None: ...
