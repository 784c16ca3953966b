"""The real camera while it is being set up: finding it, and checking its picture."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from cv2.typing import MatLike

from pi_app.app.camera import RealCamera
from pi_app.app.part import Part
from pi_app.app.viewfinder import Viewfinder
from pi_app.app.workers import AtOnce, Jobs
from pi_app.devices import cameras
from pi_app.events import WHOLE, Tray
from pi_app.views.commands import Command
from pi_app.views.effects import Effect
from pi_app.views.setup import CamerasFound, Check, DiceInView, FindCameras, PictureChecked
from pi_app.views.table import CAMERA
from pi_app.vision.advice import advise

CHECK_EVERY = 0.7


class CameraSetup(Part):
    def __init__(self, camera: RealCamera, vision: Executor, slow: Executor) -> None:
        self._camera, self._viewfinder, self._checks = (
            camera,
            Viewfinder(camera, "set-up", vision),
            Jobs(vision),
        )
        # A Mac asks for leave to use the camera only from the main thread.
        self._searches = Jobs(AtOnce() if sys.platform == "darwin" else slow)
        self._checked = 0.0

    def poll(self, now: float) -> Iterator[Command]:
        for sight, picture in self._viewfinder.look(now, WHOLE):
            height, width = (1, 1) if picture is None else picture.shape[:2]
            dice = getattr(sight, "dice", ())
            yield DiceInView(tuple((die.x / width, die.y / height, die.size / width) for die in dice))
        use = self._camera.use
        if use.purpose == "set-up" and not self._checks.busy and now > self._checked + CHECK_EVERY:
            self._checked = now
            self._checks.answer(partial(_check, self._viewfinder.frame, use.tray))
        yield from self._checks.finish()
        yield from self._searches.finish()

    def carry_out(self, effect: Effect) -> None:
        if isinstance(effect, FindCameras):
            self._searches.answer(lambda: CamerasFound(searching=True))
            self._searches.answer(_find)

    def picture(self, name: str) -> MatLike | None:
        return self._viewfinder.frame if name == CAMERA else None


def _find() -> CamerasFound:
    return CamerasFound(tuple((name, cameras.label(name)) for name in cameras.find()))


def _check(frame: MatLike | None, tray: Tray) -> PictureChecked:
    checks = [] if frame is None else advise(frame, tray)
    return PictureChecked(tuple(Check(check.ok, check.advice) for check in checks))
