"""Which of a set's two colours a die has. A shade is six numbers: the BGR of the body and of the face."""

import numpy as np

from pi_app.events import COLORS, Color
from pi_app.vision.crops import Floats
from pi_app.vision.grouping import gather

BOX = np.array([[0.14, 0.48, 0.93] * 2, [0.88, 0.9, 0.91] * 2])
APART = 0.24

# The body comes first. The face only tells where the bodies are alike and the stickers differ, because
# glare on a face looks like a white sticker.
BODY, STICKER = slice(0, 3), slice(3, 6)
# Lightness counts for less than hue, because shade and glare change it.
_AXES = np.array([[0.05, 0.28, 0.15], [0, -0.8, 0.8], [-0.7, 0.35, 0.35]])


def _look(colors: Floats) -> Floats:
    """Lightness and hue. Strong colours are drawn together, because glare washes them out."""
    look = colors @ _AXES.T
    strength = np.hypot(look[:, 1], look[:, 2])[:, None] + 1e-6
    look[:, 1:] *= 0.6 * np.tanh(strength / 0.5) / strength
    return np.asarray(look)


def gaps(these: Floats, those: Floats, part: slice) -> Floats:
    return np.asarray(np.linalg.norm(_look(these[:, part])[:, None] - _look(those[:, part]), axis=2))


def two_colors(shades: Floats) -> Floats | None:
    """The shades that stand for orange and white (the paler), if nearly all dice have one of two."""
    for part, fewest in ((BODY, 1), (STICKER, max(2, len(shades) // 3))):
        groups = sorted(gather(-gaps(shades, shades, part), -APART), key=len, reverse=True)
        if sum(map(len, groups[2:])) > len(shades) / 6:
            return None
        if len(groups) >= 2 and len(groups[1]) >= fewest:
            pair = np.array([np.median(shades[group], axis=0) for group in groups[:2]])
            return pair[np.argsort(pair[:, part] @ _AXES[0])]
    return None


def sort(shades: Floats, palette: Floats | None) -> tuple[list[Color], list[int]]:
    """Each die's colour, and the dice that could have either. With no palette, the box's are meant."""
    pair = BOX if palette is None else palette
    part = BODY if gaps(pair, pair, BODY).max() > 0.8 * APART else STICKER
    between, distances = gaps(pair, pair, part).max(), gaps(shades, pair, part)
    reach = 0.3 if palette is None else max(0.36, 0.6 * between)
    colors: list[Color] = [COLORS[row.argmin()] if row.min() < reach else "other" for row in distances]
    torn = np.abs(distances[:, 0] - distances[:, 1]) < 0.2 * between
    return colors, [i for i, color in enumerate(colors) if color != "other" and torn[i]]
