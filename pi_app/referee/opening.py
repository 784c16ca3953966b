"""Which kind of wait a call opens."""

from pi_app.events import Start, Still, matches
from pi_app.games.nada import NadaGame
from pi_app.referee.claims import Claim
from pi_app.referee.rulings import Call
from pi_app.referee.table import Table
from pi_app.referee.version_1 import Version1Claim
from pi_app.referee.waits import ByHand, Mistake, PileChoice, Wait


def wait_for(call: Call, roll: Still | None, game: NadaGame, start: Start, table: Table) -> Wait:
    kind: type[Wait]
    if roll is None:
        kind = ByHand
    elif bool(matches(roll.dice)) != (call.button == "match"):
        kind = Mistake
    elif call.button == "nada":
        kind = PileChoice
    else:
        kind = Version1Claim if start.version == 1 else Claim
    return kind(call, roll, game, start, table)
