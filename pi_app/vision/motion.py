"""What differs between two frames, other than the light."""

import cv2
import numpy as np

from pi_app.vision.crops import Floats, Image

CELLS = 160 * 90
_MEAN = np.full((1, 3), 1 / 3, np.float32)
_NEAR = np.ones((5, 5), np.uint8)


def glance(image: Image) -> Image:
    """A thumbnail whose cells each average 16 pixels, which is cheap and takes out most noise."""
    height, width = image.shape[:2]
    scale = min(0.5, (CELLS / (height * width)) ** 0.5)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(cv2.resize(image, (size[0] * 2, size[1] * 2)), size, interpolation=cv2.INTER_AREA)


def looks_the_same(now: Image, before: Image, within: int = 9) -> bool:
    return cv2.norm(now, before, cv2.NORM_INF) <= within


def changed(now: Image, before: Image) -> Image:
    """The cells where something came, went or shifted.

    Light multiplies what is there: a shadow only darkens, and keeps the hue. A thing that moves changes the
    hue, changes the brightness more than a shadow can, or brightens one cell and darkens its neighbour.
    """
    new, old = now.astype(np.float32), before.astype(np.float32)
    gain = _median((new[::5, ::5] + 2) / (old[::5, ::5] + 2))
    old = np.minimum(cv2.transform(old, np.diag(gain)), 255)
    bright_new, bright_old = cv2.transform(new, _MEAN), cv2.transform(old, _MEAN)
    step, brighter = bright_new - bright_old, np.maximum(bright_new, bright_old)
    ratio = (bright_new + 1) / (bright_old + 1)
    tint = cv2.transform(np.abs(new - old * ratio[..., None]), _MEAN)
    noise = 3 + 4 * float(_median(tint[::5, ::5, None])[0])
    size = np.abs(step)
    recoloured = tint > noise + 0.03 * brighter + 0.1 * size
    stark = size > 2 * noise + 0.7 * brighter
    shift = step / (2 * noise + 0.07 * brighter)
    shifted = (cv2.dilate(shift, _NEAR) > 1) & (cv2.erode(shift, _NEAR) < -1) & (np.abs(shift) > 1)
    return np.asarray(recoloured | stark | shifted)


def moved(now: Image, before: Image) -> bool:
    return not looks_the_same(now, before) and int(np.count_nonzero(changed(now, before))) >= 5


def _median(cells: Floats) -> Floats:
    values = cells.reshape(-1, cells.shape[2])
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2])
