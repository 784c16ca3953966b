"""A camera's frames go to the watcher on the worker's thread, and sights come back."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import cache
from math import inf
from typing import Literal

from cv2.typing import MatLike

from pi_app.devices.camera import Camera, Frame
from pi_app.events import Blind, Moving, Sight, Tray, Unsure
from pi_app.registry import GAMES
from pi_app.vision import networks
from pi_app.vision.dice_set import DiceSet
from pi_app.vision.reader import Reader, Reading
from pi_app.vision.watcher import Watcher

FROZEN = 2.0  # seconds with no frame: fewer than the timeline would wait
HUNG = 10.0
RETRY = 2.0  # seconds, after the reader has failed
BACKLOG = 12  # frames that may wait for a busy reader

Dice = DiceSet | Literal["pips"] | None
Read = Callable[[MatLike], Reading]
Seen = tuple[Sight, MatLike | None]


def reader_for(game: str, dice: Dice) -> Read:
    networks.warm_up()
    return (Reader(dice) if GAMES[game].rules.colors else Reader("pips", colors=False)).read


class Eyes:
    def __init__(self, camera: Camera, reader: Callable[[], Read], tray: Tray, worker: Executor) -> None:
        self.camera, self.tray = camera, tray
        self.frame: MatLike | None = None  # the newest
        self.until = 0.0  # no later sight will be stamped before this
        self._reader, self._worker = cache(reader), worker
        self._watcher: Watcher | None = None
        self._waiting: list[Frame] = []
        self._job: Future[tuple[list[Seen], float]] | None = None
        self._blind = False
        self._retry = self._submitted = 0.0
        self._filmed = inf  # when the latest frame came

    def look(self, now: float) -> list[Seen]:
        if frames := self.camera.frames(now):
            self.frame, self._filmed = frames[-1].image, now
        self._waiting += frames
        if len(self._waiting) > BACKLOG:
            self._waiting = self._waiting[::-2][::-1]
        seen = self._collect()
        if self.reading(now):
            return seen
        if self._waiting and not self._job:
            self._watcher = None if self._blind else self._watcher
            self._job, self._waiting = self._worker.submit(self._watch, self._waiting), []
            self._blind, self._submitted = False, now
            return seen + self._collect()
        if self._job or self.camera.trouble or now > self._filmed + FROZEN:
            # Stamped with the last picture, so that no deadline falls on a table that nobody saw.
            seen += [] if self._blind else [(Blind(self.until), None)]
            self._blind, self.frame, self.until = True, None, now
        return seen

    def reading(self, now: float) -> bool:
        """A slow reader is not a silent one, until it seems to have hung."""
        return self._job is not None and now < self._submitted + HUNG

    def _collect(self) -> list[Seen]:
        if not (self._job and self._job.done()):
            return []
        (seen, until), self._job = self._job.result(), None
        self.until = max(self.until, until)
        return [] if self._blind else seen  # it had been given up for hung

    def _watch(self, frames: list[Frame]) -> tuple[list[Seen], float]:
        seen: list[Seen] = []
        if frames[-1].t < self._retry:
            return seen, frames[-1].t
        try:
            if self._watcher is None:
                self._watcher = Watcher(self._reader(), self.tray)
                seen.append((Moving(frames[0].t), None))
            for frame in frames:
                seen += [(sight, self._watcher.picture) for sight in self._watcher.see(frame.t, frame.image)]
            return seen, self._watcher.until
        except Exception:  # one picture that breaks the reader must not end the game
            logging.exception("The reader failed")
            self._watcher, self._retry = None, frames[-1].t + RETRY
            return [*seen, (Unsure(frames[-1].t, "the picture could not be read"), None)], frames[-1].t
