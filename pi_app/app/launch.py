"""Puts the machine together from whatever is plugged in, and runs it in a window."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from random import Random

import pygame
from filelock import FileLock, Timeout

from pi_app.app.demo import demo_start
from pi_app.app.machine import LONG_NOTICE, Machine
from pi_app.app.sitting import Sitting
from pi_app.app.window import Window, open_window
from pi_app.app.workers import Workers
from pi_app.devices import clock, gpio
from pi_app.devices.buzzers import Buzzers
from pi_app.devices.hub import Hub
from pi_app.events import Refused, Start
from pi_app.flow.home import sit_down
from pi_app.flow.playing import WinnerPage
from pi_app.flow.settings import Settings
from pi_app.referee.base import Referee
from pi_app.referee.rulings import Ruling
from pi_app.screen.sound import Sounds
from pi_app.storage import settings as settings_file
from pi_app.storage.files import data_folder

APPLAUSE = 4.0  # seconds that a demo shows its winner


@contextmanager
def _running(
    kind: type[Machine],
    settings: Settings,
    buzzers: list[Buzzers],
    appliance: bool = False,
    seed: int | None = None,
) -> Iterator[Machine]:
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        workers = stack.enter_context(closing(Workers.threads()))
        sounds = stack.enter_context(closing(Sounds(settings.volume, settings.speaker)))
        machine = kind(settings, buzzers, sounds, workers, clock.now(), appliance, Random(seed))
        yield stack.enter_context(closing(machine))


@contextmanager
def _alone() -> Iterator[None]:
    """Two at once would both go on with the same game, and write over each other."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(data_folder() / "playing.lock", blocking=False))
        except Timeout:
            raise Refused("it is running already, in another window or as the appliance") from None
        except OSError:
            pass  # a disk that takes no lock takes no log either
        yield


@_alone()
def play(size: tuple[int, int] | None, fullscreen: bool, appliance: bool) -> None:
    settings, notice = settings_file.load_or_set_aside()
    buzzers: list[Buzzers] = []
    faults: list[Callable[[], str]] = []
    try:
        buzzers += filter(None, [gpio.find()])
    except Refused as refusal:
        faults.append(refusal.__str__)
    hub = Hub(settings.hub)
    faults.append(lambda: hub.advice if settings.hub and not hub.connected else "")
    open_window(size, fullscreen)
    with _running(Machine, settings, [*buzzers, hub], appliance) as machine:
        machine.faults = faults
        machine.wake()
        if notice:
            print(f"dice-referee: {notice}", file=sys.stderr)
            machine.flow.say(str(notice), LONG_NOTICE)
        Window(machine).run()


class Showcase(Machine):
    """Stores nothing."""

    def begin(self, start: Start) -> Sitting:
        return self._sit(start, None)

    def save(self) -> None:
        self._set_volume()


def show_demo(game: str, seed: int | None, tell: Callable[[Ruling], None]) -> Referee:
    open_window(None, fullscreen=False)
    with _running(Showcase, Settings(), [], seed=seed) as machine:
        flow, sitting = machine.flow, machine.begin(demo_start(game))
        page = sit_down(flow, sitting)
        told = 0

        def follow() -> None:
            nonlocal told
            for ruling in sitting.referee.rulings[told:]:
                tell(ruling)
                told += 1
            flow.touched = flow.now
            applauded = isinstance(flow.page, WinnerPage) and flow.now > flow.page.opened + APPLAUSE
            machine.running &= page in flow.pages and not applauded

        Window(machine).run(follow)
    return sitting.referee
