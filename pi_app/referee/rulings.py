"""What the referee says, with the proof."""

from dataclasses import dataclass
from typing import Literal

from pi_app.events import Button, Roll, Still
from pi_app.games.game import dice_words
from pi_app.games.liars_dice import Wager

Kind = Literal["match", "nada", "wrong", "tie", "void", "undo", "discard", "bid-true", "bid-false"]


@dataclass
class Call:
    """The press that came first. The runner-up may be learnt after the ruling."""

    player: str
    button: Button
    t: float  # with the player's handicap added
    reaction: float | None  # from the roll going live to the press
    shaken: bool  # was the table moving?
    runner_up: str = ""
    lead: float = 0.0
    blind: bool = False  # made before the caller can have searched, so it sets no record


@dataclass(frozen=True)
class Ruling:
    t: float
    kind: Kind
    player: str = ""
    dice: int | None = None
    why: str = ""
    proof: Still | None = None
    ringed: Roll = ()
    call: Call | None = None
    bid: Wager | None = None
    chance: float = 0.0  # of the bid, before anybody looked
    overruled: bool = False  # the table gave it, in place of the referee's

    def as_json(self) -> dict[str, object]:
        line = {"t": round(self.t, 6), "ruling": self.kind, "player": self.player or None, "dice": self.dice}
        return {key: value for key, value in line.items() if value is not None}

    def __str__(self) -> str:
        dice = dice_words(self.dice or 0)
        return {
            "match": f"Match! {self.player} wins {dice}",
            "nada": f"Nada! {self.player} wins {dice}",
            "wrong": f"Wrong call by {self.player}",
            "tie": "Too close to call",
            "void": "No call, no penalty",
            "undo": "Taken back",
            "discard": f"{dice.capitalize()} discarded",
            "bid-true": f"True! {self.player} loses a die",
            "bid-false": f"Bluff! {self.player} loses a die",
        }[self.kind]
