"""What homes do to a picture: awkward tables, real clutter, shadows, warm lamps, and a camera that errs."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models import patterns
from models.backdrops import any_colour, hsv, noise, tinted
from pi_app.vision.arrays import Floats, Image


@dataclass(frozen=True)
class Album:
    """Real pictures without dice. The frames of films may show hands."""

    photos: list[Image]
    frames: list[Image]
    objects: list[Image]  # photographs of single things, cut out, in BGRA

    @classmethod
    def load(cls, folder: Path) -> "Album":
        photos = [cv2.imread(str(path)) for path in sorted(folder.glob("*.[jp][pn]g"))]
        frames = []
        for path in sorted(folder.glob("*.avi")):
            film = cv2.VideoCapture(str(path))
            while (frame := film.read())[0]:
                frames.append(frame[1])
        objects = [
            cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(folder.glob("objects/*.png"))
        ]
        return cls(
            [photo for photo in photos if photo is not None],
            frames[::3],
            [thing for thing in objects if thing is not None],
        )


class Room:
    """The surroundings of one scene.

    `clutter` is the chance that the table is a real picture, and `defocus` that the lens is out of focus.
    In a `cup`, the dice lie on the floor of a round vessel. An `awkward` table has the dice's own colour,
    and mostly bears print. `patches` is the chance that the table has blocks of strong colour.
    """

    def __init__(
        self,
        rng: Generator,
        album: Album,
        clutter: float = 0.3,
        defocus: float = 0.08,
        cup: bool = False,
        awkward: bool = False,
        patches: float = 0.06,
    ) -> None:
        luck = rng.random()
        self.filmed = bool(album.frames) and luck < clutter / 12
        shelf = album.frames if self.filmed else album.photos
        self.photo = shelf[rng.integers(len(shelf))] if shelf and luck < clutter else None
        strewn = rng.integers(1, 7) if album.objects and rng.random() < clutter * 0.7 else 0
        self.objects = [album.objects[rng.integers(len(album.objects))] for _ in range(strewn)]
        self.tray, self.cup, self.awkward, self.patches = luck > 0.92, cup, awkward, patches
        self.walls = rng.uniform(0.1, 0.7) if self.tray or rng.random() < 0.1 else 0
        self.warmth = rng.uniform(0.35, 1.05) if rng.random() < 0.15 else 0
        self.balance = rng.uniform(0.1, 0.6) if rng.random() < 0.2 else 0
        self.blur = rng.uniform(0.02, 0.07) if rng.random() < defocus else 0  # in die widths

    def furnish(self, rng: Generator, table: Floats, die: float, bodies: Floats) -> Floats:
        """Return the table as this room has it. `bodies` are the colours of the dice that will lie on it."""
        shape = (table.shape[0], table.shape[1])
        if self.photo is not None:
            table = self._part_of(rng, self.photo, shape)
        elif self.tray:
            colour = hsv(rng.uniform(0.02, 0.16), rng.uniform(0.55, 1), rng.uniform(0.7, 1))
            table = tinted(1 + rng.uniform(0, 0.06) * noise(rng, shape, rng.uniform(1, 4)), colour)
        camouflaged = len(bodies) and (self.awkward or rng.random() < 0.16)
        if camouflaged:
            like_a_die = bodies[0] * np.exp(rng.normal(0, 0.1)) + rng.uniform(0, 0.15) * (
                bodies[0].max() < 0.3
            )
            table = cv2.transform(table, np.diag(like_a_die / (np.array(cv2.mean(table)[:3]) + 0.01)))
        if self.photo is None:
            for add, share in (
                (patterns.add_patches, self.patches),
                (patterns.add_print, 0.7 if self.awkward else 0.35 if camouflaged else 0.07),
                (patterns.add_board, 0.08),
            ):
                if rng.random() < share:
                    add(rng, table, die)
        for thing in self.objects:
            self._add_object(rng, table, thing, die)
        if self.cup:
            patterns.add_cup(rng, table, die)
        elif rng.random() < 0.12:
            self._add_rim(rng, table, die)
        if rng.random() < 0.1:
            # Something dark reaches in from the edge, and is no hand.
            corners = rng.choice([0, 1], 2) * shape[::-1] + rng.normal(0, die * 2.5, (6, 2))
            dark = (any_colour(rng) * rng.uniform(0.05, 0.4)).tolist()
            cv2.fillPoly(table, [cv2.convexHull(corners.astype(np.int32))], dark)
        return np.asarray(np.clip(table, 0.01, 1))

    def glow(self, table: Floats) -> Floats:
        """Return the tint that a tray's walls give to the light inside it."""
        colour = np.array(cv2.mean(table)[:3]) ** 2
        return np.asarray(1 - self.walls + self.walls * colour / colour.max())

    def through_lens(self, rng: Generator, light: Floats, die: float) -> Floats:
        """Return the light under the room's lamp, with a misled white balance, and perhaps out of focus."""
        if rng.random() < 0.15:
            light = light * self._shadows(rng, (light.shape[0], light.shape[1]), die)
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

    @staticmethod
    def _shadows(rng: Generator, shape: tuple[int, int], die: float) -> Floats:
        """Return the gain of each pixel where arms and furniture stand between the table and a low sun."""
        shaded = np.zeros(shape, np.float32)
        for _ in range(rng.integers(1, 7)):
            start, end = (rng.uniform(-0.3, 1.3, (2, 2)) * shape[::-1]).astype(int).tolist()
            cv2.line(shaded, start, end, (1,), int(die * rng.uniform(0.6, 5)) + 1)
        soft = cv2.blur(shaded, (int(die * rng.uniform(0.05, 0.8)) + 1,) * 2)
        shade = soft if rng.random() < 0.6 else 1 - soft
        sun = np.exp(rng.uniform(0, 0.35) * np.array([-1, -0.2, 0.6])) * rng.uniform(1, 1.6)
        return tinted(1 - shade, sun) + tinted(shade, np.full(3, rng.uniform(0.2, 0.7)))

    def _part_of(self, rng: Generator, photo: Image, shape: tuple[int, int]) -> Floats:
        middle = rng.uniform(0.15, 0.85, 2) * photo.shape[1::-1]
        zoom = rng.uniform(1.2, 3) if self.filmed else np.exp(rng.uniform(-0.5, 0.7))
        warp = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), zoom)
        warp[:, 2] += np.array(shape[::-1]) / 2 - middle
        part = cv2.warpAffine(photo, warp, shape[::-1], borderMode=cv2.BORDER_REFLECT)
        tint = np.exp(rng.normal(0.3 * self.filmed, 0.1 if self.filmed else 0.15, 3)) / 255
        return cv2.transform(part.astype(np.float32), np.diag(tint))

    @staticmethod
    def _add_object(rng: Generator, table: Floats, thing: Image, die: float) -> None:
        """Lay the photograph of a real thing on the table, with a shadow."""
        zoom = die * np.exp(rng.uniform(-0.2, 1.5)) / max(thing.shape[:2])
        thing = cv2.resize(thing, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        middle = np.array(thing.shape[1::-1]) / 2
        warp: np.ndarray = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), 1)
        warp[:, 2] += rng.random(2) * table.shape[1::-1] - middle
        laid = cv2.warpAffine(thing, warp, table.shape[1::-1])
        cover = laid[..., 3] / np.float32(255)
        shadow = np.roll(cv2.blur(cover, (int(die / 5) + 1,) * 2), rng.integers(-4, 5, 2), (0, 1))
        kept = (1 - cover) * (1 - rng.uniform(0.1, 0.6) * shadow)
        table[:] = cv2.blendLinear(table, laid[..., :3] / np.float32(255), kept + 1e-4, cover)
        table *= (kept + cover)[..., None]

    @staticmethod
    def _add_rim(rng: Generator, table: Floats, die: float) -> None:
        """Draw the rim of a cup or a bowl, with the lamp's glints on it."""
        centre = (rng.random(2) * table.shape[1::-1]).astype(int).tolist()
        axes = (die * rng.uniform(1.3, 6) * np.array([1, rng.uniform(0.6, 1)])).astype(int).tolist()
        colour, turn = any_colour(rng), rng.uniform(0, 180)
        for width in sorted(rng.uniform(0.05, 0.9, 3), reverse=True):
            tone = (colour * rng.uniform(0.3, 1.2)).tolist()
            cv2.ellipse(table, centre, axes, turn, 0, 360, tone, int(width * die) + 1)
        for start in rng.uniform(0, 360, rng.integers(5)):
            glint_end, thickness = start + rng.uniform(1, 20), int(die / 8)
            cv2.ellipse(table, centre, axes, turn, start, glint_end, (1, 1, 1), thickness)
