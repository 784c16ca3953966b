"""One game in progress: everything that happens goes through the timeline and the log to the referee."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from pi_app.app.eyes import Dice, Eyes, Read, reader_for
from pi_app.app.names import keeping_names
from pi_app.app.workers import Workers
from pi_app.bots.liars import LiarsBot
from pi_app.bots.nada import NadaBot, Take
from pi_app.devices.camera import Camera
from pi_app.events import WHOLE, Blind, End, Event, Moving, Pause, Resume, Sight, Start, Still, Tick, Tray
from pi_app.games.all_in import AllIn
from pi_app.games.secret_throw import SecretThrow
from pi_app.referee import referee_for
from pi_app.referee.base import Referee
from pi_app.referee.liars import LiarsReferee
from pi_app.referee.nada import NadaReferee
from pi_app.referee.rulings import Ruling
from pi_app.referee.timeline import Timeline
from pi_app.storage.album import Album
from pi_app.storage.games import LOG
from pi_app.storage.log import Writer
from pi_app.virtual.banks import BankDealer
from pi_app.virtual.cups import CupDealer
from pi_app.virtual.dealer import AllInDealer, Dealer, NadaDealer

DEALERS: dict[type, type[NadaDealer]] = {AllIn: AllInDealer, SecretThrow: BankDealer}


@dataclass(frozen=True)
class RealTable:
    camera: Camera
    tray: Tray = WHOLE
    dice: Dice = None


class Sitting:
    """Its times count from the game's start. `past` is what a restart cut short."""

    def __init__(
        self,
        start: Start,
        now: float,
        workers: Workers,
        random: Random,
        real: RealTable | None = None,
        folder: Path | None = None,
        past: Sequence[Event] | None = None,
    ) -> None:
        self.referee = referee = referee_for(start)
        for event in past or ():
            referee.hear(event)
        self.now = referee.t
        self.origin = now - referee.t
        self.held = False  # the bots wait while people look at something
        self.by_hand = False  # the players have asked to do without the camera
        self.timeline = Timeline(referee.t)
        self.album = Album(folder, workers.disk)
        self.log = Writer(folder / LOG, workers.disk) if folder else None
        self.refusal = ""
        self.hands: Dealer | None = None
        # The virtual table is filmed on the game's clock, and a real one on the machine's.
        self._camera_origin = self.origin if real else 0.0
        if not real:
            self.hands = _dealer(referee, random)
            real = RealTable(self.hands.table)
        reader: Callable[[], Read] = partial(reader_for, start.game, real.dice)
        if past and real.dice is None:
            reader = keeping_names(reader, past, self.album.read, real.tray)
        self.eyes = Eyes(real.camera, reader, real.tray, workers.vision)
        self._bots = _bots(referee, self.hands, random)
        self._unseen: Sight | None = None
        if past is None:
            self._write(start)
        else:
            for kind in (Resume, Moving, Pause):
                self._tell(kind(referee.t))

    @property
    def horizon(self) -> float:
        return self.timeline.horizon

    @property
    def pending(self) -> list[Event]:
        return self.timeline.held

    def send(self, event: Event) -> None:
        self.timeline.add(event)

    def judge_by_hand(self, wanted: bool) -> None:
        self.by_hand, t = wanted, self.referee.t
        self._tell(Blind(t) if wanted else replace(self._unseen or Moving(t), t=t))

    def step(self, now: float) -> list[Ruling]:
        given = len(self.referee.rulings)
        self.now = now - self.origin
        if not (self.referee.paused or self.held):
            self._let_bots_act()
        if self.hands:
            self.hands.step(self.now)
        self._look()
        self.timeline.advance(self.now)
        while event := self.timeline.next():
            self._admit(event)
        # A microsecond late, so that the log's rounding cannot put the tick before its deadline.
        while (due := self.referee.deadline + 1e-6) <= self.horizon:
            self.timeline.add(Tick(due))
            self._tell(self.timeline.next() or Tick(due))
        return self.referee.rulings[given:]

    def end(self) -> None:
        self._tell(End(self.referee.t))
        self.close()

    def close(self) -> None:
        if self.log:
            self.log.close()

    def _let_bots_act(self) -> None:
        for act in self._bots:
            move = act(self.now)
            if isinstance(move, Take) and self.hands:
                self.hands.take(move.die, self.now)
            elif isinstance(move, Event):
                self.send(move)

    def _look(self) -> None:
        origin = self._camera_origin
        for sight, picture in self.eyes.look(self.now + origin):
            sight = replace(sight, t=sight.t - origin)
            if isinstance(sight, Still) and picture is not None:
                sight = replace(sight, picture=f"{max(sight.t, 0) * 1000:08.0f}.jpg")
                self.album.add(sight.picture, picture)
            self.send(sight)
        self.timeline.report(
            "camera", self.eyes.until - origin, self.now, self.eyes.reading(self.now + origin)
        )

    def _admit(self, event: Event) -> None:
        """What the camera sees while it must not look is held back; the latest of it follows a challenge."""
        watched = self.referee.watching
        if isinstance(event, Sight):
            self._unseen = event
            if self.by_hand or not watched:
                return
        self._tell(event)
        if self._unseen and self.referee.watching and not (watched or self.by_hand):
            self._tell(replace(self._unseen, t=event.t))

    def _tell(self, event: Event) -> None:
        self._write(event)
        for ruling in self.referee.hear(event):
            if ruling.proof:
                self.album.save(ruling.proof.picture)
        self.refusal = str(self.referee.refusal) or self.refusal
        if isinstance(self.referee, NadaReferee) and (roll := self.referee.table.roll):
            self.album.pin(roll.picture)

    def _write(self, event: Event) -> None:
        if self.log:
            self.log.write(event)


def _dealer(referee: Referee, random: Random) -> Dealer:
    if isinstance(referee, LiarsReferee):
        return CupDealer(referee, random)
    assert isinstance(referee, NadaReferee)
    return DEALERS.get(type(referee.game), NadaDealer)(referee, random)


def _bots(referee: Referee, hands: Dealer | None, random: Random) -> list[Callable[[float], object]]:
    bots = referee.start.bots.items()
    if isinstance(referee, NadaReferee):
        return [NadaBot(name, level, referee, random).act for name, level in bots]
    if isinstance(referee, LiarsReferee) and hands:
        return [LiarsBot(name, level, referee, random, partial(hands.cup, name)).act for name, level in bots]
    return []
