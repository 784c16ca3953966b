"""Camera pictures on the screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import cv2
import numpy as np
import pygame
from cv2.typing import MatLike

from pi_app.events import WHOLE, Die, Tray
from pi_app.screen import sprites, theme
from pi_app.screen.canvas import Box, Canvas
from pi_app.screen.theme import Ink


class Views(Protocol):
    """What the screen may see of the machine."""

    @property
    def troubles(self) -> list[str]: ...
    @property
    def frame(self) -> MatLike | None: ...
    @property
    def tray(self) -> Tray: ...
    def picture(self, name: str) -> MatLike | None: ...
    def crops(self, group: int) -> Sequence[MatLike]: ...


class Shown(NamedTuple):
    """Where a picture is on the screen."""

    box: Box
    left: float
    top: float
    zoom: float

    def around(self, die: Die, times: float) -> Box:
        x, y = self.box.x + (die.x - self.left) * self.zoom, self.box.y + (die.y - self.top) * self.zoom
        return Box(x, y, 0, 0).inset(-die.size * self.zoom * times / 2)


class Darkroom:
    """Turns images into surfaces, and keeps those that the last frame used."""

    def __init__(self) -> None:
        self._now: dict[object, tuple[MatLike, pygame.Surface]] = {}
        self._before = self._now

    def next_frame(self) -> None:
        self._before, self._now = self._now, {}

    def show(self, canvas: Canvas, image: MatLike, box: Box, tray: Tray = WHOLE) -> Shown:
        height, width = image.shape[:2]
        left, top, right, bottom = (
            round(edge * side) for edge, side in zip(tray, (width, height) * 2, strict=True)
        )
        zoom = min(box.w / (right - left), box.h / (bottom - top))
        box = box.middle((right - left) * zoom, (bottom - top) * zoom)
        size = (canvas.pixels(box.w), canvas.pixels(box.h))

        def develop() -> pygame.Surface:
            view = image[top:bottom, left:right]
            while view.shape[1] > 2 * size[0]:  # or fine lines would shimmer
                view = cv2.resize(view, None, fx=0.5, fy=0.5)
            return _surface(cv2.cvtColor(cv2.resize(view, size), cv2.COLOR_BGR2BGRA), opaque=True)

        canvas.put(self._kept(image, (size, tray), develop), box)
        return Shown(box, left, top, zoom)

    def symbol(self, canvas: Canvas, image: MatLike, die: Die, box: Box, ink: Ink) -> None:
        """The die's symbol alone, in one ink, so that nothing tells which colour it was on."""
        size = canvas.pixels(min(box.w, box.h))
        canvas.put(self._kept(image, (size, die, ink), lambda: _stencil(image, die, size, ink)), box)

    def _kept(self, image: MatLike, how: object, develop: Callable[[], pygame.Surface]) -> pygame.Surface:
        key = (id(image), how)
        # The image is held too, or another could come to have its id.
        self._now[key] = self._now.get(key) or self._before.get(key) or (image, develop())
        return self._now[key][1]


def ring(canvas: Canvas, box: Box, ink: Ink, dashed: bool = False) -> None:
    canvas.put(sprites.ring(canvas.pixels(box.w) // 2 * 2 + 2, ink, dashed), box)


def no_picture(canvas: Canvas, box: Box, words: str) -> None:
    label, above = box.middle(box.w, 190).bottom(50, 10)
    canvas.icon("camera", above, theme.CARD)
    canvas.text(words, label.inset(20, 0), 30, theme.MIST)


def _surface(bgra: MatLike, opaque: bool = False) -> pygame.Surface:
    surface = pygame.image.frombuffer(bgra.data, (bgra.shape[1], bgra.shape[0]), "BGRA")
    if opaque:
        surface.set_alpha(None)  # a plain copy is much quicker than a blend
    return surface


def _stencil(image: MatLike, die: Die, size: int, ink: Ink) -> pygame.Surface:
    side = max(round(die.size * 0.94), 4)
    face = cv2.resize(
        cv2.getRectSubPix(image, (side, side), (die.x, die.y)), (size, size), interpolation=cv2.INTER_CUBIC
    )
    y, x = np.indices((size, size)) / size - 0.5
    radius = np.hypot(x, y)
    body = np.median(face[(radius > 0.42) & (radius < 0.5)], axis=0)
    unlike = np.linalg.norm(face - body, axis=2) * np.clip((0.49 - radius) * 30, 0, 1)
    alpha = np.clip(unlike / max(float(np.percentile(unlike, 96)), 40) * 3 - 1, 0, 1)
    return _surface(np.dstack([np.full((size, size, 3), ink[::-1]), alpha * 255]).astype(np.uint8))
