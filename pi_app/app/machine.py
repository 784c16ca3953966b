"""The appliance without its window: buzzers in, the flow, the game in progress, lamps and sound out."""

import logging
import subprocess
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Protocol
from uuid import uuid4

from cv2.typing import MatLike
from msgspec import convert, to_builtins
from msgspec.structs import replace

from pi_app.app.classroom import Classroom
from pi_app.app.eyes import Dice
from pi_app.app.records import Records
from pi_app.app.sitting import RealTable, Sitting
from pi_app.app.studio import Studio
from pi_app.app.workers import Errands, Workers
from pi_app.devices.buzzers import Buzzers, Edge, Pod
from pi_app.devices.gpio import CONSOLE_KEY
from pi_app.events import End, Event, Newer, Refused, Start, Tray
from pi_app.flow.flow import CONSOLE, Flow
from pi_app.flow.home import HomePage, sit_down
from pi_app.flow.idle import doze
from pi_app.flow.lesson import LessonPage
from pi_app.flow.playing import GamePage, PausePage
from pi_app.flow.ports import Board
from pi_app.flow.settings import Settings
from pi_app.flow.setup import guide
from pi_app.messages import Text
from pi_app.storage import dice_sets, games, log
from pi_app.storage import settings as settings_file
from pi_app.storage.files import data_folder, sentence, set_aside

LONG_NOTICE = 15.0
MEND_EVERY = 1.0
UNSAVED_GAMES = 20  # that wait in memory for the disk to mend


class Loudspeaker(Protocol):
    trouble: Text

    @property
    def volume(self) -> float: ...
    @volume.setter
    def volume(self, volume: float) -> None: ...
    def play(self, name: str) -> None: ...
    def buzz(self, seat: int) -> None: ...
    def mend(self) -> None: ...


class Machine:
    def __init__(
        self,
        settings: Settings,
        buzzers: Sequence[Buzzers],
        sounds: Loudspeaker,
        workers: Workers,
        now: float,
        appliance: bool = False,
        random: Random | None = None,
    ) -> None:
        self.settings, self.appliance = settings, appliance
        self.running = True
        self.sitting: Sitting | None = None
        self.faults: list[Callable[[], str]] = []  # of parts that should be there, and never were
        self._errands = Errands(workers.vision)
        self.studio = Studio(settings, self._errands, self.save)
        self.classroom = Classroom(settings, self._errands, self.save)
        self.records = Records(workers.disk)
        self.flow = Flow(self, now)
        self.flow.open(HomePage(self.flow))
        self._buzzers, self._sounds, self._workers = buzzers, sounds, workers
        self._random = random or Random()
        self._buzzer_trouble: list[str] = []
        self._unsaved = ""
        self._unsaved_logs: deque[log.Writer] = deque(maxlen=UNSAVED_GAMES)
        self._folder: Path | None = None  # the latest game's, which the disk may not have
        self._mended = now
        self._set_volume()

    def wake(self) -> None:
        """Goes on with a game that was cut short, or else guides a new appliance."""
        if folder := games.last_game():
            self._resume(folder)
        if self.appliance and not self.settings.guided and not self.sitting:
            guide(self.flow)

    def step(self, now: float, keys: Sequence[Edge] = ()) -> None:
        flow = self.flow
        flow.now = now
        reports = [buzzers.poll(now) for buzzers in self._buzzers]
        self._buzzer_trouble = [trouble for report in reports for trouble in report.trouble]
        for edge in sorted(
            [*keys, *(edge for report in reports for edge in report.edges)], key=lambda e: e.t
        ):
            key = CONSOLE if edge.key == CONSOLE_KEY else edge.key
            if edge.down:
                flow.down(key, edge.t, edge.uncertainty, edge.clock)
            else:
                flow.up(key)
        if sitting := self.sitting:
            for n, report in enumerate(reports):
                sitting.timeline.report(f"buzzers-{n}", report.until - sitting.origin, now - sitting.origin)
            for ruling in sitting.step(now)[:1]:
                self.sound(ruling.kind)
            self.records.follow(sitting.referee)
        self._film(now)
        flow.update(now)
        doze(flow)
        lamps = flow.page.lamps() if self._buzzers else set()
        for buzzers in self._buzzers:
            buzzers.light(lamps)
        if now > self._mended + MEND_EVERY:
            self._mend(now)

    def close(self) -> None:
        """A game that is not over is left to be resumed."""
        if self.sitting and self.sitting.referee.over:
            self.end()
        if self.sitting:
            self.sitting.close()
        self.studio.keep_open(False)
        for buzzers in self._buzzers:
            buzzers.close()

    # What the flow asks for.

    @property
    def board(self) -> Board:
        return self.records.board

    @property
    def pods(self) -> Sequence[Pod]:
        return [pod for buzzers in self._buzzers for pod in buzzers.pods]

    def save(self) -> None:
        self._set_volume()
        self._workers.disk.submit(self._write, convert(to_builtins(self.settings), Settings))

    def sound(self, name: str) -> None:
        self._sounds.play(name)

    def buzz(self, seat: int) -> None:
        self._sounds.buzz(seat)

    def begin(self, start: Start) -> Sitting:
        self._workers.disk.submit(games.prune_pictures, games.PICTURES_CAP)
        self._folder = games.new_game(self._folder)
        return self._sit(replace(start, id=uuid4().hex), self._folder)

    def end(self) -> None:
        if self.sitting:
            self.sitting.end()
            if self.sitting.log and self.sitting.log.trouble:
                self._unsaved_logs.append(self.sitting.log)
            self.sitting = None

    def switch_off(self) -> None:
        if not self.appliance:
            self.running = False
            return
        self.flow.say("Switching off. Pull the plug when the screen is dark", LONG_NOTICE)
        self._workers.disk.submit(self._power_off)  # after whatever waits to be written

    # What the screen asks for.

    @property
    def troubles(self) -> list[str]:
        log_trouble = self.sitting.log.trouble if self.sitting and self.sitting.log else ""
        camera = self.studio.camera.trouble if self.settings.camera.name and self._filming else ""
        troubles = [camera, *self._buzzer_trouble, log_trouble, self._unsaved, self.records.history.notice]
        silence = "" if isinstance(self.flow.page, GamePage) else self._sounds.trouble  # no need to nag
        return list(map(str, filter(None, (*troubles, *(fault() for fault in self.faults), silence))))

    @property
    def frame(self) -> MatLike | None:
        eyes = self.sitting.eyes if self.sitting else self.studio.eyes
        return eyes.frame if eyes else None

    @property
    def tray(self) -> Tray:
        return self.sitting.eyes.tray if self.sitting else self.settings.camera.tray

    def picture(self, name: str) -> MatLike | None:
        return self.sitting.album.get(name) if self.sitting else None

    def crops(self, group: int) -> Sequence[MatLike]:
        crops = self.classroom.crops
        return crops[group] if group < len(crops) else ()

    @property
    def _filming(self) -> bool:
        table = self.sitting.referee.start.table if self.sitting else self.settings.table
        return table == "real" or any(page.uses_camera for page in self.flow.pages)

    def _film(self, now: float) -> None:
        self.studio.keep_open(self._filming)
        if isinstance(self.flow.page, LessonPage):
            for seen in self.studio.look(now, self.settings.camera.tray):
                self.classroom.see(*seen)
        elif self.flow.page.uses_camera:
            self.studio.check(now)
        elif not self.sitting:
            self.studio.rest(now)
        try:
            self._errands.finish()
        except Refused as refusal:
            self.flow.refuse(str(refusal))

    def _sit(self, start: Start, folder: Path | None, past: Sequence[Event] | None = None) -> Sitting:
        real = None
        if start.table == "real":
            self.studio.keep_open(True)
            real = RealTable(self.studio.camera, self.settings.camera.tray, self._dice())
        self.sitting = Sitting(start, self.flow.now, self._workers, self._random, real, folder, past)
        return self.sitting

    def _dice(self) -> Dice:
        try:
            return dice_sets.choose(self.settings.dice or None)
        except Refused as refusal:
            fate = ""
            if not isinstance(refusal, Newer) and Path(self.settings.dice).is_relative_to(data_folder()):
                with suppress(OSError):
                    fate = f" It is kept as {set_aside(Path(self.settings.dice)).name}."
                    self.settings.dice = ""
                    self.save()
            self.flow.say(f"{sentence(refusal)}{fate} The dice are compared by their look.", LONG_NOTICE)
            return None

    def _resume(self, folder: Path) -> None:
        try:
            game = log.read(folder / games.LOG)
        except Refused as refusal:
            self.flow.say(f"The last game cannot go on: {refusal}", LONG_NOTICE)
            return
        if not any(isinstance(event, End) for event in game.events):
            page = sit_down(self.flow, self._sit(game.start, folder, game.events))
            self.flow.open(PausePage(page, "It was cut short, and nothing is lost"))

    def _set_volume(self) -> None:
        self._sounds.volume = 0.0 if self.settings.mute else self.settings.volume

    def _write(self, settings: Settings) -> None:
        try:
            settings_file.save(settings)
            self._unsaved = ""
        except (OSError, Refused) as error:
            self._unsaved = f"The settings are not being saved: {getattr(error, 'strerror', error)}"

    def _mend(self, now: float) -> None:
        self._mended = now
        self._sounds.mend()
        if self.sitting and self.sitting.log:
            self.sitting.log.flush()
        while self._unsaved_logs:
            self._unsaved_logs[0].close()
            if self._unsaved_logs[0].trouble:
                break
            self._unsaved_logs.popleft()
        if self._unsaved:
            self.save()

    def _power_off(self) -> None:
        try:
            subprocess.run(["systemctl", "poweroff"], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            logging.exception("Switching off failed")
            self.flow.say("This Pi would not switch off. Run the installer again", LONG_NOTICE)
