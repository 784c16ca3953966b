"""This module counts the pips of each die, and tells whether a roll's dice have pips at all."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pi_app.vision import networks
from pi_app.vision.arrays import Floats, Image, Indices
from pi_app.vision.calibration import CalibratedModel, probability
from pi_app.vision.crops import FACE_SPAN, PIP_FACE_PX, Pyramid, normalize_contrast
from pi_app.vision.detect.detection import Detection, poses_of
from pi_app.vision.glare import is_blank
from pi_app.vision.networks import Network
from pi_app.vision.outputs import PoseOutput, symbol_logits

POSE_NETWORK_WEIGHT = 0.4  # It counts for less than the counter, as it sees the face smaller.
PLAIN_MARGIN_LOGITS = 5  # A face whose number leads by this much in both networks is looked at only once.
# A second view is mirrored, and wider, in case a shadow has made the face seem smaller than it is.
SECOND_VIEW = np.array([[0, 1.18], [1.18, 0]])
LEAST_SHARE_WITH_PIPS = 0.7  # Some symbols look like pips, so most of a roll must show them.
# Whether the roll before showed pips counts for this share of a die. None is a first roll.
SHARE_FROM_BEFORE = {True: 1.0, None: 0.35, False: 0.0}
PLAIN_LOGO_LOGITS = 3.0  # A face with less of a lead as a symbol may only be pips in glare.
UNSUPPORTED_WEIGHT = 0.25  # A margin is worth this share if the pose network favours no number.


class PipFeatures(NamedTuple):
    """A margin is the lead in logits of the chosen number over the best of the other five."""

    margin: Floats  # of both networks together
    counter_margin: Floats
    pose_margin: Floats
    symbol_logit: Floats  # the lead of a symbol over every number
    covered: Floats


PIPS_MODEL = CalibratedModel("pips", PipFeatures)


@dataclass(frozen=True)
class PipCount:
    number: int
    log_odds: float  # that the number is right
    is_logo: bool = False  # whether the face plainly shows a symbol, and no pips


def have_pips(dice: list[Detection], before: bool | None = None) -> bool:
    """Return whether these dice show pips. What earlier rolls showed settles only a close case."""
    with_pips = probability(-symbol_logits(poses_of(dice)[:, PoseOutput.PIPS])).sum()
    return bool((with_pips + SHARE_FROM_BEFORE[before]) / (len(dice) + 0.5) > LEAST_SHARE_WITH_PIPS)


def count_pips(pyramid: Pyramid, dice: list[Detection]) -> list[PipCount]:
    """Count each die on its own."""
    numbers, features = numbers_and_features(pyramid, dice)
    # Real dice mislead the counter where renders never do, so it needs the pose network's support.
    dissent, support = features.pose_margin.clip(max=0), features.pose_margin.clip(min=0)
    at_most = np.minimum(features.margin + dissent, UNSUPPORTED_WEIGHT * features.margin + support)
    log_odds = np.minimum(PIPS_MODEL.log_odds(features), np.minimum(at_most, -features.symbol_logit))
    logos = [
        bool(lead > PLAIN_LOGO_LOGITS) and not is_blank(die.crop(pyramid))
        for die, lead in zip(dice, features.symbol_logit, strict=True)
    ]
    return list(map(PipCount, numbers.tolist(), log_odds.tolist(), logos))


def with_logos_counted(roll: list[PipCount]) -> list[PipCount]:
    """Give a number to each logo among dice that mostly show pips.

    Makers print a logo in place of the one, or less often of the six. So it is a one unless another die
    shows a real one. Then it is a six, or in doubt if a real six shows too.
    """
    numbers = [count.number for count in roll if not count.is_logo]
    if len(numbers) < len(roll) / 2:
        return roll
    logo = PipCount(6 if 1 in numbers else 1, 0.0 if {1, 6} <= set(numbers) else 4.0, is_logo=True)
    return [logo if count.is_logo else count for count in roll]


def numbers_and_features(pyramid: Pyramid, dice: list[Detection]) -> tuple[Indices, PipFeatures]:
    """Return each die's likeliest number, and what tells how far it can be trusted."""
    poses, counted = poses_of(dice), _counter_logits([die.crop(pyramid, PIP_FACE_PX) for die in dice])
    glimpsed = poses[:, PoseOutput.PIPS]
    least_margin = np.minimum(_margin(counted, _best(glimpsed)), _margin(glimpsed, _best(glimpsed)))
    if len(unclear := np.flatnonzero(least_margin < PLAIN_MARGIN_LOGITS)):
        views = [(dice[n].center, dice[n].edges @ SECOND_VIEW) for n in unclear]
        again = _counter_logits([pyramid.crop(*view, PIP_FACE_PX, FACE_SPAN) for view in views])
        counted[unclear] = (counted[unclear] + again) / 2
    both = counted + POSE_NETWORK_WEIGHT * glimpsed
    numbers = _best(both)
    return numbers, PipFeatures(
        margin=_margin(both, numbers),
        counter_margin=_margin(counted, numbers),
        pose_margin=_margin(glimpsed, numbers),
        symbol_logit=symbol_logits(both),
        covered=probability(poses[:, PoseOutput.COVERED]),
    )


def _counter_logits(faces: list[Image]) -> Floats:
    """Return a row for each face: the logit of a symbol, and then those of one to six pips."""
    return networks.run(Network.PIPS, normalize_contrast(np.stack(faces)))[:, :, 0, 0]


def _best(logits: Floats) -> Indices:
    return np.asarray(logits[:, 1:].argmax(1) + 1)


def _margin(logits: Floats, numbers: Indices) -> Floats:
    is_chosen = np.arange(1, 7) == numbers[:, None]
    return np.asarray(logits[:, 1:][is_chosen] - np.where(is_chosen, -np.inf, logits[:, 1:]).max(1))
