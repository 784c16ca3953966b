"""The real camera: keeping it open as the settings say, and checking its picture."""

import sys
from collections.abc import Callable, Sequence

from pi_app.app.eyes import Eyes, Seen
from pi_app.app.workers import Errands
from pi_app.devices import cameras
from pi_app.devices.camera import Camera, Frame
from pi_app.events import WHOLE, Tray
from pi_app.flow.settings import Settings
from pi_app.vision.advice import advise
from pi_app.vision.reader import Reader

CHECK_EVERY = 0.7


class NoCamera:
    trouble = "No camera is set up"

    def frames(self, now: float) -> list[Frame]:
        return []

    def lock(self) -> dict[str, float]:
        return {}

    def close(self) -> None:
        pass


class Studio:
    def __init__(self, settings: Settings, errands: Errands, save: Callable[[], None]) -> None:
        self.cameras: Sequence[tuple[str, str]] = ()
        self.searching = False
        self.checks: Sequence[tuple[str, bool, str]] = ()
        self.corners: Sequence[tuple[float, float, float]] = ()
        self.camera: Camera = NoCamera()
        self.eyes: Eyes | None = None
        self._settings, self._errands, self._save = settings, errands, save
        self._opened: tuple[str, dict[str, float]] = ("", {})
        self._checked = 0.0

    def keep_open(self, wanted: bool) -> None:
        chosen = self._settings.camera
        should = (chosen.name, chosen.controls) if wanted and chosen.name else ("", {})
        if should != self._opened:
            self.camera.close()
            self.camera = cameras.open_camera(*should) if should[0] else NoCamera()
            self._opened, self.eyes = should, None

    def look(self, now: float, tray: Tray) -> list[Seen]:
        if not self.eyes or self.eyes.tray != tray:
            self.eyes = Eyes(self.camera, lambda: Reader().read, tray, self._errands.worker)
        return self.eyes.look(now)

    def rest(self, now: float) -> None:
        """Whoever looks next begins afresh, with no old frames."""
        self.camera.frames(now)
        self.eyes = None

    def check(self, now: float) -> None:
        for sight, picture in self.look(now, WHOLE):
            height, width = (1, 1) if picture is None else picture.shape[:2]
            dice = getattr(sight, "dice", ())
            self.corners = [(die.x / width, die.y / height, die.size / width) for die in dice]
        if not self._errands.busy and now > self._checked + CHECK_EVERY:
            self._checked = now
            self._errands.run(self._advise)

    def search(self) -> None:
        self.searching = True
        if sys.platform == "darwin":  # a Mac asks for leave to use the camera only from the main thread
            self._find()
        else:
            self._errands.run(self._find)

    def lock(self) -> None:
        def keep(controls: dict[str, float]) -> None:
            self._settings.camera.controls = controls
            self._opened = (self._opened[0], controls)
            self._save()

        self._errands.run(self.camera.lock, keep)

    def _find(self) -> None:
        self.cameras = [(name, cameras.label(name)) for name in cameras.find()]
        self.searching = False

    def _advise(self) -> None:
        frame = self.eyes.frame if self.eyes else None
        checks = [] if frame is None else advise(frame, self._settings.camera.tray)
        self.checks = [(check.name, check.ok, check.advice) for check in checks]
