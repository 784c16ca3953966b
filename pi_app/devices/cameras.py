"""Finds cameras and opens them by name: "pi:0", a webcam's path or index, or a video file."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from pi_app.devices import pi_camera, video, webcam
from pi_app.devices.camera import Camera
from pi_app.devices.capture import Capture, NoPictures, Source

_labels: dict[str, str] = {}  # asking the Pi's cameras takes too long to do twice


def find() -> list[str]:
    """The names of the cameras that are connected. Can take a second or two."""
    modules = {}
    with suppress(NoPictures):
        modules = {f"pi:{number}": module.label for number, module in pi_camera.modules().items()}
    _labels.update(modules)
    return [*modules, *webcam.find()]


def label(name: str) -> str:
    """What to call it on the screen."""
    if _is_module(name):
        return _labels.get(name, "Pi camera")
    return webcam.label(name) if _is_webcam(name) else Path(name).name


def open_camera(name: str, controls: Mapping[str, float]) -> Camera:
    """Returns at once. The controls that `lock` gave set the camera as it was; with none it is automatic."""
    return Capture(partial(_source, name), controls)


def _source(name: str, controls: Mapping[str, float]) -> Source:
    if _is_module(name):
        return pi_camera.PiCamera(int(name[3:]), controls)
    return webcam.Webcam(name, controls) if _is_webcam(name) else video.Playback(Path(name).expanduser())


def _is_module(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)pi:\d{1,3}", name))


def _is_webcam(name: str) -> bool:
    return name.isdecimal() or Path(name).is_relative_to(webcam.DEV)
