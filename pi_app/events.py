"""The words that every part shares. An event is one line of a game's log."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from pi_app.messages import Text

Color = Literal["orange", "white", "other"]
Button = Literal["match", "nada"]
Level = Literal["easy", "fair", "sharp"]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Span = Annotated[float, Meta(ge=0, le=60)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Tray = tuple[Fraction, Fraction, Fraction, Fraction]  # left, top, right and bottom, in the frame

COLORS: tuple[Color, Color] = ("orange", "white")
WHOLE: Tray = (0.0, 0.0, 1.0, 1.0)
LOG_VERSION = 2


class Refused(Exception):
    """Bad input. The message is for the user: it names the file, the line and the cause."""

    @property
    def message(self) -> Text:
        text: Text = self.args[0]
        return text


class Newer(Refused):
    """A later version of the program wrote the file. It is not damaged, so it is left where it is."""


class Die(Struct, frozen=True, omit_defaults=True):
    """The centre and width of a die's top face, in pixels, and what it shows.

    A die that is being followed has an `id`, which it keeps for as long as it lies in its place.
    """

    x: float
    y: float
    size: float
    color: Color
    face: str
    id: int = 0


Roll = tuple[Die, ...]


class Expected(NamedTuple):
    """How many dice a game has in play, and how many of them are orange, as far as it knows."""

    dice: int | None = None
    orange: int | None = None


ANY_DICE = Expected()


def matches(dice: Roll) -> list[str]:
    """The symbols that show on both colours."""
    orange, white = ({die.face for die in dice if die.color == color} for color in COLORS)
    return sorted(orange & white)


def right_call(dice: Roll) -> Literal["match", "nada", "one-color", "empty"]:
    if not dice:
        return "empty"
    if not set(COLORS) <= {die.color for die in dice}:
        return "one-color"
    return "match" if matches(dice) else "nada"


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    t: Seconds


class Moving(Event, frozen=True):
    """Dice are covered, or on the move."""


class Still(Event, frozen=True):
    """The table has lain like this since `t`."""

    dice: Roll
    picture: str = ""


class Unsure(Event, frozen=True):
    """The table lies still but cannot be read. `dice` are the ones in doubt."""

    reason: str
    dice: Roll = ()


class Blind(Event, frozen=True):
    """There is no camera, until the next sight."""


Sight = Moving | Still | Unsure | Blind


class Places(Event, frozen=True):
    """What has become of the latest still table's dice, by id. Any other lies in its place, left alone."""

    touched: tuple[int, ...] = ()  # in its place, with a finger at it
    covered: tuple[int, ...] = ()
    moved: tuple[int, ...] = ()  # on the table, but not in its place
    gone: tuple[int, ...] = ()
    hands: bool = False  # is anything else reaching into the picture?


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


class Times(Struct, frozen=True):
    """In seconds. A log that leaves one out means these values, so they never change."""

    tie_window: Span = 0.001
    live_under_hand: Span = 2.0
    early_press: Span = 0.5
    topple_wait: Span = 2.0
    double_slap: Span = 0.3
    claim: Span = 2.0
    picker: Span = 8.0
    hand: Span = 8.0
    gentle_wait: Span = 3.0
    late_start: Span = 3.0


class Handicap(Struct, frozen=True):
    delay: Span = 0.0
    extra_claim: Span = 0.0
    picker: bool = False  # may name symbols on the screen, also at a real table


class Start(Event, frozen=True, omit_defaults=False):
    version: int
    game: str
    players: tuple[str, ...]
    games: Annotated[int, Meta(ge=1, le=99)] = 1
    bids: Literal["tracked", "spoken"] = "tracked"
    gentle: bool = False
    times: Times = Times()
    rival_wait: Span = 0.0  # for a press from a device that times less finely than the first one's
    handicaps: dict[str, Handicap] = field(default_factory=dict)
    bots: dict[str, Level] = field(default_factory=dict)
    table: Literal["real", "virtual"] = "real"
    id: str = ""  # the game's name in the history

    def handicap(self, player: str) -> Handicap:
        return self.handicaps.get(player, Handicap())


class Picker(Event, frozen=True):
    player: str


class Pick(Event, frozen=True):
    player: str
    face: str


class Result(Event, frozen=True):
    """With no camera, the players say whether the call was right, and how many dice it won."""

    right: bool
    orange: int = 0
    white: int = 0


class Overrule(Event, frozen=True):
    """The table says how the latest call really went. `orange` and `white` are as in a result."""

    call: Literal["right", "wrong", "void"]
    orange: int = 0
    white: int = 0


class Bid(Event, frozen=True):
    player: str
    count: int
    face: int
    wild: bool = True


class Challenge(Event, frozen=True):
    """With spoken bids it carries the bid that is challenged."""

    player: str
    count: int | None = None
    face: int | None = None
    wild: bool = True


class Count(Event, frozen=True):
    """How many dice count for the challenged bid."""

    dice: int


class Recount(Event, frozen=True):
    """The players correct the count of the challenge that was just judged."""

    dice: int


class Lost(Event, frozen=True):
    """The table goes on without a die: of this colour in Nada!, of this player in Liar's Dice."""

    color: Color = "other"
    player: str = ""


class Join(Event, frozen=True):
    """A latecomer, who plays from the next round."""

    player: str


class Leave(Event, frozen=True):
    player: str


class Undo(Event, frozen=True):
    pass


class Tick(Event, frozen=True):
    """Only time passed."""


class Pause(Event, frozen=True):
    """If a `player` held both buttons, the first went down at `since`, and the other `gap` later."""

    player: str = ""
    since: Seconds = 0.0
    gap: Seconds = 0.0


class Resume(Event, frozen=True):
    """Play goes on, after a pause or a restart."""


class End(Event, frozen=True):
    """The players gave the game up, so it is not resumed."""


Line = (
    Start | Sight | Places | Press | Picker | Pick | Result | Overrule | Bid | Challenge | Count | Recount
    | Lost | Join | Leave | Undo | Tick | Pause | Resume | End
)  # fmt: skip
