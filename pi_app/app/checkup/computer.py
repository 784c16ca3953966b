"""Checks the display, the sound and the reader's networks."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from pi_app.app.checkup.finding import Finding, fault, note, ok
from pi_app.devices import clock, gpio
from pi_app.flow.settings import Settings

UNIT = Path("/etc/systemd/system/dice-referee.service")
SCREENS = Path("/sys/class/drm")
# Each is tried in a process of its own, which may hang, crash or chatter without harm.
DISPLAY = "import pygame; pygame.display.init(); print(pygame.display.get_driver())"
SOUND = "import pygame; pygame.mixer.init(); print(pygame.mixer.get_init()[0])"
SCRIPTS = {"Arabic": "ع", "Chinese": "明", "Cyrillic": "Ж", "Devanagari": "क", "Hebrew": "ש", "emoji": "🎲"}


def is_pi() -> bool:
    try:
        return gpio.MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def check_display(settings: Settings) -> Iterator[Finding]:
    if _beside_each_other("pygame", "pygame-ce"):
        cure = "Run `pip uninstall pygame pygame-ce`, then install Dice Referee again."
        yield fault("pygame and pygame-ce are both installed, and overwrite each other.", cure)
    worked, driver = _try(DISPLAY)
    if worked and driver not in ("offscreen", "dummy"):
        yield ok(f"pygame draws through {driver}.")
    elif not worked and not driver.startswith("pygame.error"):
        yield fault(f"pygame does not start: {driver}", "Install Dice Referee again.")
    elif UNIT.exists():
        yield _appliance_screen()
    elif is_pi():
        yield note("There is no desktop, and pygame cannot draw on the console.", "Run hardware/install.sh.")
    else:
        yield note("There is no display.", "Play on a desktop. The other commands need none.")
    yield from _fonts()


def _beside_each_other(*packages: str) -> bool:
    """A copy from apt, behind the environment's own, does no harm."""
    installed = [metadata.distribution(package) for package in packages if version(package)]
    return len({str(package.locate_file("")) for package in installed}) < len(installed)


def _appliance_screen() -> Finding:
    if not shutil.which("cage"):
        return fault("The game draws through cage, which is missing.", "Run hardware/install.sh again.")
    if not any(status.read_text().strip() == "connected" for status in SCREENS.glob("*/status")):
        return fault("No screen is connected.", "Switch it on, and use the HDMI socket next to the power.")
    return ok("A screen is connected, and the game draws on it through cage.")


def _fonts() -> Iterator[Finding]:
    from PIL import features

    from pi_app.screen.typefaces import choose

    packages = "fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"
    if missing := [script for script, letter in SCRIPTS.items() if not choose(letter, "body")]:
        cure = f"Run `sudo apt install {packages}`." if sys.platform == "linux" else "Install Noto fonts."
        yield note(f'Names in these show as "?": {", ".join(missing)}.', cure)
    if sys.platform == "linux" and not features.check("raqm"):
        yield note("Letters of Indian scripts are not joined up.", "Run `sudo apt install libfribidi0`.")


def check_sound(settings: Settings) -> Iterator[Finding]:
    worked, said = _try(SOUND)
    if os.environ.get("SDL_AUDIODRIVER") == "dummy":
        yield note("Sound is switched off by SDL_AUDIODRIVER=dummy.", "Unset it.")
    elif not worked:
        cure = "Use the screen's speakers or a USB one: a Pi 5 has no jack." if is_pi() else "Plug one in."
        yield note(f"No loudspeaker was found ({said.removeprefix('pygame.error: ')}).", cure)
    elif settings.mute or not settings.volume:
        yield note("The loudspeaker works, but the game is muted.", "Turn the volume up in the game's menu.")
    else:
        yield ok(f"The loudspeaker opens at {said} Hz.")


def _try(program: str) -> tuple[bool, str]:
    """Whether it ran, and the last line that it said."""
    try:
        run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30, check=False)
    except subprocess.TimeoutExpired:
        return False, "pygame.error: the device does not answer"
    lines = (run.stderr if run.returncode else run.stdout).decode(errors="replace").strip().splitlines()
    return not run.returncode, lines[-1] if lines else f"it ended with status {run.returncode}"


def check_models(settings: Settings) -> Iterator[Finding]:
    import cv2

    from pi_app.virtual.painter import Pose, paint
    from pi_app.vision.reader import Reader

    faces = ("star", "moon", "star", "key")
    poses = [Pose("orange" if n < 2 else "white", f, 200 + 150 * n, 300, 20 * n) for n, f in enumerate(faces)]
    picture, reader = paint(poses, 60), Reader()
    reader.read(picture)  # loads the networks
    start = clock.now()
    dice = sorted(reader.read(picture).dice, key=lambda die: die.x)
    seconds = clock.now() - start
    seen = [die.face for die in dice]
    if [*map(seen.index, seen)] == [*map(faces.index, faces)] and all(
        die.color == pose.color for die, pose in zip(dice, poses, strict=True)
    ):
        yield ok(f"A painted roll is read rightly in {seconds * 1000:.0f} ms, with OpenCV {cv2.__version__}.")
    else:
        yield fault(
            f"A painted roll is misread with OpenCV {cv2.__version__}.", "Install Dice Referee again."
        )
