"""Dice are cut out of a picture and prepared for the networks here, alike in training and in reading."""

import math

import cv2
import numpy as np

from pi_app.core.dice import Tray
from pi_app.vision.arrays import Floats, Image

# Each network sees a square crop. Its span is how many widths of the top face fit across it.
CONTEXT_PX, CONTEXT_SPAN = 64, 2.3  # the pose network's crop, with the die's sides and its neighbours
FACE_PX, FACE_SPAN = 64, 1.25  # the face alone, as dice sets store it and as it is unrolled
PIP_FACE_PX = 40
SWATCH_PX, SWATCH_SPAN = 40, 1.6  # the colour network's crop, with the rim around a sticker
RINGS, SPOKES = 20, 96  # the embedding network sees a face in polar coordinates

BORDER_BGR = (110, 110, 110)  # what the networks are shown beyond the edge of a picture
LEAST_STEP_PX = 0.8  # a crop samples the pyramid's level in steps of one to two times this, to avoid aliasing

_RADII = np.linspace(0.035, 0.53, RINGS)  # in face widths
_POLAR = _RADII[:, None] * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES) * FACE_PX / FACE_SPAN
POLAR = np.dstack([_POLAR.real, _POLAR.imag]).astype(np.float32)  # pixels from the middle of a face's crop
# Each polar sample's share of the area that a symbol can take.
_INSIDE = np.where(_RADII < 0.44, _RADII, 0).astype(np.float32)
_INSIDE = np.repeat(_INSIDE / _INSIDE.sum() / SPOKES, SPOKES)
_RIM = slice(15 * SPOKES, 17 * SPOKES)  # the samples just inside the face's edge, which are mostly bare
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)


class Pyramid:
    """A picture and its halvings, so that any part can be cropped at any scale without aliasing."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.height, self.width = image.shape[:2]
        self._levels = [image]

    def scaled(self, scale: float) -> Image:
        level = self._level(1 / scale)
        return cv2.resize(level, (max(1, round(self.width * scale)), max(1, round(self.height * scale))))

    def crop(self, center: Floats, edges: Floats, side: int, span: float) -> Image:
        """Return a square crop, `span` faces wide, of the face whose two `edges` are a matrix's columns."""
        ((a, b), (c, d)), (x, y) = edges.tolist(), center.tolist()
        extent = math.sqrt(abs(a * d - b * c)) * span
        level = self._level(extent / side)
        across, down = level.shape[1] / self.width, level.shape[0] / self.height
        step_x, step_y, middle = span / side * across, span / side * down, (side - 1) / 2
        left = (x + 0.5) * across - 0.5 - (a + b) * step_x * middle
        top = (y + 0.5) * down - 0.5 - (c + d) * step_y * middle
        warp = np.array([[a * step_x, b * step_x, left], [c * step_y, d * step_y, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        # With a plain border all round it, a whole picture would itself look like a die.
        border = cv2.BORDER_REPLICATE if extent > max(self.width, self.height) else cv2.BORDER_CONSTANT
        return cv2.warpAffine(level, warp, (side, side), None, flags, border, BORDER_BGR)

    def _level(self, step: float) -> Image:
        """Return the halving that suits samples `step` pixels of the picture apart."""
        deepest = int(math.log2(min(self.width, self.height)))
        depth = max(0, min(math.floor(math.log2(step / LEAST_STEP_PX)), deepest))
        while len(self._levels) <= depth:
            height, width = self._levels[-1].shape[:2]
            self._levels.append(cv2.resize(self._levels[-1], (width // 2, height // 2)))
        return self._levels[depth]


def width_of(edges: Floats) -> float:
    """Return the side of a square that has the area of the face with these edges."""
    return math.sqrt(abs(edges[0, 0] * edges[1, 1] - edges[0, 1] * edges[1, 0]))


def in_tray(image: Image, tray: Tray) -> tuple[Image, tuple[int, int]]:
    """Return the tray's part of a picture, which is never empty, and the place of its top left corner."""
    height, width = image.shape[:2]
    left, top, right, bottom = tray
    x, y = min(round(left * width), width - 1), min(round(top * height), height - 1)
    return image[y : max(y + 1, round(bottom * height)), x : max(x + 1, round(right * width))], (x, y)


def rotation(angle: float) -> Floats:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def as_planes(images: Image) -> Floats:
    """Return a stack of BGR pictures as floats, with each picture's channels one after another."""
    count, height, width, _ = images.shape
    channels = cv2.split(images.reshape(count * height, width, -1))
    return np.stack([channel.reshape(count, height, width) for channel in channels], 1, dtype=np.float32)


def normalize_exposure(crops: Image) -> Floats:
    """Return the crops as planes of floats, each scaled so that the bright parts of its middle are near 1."""
    planes = as_planes(crops)
    inner = slice(crops.shape[1] * 9 // 32, crops.shape[1] * 23 // 32, 2)
    middle = planes[:, :, inner, inner].reshape(len(planes), -1)
    bright = middle.mean(1) + 2 * middle.std(1) + 20  # the constant keeps a black crop's noise small
    planes *= (2 / bright)[:, None, None, None]
    planes -= 1
    return planes


def normalize_contrast(crops: Image) -> Floats:
    """Return small faces as planes of floats, each brought to the same colour and contrast."""
    planes = as_planes(crops)
    middle = planes[:, :, 8:32, 8:32]
    planes -= middle.mean((2, 3), keepdims=True)
    planes /= middle.std((1, 2, 3), keepdims=True) + 6
    return np.asarray(planes.clip(-5, 5))


def to_polar(face: Image, polar: Floats = POLAR) -> Image:
    """Return a face in rings and spokes, where turning the die only shifts the spokes."""
    return cv2.remap(face, polar + np.float32((FACE_PX - 1) / 2), None, cv2.INTER_LINEAR)


def ink_channels(polar_faces: Image) -> Floats:
    """Return the embedding network's input: how much ink there is, by colour and by brightness.

    Both measures are the same whatever the colours of the ink and of the die.
    """
    pixels = as_planes(polar_faces).reshape(len(polar_faces), 3, -1)
    pixels -= (pixels @ _INSIDE)[..., None]
    covariance = (pixels * _INSIDE) @ pixels.transpose(0, 2, 1)
    main_axis = np.linalg.eigh(covariance)[1][:, :, -1]
    ink = np.stack([main_axis, np.broadcast_to(_LUMA, main_axis.shape)], 1) @ pixels
    # Ink is whatever differs from the rim. The constant keeps a blank face's noise from being blown up.
    sign = np.where((ink[:, :, _RIM] > 0).mean(2) > 0.5, -1, 1).astype(np.float32)
    ink *= (sign / (np.sqrt((ink * ink) @ _INSIDE) + 4))[:, :, None]
    return np.asarray(ink.clip(-4, 4)).reshape(len(polar_faces), 2, RINGS, SPOKES)
