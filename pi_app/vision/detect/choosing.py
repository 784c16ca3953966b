"""The pose network is too slow to see every candidate often, so these rules choose what it looks at."""

from pi_app.core import reasons
from pi_app.vision.detect.detection import Detection, suppress_overlaps
from pi_app.vision.detect.plane import TablePlane
from pi_app.vision.outputs import PoseOutput

# These choose what gets a first look.
SMALLEST_FACE_PX = 20  # No face that is smaller than this in the picture can be read.
SIZE_SLACK = 1.6  # The detector may misjudge a width by this factor.
MOST_CANDIDATES = reasons.MOST_DICE + 60  # This bounds the time that one scan can take.
# A patterned cloth is full of faint candidates, which score under 0. Only a thorough search looks at many.
MOST_FAINT, MOST_FAINT_IF_THOROUGH = 8, 60
SAME_CANDIDATE = 0.3, 1.5  # Two candidates are one within this many widths, and within this ratio of sizes.

# These choose what gets a second look.
HOPELESS_LOG_ODDS, PLAIN_LOG_ODDS = -6.5, 4.0  # Beyond these, another look would not change the answer.
MOST_CLOSE_UPS = 3  # This bounds the time; what is left out keeps its doubt.
FAR_MOVE_WIDTHS = 0.17  # The pose network measures badly what was further than this from its crop's middle.
ODD_SIZE_SIGMAS, ODD_LEAN_SIGMAS = 3.5, 4.0  # What is further from the plane may be a side.


def strong_and_faint(candidates: list[Detection]) -> tuple[list[Detection], list[Detection]]:
    """Sort the candidates by their scores, leaving out repeats and those that are too small to read."""
    candidates = [one for one in candidates if one.size * SIZE_SLACK > SMALLEST_FACE_PX]
    candidates.sort(key=lambda one: -one.score)
    candidates = suppress_overlaps(candidates[: 3 * MOST_CANDIDATES], *SAME_CANDIDATE)
    strong = [one for one in candidates if one.score > 0]
    return strong, candidates[len(strong) :]


def worth_measuring(
    strong: list[Detection],
    faint: list[Detection],
    dice: list[Detection],
    expected: int | None,
    thorough: bool,
) -> list[Detection]:
    """Return all the strong candidates, and the best of the faint ones that are of a likely size."""
    if thorough:
        most_faint = MOST_FAINT_IF_THOROUGH
    elif expected is not None and len(strong) >= expected:
        most_faint = 0  # The strong ones may make up the game's count.
    else:
        most_faint = MOST_FAINT + len(strong) // 2
    if sizes := [one.size for one in dice or ([] if thorough else strong[:5])]:
        faint = [one for one in faint if min(sizes) / SIZE_SLACK < one.size < max(sizes) * SIZE_SLACK]
    return (strong + faint[:most_faint])[:MOST_CANDIDATES]


def worth_a_close_up(rejected: dict[Detection, float]) -> list[Detection]:
    """Return the places where the detector saw a die, but the pose network no top face."""
    places = [
        place
        for place, log_odds in sorted(rejected.items(), key=lambda item: -item[1])
        if log_odds > (HOPELESS_LOG_ODDS if place.score > 0 else -PLAIN_LOG_ODDS)
    ]
    return suppress_overlaps(places, gap=1)[:MOST_CLOSE_UPS] if places else []


def tops_of_sides(
    detections: list[Detection], rejected: dict[Detection, float], plane: TablePlane, size: float
) -> list[Detection]:
    """Return the places where a top would be, if what leans unlike the dice at a slant were a side."""
    tops = []
    for side, residual, sigmas in zip(detections, plane.lean.vectors, plane.lean.sigmas, strict=True):
        in_doubt = side.log_odds < 2 * PLAIN_LOG_ODDS and rejected.get(side, 0) > -PLAIN_LOG_ODDS
        if in_doubt and sigmas > ODD_LEAN_SIGMAS:
            centers = (side.center + way * side.size / 2 for way in (-residual, plane.usual_lean))
            tops += [Detection(center, size, side.score, side.not_flat) for center in centers]
    return tops


def is_unsettled(detection: Detection) -> bool:
    """Return whether one look has left it in doubt, has moved it far, or seems to have measured it badly."""
    if detection.views > 1 or detection.log_odds < -PLAIN_LOG_ODDS:
        return False
    right, down = detection.pose[PoseOutput.SHIFT].tolist()
    moved = max(abs(right), abs(down), 0.7 * abs(detection.pose[PoseOutput.GROWTH]))
    badly_measured = moved > FAR_MOVE_WIDTHS or detection.size_surprise > ODD_SIZE_SIGMAS
    return detection.log_odds < PLAIN_LOG_ODDS or badly_measured
