"""Paints the table from above. These pixels are all that the rest of the program learns of it."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import pygame
from cv2.typing import MatLike

from pi_app import artwork
from pi_app.virtual.table import HEIGHT, WIDTH, Pose

__all__ = ["Pose", "paint"]

FELT = (84, 98, 22)  # BGR
SKIN = (214, 158, 122)
FINGERTIP = (150, 40)  # in the hand's own picture


def paint(dice: Iterable[Pose], size: int, hand: tuple[float, float] | None = None) -> MatLike:
    image = _felt().copy()
    surface = pygame.image.frombuffer(image.data, (WIDTH, HEIGHT), "BGR")
    for pose in dice:
        sprite = _sprite(pose.color, pose.face, size, round(pose.angle) % 360)
        surface.blit(sprite, sprite.get_rect(center=(round(pose.x), round(pose.y))))
    if hand:
        surface.blit(_hand(), (hand[0] - FINGERTIP[0], hand[1] - FINGERTIP[1]))
    return image


@cache
def _felt() -> MatLike:
    x, y = np.meshgrid(np.linspace(-1, 1, WIDTH), np.linspace(-1, 1, HEIGHT), sparse=True)
    light = 1.08 - 0.22 * (x * x + y * y) + np.random.default_rng(0).normal(0, 0.015, (HEIGHT, WIDTH))
    return np.dstack([(light * level).astype(np.uint8) for level in FELT])


@lru_cache(maxsize=96)
def _sprite(color: str, face: str, size: int, angle: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_shadowed(color, face, size), angle, 1)


@lru_cache(maxsize=64)
def _shadowed(color: str, face: str, size: int) -> pygame.Surface:
    side = round(size * 1.3)
    shadow = pygame.Surface((16, 16), pygame.SRCALPHA)
    pygame.draw.rect(shadow, (0, 0, 0, 110), (2, 2, 13, 13), border_radius=3)
    sprite = pygame.transform.smoothscale(shadow, (side, side))
    sprite.blit(artwork.die(color, face, size), ((side - size) // 2,) * 2)
    return sprite


@cache
def _hand() -> pygame.Surface:
    hand = pygame.Surface((360, HEIGHT + 100), pygame.SRCALPHA)
    fingers = [
        (70, 50, 48, 200),
        (124, 8, 52, 230),
        (180, 26, 50, 210),
        (234, 80, 44, 170),
        (14, 190, 52, 150),
    ]
    palm, arm = (40, 190, 244, 230), (84, 340, 170, HEIGHT)
    for color, grow in (("#9c6b4c", 6), (SKIN, 0)):
        for box in (*fingers, palm, arm):
            pygame.draw.rect(hand, color, pygame.Rect(box).inflate(grow, grow), border_radius=70)
    pygame.draw.rect(hand, "#36508c", (70, 500, 198, HEIGHT), border_radius=16)
    return hand
