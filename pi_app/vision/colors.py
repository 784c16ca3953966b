"""Which of a set's two colours a die has. A shade is six numbers: the BGR of the body and of the face."""

import numpy as np

from pi_app.events import COLORS, Color
from pi_app.vision import networks
from pi_app.vision.crops import SWATCH, SWATCH_SPAN, Floats, Pyramid, levelled
from pi_app.vision.finding import COLOURS, Spot
from pi_app.vision.grouping import gather

BOX = np.array([[0.14, 0.48, 0.93] * 2, [0.88, 0.9, 0.91] * 2])
APART = 0.24

# Lightness counts for less than hue, because shade and glare change it.
_AXES = np.array([[0.05, 0.28, 0.15], [0, -0.8, 0.8], [-0.7, 0.35, 0.35]])


def shades_of(pyramid: Pyramid, spots: list[Spot], palette: Floats | None = None) -> Floats:
    swatches = np.stack([spot.crop(pyramid, SWATCH, SWATCH_SPAN) for spot in spots])
    shades = networks.run_each("colorist", levelled(swatches)).reshape(-1, 6)
    usual = shades if palette is None else palette
    if np.percentile(np.abs(usual[:, :3] - usual[:, 3:]).max(1), 65) > 0.25:
        return shades
    # These dice have no stickers, so what looks like one is a solid symbol: go by the rim.
    # Otherwise the inspector's wider view helps with glare and coloured light.
    solid = np.abs(shades[:, :3] - shades[:, 3:]).max(1, keepdims=True) > 0.4
    return np.where(solid, np.tile(shades[:, :3], 2), (shades + [spot.seen[COLOURS] for spot in spots]) / 2)


def _look(shades: Floats) -> Floats:
    """Lightness and hue, of body and face. Strong colours are drawn together, as glare washes them out."""
    look = shades.reshape(-1, 2, 3) @ _AXES.T
    strength = np.linalg.norm(look[..., 1:], axis=2, keepdims=True) + 1e-6
    look[..., 1:] *= 0.6 * np.tanh(strength / 0.5) / strength
    return np.asarray(look)


def gaps(these: Floats, those: Floats) -> Floats:
    """How far apart each two shades are: in the body, then in the face."""
    return np.asarray(np.linalg.norm(_look(these)[:, None] - _look(those), axis=3).transpose(2, 0, 1))


def two_colors(shades: Floats) -> Floats | None:
    """The shades that stand for orange and white (the paler), if nearly all dice have one of two."""
    # The body comes first, because glare on one face looks like a white sticker.
    fewest = max(1, len(shades) // 20), max(2, len(shades) // 4)
    for part, between in enumerate(gaps(shades, shades)):
        groups = sorted(gather(-between, -APART), key=len, reverse=True)
        if (
            len(groups) >= 2
            and len(groups[1]) >= fewest[part]
            and sum(map(len, groups[2:])) <= len(shades) / 6
        ):
            pair = np.array([np.median(shades[group], axis=0) for group in groups[:2]])
            return pair[np.argsort(_look(pair)[:, part, 0])]
    return None


def sort(shades: Floats, palette: Floats | None) -> tuple[list[Color], list[int]]:
    """Each die's colour, and the dice whose colour is in doubt. With no palette, the box's are meant."""
    pair = BOX if palette is None else palette
    apart = gaps(pair, pair)[:, 0, 1]
    weights = apart**2 / (apart @ apart + 1e-9)
    between, distances = apart @ weights, np.tensordot(weights, gaps(shades, pair), 1)
    nearest, reach = distances.min(1), 0.3 if palette is None else max(0.42, 0.7 * between)
    colors: list[Color] = [COLORS[row.argmin()] if row.min() < reach else "other" for row in distances]
    torn = np.abs(distances[:, 0] - distances[:, 1]) < 0.2 * between
    return colors, np.flatnonzero(torn & (nearest < reach)).tolist()
