"""The pictures of one game: the newest in memory, and those that prove a verdict on disk."""

from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from pi_app.storage.files import write_whole

RECENT = 3
UNSAVED = 60  # JPEGs that are kept in memory while the disk refuses them


class Album:
    def __init__(self, folder: Path | None, disk: Executor) -> None:
        self._folder, self._disk = folder, disk
        self._images: dict[str, MatLike] = {}
        self._pinned: tuple[str, MatLike] | None = None
        self._unsaved: dict[str, bytes] = {}
        self._saved: set[str] = set()

    def add(self, name: str, image: MatLike) -> None:
        self._images = dict([*self._images.items(), (name, image)][-RECENT:])

    def pin(self, name: str) -> None:
        """The live roll's picture must outlast any number of pictures of the dice being taken."""
        if name in self._images:
            self._pinned = (name, self._images[name])

    def save(self, name: str) -> None:
        if name not in self._saved and (image := self.get(name)) is not None:
            self._saved.add(name)
            self._disk.submit(self._write, name, image)

    def get(self, name: str) -> MatLike | None:
        if self._pinned and self._pinned[0] == name:
            return self._pinned[1]
        if name not in self._images and (image := self.read(name)) is not None:
            self.add(name, image)
        return self._images.get(name)

    def _write(self, name: str, image: MatLike) -> None:
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
        with suppress(OSError):
            if self._folder:
                write_whole(self._folder / name, jpeg)
                return
        self._unsaved = dict([*self._unsaved.items(), (name, jpeg)][-UNSAVED:])

    def read(self, name: str) -> MatLike | None:
        """A saved picture. Any thread may call."""
        jpeg = self._unsaved.get(name, b"")
        with suppress(OSError, ValueError):
            jpeg = jpeg or ((self._folder / Path(name).name).read_bytes() if self._folder else b"")
        return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
