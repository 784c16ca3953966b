"""This module finds the dice that cannot be ruled on, as they are cocked, stacked or partly hidden."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pi_app.core import reasons
from pi_app.vision import networks
from pi_app.vision.arrays import Floats
from pi_app.vision.calibration import CalibratedModel, probability
from pi_app.vision.crops import CONTEXT_PX, CONTEXT_SPAN, Pyramid, normalize_exposure, rotation
from pi_app.vision.detect.detection import Detection, centers_and_sizes, poses_of
from pi_app.vision.detect.plane import TablePlane
from pi_app.vision.doubt import Doubt, doubts_about
from pi_app.vision.networks import Network
from pi_app.vision.outputs import COCKED, FLAT, STACKED, PoseOutput

PLAINLY_FLAT_LOG_ODDS = -3.5  # A die with lower odds of a mishap is not worth the tilt classifier's time.
LEAST_DIE_LOG_ODDS = -2.0  # A detection with lower odds of being a die is not checked for tilt.
CLOSE_CALL_LOGITS = 1.5  # Within this margin, the tilt classifier also sees the die turned and mirrored.
# A table has fewer mishaps than the rolls that the models are fitted to, so each kind's log odds are lowered.
RARER_LOG_ODDS = {reasons.STACKED: 0.7, reasons.COCKED: 0.7, reasons.HIDDEN: 1.0}


class MishapFeatures(NamedTuple):
    cocked_logit: Floats  # the pose network's, against lying flat
    stacked_logit: Floats
    not_flat_logit: Floats  # the detector's
    nearest_die: Floats  # in die widths, from 1 to 2; a cocked die usually leans on another
    slant: Floats
    odd_lean: Floats
    odd_stretch: Floats
    usual_odd_lean: Floats  # where the sides hardly show, every die's lean is a poor guess
    larger: Floats  # in standard deviations; a die on top of another is nearer the camera


class TiltFeatures(NamedTuple):
    cocked_logit: Floats
    stacked_logit: Floats
    not_flat_logit: Floats
    nearest_die: Floats
    slant: Floats
    odd_lean: Floats
    odd_stretch: Floats
    usual_odd_lean: Floats
    larger: Floats
    classifier_cocked_logit: Floats
    classifier_stacked_logit: Floats
    short: float  # 1 if the game expects more dice, as when one hides another; -1 if not; 0 with no game


class HiddenFeatures(NamedTuple):
    covered_logit: Floats
    face_logit: Floats


MISHAP_MODEL = CalibratedModel("mishap", MishapFeatures)
STACKED_MODEL = CalibratedModel("stacked", TiltFeatures)
COCKED_MODEL = CalibratedModel("cocked", TiltFeatures)
HIDDEN_MODEL = CalibratedModel("hidden", HiddenFeatures)


@dataclass(frozen=True)
class Mishaps:
    detections: list[Detection]
    log_odds: dict[str, Floats]  # for each reason, a value for each detection

    @property
    def worst(self) -> Floats:
        """Return each detection's log odds of its likeliest mishap."""
        return np.asarray(np.max([*self.log_odds.values(), np.full(len(self.detections), -np.inf)], axis=0))

    def doubts(self, lenience: float = 0) -> list[Doubt]:
        """Return the doubts, with `lenience` taken off the log odds of each tilt. A hidden face gets none."""
        eased = {reasons.STACKED: lenience, reasons.COCKED: lenience, reasons.HIDDEN: 0}
        is_die = probability(np.array([detection.log_odds for detection in self.detections]))
        return [
            doubt
            for reason, log_odds in self.log_odds.items()
            for doubt in doubts_about(
                reason,
                probability(log_odds - RARER_LOG_ODDS[reason] - eased[reason]) * is_die,
                self.detections,
            )
        ]


def find_mishaps(
    detections: list[Detection],
    plane: TablePlane,
    picture: Pyramid | None = None,
    expected: int | None = None,
) -> Mishaps:
    """Judge how each detection lies. Given the picture, the tilt classifier looks at the doubtful ones."""
    features = mishap_features(detections, plane)
    log_odds = np.array([detection.log_odds for detection in detections])
    unclear = (MISHAP_MODEL.log_odds(features) > PLAINLY_FLAT_LOG_ODDS) & (log_odds > LEAST_DIE_LOG_ODDS)
    if picture:
        classify_tilts(
            picture, [detections[i] for i in np.flatnonzero(unclear) if detections[i].tilt is None]
        )
    closer = tilt_features(detections, features, expected)
    return Mishaps(
        detections,
        {
            reasons.STACKED: np.where(unclear, STACKED_MODEL.log_odds(closer), -np.inf),
            reasons.COCKED: np.where(unclear, COCKED_MODEL.log_odds(closer), -np.inf),
            reasons.HIDDEN: HIDDEN_MODEL.log_odds(hidden_features(detections)),
        },
    )


def classify_tilts(pyramid: Pyramid, detections: list[Detection]) -> None:
    """Note how each die lies. The classifier sees it turned square, where a corner that juts out is plain."""
    if not detections:
        return
    squares = [(one.center, rotation(one.angle) * one.size) for one in detections]
    crops = normalize_exposure(
        np.stack([pyramid.crop(*square, CONTEXT_PX, CONTEXT_SPAN) for square in squares])
    )
    for detection, crop, logits in zip(detections, crops, _tilt_logits(crops), strict=True):
        detection.tilt = logits
        if abs(logits[FLAT] - max(logits[COCKED], logits[STACKED])) < CLOSE_CALL_LOGITS:
            turned = np.array([crop[:, ::-1, ::-1], crop.swapaxes(1, 2), crop.swapaxes(1, 2)[:, ::-1]])
            detection.tilt = np.mean([logits, *_tilt_logits(turned)], axis=0)


def _tilt_logits(crops: Floats) -> Floats:
    return networks.run(Network.TILT, crops)[:, :, 0, 0]


def mishap_features(detections: list[Detection], plane: TablePlane) -> MishapFeatures:
    (centers, sizes), count = centers_and_sizes(detections), len(detections)
    flat, cocked, stacked = poses_of(detections)[:, PoseOutput.TILT].T
    other_dice = ~np.eye(count, dtype=bool) & [detection.log_odds >= 0 for detection in detections]
    gaps = np.abs(centers[:, None] - centers) / sizes
    size, odd_lean = plane.size, np.log1p(plane.lean.sigmas)
    size_deviation = np.sqrt(size.prediction_variance + size.measurement_error**2 + 2 * plane.size_scatter**2)
    return MishapFeatures(
        cocked_logit=cocked - flat,
        stacked_logit=stacked - flat,
        not_flat_logit=np.array([detection.not_flat for detection in detections]),
        nearest_die=gaps.min(1, where=other_dice, initial=2).clip(1),
        slant=np.full(count, plane.slant),
        odd_lean=odd_lean,
        odd_stretch=np.log1p(plane.stretch.sigmas),
        usual_odd_lean=np.full(count, np.sort(odd_lean)[(count - 1) // 2]),
        larger=(size.vectors[:, 0] / size_deviation).clip(-2, 4),
    )


def hidden_features(detections: list[Detection]) -> HiddenFeatures:
    poses = poses_of(detections)
    return HiddenFeatures(poses[:, PoseOutput.COVERED], poses[:, PoseOutput.IS_FACE])


def tilt_features(detections: list[Detection], first: MishapFeatures, expected: int | None) -> TiltFeatures:
    logits = [one.pose[PoseOutput.TILT] if one.tilt is None else one.tilt for one in detections]
    flat, cocked, stacked = np.array(logits).T
    found = sum(detection.log_odds > 0 for detection in detections)
    short = 0.0 if expected is None else 1.0 if found < expected else -1.0
    return TiltFeatures(*first, cocked - flat, stacked - flat, short)
