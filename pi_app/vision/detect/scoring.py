"""Each detection gets its odds of being a die: first on its own, and then beside the others."""

from typing import NamedTuple

import numpy as np

from pi_app.vision.arrays import Flags, Floats
from pi_app.vision.calibration import CalibratedModel, probability
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.detection import Detection, centers_and_sizes, poses_of
from pi_app.vision.detect.plane import TablePlane, fit_plane
from pi_app.vision.outputs import COCKED, FLAT, STACKED, PoseOutput, symbol_logits

ONE_MAKE_LOG_RATIO = 0.4  # Dice whose sizes differ by less than this may share one plane.
KIN_LOG_RATIO, KIN_SHADE = 0.15, 0.2  # Dice of one set differ by about this in size, and in colour out of 1.
TOUCHING_WIDTHS = 0.95  # The centres of two flat dice are never closer than this.
SIDE_REACH_WIDTHS = 1.3  # The centre of a die's side is never further than this from that of its top.
EDGE_WIDTHS = 0.6  # A face whose centre is closer than this to the edge of the picture is cut off.
OTHER_MAKE_LOG_ODDS = 1.5  # The models are about this much too hard on a real die of another make.
NO_PIPS_LOGITS = 4.0  # This is enough to rule out a wooden pawn, and too little for a die with a logo.
FAR_WIDTHS = 1.5  # A place this far from a die cannot be a part of it.


class TopFaceFeatures(NamedTuple):
    face_logit: Floats  # the pose network's
    score: Floats  # the detector's


class DieFeatures(NamedTuple):
    face_logit: Floats
    score: Floats
    not_flat: Floats  # the chance, according to the detector
    covered: Floats  # the chance, according to the pose network
    company: Floats  # from 0 to 1: whether there are plain dice to compare it with
    kin: Floats  # from 0 to 1: whether one of those has its size and colour
    odd_size: Floats
    odd_kind: Floats  # whether it has pips among symbols, or a symbol among pips
    odd_lean: Floats
    odd_stretch: Floats
    overlap: Floats  # how far it overlaps a likelier die
    beneath: Floats  # how far it lies where a likelier die's side would show
    at_edge: Floats


class MissedDieFeatures(NamedTuple):
    log_odds: Floats  # that it is itself a die
    score: Floats
    face_logit: Floats
    nearest_die: Floats  # in die widths
    cocked_logit: Floats
    odd_size: Floats
    kin: Floats
    company: Floats
    at_edge: Floats


class UnseenDieFeatures(NamedTuple):
    """These tell how hard a whole picture is for the detector. The first two are 0 if it found no die."""

    weakest_score: float  # among the dice that were found
    usual_score: float
    log_dice: float
    log_rejected: float  # of the number of detections that are no dice, which tells of clutter
    found_late: float  # 1 if a second scan found a die that the first had not
    scanned_twice: float


TOP_FACE_MODEL = CalibratedModel("top_face", TopFaceFeatures)
DIE_MODEL = CalibratedModel("die", DieFeatures)
# A detection that is rejected may still be the only sign of a die, such as the side of a cocked one.
MISSED_DIE_MODEL = CalibratedModel("missed_die", MissedDieFeatures)
# Where the detector barely saw some dice, it may not have seen another at all.
UNSEEN_DIE_MODEL = CalibratedModel("unseen_die", UnseenDieFeatures)


def top_face_features(detections: list[Detection], pips_only: bool = False) -> TopFaceFeatures:
    scores = np.array([detection.score for detection in detections])
    return TopFaceFeatures(_face_logits(poses_of(detections), pips_only), scores)


def _face_logits(poses: Floats, pips_only: bool) -> Floats:
    """Where only pip dice are in play, what plainly has no pips is less likely to be a face."""
    logits = poses[:, PoseOutput.IS_FACE]
    if not pips_only:
        return logits
    plainly_no_pips = probability(symbol_logits(poses[:, PoseOutput.PIPS]) - 1)
    return logits - NO_PIPS_LOGITS * plainly_no_pips


def plane_of_likely_dice(detections: list[Detection], alone: Floats) -> TablePlane:
    """Fit the table to the flat dice of the commonest size. `alone` holds each detection's own log odds."""
    log_sizes = np.log([detection.size for detection in detections])
    alike = np.abs(log_sizes[:, None] - log_sizes) < ONE_MAKE_LOG_RATIO
    of_commonest_size = alike[(alike @ alone.clip(0.01, 8) ** 2).argmax()]
    tilt = poses_of(detections)[:, PoseOutput.TILT]
    flat = probability(tilt[:, FLAT] - np.maximum(tilt[:, COCKED], tilt[:, STACKED]) + 1)
    return fit_plane(detections, probability(alone - 1) * flat * of_commonest_size)


def die_features(
    detections: list[Detection], alone: Floats, plane: TablePlane, picture: Pyramid, pips_only: bool = False
) -> DieFeatures:
    """Compare the detections, which are sorted with the likeliest first, with each other."""
    (centers, sizes), poses = centers_and_sizes(detections), poses_of(detections)
    # witnesses[i, j] is how far detection j can be trusted as an example for detection i.
    witnesses = probability(alone - 2) * (1 - np.eye(len(detections)))
    company = np.tanh((witnesses**3).sum(1))

    # Dice come in sets, so what has the size, the colour and the kind of face of a plain die is likelier one.
    log_ratios = np.log(sizes[:, None] / sizes)
    shades = poses[:, PoseOutput.ROUGH_SHADE]
    shade_gaps = np.abs(shades[:, None] - shades).max(2)
    likeness = np.exp(-((log_ratios / KIN_LOG_RATIO) ** 2) - (shade_gaps / KIN_SHADE) ** 2)
    distrust = 1 - witnesses / (witnesses.max(1)[:, None] + 1e-9)
    has_pips = probability(-symbol_logits(poses[:, PoseOutput.PIPS]))
    others_have_pips = witnesses @ has_pips / (witnesses.sum(1) + 1e-9)

    # A low lamp can light a die's side better than its top. A side lies close under a likelier top.
    offsets, likelier = (centers[:, None] - centers) / sizes, np.tril(witnesses)
    distances, leans = np.abs(offsets), poses[:, PoseOutput.LEAN] @ [1, 1j]
    down_the_side = (-offsets * leans.conj()).real.clip(0) * (SIDE_REACH_WIDTHS - distances).clip(0)

    x, y = centers.real, centers.imag
    to_edge = np.minimum(np.minimum(x, picture.width - x), np.minimum(y, picture.height - y))
    return DieFeatures(
        face_logit=_face_logits(poses, pips_only),
        score=np.array([detection.score for detection in detections]),
        not_flat=probability(np.array([detection.not_flat for detection in detections])),
        covered=probability(poses[:, PoseOutput.COVERED]),
        company=company,
        kin=(witnesses * likeness).max(1),
        odd_size=company * (np.abs(log_ratios) + distrust).min(1),
        odd_kind=company * np.abs(has_pips - others_have_pips),
        odd_lean=np.log1p(plane.lean.sigmas),
        odd_stretch=np.log1p(plane.stretch.sigmas),
        overlap=(likelier * (TOUCHING_WIDTHS - distances).clip(0)).max(1),
        beneath=(likelier * down_the_side).max(1),
        at_edge=(EDGE_WIDTHS - to_edge / sizes).clip(0),
    )


def missed_die_log_odds(features: MissedDieFeatures) -> Floats:
    """Return the log odds that a die which was not found lies where each rejected detection is.

    The models know tables with one make of die, and take what is unlike the others for clutter. So what lies
    clear of the dice, and only just failed to be one, is doubted more than they say.
    """
    fitted = MISSED_DIE_MODEL.log_odds(features)
    clear_of_dice = (features.nearest_die > TOUCHING_WIDTHS) & (features.log_odds.max() > 0)
    return np.where(clear_of_dice, np.maximum(fitted, features.log_odds + OTHER_MAKE_LOG_ODDS), fitted)


def missed_die_features(
    detections: list[Detection], features: DieFeatures, log_odds: Floats
) -> MissedDieFeatures:
    """Return a row for every detection, although only those of the rejected ones mean anything."""
    (centers, sizes), poses = centers_and_sizes(detections), poses_of(detections)
    accepted: Flags = log_odds > 0
    # The side of a die that has been found belongs to the same body as its top.
    bodies = centers - poses[:, PoseOutput.LEAN] @ [1, 1j] * sizes / 2
    gaps = np.minimum(
        np.abs(centers[:, None] - centers[accepted]), np.abs(bodies[:, None] - bodies[accepted])
    )
    tilt = poses[:, PoseOutput.TILT]
    return MissedDieFeatures(
        log_odds=log_odds,
        score=features.score,
        face_logit=features.face_logit,
        nearest_die=(gaps / sizes[accepted]).min(1, initial=FAR_WIDTHS),
        cocked_logit=tilt[:, COCKED] - tilt[:, FLAT],
        odd_size=features.odd_size,
        kin=features.kin,
        company=features.company,
        at_edge=features.at_edge,
    )
