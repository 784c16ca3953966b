"""What every kind of buzzer offers the game."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Edge:
    """A button went down or came up."""

    t: float  # on time.monotonic()
    key: str  # the button's lasting name: "gpio:17", "hub:3", "key:a", "pad:0:2"
    down: bool
    uncertainty: float = 0.0
    clock: str = ""  # see events.Press


@dataclass(frozen=True)
class Report:
    edges: list[Edge]
    until: float  # no later report will hold a press stamped before this
    trouble: tuple[str, ...] = ()  # what is wrong now, in words for the screen


@dataclass(frozen=True)
class Pod:
    """Two buttons and a lamp, as the kit wires them."""

    match: str
    nada: str
    lamp: str


class Buzzers(Protocol):
    """No method blocks or raises: a fault shows as `Report.trouble` until it mends."""

    @property
    def pods(self) -> tuple[Pod, ...]: ...

    def poll(self, now: float) -> Report: ...

    def light(self, lamps: Set[str]) -> None:
        """Light these lamps and put out the rest. Other devices' lamps are passed over."""

    def close(self) -> None: ...
