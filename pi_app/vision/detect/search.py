"""The search chooses the scales at which the detector scans a picture, and gathers what it finds."""

import math
from functools import cached_property
from statistics import fmean

import numpy as np

from pi_app.core import reasons
from pi_app.vision.arrays import Floats
from pi_app.vision.calibration import EXPECTED_COUNT_ODDS, probability, with_count
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect import choosing, scoring
from pi_app.vision.detect.choosing import (
    HOPELESS_LOG_ODDS,
    MOST_CANDIDATES,
    PLAIN_LOG_ODDS,
    SAME_CANDIDATE,
    SMALLEST_FACE_PX,
)
from pi_app.vision.detect.detection import Detection, poses_of, suppress_overlaps
from pi_app.vision.detect.detector import Scan, canonical_turn, detect, detect_close_up
from pi_app.vision.detect.hands import hand_chance
from pi_app.vision.detect.plane import TablePlane
from pi_app.vision.detect.pose import VIEWS, estimate_poses
from pi_app.vision.detect.tilt import Mishaps, find_mishaps
from pi_app.vision.doubt import Doubt, doubts_about
from pi_app.vision.outputs import PoseOutput

# These choose the scales. A width is that of a face, as the detector sees it.
EASY_WIDTH_PX = 14  # The detector finds nearly every die at this width, and its cost grows with the square.
COUNTED_WIDTH_PX = 10  # This is enough where the count is known, as a missed die brings on a second scan.
LEAST_WIDTH_PX = 10  # Below this width, the detector begins to miss dice.
THOROUGH_WIDTH_PX = 22  # A second scan uses this width, and takes two and a half times as long.
HAND_WIDTH_PX = 24  # Real hands are told from wood and cardboard best where the dice are this wide.
FIRST_SCAN_PIXELS = 64_000  # So much of a picture is scanned while the size of its dice is unknown.
FINEST_FIRST_SCALE = 0.65  # At this scale, the smallest face that can be read is wide enough to be found.
SEVERAL_DICE, LARGE_WIDTH_PX = 3, 24  # So many plain dice, if they are narrower, rule out far larger ones.
COARSER_SCAN_RATIO = 3  # The detector is good over a range of three, so coarser scans are this far apart.
COARSEST_SIDE_PX = 18  # The coarsest scan would show a die that fills the picture at least this wide.
USUAL_DIE_SHARE = 1 / 22  # With none in view, a die is taken to be this share of the longer side.

# These choose which detections are kept, and when a picture is seen again.
SAME_DIE = 0.5, 2.5  # Measured faces are one die within this many widths, and this ratio of sizes.
SAME_MAKE_RATIO = 1.3  # The measured sizes of one make of die differ by less.
MOST_CLOSER_LOOKS = 12  # This bounds the time; what is left out keeps its doubt.
ON_ITS_SIDE_RADIANS = 0.9  # A steep picture that was seen turned by more than this is seen again.
STEEP_LEAN_WIDTHS = 0.5  # At this lean, about 30 degrees, a die's side begins to look as large as its top.
HAND_HINT_LOGIT = -1.0  # A real hand may show no more than this where the dice are small.
PLAIN_SCORE = 0.7  # The detector seldom gives a higher score to anything but a die.
LARGE_DIE_SHARE = 0.4  # A die that is wider than this share of the shorter side fills the picture.
BARELY_SEEN_SCORE = 0.0  # A die with a lower score shows that the picture is hard for the detector.
CLUTTERED_REJECTS = 6  # A picture with this many detections that are no dice is hard too.
# Where the usual die scores less than this among so many rejects, finding every die is a matter of luck.
DEFEATED_SCORE, DEFEATED_REJECTS = 0.2, 12


class DiceSearch:
    """Finds the dice in one picture.

    Their `size` in pixels, if it is known, saves the search for it. The `expected` count settles close cases,
    and so does knowing that the dice have `pips_only`.
    """

    def __init__(
        self,
        pyramid: Pyramid,
        size: float | None = None,
        expected: int | None = None,
        pips_only: bool = False,
    ) -> None:
        self.pyramid, self.expected, self._pips_only = pyramid, expected, pips_only
        self.detections: list[Detection] = []  # accepted and rejected ones, with the likeliest first
        self.rejected: dict[Detection, float] = {}  # for each, the log odds that a die was missed there
        self.plane: TablePlane | None = None
        self._scans: list[Scan] = []
        self._overflowed = False
        self._too_small: list[Detection] = []  # faces that were dropped because they are too small to read
        self._thorough = False  # whether a thorough search has begun
        self._found_late = False  # whether that added a die
        # A game's camera stays as it is, and is most often the right way up.
        self._upright = 0.0 if expected else canonical_turn(pyramid) * math.pi / 2

        self._first_scans(size)
        if self._scans[0].quarter_turns and self._steep():
            # Upside down, the sides of the dice pass for their tops. Only the picture's own way up can tell.
            self.detections, self._scans, self._upright = [], [], 0.0
            self._first_scans(size)
        seen_too_small = self.size * max(scan.scale for scan in self._scans) < LEAST_WIDTH_PX
        seen_on_its_side = self._scans[-1].quarter_turns != self._quarter_turns
        count_unconfirmed = len(self.dice) != self.expected
        if self.dice and count_unconfirmed and (seen_too_small or seen_on_its_side):
            self._scan(EASY_WIDTH_PX / self.size)
        if self._may_lack_a_die():
            self._search_thoroughly()

    @property
    def dice(self) -> list[Detection]:
        return [detection for detection in self.detections if detection.log_odds > 0]

    @property
    def size(self) -> float:
        """Return the usual width of the dice in pixels, or a guess if there are none."""
        sizes = sorted(die.size for die in self.dice)
        return (
            sizes[len(sizes) // 2]
            if sizes
            else max(self.pyramid.width, self.pyramid.height) * USUAL_DIE_SHARE
        )

    @property
    def short(self) -> bool:
        """Return whether fewer dice were found than the game expects."""
        return len(self.dice) < (self.expected or 0)

    @property
    def crowded(self) -> bool:
        """Return whether there are more dice than the reader takes on."""
        return len(self.dice) > reasons.MOST_DICE

    def look_again(self, detections: list[Detection]) -> None:
        """Take a closer look at these detections, as when `pyramid` has been replaced by a better one."""
        if detections:
            estimate_poses(self.pyramid, detections[:MOST_CLOSER_LOOKS], len(VIEWS), self._upright)
            self._weigh()

    def add_symbol_evidence(self, dice: list[Detection], log_odds: Floats) -> None:
        """Add what their symbols say to the log odds that the shapes of these dice gave."""
        for die, more in zip(dice, log_odds.tolist(), strict=True):
            die.log_odds = die.shape_log_odds + more
            if die.log_odds <= 0:
                self.rejected[die] = die.log_odds

    def count_doubts(self) -> list[Doubt]:
        """Return the reasons to doubt how many dice there are."""
        if self.crowded:
            return [Doubt(reasons.CROWDED, 1.0)]
        wrong = {die: -die.log_odds for die in self.dice} | self.rejected
        if not self.dice:
            # The detector sees faint dice in any rough cloth, so only what looks like a face counts. What it
            # plainly sees filling the picture counts too, as the pose network may take a cup for the die.
            wrong = {one: odds for one, odds in wrong.items() if one.pose[PoseOutput.IS_FACE] > 0}
            large = LARGE_DIE_SHARE * min(self.pyramid.width, self.pyramid.height)
            plain = [one for one in self._candidates if one.score > PLAIN_SCORE and one.size > large]
            wrong |= dict.fromkeys(plain, 0.0)
        else:
            # Where the dice are barely large enough, what is a little smaller is one of them.
            wrong |= {one: 0.0 for one in self._too_small if one.size * SAME_MAKE_RATIO > self.size}
        doubts = doubts_about(reasons.FAINT, probability(np.array(list(wrong.values()))), list(wrong))
        features = self.unseen_die_features()
        unseen = scoring.UNSEEN_DIE_MODEL.log_odds(features)[0]
        # Generated rolls seldom defeat the detector so plainly, so the model cannot have learnt this case.
        if self.dice and features.usual_score < DEFEATED_SCORE and len(self.rejected) >= DEFEATED_REJECTS:
            unseen = max(unseen, 0.0)
        chance = 1.0 if self._overflowed else float(probability(unseen + self._expectation()))
        return [*doubts, Doubt(reasons.FAINT, chance)]

    def unseen_die_features(self) -> scoring.UnseenDieFeatures:
        scores = [die.score for die in self.dice]
        return scoring.UnseenDieFeatures(
            weakest_score=min(scores, default=0.0),
            usual_score=fmean(scores) if scores else 0.0,
            log_dice=math.log1p(len(scores)),
            log_rejected=math.log1p(len(self.rejected)),
            found_late=float(self._found_late),
            scanned_twice=float(self._thorough),
        )

    @cached_property
    def hand_scans(self) -> list[Scan]:
        """The scan that hints most at a hand, and a closer one. There are none if no scan hints at one."""
        fine = [scan for scan in self._scans if scan.scale >= self._scans[0].scale]
        hinting = max(fine, key=lambda scan: scan.hand.max())
        if hinting.hand.max() < HAND_HINT_LOGIT:
            return []
        return [hinting, detect(self.pyramid, min(1.0, HAND_WIDTH_PX / self.size), self._quarter_turns)]

    def hand_doubt(self) -> Doubt:
        """Return the chance that a hand is in view."""
        return Doubt(reasons.HAND, fmean([hand_chance(scan, self.size) for scan in self.hand_scans] or [0]))

    def mishaps(self) -> Mishaps:
        """Return how likely each detection is to be cocked, stacked or partly hidden."""
        if self.plane is None:
            return Mishaps([], {})
        return find_mishaps(self.detections, self.plane, self.pyramid, self.expected)

    @property
    def _candidates(self) -> list[Detection]:
        return [candidate for scan in self._scans for candidate in scan.candidates]

    @property
    def _quarter_turns(self) -> int:
        return round(self._upright / (math.pi / 2)) % 4

    def _sure(self, of_dice: int = 1) -> bool:
        return sum(detection.log_odds > PLAIN_LOG_ODDS for detection in self.detections) >= of_dice

    def _expectation(self) -> float:
        """Return the log odds that the game's count adds to there being another die."""
        if self.expected is None:
            return 0.0
        return math.log(EXPECTED_COUNT_ODDS) / 2 * (1 if self.short else -1)

    def _may_lack_a_die(self) -> bool:
        cluttered = len(self.rejected) >= CLUTTERED_REJECTS
        if self.expected is not None or self.crowded:
            return self.short and (bool(self.dice) or cluttered)
        return cluttered or any(die.score < BARELY_SEEN_SCORE for die in self.dice)

    def _steep(self) -> bool:
        leans = np.hypot(*poses_of(self.dice)[:, PoseOutput.LEAN].T)
        return bool(len(leans) and np.median(leans) > STEEP_LEAN_WIDTHS)

    def _first_scans(self, size: float | None) -> None:
        if size:
            self._scan((COUNTED_WIDTH_PX if self.expected else EASY_WIDTH_PX) / size)
        if not self._sure():
            self._scan_for_any_size(down_to_smallest=not size)

    def _scan_for_any_size(self, down_to_smallest: bool) -> None:
        """Scan for dice of a usual size. Unless they are plain, try larger ones, and perhaps small ones."""
        width, height = self.pyramid.width, self.pyramid.height
        scale = min(FINEST_FIRST_SCALE, math.sqrt(FIRST_SCAN_PIXELS / (width * height)))
        self._scan(scale)
        if not self._sure(SEVERAL_DICE) or self.size * scale > LARGE_WIDTH_PX:
            scales = [scale]
            while min(width, height) * scales[-1] / COARSER_SCAN_RATIO > COARSEST_SIDE_PX:
                scales.append(scales[-1] / COARSER_SCAN_RATIO)
            self._scan(*scales[1:])
        while down_to_smallest and not self._sure() and 2 * scale < FINEST_FIRST_SCALE:
            scale *= 2
            self._scan(scale)

    def _search_thoroughly(self) -> None:
        """Look at the faint candidates. Then scan again, larger and turned, to make other mistakes."""
        before, self._thorough = len(self.dice), True
        self._add_promising(self._candidates)
        if self.detections:
            size = self.size if self.dice else self.detections[0].size
            slanted = bool(self.dice) and self.plane is not None and self.plane.slanted
            self._scan(THOROUGH_WIDTH_PX / size, more_turns=0 if slanted else 2)
        self._found_late = len(self.dice) > before

    def _scan(self, *scales: float, more_turns: int = 0) -> None:
        """Add what shows at these scales, and look again at whatever stays in doubt."""
        turns, upright = (self._quarter_turns + more_turns) % 4, self._upright
        scans = [detect(self.pyramid, min(1.0, scale), turns) for scale in scales]
        self._scans += scans
        self._add_promising([candidate for scan in scans for candidate in scan.candidates])
        if self.crowded:
            return
        if abs(math.remainder(self._upright - upright, math.tau)) > ON_ITS_SIDE_RADIANS and self._steep():
            hopeful = [detection for detection in self.detections if detection.log_odds > HOPELESS_LOG_ODDS]
            estimate_poses(self.pyramid, hopeful, 1, self._upright)
            self._weigh()
        for_close_ups = choosing.worth_a_close_up(self.rejected)
        self._add([one for at in for_close_ups for one in detect_close_up(self.pyramid, at, self._upright)])
        if self.plane and self.plane.slanted:
            self._add(choosing.tops_of_sides(self.detections, self.rejected, self.plane, self.size))
        # A lone die has no others to show that it was measured badly.
        lone = self.dice if len(self.dice) == 1 and self.dice[0].views == 1 else []
        self.look_again([one for one in self.detections if choosing.is_unsettled(one) or one in lone])

    def _add_promising(self, candidates: list[Detection]) -> None:
        strong, faint = choosing.strong_and_faint(candidates)
        self._overflowed |= len(strong) > MOST_CANDIDATES
        self._add(choosing.worth_measuring(strong, faint, self.dice, self.expected, self._thorough))

    def _add(self, candidates: list[Detection]) -> None:
        """Measure the candidates that are not plain dice already, and weigh everything again."""
        if not candidates:
            return
        plain = [detection for detection in self.detections if detection.log_odds > PLAIN_LOG_ODDS]
        if new := [one for one in suppress_overlaps(plain + candidates, *SAME_CANDIDATE) if not one.views]:
            estimate_poses(self.pyramid, new, 1, self._upright)
            self.detections = self.detections + new
            self._weigh()

    def _weigh(self) -> None:
        """Judge each detection on its own, keep the best of those that overlap, and judge those together."""
        own_odds = scoring.TOP_FACE_MODEL.log_odds(
            scoring.top_face_features(self.detections, self._pips_only)
        )
        odds_of = dict(zip(self.detections, own_odds.tolist(), strict=True))
        hopeful = [one for one in odds_of if odds_of[one] > HOPELESS_LOG_ODDS and one.size > SMALLEST_FACE_PX]
        self._too_small += [one for one in odds_of if odds_of[one] > 0 and one.size <= SMALLEST_FACE_PX]
        hopeful.sort(key=lambda one: -odds_of[one])
        self.detections, self.rejected, self.plane = suppress_overlaps(hopeful, *SAME_DIE), {}, None
        if self.detections:
            self._weigh_together(np.array([odds_of[detection] for detection in self.detections]))

    def _weigh_together(self, alone: Floats) -> None:
        detections = self.detections
        self.plane = plane = scoring.plane_of_likely_dice(detections, alone)
        if plane.slanted:
            self._upright = plane.upright
        features = scoring.die_features(detections, alone, plane, self.pyramid, self._pips_only)
        together = scoring.DIE_MODEL.log_odds(features)
        if self.expected is not None:
            together = with_count(together, self.expected)
        found = zip(detections, together.tolist(), plane.corrections(), plane.size_surprises, strict=True)
        for detection, log_odds, correction, surprise in found:
            detection.log_odds = detection.shape_log_odds = log_odds
            detection.correction, detection.size_surprise = correction, surprise
        if (together <= 0).any():
            missed_features = scoring.missed_die_features(detections, features, together)
            missed = scoring.missed_die_log_odds(missed_features) + self._expectation()
            self.rejected = {detections[i]: float(missed[i]) for i in np.flatnonzero(together <= 0)}
