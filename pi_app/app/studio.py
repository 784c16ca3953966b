"""The real camera: keeping it open as the settings say, checking its picture, and the lesson."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from cv2.typing import MatLike

from pi_app.app.eyes import WHOLE, Eyes
from pi_app.app.workers import Workers
from pi_app.devices import cameras
from pi_app.devices.camera import Camera, Frame
from pi_app.events import Still
from pi_app.flow.settings import Settings
from pi_app.referee.table import rolled
from pi_app.storage import dice_sets
from pi_app.storage.files import data_folder
from pi_app.vision.advice import advise
from pi_app.vision.reader import Reader
from pi_app.vision.teaching import Lesson

CHECK_EVERY = 0.7

T = TypeVar("T")


class NoCamera:
    trouble = "No camera is set up"

    def frames(self, now: float) -> list[Frame]:
        return []

    def lock(self) -> dict[str, float]:
        return {}

    def close(self) -> None:
        pass


class Studio:
    """Slow work goes to the vision thread, in order. A refusal from there is raised by `finish_jobs`."""

    def __init__(self, settings: Settings, workers: Workers, save: Callable[[], None]) -> None:
        self.cameras: Sequence[tuple[str, str]] = ()
        self.checks: Sequence[tuple[str, bool, str]] = ()
        self.corners: Sequence[tuple[float, float, float]] = ()
        self.groups: Sequence[tuple[str, int]] = ()
        self.crops: Sequence[Sequence[MatLike]] = ()
        self.rolls = 0
        self.camera: Camera = NoCamera()
        self.eyes: Eyes | None = None
        self._settings, self._workers, self._save = settings, workers, save
        self._opened: tuple[str, dict[str, float]] = ("", {})
        self._lesson: Lesson | None = None
        self._learnt = Still(0, ())
        self._jobs: list[tuple[Future[Any], Callable[[Any], None]]] = []
        self._checked = 0.0

    def keep_open(self, wanted: bool) -> None:
        chosen = self._settings.camera
        should = (chosen.name, chosen.controls) if wanted and chosen.name else ("", {})
        if should != self._opened:
            self.camera.close()
            self.camera = cameras.open_camera(*should) if should[0] else NoCamera()
            self._opened, self.eyes = should, None

    def step(self, now: float, teaching: bool) -> None:
        tray = self._settings.camera.tray if teaching else WHOLE
        if not self.eyes or self.eyes.tray != tray:
            self.eyes = Eyes(self.camera, Reader, tray, self._workers.vision)
        for sight, picture in self.eyes.look(now):
            dice = getattr(sight, "dice", ())
            height, width = (1, 1) if picture is None else picture.shape[:2]
            self.corners = [(die.x / width, die.y / height, die.size / width) for die in dice]
            # A lesson takes doubtful rolls too: dice that are new to the reader are often in doubt.
            if teaching and dice and picture is not None and rolled(dice, self._learnt.dice, one_color=False):
                self._learnt = Still(sight.t, dice)
                self._learn(picture)
        if not teaching and not self._jobs and now > self._checked + CHECK_EVERY:
            self._checked = now
            self._later(self._check)

    def finish_jobs(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            job, then = self._jobs.pop(0)
            then(job.result())

    def search(self) -> None:
        def find() -> None:
            self.cameras = [(name, cameras.label(name)) for name in cameras.find()]

        # A Mac asks for leave to use the camera only from the main thread.
        find() if sys.platform == "darwin" else self._later(find)

    def lock(self) -> None:
        def keep(controls: dict[str, float]) -> None:
            self._settings.camera.controls = controls
            self._opened = (self._opened[0], controls)
            self._save()

        self._later(self.camera.lock, keep)

    def begin_lesson(self) -> None:
        self._lesson, self._learnt, self.eyes, self.rolls = Lesson(), Still(0, ()), None, 0
        self.groups = self.crops = ()

    def rename(self, group: int, name: str) -> None:
        self._edit(lambda lesson: lesson.rename(group, name))

    def merge(self, group: int, other: int) -> None:
        self._edit(lambda lesson: lesson.merge(group, other))

    def split(self, group: int) -> None:
        self._edit(lambda lesson: lesson.split(group))

    def drop(self, group: int) -> None:
        self._edit(lambda lesson: lesson.drop(group))

    def keep_lesson(self) -> None:
        """Under a new name, so that no earlier set is lost."""

        lesson = self._lesson or Lesson()

        def write() -> Path:
            paths = (data_folder() / "dice" / f"taught-{n}.json" for n in count(1))
            path = next(path for path in paths if not path.exists())
            dice_sets.save(lesson.dice_set(), path)
            return path

        def use(path: Path) -> None:
            self._settings.dice = str(path)
            self._save()

        self._later(write, use)

    def _learn(self, picture: MatLike) -> None:
        height, width = picture.shape[:2]
        left, top, right, bottom = self._settings.camera.tray
        view = picture[
            round(top * height) : round(bottom * height), round(left * width) : round(right * width)
        ]
        self.rolls += 1
        self._edit(lambda lesson: lesson.add(view))

    def _edit(self, change: Callable[[Lesson], object]) -> None:
        def edit() -> None:
            if lesson := self._lesson:
                change(lesson)
                self.crops = [group.crops[:4] for group in lesson.groups]
                self.groups = [(group.name, len(group.crops)) for group in lesson.groups]

        self._later(edit)

    def _check(self) -> None:
        frame = self.eyes.frame if self.eyes else None
        checks = [] if frame is None else advise(frame, self._settings.camera.tray)
        self.checks = [(check.name, check.ok, check.advice) for check in checks]

    def _later(self, job: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        self._jobs.append((self._workers.vision.submit(job), then))
