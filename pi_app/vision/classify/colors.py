"""This module decides which of a box's two colours each die has.

A lamp can make any one die look orange, but it shines on all of them. So the dice of one picture are first
compared with each other, and only then with the shades that the two colours should have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pi_app.core import reasons
from pi_app.core.dice import COLORS, Color
from pi_app.vision import networks
from pi_app.vision.arrays import Floats
from pi_app.vision.calibration import (
    EXPECTED_COUNT_ODDS,
    CalibratedModel,
    error_probability,
    probability,
    with_count,
)
from pi_app.vision.classify.box import BoxModel
from pi_app.vision.classify.grouping import cluster
from pi_app.vision.classify.shades import (
    NADA_PALETTE,
    SAME_COLOR_GAP,
    gap,
    gaps,
    ordered_by_name,
    ordered_like,
    paler_last,
)
from pi_app.vision.crops import SWATCH_PX, SWATCH_SPAN, Pyramid, normalize_exposure
from pi_app.vision.detect.detection import Detection
from pi_app.vision.doubt import Doubt, doubts_about
from pi_app.vision.networks import Network
from pi_app.vision.outputs import Colorings

STRAY_SHARE = 1 / 5  # of a roll: more dice than this of a third colour mean that the box has no two colours
PLAIN_GAP = 0.2  # a plain die is nearer than this to one shade, and this much further from the other
OVERTURN_LOG_ODDS = 2.0  # that a roll shows two colours, before they replace the known ones


class SameColorFeatures(NamedTuple):
    """These have a row for each pair of dice."""

    tint_likeness: Floats
    shade_gap: Floats
    log_error: Floats


class TwoColorsFeatures(NamedTuple):
    """These describe the two largest groups of dice in a picture."""

    same_color_log_odds: float
    shade_gap: float
    unlike_nada: float  # how far the groups are from orange and white
    log_fewest: float  # of the number of dice in the smaller group
    pips: float


class OrangeFeatures(NamedTuple):
    """A side runs from -1 for the palette's white to 1 for its orange."""

    own_side: Floats
    kin_side: Floats  # of the dice that look like this one
    contrast: Floats  # against the dice that do not


class ThirdColorFeatures(NamedTuple):
    """A gap is the distance to the nearer of the palette's two shades."""

    own_gap: Floats
    kin_gap: Floats
    others_gap: Floats
    share_alike: Floats
    log_error: Floats


SAME_COLOR_MODEL = CalibratedModel("same_color", SameColorFeatures)
TWO_COLORS_MODEL = CalibratedModel("two_colors", TwoColorsFeatures)
ORANGE_MODEL = CalibratedModel("orange", OrangeFeatures)
THIRD_COLOR_MODEL = CalibratedModel("third_color", ThirdColorFeatures)


@dataclass(frozen=True)
class ColorSorting:
    colors: list[Color]
    palette: Floats | None  # the shades that stand for orange and white, if the dice come in two colours
    doubts: list[Doubt]


def at_a_glance(
    rough_shades: Floats, box: BoxModel, oranges: int | None, names: Sequence[str]
) -> ColorSorting | None:
    """Sort the dice by the pose network's shades, if each is plain and they add up to the game's count."""
    if box.palette is None or box.color_corrections or oranges is None:
        return None
    palette = ordered_by_name(box.palette, names) if names else box.palette
    to_palette = gap(rough_shades, palette)
    sides, nearer, further = to_palette.argmin(1), to_palette.min(1), to_palette.max(1)
    plain = (nearer < PLAIN_GAP) & (further - nearer > PLAIN_GAP)
    if plain.all() and np.count_nonzero(sides == 0) == oranges:
        return ColorSorting([COLORS[side] for side in sides], palette, [])
    return None


def measure(pyramid: Pyramid, dice: list[Detection]) -> Floats:
    """Return the colour network's outputs, with a row for each die."""
    swatches = np.stack([die.crop(pyramid, SWATCH_PX, SWATCH_SPAN) for die in dice])
    return networks.run(Network.COLOR, normalize_exposure(swatches)).reshape(len(dice), -1)


def sort(
    dice: list[Detection],
    seen: Colorings,
    box: BoxModel,
    oranges: int | None = None,
    names: Sequence[str] = (),
) -> ColorSorting:
    """Sort the dice by the box's palette. Unless that was taught, a roll that plainly differs overturns it.

    The game expects so many `oranges` on the orange side, and the players know the sides by these `names`.
    """
    same = _same_color(seen)
    groups = sorted(cluster(same, 0), key=len, reverse=True)
    palette, doubts = box.palette, []
    if len(groups) == 1 and palette is None:
        groups = sorted(cluster(same, -np.inf, fewest=2), key=len, reverse=True)
    strays = sum(map(len, groups[2:]))
    if len(groups) > 1 and not box.taught and strays <= STRAY_SHARE * len(dice):
        pair = paler_last(np.array([np.median(seen.shade[group], axis=0) for group in groups[:2]]))
        two_colors = _two_colors(pair, same[np.ix_(groups[0], groups[1])], box.pips)
        if palette is None:
            fewer = tuple(dice[n] for n in groups[1])
            doubts = [Doubt(reasons.UNCLEAR_COLOR, error_probability(two_colors).item(), fewer)]
            if two_colors > 0:
                palette = pair
            else:
                groups = [groups[0] + groups[1], *groups[2:]]
        elif two_colors > OVERTURN_LOG_ODDS and len(groups[1]) >= max(2, STRAY_SHARE * len(dice)):
            palette = ordered_like(pair, palette) if gap(pair, palette).min() < SAME_COLOR_GAP else pair
    if palette is None:
        return ColorSorting(_without_palette(seen, groups), None, doubts)
    palette = ordered_by_name(palette, names) if names else palette
    colors, chances = _by_palette(seen, probability(same), palette, oranges)
    return ColorSorting(colors, palette, doubts + doubts_about(reasons.UNCLEAR_COLOR, chances, dice))


def _same_color(seen: Colorings) -> Floats:
    """Return the log odds for each two dice."""
    count = len(seen.shade)
    same, (i, j) = np.full((count, count), 9.0), np.triu_indices(count, 1)
    if len(i):
        distance = np.linalg.norm(seen.tint[i] - seen.tint[j], axis=1)
        features = SameColorFeatures(
            tint_likeness=np.arcsinh((1 - distance) / (0.1 + seen.tint_error[i] + seen.tint_error[j])),
            shade_gap=gap(seen.shade, seen.shade)[i, j],
            log_error=np.log(seen.shade_error[i] + seen.shade_error[j]),
        )
        same[i, j] = same[j, i] = SAME_COLOR_MODEL.log_odds(features)
    return same


def _two_colors(pair: Floats, same_between: Floats, pips: bool) -> Floats:
    """Return the log odds that the two largest groups of dice, which have these shades, really differ."""
    features = TwoColorsFeatures(
        same_color_log_odds=float(same_between.mean()),
        shade_gap=min(0.6, gap(pair, pair)[0, 1]),
        unlike_nada=min(0.5, gap(pair, NADA_PALETTE).diagonal().max()),
        log_fewest=min(1.4, float(np.log(same_between.shape[1]))),
        pips=float(pips),
    )
    return TWO_COLORS_MODEL.log_odds(features)


def _without_palette(seen: Colorings, groups: list[list[int]]) -> list[Color]:
    """Call each group of dice orange or white if it really is, and otherwise "other"."""
    colors: list[Color] = ["other"] * len(seen.shade)
    to_nada = gaps(np.array([seen.shade[group].mean(0) for group in groups]), NADA_PALETTE).mean(0)
    for group, row in zip(groups, to_nada, strict=True):
        for n in group:
            colors[n] = COLORS[row.argmin()] if row.min() < SAME_COLOR_GAP else "other"
    return colors


def _by_palette(
    seen: Colorings, same: Floats, palette: Floats, oranges: int | None
) -> tuple[list[Color], Floats]:
    """Return each die's colour, and the chance that it is wrong. `same` holds a chance for each two dice."""
    # The body and the face each count by how much the two colours differ there.
    part_gaps = gaps(palette, palette)[:, 0, 1] + 1e-6
    part_weights = part_gaps**2 / (part_gaps @ part_gaps)
    palette_gap = part_gaps @ part_weights
    to_orange, to_white = np.tensordot(part_weights, gaps(seen.shade, palette), 1).T
    side = (to_white - to_orange) / palette_gap
    kin, unlike = same / seen.shade_error, 1 - same
    kin /= kin.sum(1, keepdims=True)
    sureness = 1 / (0.5 + 4 * seen.shade_error / palette_gap)
    contrast = (unlike * np.tanh(3 * (side[:, None] - side))).sum(1) / (unlike.sum(1) + 0.3)
    orange = ORANGE_MODEL.log_odds(OrangeFeatures(side * sureness, kin @ side, contrast))
    nearest = gap(seen.shade, palette).min(1)
    features = ThirdColorFeatures(
        own_gap=nearest,
        kin_gap=kin @ nearest,
        others_gap=(unlike @ nearest + 0.02) / (unlike.sum(1) + 0.2),
        share_alike=same.mean(1),
        log_error=np.log(seen.shade_error),
    )
    third = THIRD_COLOR_MODEL.log_odds(features)
    if oranges is not None:
        orange, third = with_count(orange, oranges), third - np.log(EXPECTED_COUNT_ODDS) / 2
    colors: list[Color] = [
        "other" if is_third else COLORS[0 if is_orange else 1]
        for is_third, is_orange in zip(third > 0, orange > 0, strict=True)
    ]
    return colors, np.maximum(error_probability(orange) * (third < 0), error_probability(third))
