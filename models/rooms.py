"""What homes do to a picture: coloured trays, real clutter, warm lamps, and a camera that errs."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.backdrops import any_colour, hsv, noise, tinted
from pi_app.vision.crops import Floats, Image


@dataclass(frozen=True)
class Album:
    """Real pictures without dice. The frames of films may show hands."""

    photos: list[Image]
    frames: list[Image]

    @classmethod
    def load(cls, folder: Path) -> "Album":
        photos = [cv2.imread(str(path)) for path in sorted(folder.glob("*.[jp][pn]g"))]
        frames = []
        for path in sorted(folder.glob("*.avi")):
            film = cv2.VideoCapture(str(path))
            while (frame := film.read())[0]:
                frames.append(frame[1])
        return cls([photo for photo in photos if photo is not None], frames[::3])


class Room:
    def __init__(self, rng: Generator, album: Album, clutter: float = 0.2, defocus: float = 0.08) -> None:
        luck = rng.random()
        self.filmed = bool(album.frames) and luck < clutter / 4
        shelf = album.frames if self.filmed else album.photos
        self.photo = shelf[rng.integers(len(shelf))] if shelf and luck < clutter else None
        self.tray = luck > 0.88
        self.walls = rng.uniform(0.1, 0.7) if self.tray or rng.random() < 0.1 else 0
        self.warmth = rng.uniform(0.35, 1.05) if rng.random() < 0.15 else 0
        self.balance = rng.uniform(0.1, 0.6) if rng.random() < 0.2 else 0
        self.blur = rng.uniform(0.02, 0.07) if rng.random() < defocus else 0  # in die widths

    def furnish(self, rng: Generator, table: Floats, die: float) -> Floats:
        shape = (table.shape[0], table.shape[1])
        if self.photo is not None:
            table = self._part_of(rng, self.photo, shape)
        elif self.tray:
            colour = hsv(rng.uniform(0.02, 0.16), rng.uniform(0.55, 1), rng.uniform(0.7, 1))
            table = tinted(1 + rng.uniform(0, 0.06) * noise(rng, shape, rng.uniform(1, 4)), colour)
        if rng.random() < 0.12:
            self._add_rim(rng, table, die)
        if rng.random() < 0.1:
            # Something dark that reaches in from the edge, and is no hand.
            corners = rng.choice([0, 1], 2) * shape[::-1] + rng.normal(0, die * 2.5, (6, 2))
            dark = (any_colour(rng) * rng.uniform(0.05, 0.4)).tolist()
            cv2.fillPoly(table, [cv2.convexHull(corners.astype(np.int32))], dark)
        return np.asarray(np.clip(table, 0.01, 1))

    def glow(self, table: Floats) -> Floats:
        """The tint that a tray's walls give to the light inside it."""
        colour = np.array(cv2.mean(table)[:3]) ** 2
        return np.asarray(1 - self.walls + self.walls * colour / colour.max())

    def through_lens(self, rng: Generator, light: Floats, die: float) -> Floats:
        """Under the room's lamp, with a white balance that the table misleads, and perhaps out of focus."""
        usual = np.array(cv2.mean(light)[:3]) + 0.02
        gain = np.exp([-1.3 * self.warmth, -0.2 * self.warmth, 0.45 * self.warmth])
        light = cv2.transform(light, np.diag(gain * (usual.mean() / usual).clip(0.3, 3) ** self.balance))
        if not self.blur:
            return light
        reach = max(1, round(self.blur * die * 1.6))
        spread = np.zeros((2 * reach + 1,) * 2, np.float32)
        axes = (reach, reach if rng.random() < 0.7 else 0)
        cv2.ellipse(spread, (reach, reach), axes, rng.uniform(0, 180), 0, 360, (1,), -1)
        return cv2.filter2D(light, -1, spread / spread.sum())

    def _part_of(self, rng: Generator, photo: Image, shape: tuple[int, int]) -> Floats:
        middle = rng.uniform(0.15, 0.85, 2) * photo.shape[1::-1]
        zoom = rng.uniform(1.2, 3) if self.filmed else np.exp(rng.uniform(-0.4, 1))
        warp = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), zoom)
        warp[:, 2] += np.array(shape[::-1]) / 2 - middle
        part = cv2.warpAffine(photo, warp, shape[::-1], borderMode=cv2.BORDER_REFLECT)
        tint = np.exp(rng.normal(0.3 * self.filmed, 0.1 if self.filmed else 0.2, 3)) / 255
        return cv2.transform(part.astype(np.float32), np.diag(tint))

    @staticmethod
    def _add_rim(rng: Generator, table: Floats, die: float) -> None:
        """Of a cup or a bowl, with the lamp's glints on it."""
        centre = (rng.random(2) * table.shape[1::-1]).astype(int).tolist()
        axes = (die * rng.uniform(1.3, 6) * np.array([1, rng.uniform(0.6, 1)])).astype(int).tolist()
        colour, turn = any_colour(rng), rng.uniform(0, 180)
        for width in sorted(rng.uniform(0.05, 0.9, 3), reverse=True):
            tone = (colour * rng.uniform(0.3, 1.2)).tolist()
            cv2.ellipse(table, centre, axes, turn, 0, 360, tone, int(width * die) + 1)
        for start in rng.uniform(0, 360, rng.integers(5)):
            cv2.ellipse(table, centre, axes, turn, start, start + rng.uniform(1, 20), (1, 1, 1), int(die / 8))
