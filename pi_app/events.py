"""The words that every part shares. An event is one line of a game's log."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Color = Literal["orange", "white", "other"]
Button = Literal["match", "nada"]
Verdict = Literal["match", "nada", "one-color", "empty"]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]

COLORS: tuple[Color, Color] = ("orange", "white")


class Refused(Exception):
    """Bad input. The message is for the user: it names the file, the line and the cause."""


class Die(Struct, frozen=True):
    """The centre and width of a die's top face, in pixels, and what it shows."""

    x: float
    y: float
    size: float
    color: Color
    face: str


Roll = tuple[Die, ...]


def matches(dice: Roll) -> list[str]:
    """The symbols that show on both colours."""
    orange, white = ({die.face for die in dice if die.color == color} for color in COLORS)
    return sorted(orange & white)


def verdict(dice: Roll) -> Verdict:
    if not dice:
        return "empty"
    if not set(COLORS) <= {die.color for die in dice}:
        return "one-color"
    return "match" if matches(dice) else "nada"


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    t: Seconds


class Moving(Event, frozen=True):
    """A hand or rolling dice are in view."""


class Still(Event, frozen=True):
    """The table has lain like this since `t`."""

    dice: Roll
    picture: str = ""


class Unsure(Event, frozen=True):
    """The table lies still but cannot be read. `dice` are the ones in doubt."""

    reason: str
    dice: Roll = ()


Sight = Moving | Still | Unsure


class Press(Event, frozen=True):
    """`t` may be `uncertainty` off, except against a press that the same named `clock` stamped."""

    player: str
    button: Button
    uncertainty: Seconds = 0.0
    clock: str = ""


def tie_window(first: Press, second: Press, least: float) -> float:
    """How close two presses must be for nobody to know which came first."""
    same_clock = first.clock and first.clock == second.clock
    return least if same_clock else max(least, first.uncertainty + second.uncertainty)
