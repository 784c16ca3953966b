"""Each die as a patch of pixels, which is cheap to look for again."""

import math

import cv2
import numpy as np

from pi_app.vision.crops import Floats, Image
from pi_app.vision.follow.glance import Glance

ALIKE = 0.68  # the correlation at which a die is there, whatever the light and the focus
WIDTH = 13  # pixels across a die, at least, in the copy that patches are cut from
FACE, OUTLINE = 0.47, 0.75  # a patch's radius in die widths; the wider is for a face that is nearly blank
LOOK_ROUND = 2.5  # die widths
TURNS = 24

_Y, _X = np.mgrid[-6:7, -6:7] / 6
_DISC = np.stack([_X, _Y], 2)[np.hypot(_X, _Y) < 1.05].astype(np.float32)
_RAMPS = np.linalg.qr(np.c_[np.ones(len(_DISC)), _DISC])[0].astype(np.float32)
_GREY = np.array([0.3, 0.55, 0.15], np.float32)


class Patches:
    """`at` is where each die lies on the table, and follows one that slides."""

    def __init__(self, glance: Glance, at: Floats, sizes: Floats) -> None:
        self.at, self.sizes, self.first = at.copy(), sizes, at.copy()
        usual = float(np.median(sizes)) if len(sizes) else WIDTH
        self._level = int(np.clip(math.log2(usual / WIDTH), 0, len(glance.levels) - 1))
        self._glance, self._radii = glance, sizes * FACE
        self.sharpness = 1.0  # of the dice that are there, against the frame that they were cut from
        if not len(at):
            return
        self._radii = sizes * np.where(self._cut(glance, at)[1] < 0.03, OUTLINE, FACE)
        self._looks, self._contrast = self._cut(glance, at)
        step = sizes[:, None] / 20
        slopes = [
            (self._cut(glance, at + step * way)[0] - self._cut(glance, at - step * way)[0]) / (2 * step)
            for way in np.eye(2)
        ]
        effect = np.stack(slopes, 1)
        self._shifts = np.linalg.solve(effect @ effect.transpose(0, 2, 1) + 1e-5 * np.eye(2), effect)

    def find(self, glance: Glance) -> tuple[Floats, Floats]:
        """Which dice are there, and just where."""
        at = self.at.copy()
        if not len(at):
            return np.zeros(0, bool), at
        for tries_left in range(3, -1, -1):
            looks, contrast = self._cut(glance, at)
            alike = (looks * self._looks).sum(1)
            shift = (self._shifts @ (looks - self._looks)[..., None])[..., 0] * (alike > 0.2)[:, None]
            shift /= np.maximum(alike, 0.5)[:, None]
            if not tries_left or np.abs(shift).max() < 0.02 * self.sizes[0]:
                break
            at -= np.clip(shift, -0.08 * self.sizes[0], 0.08 * self.sizes[0])
        ratio = contrast / self._contrast
        there = (alike > ALIKE) & (ratio > 0.3) & (ratio < 3)
        self.sharpness = float(ratio[there].mean()) if there.any() else 1.0
        return there, np.where(there[:, None], at, self.at)

    def nearby(self, glance: Glance, n: int, others: Floats) -> bool:
        """Does die `n` show anywhere near its place, however it is turned, and not on one of `others`?"""
        shrunk, size = 1 << self._level, self.sizes[n]
        side, reach = (round(size * widths / shrunk) | 1 for widths in (0.72, 2 * LOOK_ROUND + 0.72))
        middle = glance.in_frame(self.at[n]) / shrunk
        color = cv2.getRectSubPix(glance.levels[self._level], (reach, reach), tuple(middle))
        around = _grey(color)
        was = (self._glance.in_frame(self.first[n]) + 0.5) / shrunk - 0.5
        wide = cv2.getRectSubPix(self._glance.levels[self._level], (2 * side + 1,) * 2, tuple(was))
        top_face = wide[side // 2 + 1 :, side // 2 + 1 :][:side, :side]
        face, own = _grey(wide), top_face.mean((0, 1)) * self._glance.gain
        spread = np.sqrt(
            np.maximum(cv2.blur(around**2, (side, side)) - cv2.blur(around, (side, side)) ** 2, 0)
        )
        bold = _grey(top_face).std() * 0.4 * _light(self._glance, glance)
        may = (spread > bold).view(np.uint8)
        for x, y in (glance.in_frame(others) / shrunk - middle + reach // 2).round().astype(int).tolist():
            cv2.circle(may, (x, y), round(0.7 * size / shrunk), 0, -1)
        may = may[side // 2 : -(side // 2), side // 2 : -(side // 2)]
        left, top, width, height = cv2.boundingRect(may)
        if not width:
            return False
        around = around[top : top + height + side - 1, left : left + width + side - 1]
        may = may[top : top + height, left : left + width]
        for degrees in range(0, 360, 360 // TURNS):
            warp = cv2.getRotationMatrix2D((side, side), degrees, 1)
            warp[:, 2] -= side - side // 2
            scores = cv2.matchTemplate(around, cv2.warpAffine(face, warp, (side, side)), cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(scores, may)
            if best > 0.8:
                found = color[top + y :, left + x :][:side, :side].mean((0, 1)) * glance.gain
                if np.ptp(np.log((found + 10) / (own + 10))) < 0.25:
                    return True
        return False

    def _cut(self, glance: Glance, at: Floats) -> tuple[Floats, Floats]:
        """Each patch at unit length, with any slope of the light taken out, and its contrast."""
        pixels = glance.in_frame(at)[:, None] + self._radii[:, None, None] * _DISC
        places = ((pixels + 0.5) / (1 << self._level) - 0.5).astype(np.float32)
        level = glance.levels[self._level]
        grey = _grey(cv2.remap(level, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
        ramps = grey @ _RAMPS
        grey -= ramps @ _RAMPS.T
        length = np.sqrt((grey * grey).sum(1)) + 1
        return grey / length[:, None], length / (np.abs(ramps[:, 0]) + 30)


def _grey(image: Image) -> Floats:
    return np.asarray(image @ _GREY)


def _light(before: Glance, now: Glance) -> float:
    return float((before.gain / now.gain).mean())
