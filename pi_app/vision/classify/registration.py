"""A face that is nearly like another gets a second look: it is laid over that one, and embedded again.

Most of what two views of one symbol lack in likeness comes from a pose that is a few pixels off. Registration
removes that, and leaves the one stroke by which an R differs from a P.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from pi_app.vision.arrays import Floats, Image
from pi_app.vision.classify.embedding import Face, average, embed, likely_turns, likeness
from pi_app.vision.crops import FACE_PX, FACE_SPAN, rotation

STIFFNESS = 1.5  # how hard a warp is pulled back to a plain turn, so that a V cannot be bent into an L
BLURS = (2.5, 1.2)  # pixels: the coarse pass catches a large shift, and the fine one settles it
STEPS = 3  # of the Gauss-Newton method, at each blur
LEAST_GAIN = 0.015  # of likeness: a face that gains less was already in place, or shows another symbol
MOST_CLARITY_LOST = 0.04  # a W that is slid until only an N of it shows is no better view
WIDEST_INK_PX = 21  # a wider patch of light or dark is taken for shading
UNSHADED_COPY, UNSHADED_GAIN = 0.85, 0.15  # of likeness: on a face with no shadow, dividing only distorts
BEST_UNSHADED = 0.96  # of likeness: dividing never gives more, so a face that would need more is left alone
INKED_FACES = 3  # of a set, whose ink is averaged: that takes out most of the noise
PATCH_BLUR_PX = 1.5  # a bolder line differs only along its edges, which this smooths away

_MIDDLE = (FACE_PX - 1) / 2
_SHIFT_UNIT = FACE_PX / 4  # pixels, so that a shift is about as stiff as a stretch
_Y, _X = np.mgrid[:FACE_PX, :FACE_PX] - _MIDDLE
_INSIDE = np.hypot(_X, _Y) < 0.42 * FACE_PX / FACE_SPAN  # the circle that a symbol can fill
_SAMPLED = np.flatnonzero(_INSIDE & ((_X + _Y) % 2 == 0))  # every other pixel of that, by its index
_POINTS = np.array([_X.take(_SAMPLED), _Y.take(_SAMPLED), [_SHIFT_UNIT] * len(_SAMPLED)], np.float32).T


def laid_over(face: Face, target: Face) -> Face:
    """Return the face laid over the target, or as it was if that does not make the two more alike."""
    views = embed(register(face.crop, target.crop, likely_turns(face, target)))
    return _best_view(face, views, target)


def unshaded(face: Face, others: Sequence[Face]) -> Face:
    """Return the face with uneven light divided out, if that makes it a plain copy of one of the others.

    Closing and opening take dark and light ink out of the brightness, and leave a shadow's edge in place.
    """
    needed = max(UNSHADED_COPY, likeness([face], others).max() + UNSHADED_GAIN)
    if needed > BEST_UNSHADED:
        return face
    brightness, kernel = face.crop.max(2), np.ones((WIDEST_INK_PX, WIDEST_INK_PX), np.uint8)
    lights = [cv2.morphologyEx(brightness, way, kernel) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)]
    crops = [(face.crop * (np.median(light) / (light[..., None] + 1.0))).clip(0, 255) for light in lights]
    views = embed([crop.astype(np.uint8) for crop in crops])
    alike = likeness(views, others).max(1)
    return views[alike.argmax()] if alike.max() > needed else face


def _best_view(face: Face, views: Sequence[Face], target: Face) -> Face:
    views = [face, *(view for view in views if view.clarity > face.clarity - MOST_CLARITY_LOST)]
    alike = likeness(views, [target])[:, 0]
    return views[alike.argmax()] if alike.max() > alike[0] + LEAST_GAIN else face


def ink_difference(these: Sequence[Face], those: Sequence[Face]) -> float:
    """Return the strongest patch of ink that only one set of faces has, in standard deviations of the ink."""
    reference = average(these)
    difference = _mean_ink(these, reference) - _mean_ink(those, reference)
    return float(np.abs(cv2.GaussianBlur(difference, (0, 0), PATCH_BLUR_PX)).max())


def _mean_ink(faces: Sequence[Face], reference: Face) -> Floats:
    typical = np.argsort(-likeness(faces, faces).sum(1))[:INKED_FACES]
    inks, reference_ink = [], _ink(reference.crop)[_INSIDE]
    for face in (faces[n] for n in typical):
        [registered] = register(face.crop, reference.crop, likely_turns(face, reference)[:1])
        ink = cv2.GaussianBlur(_ink(registered), (0, 0), 1)
        ink = (ink - ink[_INSIDE].mean()) / (ink[_INSIDE].std() + 1e-3)
        inks.append(ink * np.sign(ink[_INSIDE] @ reference_ink) * _INSIDE)
    return np.asarray(np.mean(inks, axis=0))


def register(crop: Image, other: Image, angles: Sequence[float]) -> list[Image]:
    """Return `crop` turned by about each angle, and shifted and stretched a little to lie best on `other`."""
    moving, fixed = _ink(crop), _ink(other)
    passes = [(_with_slopes(moving, blur), _standardised(fixed, blur)) for blur in BLURS]
    warps = [_best_warp(passes, angle) for angle in angles]
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    return [cv2.warpAffine(crop, warp, (FACE_PX, FACE_PX), flags=flags, borderMode=border) for warp in warps]


def _with_slopes(ink: Floats, blur: float) -> Floats:
    """Return three layers: the blurred ink, and its slopes across and down."""
    soft = cv2.GaussianBlur(ink, (0, 0), blur)
    return cv2.merge([soft, *(cv2.Sobel(soft, -1, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))])


def _standardised(ink: Floats, blur: float) -> Floats:
    """Return the blurred ink at the sampled points, in standard deviations from its mean."""
    samples = cv2.GaussianBlur(ink, (0, 0), blur).take(_SAMPLED)
    return np.asarray((samples - samples.mean()) / (samples.std() + 1e-3))


def _best_warp(passes: Sequence[tuple[Floats, Floats]], angle: float) -> Floats:
    """Return the affine map that lays each pass's layers best on its target, starting from a plain turn."""
    plain_turn = np.c_[rotation(angle), (0, 0)]
    warp, stiffness = plain_turn.copy(), STIFFNESS * len(_POINTS)
    for layers, target in passes:
        for _ in range(STEPS):
            places = (_POINTS @ warp.T.astype(np.float32) + _MIDDLE)[None]
            samples = cv2.remap(layers, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0].T
            ink, slopes = samples[0] - samples[0].mean(), samples[1:]
            # One face may be light on dark and the other dark on light, so the gain takes either sign.
            gain = math.copysign(1 / (math.sqrt(ink @ ink / len(ink)) + 1e-3), ink @ target)
            jacobian = (gain * slopes[:, None] * _POINTS.T).reshape(6, -1)
            pull = jacobian @ (target - gain * ink) + stiffness * (plain_turn - warp).ravel()
            warp += np.linalg.solve(jacobian @ jacobian.T + stiffness * np.eye(6), pull).reshape(2, 3)
    warp[:, 2] = warp[:, 2] * _SHIFT_UNIT + _MIDDLE - warp[:, :2].sum(1) * _MIDDLE
    return np.asarray(warp)


def _ink(crop: Image) -> Floats:
    """Return the crop's colours along the axis on which they differ most."""
    pixels = crop.reshape(-1, 3).astype(np.float32)
    mean, axes = cv2.PCACompute(pixels[_SAMPLED], None, maxComponents=1)  # type: ignore[call-overload]
    return np.asarray(pixels @ axes[0] - mean @ axes[0]).reshape(FACE_PX, FACE_PX)
