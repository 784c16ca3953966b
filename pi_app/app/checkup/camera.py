"""Checks the camera by looking through it."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from math import remainder
from typing import TYPE_CHECKING

from pi_app.app.checkup.computer import is_pi
from pi_app.app.checkup.finding import Finding, fault, note, ok, wait_for
from pi_app.devices import clock
from pi_app.flow.settings import Settings

if TYPE_CHECKING:
    from pi_app.devices.camera import Frame

FRAMES = 30  # enough for the automatics to settle
PATIENCE = 15.0
NARROWEST = 960  # pixels
SLOWEST = 8  # frames a second
SET_UP = "Set the camera up from the game's menu."


def check(settings: Settings) -> Iterator[Finding]:
    from pi_app.devices import cameras

    name, verdict = settings.camera.name, fault if settings.table == "real" else note
    if not name:
        found = ", ".join(f"{cameras.label(name)} ({name})" for name in cameras.find())
        yield verdict(f"None is set up. Found: {found}.", SET_UP) if found else verdict(*_why_none())
        return
    frames: list[Frame] = []
    with closing(cameras.open_camera(name, settings.camera.controls)) as camera:

        def enough() -> bool:
            frames.extend(camera.frames(clock.now()))
            return len(frames) >= FRAMES or bool(camera.trouble)

        wait_for(enough, PATIENCE)
        trouble = camera.trouble
    if trouble or len(frames) < 2:
        yield verdict(f"{name}: {trouble or 'It gives no pictures.'}", _cure(trouble, name))
    else:
        yield from _judge(cameras.label(name), frames, settings)


def _why_none() -> tuple[str, str]:
    from pi_app.devices import pi_camera

    if not is_pi():
        return "None found.", "The virtual table needs none. For real dice, plug in a webcam."
    trouble = pi_camera.NO_MODULE if shutil.which(pi_camera.PROGRAM) else pi_camera.NO_PROGRAM
    return "None found.", f"Plug in a webcam. For a camera module: {_cure(trouble, '')}"


def _cure(trouble: str, name: str) -> str:
    from pi_app.devices import capture, pi_camera, webcam

    cures = {
        pi_camera.NO_PROGRAM: "Run `sudo apt install rpicam-apps-lite`.",
        pi_camera.NO_MODULE: "Seat both ends of the ribbon with the power off. A Pi 5 needs the 22-pin one.",
        webcam.FORBIDDEN: "Run `sudo adduser $USER video` and log in again.",
        webcam.RAW: f'In the settings, name the camera "pi:0" instead of "{name}".',
        capture.BUSY: "Close the other program.",
        capture.FROZEN: "Seat the camera's cable again, and use the Pi's own power supply.",
    }
    return cures.get(trouble, f"If it is another camera now: {SET_UP}")


def _bands(shutter: float) -> bool:
    return all(abs(remainder(shutter, flicker)) > 0.02 * shutter for flicker in (10_000, 8333))


def _judge(label: str, frames: "list[Frame]", settings: Settings) -> Iterator[Finding]:
    from pi_app.vision.advice import advise

    height, width = frames[-1].image.shape[:2]
    rate = (len(frames) - 1) / max(frames[-1].t - frames[0].t, 0.001)
    yield ok(f"{label}: {width}x{height} at {rate:.0f} frames a second.")
    if width < NARROWEST:
        yield note("The picture is small, so dice may be misread.", "Use a camera with 1280x720 in MJPG.")
    if rate < SLOWEST:
        yield note("It is slow, so rolls go live late.", "Add light, and give a webcam its own USB port.")
    controls = settings.camera.controls
    if not controls:
        yield note("Exposure, white balance and focus are not locked, so they may hunt.", SET_UP)
    elif "shutter" in controls and _bands(controls["shutter"]):
        yield note(
            "Mains lamps and dimmers can draw bands at this shutter time.",
            "If they do, use a steady lamp, or a `shutter` in whole 10000s (50 Hz) or 8333s (60 Hz).",
        )
    for advice in advise(frames[-1].image, settings.camera.tray):
        if not advice.ok:
            found, cure = advice.advice.split(". ", 1)
            yield note(f"{found}.", cure)
