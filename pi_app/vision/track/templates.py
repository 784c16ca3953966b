"""Each die's face is kept as a template of pixels, which is cheap to match in later frames."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pi_app.vision.arrays import Flags, Floats, Image, Mask
from pi_app.vision.track.stabilizer import StabilizedFrame

FACE_RADIUS_WIDTHS = 0.47  # A template of this radius holds the top face.
OUTLINE_RADIUS_WIDTHS = 0.75  # A blank face gets a wider template, which holds the die's outline.
BLANK_FACE_CONTRAST = 0.03  # A face with less contrast than this counts as blank.
MATCH_CORRELATION = 0.68  # A die that matches this well is there, whatever the light and the focus.
CONTRAST_RANGE = (0.3, 3)  # A match whose contrast has changed by a factor outside this is a false one.

# A template follows a die that slides, by the steps of Lucas and Kanade.
MOST_STEPS = 3  # These are enough for any die that still shows the same face.
LONGEST_STEP_WIDTHS = 0.08  # The linear model holds for no more than a stroke's width.
CONVERGED_WIDTHS = 0.03  # A shorter step is lost in the noise.
HOPELESS_CORRELATION = 0.2  # Below this, the step points nowhere.
WEAKEST_DIVISOR_CORRELATION = 0.5  # A poor match gives too short a step, which is made up to twice as long.
GRADIENT_STEP_WIDTHS = 0.05  # The template's gradient is measured over this distance.

# A die that has left its place is searched for nearby, in a smaller picture.
SEARCH_RADIUS_WIDTHS = 2.5  # A hand that knocks a die aside sends it no further.
SEARCH_TURN_DEGREES = 15  # A face still matches when it is half of this out.
SEARCH_CORRELATION = 0.8  # This is stricter than a match in place, because so many are tried.
SEARCH_DIE_PIXELS, SEARCH_FACE_PIXELS = 15, 11  # A die is this wide, and the square inside its face this.
OTHER_DIE_WIDTHS = 0.7  # A match this close to another die is that die.
SEARCH_HUE_RATIO = 1.28  # Only places whose colours keep the face's proportions within this are tried.
SEARCH_VARIANCE_SHARE = 0.15  # A place with less than this share of the face's variance is not tried.

_Y, _X = np.mgrid[-5:6, -5:6] / 5
_DISC = (_X + 1j * _Y)[np.hypot(_X, _Y) < 1.05]  # These are a template's points, as complex numbers.
_SUBPIXELS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]) / 16
_SAMPLE_POINTS = (_DISC[:, None] + _SUBPIXELS).ravel().astype(np.complex64)
_LIGHT_RAMPS = np.linalg.qr(np.c_[np.ones(len(_DISC)), _DISC.real, _DISC.imag])[0].astype(np.float32)
_GREY = np.array([0.3, 0.55, 0.15], np.float32)
_MEAN_GREY = np.tile(_GREY, len(_SUBPIXELS)) / len(_SUBPIXELS)


def _turned_faces() -> Floats:
    """Return a map that cuts the square in the middle of a close-up, at each angle, into one row each."""
    half = SEARCH_FACE_PIXELS // 2
    y, x = np.mgrid[-half : half + 1, -half : half + 1]
    turns = np.exp(1j * np.radians(np.arange(0, 360, SEARCH_TURN_DEGREES)))
    points = np.outer(turns, x + 1j * y) + SEARCH_FACE_PIXELS * (1 + 1j)
    return np.dstack([points.real, points.imag]).astype(np.float32)


_TURNED_FACES = _turned_faces()


class DieTemplates:
    """`origins` is where the dice lay on the table when they were read. `centres` follows one that slides."""

    def __init__(self, frame: StabilizedFrame, centres: Floats, sizes: Floats) -> None:
        self.centres, self.origins, self.sizes = centres.copy(), centres.copy(), sizes
        self.contrast_ratio = 1.0  # This compares the latest matches with their templates.
        self._source = frame
        self._radii = (sizes * FACE_RADIUS_WIDTHS).astype(np.float32)[:, None]
        if not len(centres):
            return
        blank = self._sample(frame, centres)[1] < BLANK_FACE_CONTRAST
        self._radii[blank] *= OUTLINE_RADIUS_WIDTHS / FACE_RADIUS_WIDTHS
        self._templates, self._contrast = self._sample(frame, centres)
        step = sizes[:, None] * GRADIENT_STEP_WIDTHS
        gradients = []
        for axis in np.eye(2):
            ahead, behind = (self._sample(frame, centres + sign * step * axis)[0] for sign in (1, -1))
            gradients.append((ahead - behind) / (2 * step))
        jacobian = np.stack(gradients, 1)
        hessian = jacobian @ jacobian.transpose(0, 2, 1) + 1e-5 * np.eye(2)
        self._error_to_step = np.linalg.solve(hessian, jacobian)

    def match(self, frame: StabilizedFrame) -> tuple[Flags, Floats]:
        """Return which dice show at or beside their centres, and just where each is."""
        centres = self.centres.copy()
        if not len(centres):
            return np.zeros(0, bool), centres
        longest, converged = (widths * self.sizes[0] for widths in (LONGEST_STEP_WIDTHS, CONVERGED_WIDTHS))
        for steps_left in range(MOST_STEPS, -1, -1):
            patches, contrast = self._sample(frame, centres)
            correlation = (patches * self._templates).sum(1)
            step = (self._error_to_step @ (patches - self._templates)[..., None])[..., 0]
            step *= (correlation > HOPELESS_CORRELATION)[:, None]
            step /= np.maximum(correlation, WEAKEST_DIVISOR_CORRELATION)[:, None]
            promising = correlation > MATCH_CORRELATION / 2
            if not steps_left or np.abs(step[promising]).max(initial=0) < converged:
                break
            centres -= np.clip(step, -longest, longest)
        ratio = contrast / self._contrast
        shows = (correlation > MATCH_CORRELATION) & (ratio > CONTRAST_RANGE[0]) & (ratio < CONTRAST_RANGE[1])
        self.contrast_ratio = float(ratio[shows].mean()) if shows.any() else 1.0
        return shows, np.where(shows[:, None], centres, self.centres)

    def shows_nearby(self, frame: StabilizedFrame, n: int, others: Floats) -> bool:
        """Say whether die `n` shows near its place, turned in any way, and not at one of the `others`."""
        size, side, half = self.sizes[n], SEARCH_FACE_PIXELS, SEARCH_FACE_PIXELS // 2
        source = _closeup(self._source, self.origins[n], size, 2 * side + 1)
        face = source[half + 1 :, half + 1 :][:side, :side]
        reach = round(SEARCH_RADIUS_WIDTHS * SEARCH_DIE_PIXELS)
        area = _closeup(frame, self.centres[n], size, 2 * reach + side)
        candidates = _colored_like(face, area)
        offsets = (others - self.centres[n]) * SEARCH_DIE_PIXELS / size
        for centre in (offsets + len(candidates) // 2).round().astype(int).tolist():
            cv2.circle(candidates, centre, round(OTHER_DIE_WIDTHS * SEARCH_DIE_PIXELS), 0, -1)
        if not candidates.any():
            return False
        windows = sliding_window_view(area @ _GREY, (side, side))[candidates.view(bool)]
        turned = cv2.remap(source @ _GREY, _TURNED_FACES, None, cv2.INTER_LINEAR)
        correlations = _normalized(windows.reshape(len(windows), -1)) @ _normalized(turned).T
        return bool(correlations.max() > SEARCH_CORRELATION)

    def _sample(self, frame: StabilizedFrame, centres: Floats) -> tuple[Floats, Floats]:
        """Return each die's patch, at unit length and without any slope of the light, and its contrast."""
        middles = np.ascontiguousarray(frame.to_frame(centres), np.float32).view(np.complex64)
        points = (middles + self._radii * _SAMPLE_POINTS).view(np.float32).reshape(len(centres), -1, 2)
        pixels = cv2.remap(frame.image, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        grey = (pixels.reshape(-1, len(_MEAN_GREY)) @ _MEAN_GREY).reshape(len(centres), -1)
        light = grey @ _LIGHT_RAMPS
        grey -= light @ _LIGHT_RAMPS.T
        # The two constants keep a flat or black patch from dividing by zero.
        length, brightness = np.sqrt((grey * grey).sum(1)) + 1, np.abs(light[:, 0]) + 30
        return grey / length[:, None], length / brightness


def _closeup(frame: StabilizedFrame, centre: Floats, die_size: float, side: int) -> Floats:
    """Cut a square round a place, at the search's scale and in the first frame's light."""
    step = die_size / SEARCH_DIE_PIXELS / 2
    warp = np.c_[np.eye(2) * step, frame.to_frame(centre) - (side - 0.5) * step]
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * side, 2 * side)
    twice_as_fine: Image = cv2.warpAffine(
        frame.image, warp, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    small = cv2.resize(twice_as_fine, (side, side), interpolation=cv2.INTER_AREA)
    return cv2.transform(small.astype(np.float32), np.diag(frame.gain))


def _colored_like(face: Floats, area: Floats) -> Mask:
    """Return the places that have about the face's hue and contrast, which are few."""
    half = SEARCH_FACE_PIXELS // 2
    box, inner = (SEARCH_FACE_PIXELS,) * 2, (slice(half, -half),) * 2
    grey, mean = area @ _GREY, cv2.blur(area, box)[inner]
    variance = (cv2.blur(grey * grey, box) - cv2.blur(grey, box) ** 2)[inner]
    # The constant keeps the ratios of dark colours from being all noise.
    blue, green, red = ((mean[..., n] + 10) / (face[..., n].mean() + 10) for n in range(3))
    highest, lowest = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    enough_contrast = variance > SEARCH_VARIANCE_SHARE * (face @ _GREY).var()
    return np.ascontiguousarray((highest < SEARCH_HUE_RATIO * lowest) & enough_contrast).view(np.uint8)


def _normalized(rows: Floats) -> Floats:
    """Give each row zero mean and unit length, so that the product of two is their correlation."""
    rows = rows - rows.mean(1, keepdims=True)
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-3))
