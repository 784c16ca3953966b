"""Playing Liar's Dice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from pi_app.events import Bid, Challenge, Count, Lost, Recount, Refused, Sight, Still, Tick
from pi_app.flow.page import Item
from pi_app.flow.playing import SLAP, GamePage
from pi_app.flow.seats import Buzz
from pi_app.games.game import miscount
from pi_app.games.liars_dice import FACES, LiarsDice, Wager
from pi_app.referee.liars import PIPS, LiarsReferee
from pi_app.referee.rulings import Ruling

UNWATCHED = 5.0  # seconds that a reveal stays when only bots are left


class LiarsPage(GamePage):
    looking = ""  # who has said that the others are not looking
    wild = True  # for a bid that opens the round
    batches: tuple[tuple[int, int], ...] = ()  # how many dice, and how many of them count
    _facing: LiarsDice | None = None
    _changed = 0.0
    _seen: Ruling | None = None  # the reveal that has been put away
    _batched: Sight | None = None

    @property
    def referee(self) -> LiarsReferee:
        return cast(LiarsReferee, self.sitting.referee)

    @property
    def game(self) -> LiarsDice:
        return self.referee.game

    @property
    def verdict(self) -> Ruling | None:
        ruling = self.referee.rulings[-1] if self.referee.judged else None
        return ruling if ruling is not self._seen or self.referee.over else None

    @property
    def lingers(self) -> bool:
        return self.question is not None

    @property
    def _holders(self) -> list[str]:
        return [name for name in self.people if name in self.game.players]

    @property
    def handing_over(self) -> bool:
        """Is the screen covered, until the person whose turn it is has it to themselves?"""
        quiet = not (self.verdict or self.game.challenger)
        shared = self.sitting.hands is not None and len(self._holders) > 1
        return quiet and shared and self.game.turn in self.people and self.looking != self.game.turn

    @property
    def cup(self) -> tuple[str, Sequence[int]] | None:
        """The one cup that the screen may show."""
        owner = self._holders[0] if len(self._holders) == 1 else self.looking
        return (
            (owner, self.sitting.hands.cup(owner)) if self.sitting.hands and owner in self._holders else None
        )

    @property
    def words(self) -> str:
        game = self.game
        if self.question:
            return self.question[0]
        if game.challenger:
            return f"{game.challenger} says liar! Lift the cups"
        if self.handing_over:
            return f"Only {game.turn} may look"
        if self.start.bids == "spoken":
            return f"{game.turn} opens. Bid aloud"
        return f"{game.turn}'s turn" if game.bids else f"{game.turn} opens"

    @property
    def amiss(self) -> str:
        """Why the dice have not been counted yet."""
        if self.batches:
            dice, counting = map(sum, zip(*self.batches, strict=True))
            return f"{dice} of {self.game.in_play} dice so far, and {counting} count. Show the next ones"
        return str(self.referee.amiss)

    def items(self) -> Sequence[Item]:
        game, pause = self.game, Item("Pause", self.back, "pause")
        if self.question:
            return self.question[1]
        if self.verdict:
            correct = Item(
                "Correct the count", partial(self._ask_count, Recount, self.verdict.dice or 0), "pen"
            )
            onward = Item("The winner" if game.over else "Next round", self._next_round, "play")
            return [onward, correct, Item("Undo", self.undo, "undo")]
        if game.over:
            return []
        if game.challenger:
            by_hand = Item("Enter the count", partial(self._ask_count, Count, game.bids[-1].dice), "pen")
            batch = [] if self.sitting.hands else [Item("Add these dice", self._add_batch, "plus")]
            return [by_hand, *batch, Item("Undo", self.undo, "undo")]
        if self.start.bids == "spoken":
            return [Item("Liar!", self._ask_challenger, "hand"), pause]
        if game.turn in self.start.bots:
            return []
        if self.handing_over:
            return [Item("Show my dice", partial(setattr, self, "looking", game.turn), "eye"), pause]
        bid = [Item("Raise" if game.bids else "Bid", self._ask_bid, "plus")] if any(game.raises()) else []
        liar = Item("Liar!", lambda: self.send(Challenge(self.sitting.now, game.turn)), "hand")
        return [*bid, liar if game.bids else self._wild_item(), pause]

    def press(self, buzz: Buzz) -> None:
        """Any buzzer works the dial, so that they can be shared."""
        spoken = self.start.bids == "spoken" and not (self.question or self.verdict or self.game.challenger)
        if spoken and buzz.button == "match" and self.cursor == 0 and not self.game.over:
            self._ask_challenger(buzz.player)
        else:
            super().press(buzz)

    def choose(self, index: int | None = None) -> None:
        """Waits for the referee to hear the last move, so that one move is never made twice."""
        unheard = any(not isinstance(event, Sight | Tick) for event in self.sitting.pending)
        sudden = (self.verdict or self.handing_over) and self.flow.now < self._changed + SLAP
        if not unheard and not sudden:
            super().choose(index)

    def undo(self) -> None:
        """Back through the bots' answers to a person's move, or they would only answer again."""
        recent = self.referee.movers[::-1][: len(self.start.players)]
        answers = next((n for n, mover in enumerate(recent) if mover not in self.start.bots), 0)
        for _ in range(answers + 1):
            super().undo()

    def lost_items(self) -> list[Item]:
        def lose(name: str) -> None:
            self.send(Lost(self.sitting.now, player=name))

        seat = self.start.players.index
        return [
            Item(f"One of {name}'s", partial(lose, name), f"seat:{seat(name)}") for name in self.game.players
        ]

    def _wild_item(self, then: Callable[[], None] = lambda: None) -> Item:
        def switch() -> None:
            self.wild = not self.wild
            then()

        return Item("Ones are wild" if self.wild else "No wilds", switch, "pips:1")

    def _ask_bid(self) -> None:
        game = self.game

        def bid(wager: Wager) -> None:
            self.send(Bid(self.sitting.now, game.turn, wager.dice, wager.face, self.wild or bool(game.bids)))

        def faces(dice: int) -> None:
            legal = [
                Item(str(w.face), partial(bid, w), f"pips:{w.face}") for w in game.raises() if w.dice == dice
            ]
            twos = int(not game.bids)  # opening on ones would end the wilds
            self.ask(f"{dice} of which face?", [*legal, Item("Back", self._ask_bid, "back")], twos)

        counts = sorted({wager.dice for wager in game.raises()})
        self.ask_number("How many dice?", counts, faces, 0 if game.bids else game.in_play // 5)

    def _ask_challenger(self, buzzed: str = "") -> None:
        names, seat = self.game.players, self.start.players.index
        if buzzed in names:
            self.machine.buzz(seat(buzzed))
        items = [Item(name, partial(self._ask_spoken, name), f"seat:{seat(name)}") for name in names]
        self.ask(
            "Who says liar?",
            [*items, Item("Back", self.forget, "back")],
            names.index(buzzed) if buzzed in names else 0,
        )

    def _ask_spoken(self, challenger: str) -> None:
        def challenge(dice: int, face: int) -> None:
            self.send(Challenge(self.sitting.now, challenger, dice, face, self.wild))

        def faces(dice: int) -> None:
            items = [Item(str(face), partial(challenge, dice, face), f"pips:{face}") for face in FACES]
            back = Item("Back", partial(self._ask_spoken, challenger), "back")
            self.ask(f"{dice} of which face?", [*items, self._wild_item(partial(faces, dice)), back], 1)

        title = f"How many did {self.game.beside(challenger, -1)} bid?"
        self.ask_number(title, range(1, self.game.in_play + 1), faces, self.game.in_play // 4)

    def _ask_count(self, kind: type[Count | Recount], near: int) -> None:
        numbers = range((self.referee.judged or self.game).in_play + 1)
        self.ask_number(
            "How many count, with wild ones?",
            numbers,
            lambda n: self.send(kind(self.sitting.now, n)),
            max(near - 2, 0),
        )

    def _add_batch(self) -> None:
        sight = self.referee.sight
        if not isinstance(sight, Still) or not sight.dice or any(die.face not in PIPS for die in sight.dice):
            raise Refused("the camera cannot count any dice just now")
        if sight is self._batched:
            raise Refused("these dice have been added")
        batches = (*self.batches, (len(sight.dice), len(self.referee.counting(sight.dice))))
        dice, counting = map(sum, zip(*batches, strict=True))
        if dice > self.game.in_play:
            raise Refused(f"that would be {miscount(dice, self.game.in_play)}")
        self.batches, self._batched = batches, sight
        if dice == self.game.in_play:
            self.send(Count(self.sitting.now, counting))
        elif self.sitting.hands:
            self.sitting.hands.next_batch(self.sitting.now)

    def _next_round(self) -> None:
        self._seen, self.cursor = self.verdict, 0
        if self.game.over:
            self.show_winner()

    def update(self) -> None:
        game, hands, sight = self.game, self.sitting.hands, self.referee.sight
        if game is not self._facing:
            if game.bids and not game.challenger:
                self.machine.sound("bid")
            self._facing, self._changed = game, self.flow.now
            self.batches, self.looking, self.wild = (), "", True
            self.forget()
        if self.verdict and not self._holders and self.flow.now > self._changed + UNWATCHED:
            self._seen = self.verdict
        self.sitting.held = self.verdict is not None
        if hands and game.challenger and isinstance(sight, Still) and sight is not self._batched:
            left = game.in_play - sum(dice for dice, _ in self.batches)
            if len(sight.dice) == min(left, hands.batch):
                self.flow.do(self._add_batch)
        super().update()

    def lamps(self) -> set[str]:
        name = self.game.challenger or (self.game.turn if self.start.bids == "tracked" else "")
        return {lamp for player, lamp in self.flow.seats.lamps.items() if player == name}
