"""Playing a Nada! game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, cast

from pi_app.events import COLORS, Color, Die, Lost, Moving, Pick, Picker, Press, Refused, Result, Still
from pi_app.flow.page import Item
from pi_app.flow.playing import SLAP, GamePage
from pi_app.flow.seats import Buzz
from pi_app.referee.claims import Claim
from pi_app.referee.nada import NadaReferee
from pi_app.referee.rulings import Call, Ruling
from pi_app.referee.table import UNROLLED
from pi_app.referee.waits import ByHand, PileChoice, Wait

VERDICT = 2.0  # seconds that a verdict stays, unless the next roll is live sooner
WINK = 0.5  # of each second, for the lamps of those who may call
WHICH_COLOUR = "Quick: MATCH for orange, NADA for white"


class Prompt(NamedTuple):
    mood: str  # "live", "call", "wait" or "amiss"
    icon: str
    words: str
    more: str = ""


class NadaPage(GamePage):
    _wait: Wait | None = None  # the open call that the cursor belongs to
    _buzzed = ""  # whose sound has answered this roll
    _call: Call | None = None
    _reached: tuple[str, Die] | None = None  # clicked while a handicap held the press back
    _early: Press | None = None
    _announced: float | None = None

    @property
    def referee(self) -> NadaReferee:
        return cast(NadaReferee, self.sitting.referee)

    @property
    def live(self) -> bool:
        return self.referee.live(self.sitting.horizon) and not self.caller

    @property
    def caller(self) -> str:
        """Whose call it is, or is about to be: lamp and sound do not wait for the camera to catch up."""
        referee = self.referee
        if referee.wait:
            return referee.wait.call.player
        presses = [
            *(referee.race.presses if referee.race else ()),
            *filter(self._counts, self.sitting.pending),
        ]
        return cast(Press, presses[0]).player if presses else ""

    def _counts(self, press: object) -> bool:
        if not isinstance(press, Press) or self.start.handicap(press.player).delay:
            return False
        return self.referee.live(press.t) and self.referee.may_call(press.player, press.t)

    @property
    def picker(self) -> Claim | None:
        wait = self.referee.wait
        return wait if isinstance(wait, Claim) and wait.picker_closes is not None else None

    @property
    def asking(self) -> Mapping[str, int]:
        return self.sitting.hands.asking if self.sitting.hands else {}

    @property
    def verdict(self) -> Ruling | None:
        referee = self.referee
        ruling = next((ruling for ruling in reversed(referee.rulings) if ruling.kind != "discard"), None)
        if not ruling or self.caller or self.asking or (referee.table.roll and not referee.table.blind):
            return None
        untouched = referee.table.sight.t <= ruling.t and not referee.table.blind
        return ruling if self.sitting.horizon < ruling.t + VERDICT or untouched or referee.over else None

    @property
    def between_games(self) -> bool:
        referee = self.referee
        return referee.fresh_game and not referee.table.roll and not self.caller and not self.asking

    def items(self) -> Sequence[Item]:
        if self.question:
            return self.question[1]
        if claim := self.picker:
            faces = claim.offered
            return [Item(face, partial(self._pick, face)) for face in faces]
        if isinstance(self.referee.wait, ByHand):
            wrong = Item("Wrong", lambda: self.send(Result(self.sitting.now, False)), "cross")
            return [Item("Right", self._right, "tick"), wrong, Item("Undo", self.undo, "undo")]
        return ()

    @property
    def scrolls(self) -> bool:
        return not self.picker and super().scrolls  # a rival who holds NADA must not move the cursor

    def press(self, buzz: Buzz) -> None:
        wait = self.referee.wait
        racing = isinstance(wait, ByHand) and self.sitting.now < wait.call.t + SLAP  # a rival, and no answer
        if self.items() and not racing:
            if not self.picker or buzz.player == self.caller:
                super().press(buzz)
        elif buzz.player in self.asking and self.sitting.hands:
            self.sitting.hands.choose(buzz.player, COLORS[buzz.button == "nada"])
            self.machine.sound("choose")
        elif isinstance(wait, PileChoice) and self.sitting.hands and buzz.player == self.caller:
            if self.sitting.now > wait.call.t + self.start.times.double_slap:
                self.take(next(die for die in wait.dice if die.color == COLORS[buzz.button == "nada"]))
        elif buzz.player in self.people and not self.referee.over:
            press = Press(
                buzz.t - self.sitting.origin, buzz.player, buzz.button, buzz.uncertainty, buzz.clock
            )
            if not self.caller and self._counts(press):
                self._buzz(press.player)
            self.sitting.send(press)

    def hold_both(self, player: str, since: float) -> None:
        """The first of the two presses was taken for a call. It must not cost anything."""
        for ruling in self.referee.standing[-1:]:
            made = ruling.call.t + self.sitting.origin if ruling.call else 0
            if (ruling.kind, ruling.player) == ("wrong", player) and made > since - 0.001:
                self.undo()
        self.back()

    def choose(self, index: int | None = None) -> None:
        if self.caller in self.start.bots and isinstance(self.referee.wait, Claim):
            return
        if self.items():
            super().choose(index)
        elif isinstance(self.referee.wait, Claim):
            self.sitting.send(Picker(self.sitting.now, self.caller))

    @property
    def in_reach(self) -> Sequence[Die]:
        """The dice that a click takes or names. For a lone person at a virtual table it is the call too."""
        wait, roll = self.referee.wait, self.referee.table.roll
        takes = isinstance(wait, Claim) or (isinstance(wait, PileChoice) and self.sitting.hands)
        if wait and takes and self.caller in self.people and not self.picker:
            return wait.dice
        return roll.dice if roll and self.live and self.sitting.hands and self.people else ()

    def take(self, die: Die) -> None:
        if not self.caller and len(self.people) == 1:
            self.flow.touch(self.people[0], "match")
        if not self.caller:
            waiting = self.people if len(self.people) == 1 else self.referee.delayed
            if not waiting:
                raise Refused("press your MATCH button first, and then click the die")
            self._reached = (waiting[0], die)
        elif self.caller in self.people and self.sitting.hands:
            self.sitting.hands.take(die, self.sitting.now)
        elif self.caller in self.people:
            self._pick(die.face)

    def lost_items(self) -> list[Item]:
        def lose(color: Color) -> None:
            self.send(Lost(self.sitting.now, color))

        return [Item(f"{color.title()} die", partial(lose, color), f"die:{color}") for color in COLORS]

    def pause_items(self) -> list[Item]:
        """For dice that the camera cannot read."""
        by_hand = self.sitting.by_hand
        if self.sitting.hands or not self.settings.camera.name:
            return []
        switch = partial(self.sitting.judge_by_hand, not by_hand)
        return [Item("Judge by hand", switch, "hand", "On" if by_hand else "Off")]

    def _buzz(self, player: str) -> None:
        self._buzzed = player
        self.machine.buzz(self.start.players.index(player))

    def _pick(self, face: str) -> None:
        self.sitting.send(Pick(self.sitting.now, self.caller, face))

    def _right(self) -> None:
        wait, pile = self.referee.wait, self.referee.game.pile

        def won(orange: int = 0, white: int = 0) -> None:
            self.send(Result(self.sitting.now, True, orange, white))

        def whites(orange: int) -> None:
            self.ask_number("How many white dice show it?", range(1, pile.white + 1), partial(won, orange))

        if wait and wait.call.button == "match" and not pile.either:
            self.ask_number("How many orange dice show it?", range(1, pile.orange + 1), whites)
        elif wait and wait.call.button == "nada" and len(self.referee.game.nada_wins()) > 1:
            self.ask(
                "Which colour?",
                [
                    Item("Orange", partial(won, 1, 0), "die:orange"),
                    Item("White", partial(won, 0, 1), "die:white"),
                ],
            )
        else:
            won()

    def update(self) -> None:
        wait, table = self.referee.wait, self.referee.table
        if wait is not self._wait:
            # Nothing is selected in a picker, so that one more slap cannot name a symbol.
            self._wait, self.question, self.cursor = wait, None, -1 if isinstance(wait, Claim) else 0
            reached, self._reached = self._reached, None
            if isinstance(wait, Claim) and reached and reached[0] == self.caller and reached[1] in wait.dice:
                self.take(reached[1])
        if (call := self.referee.latest) and call is not self._call:
            if call.player != self._buzzed:  # a bot, or a press that was first but came late
                self._buzz(call.player)
            self._call, self._buzzed = call, ""
        if self.referee.early is not self._early:
            self._early = self.referee.early
            self.machine.sound("early")
        if self.live and self._announced != table.since and not table.blind:
            self._announced, self._buzzed = table.since, ""
            self.machine.sound("live")
        super().update()

    def lamps(self) -> set[str]:
        now, referee = self.sitting.now, self.referee
        names = [self.caller] if self.caller else list(self.asking)
        if (ruling := self.verdict) and ruling.dice and now < ruling.t + VERDICT:
            names = [ruling.player]
        if self.live and (now - referee.table.since) % 1 < WINK:
            names = [name for name in self.people if not referee.sits_out(name, now)]
        lamps = self.flow.seats.lamps if names else {}
        return {lamps[name] for name in names if name in lamps}

    @property
    def prompt(self) -> Prompt:
        """What to do next, in a few words."""
        referee, table, caller = self.referee, self.referee.table, self.caller
        virtual = self.sitting.hands is not None
        if caller:
            return self._call_prompt(caller, virtual)
        if self.asking:
            secret = "Choose your dice in secret", "MATCH for an orange die, NADA for a white one"
            colour = f"{next(iter(self.asking))}: roll which colour?", WHICH_COLOUR
            return Prompt("call", "ask", *(secret if referee.game.secrets else colour))
        if self.live and table.blind:
            return Prompt("live", "eye", "Roll, and buzz", "With no camera, the table judges each call")
        if self.live:
            return Prompt("live", "eye", "Look!", "The same picture on orange and white? MATCH. None? NADA")
        if referee.over:
            return Prompt("wait", "trophy", "That's the game")
        if virtual or (isinstance(table.sight, Moving) and table.lying):
            return Prompt("wait", "wait", "Wait for it…")
        if table.amiss in ("", UNROLLED) or (isinstance(table.sight, Still) and not table.sight.dice):
            return Prompt("wait", "roll", self.next_roll)
        return Prompt("amiss", "ask", str(table.amiss), self.next_roll)

    @property
    def next_roll(self) -> str:
        game, latest = self.referee.game, self.referee.rulings[-1:]
        if game.pile.either:
            return f"Choose in secret, and roll {game.pile.size} dice"
        if game.rolls_one_color and latest and latest[0].kind == "match":
            return f"Take them out, and roll one colour: {game.pile.orange} orange or {game.pile.white} white"
        return f"Roll {game.pile.orange} orange and {game.pile.white} white"

    def _call_prompt(self, caller: str, virtual: bool) -> Prompt:
        wait = self.referee.wait
        if isinstance(wait, ByHand):
            question = self.question[0] if self.question else "Was the call right?"
            return Prompt("call", "ask", f"{caller} called {wait.call.button.upper()}", question)
        if caller in self.start.bots or not isinstance(wait, Claim | PileChoice):
            return Prompt("call", "hand", f"{caller}!")
        if isinstance(wait, PileChoice):
            how = WHICH_COLOUR if virtual else "Take a die of the colour that you want"
            return Prompt("call", "hand", f"{caller}: orange or white?", how)
        if self.picker:
            return Prompt(
                "call",
                "ask",
                f"{caller}: which picture?",
                str(wait.doubt) or "Tap it, or go to it with NADA and then press MATCH",
            )
        verb = "click" if virtual else "take"
        return Prompt(
            "call",
            "hand",
            f"{caller}: {verb} one matching die",
            "Or press MATCH again, and pick it on the screen",
        )
