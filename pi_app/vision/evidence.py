"""Evidence adds up to the reading of one roll at rest, from as many frames as that takes."""

from dataclasses import dataclass

import numpy as np

from pi_app.core import reasons
from pi_app.core.dice import ANY_DICE, COLORS, BoxContents, Color, Die, Expected, Roll
from pi_app.vision.arrays import Image
from pi_app.vision.classify.box import BoxModel
from pi_app.vision.classify.embedding import clarities, crispness
from pi_app.vision.classify.roll import Classification, Knowledge, RollClassifier
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.choosing import PLAIN_LOG_ODDS
from pi_app.vision.detect.detection import Detection
from pi_app.vision.detect.search import DiceSearch
from pi_app.vision.doubt import Doubt, any_of
from pi_app.vision.frames import Frames
from pi_app.vision.glare import has_glare

SETTLED_DOUBT = 0.03  # above this, another frame is worth waiting for
UNSURE_DOUBT = 0.2  # above this, there is no ruling
LOOK_AGAIN_DOUBT = SETTLED_DOUBT / 8  # a die that adds less than this is not measured again in later frames
LENIENCE_LOG_ODDS = 2.0  # for a tilt: pips can be counted at a slant, and dice of one colour make no match
DARKEST_LEVEL = 14  # out of 255: a picture with nothing brighter shows only noise
BLURRED_CLARITY = 0.8  # where the usual face has less, the camera is to blame and not the symbols
IN_FOCUS_CRISPNESS = -0.4  # the usual face of a blurred picture has less
FAINT_LOG_ODDS = PLAIN_LOG_ODDS + 2  # below this, a die's symbol has a say in whether it is a die
SYMBOL_SAY_LOG_ODDS = 4.0  # at most, so that a symbol that the box has never met cannot hide a plain die
BLAMED_SHARE = 1 / 3  # of the gravest doubt: dice in less doubt than that are not pointed out

# A hand or a mishap makes everything else doubtful too, so it is named even when it is the less likely.
_PRIORITY = {
    reasons.CROWDED: 8,
    reasons.ON_THE_LINE: 4,
    reasons.HAND: 4,
    reasons.STACKED: 2,
    reasons.COCKED: 2,
}
_MAY_BE_GLARE = (reasons.LOOK_ALIKE, reasons.BLURRED, reasons.UNCLEAR_COLOR, reasons.PIPS, reasons.FAINT)


@dataclass(frozen=True)
class Reading:
    """`dice` is the best reading even when there is a `reason` not to trust it."""

    dice: Roll
    reason: str = ""
    doubtful: Roll = ()
    doubt: float = 0.0  # the chance that the ruling would differ
    colors: tuple[str, str] = COLORS  # what "orange" and "white" really are

    @property
    def settled(self) -> bool:
        return not self.reason and self.doubt < SETTLED_DOUBT

    @property
    def contents(self) -> BoxContents:
        """The box, if these are all of its dice. Unless they are of two colours, they count as one."""
        orange, white = (sum(die.color == color for die in self.dice) for color in COLORS)
        counts = (len(self.dice), 0) if self.colors[0] == self.colors[1] else (orange, white)
        return BoxContents(counts, self.colors)


class Evidence:
    """It adds up the frames of one roll. After the first, only the dice in doubt are looked at again.

    While dice are missing, each frame is searched afresh. Once the reading is settled, frames are ignored.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        expected: Expected = ANY_DICE,
        photograph: bool = False,
        size: float | None = None,
    ) -> None:
        self.classifier = RollClassifier(knowledge, expected, photograph)
        self.search: DiceSearch | None = None
        self.classification: Classification | None = None  # of the dice that the search has found, if any
        self._knowledge, self._expected, self._photograph = knowledge, expected, photograph
        self._size, self._frames = size, Frames()
        self._reading = Reading(())
        self._doubts: list[Doubt] = []

    def add(self, image: Image) -> Reading:
        """Take one more frame of the same unmoved dice, in BGR, and read all the frames together."""
        search = self.search
        found_all = search is not None and bool(search.dice) and not search.short
        if found_all and self._reading.settled:
            return self._reading
        if image[::16, ::16].max() < DARKEST_LEVEL:
            return self._reading if search else Reading((), reasons.DARK, doubt=1.0)
        frame = Pyramid(image)
        comparable = found_all and image.shape == self._frames.image.shape
        focus = self._frames.focus_of(frame, search.dice) if search and comparable else None
        if search is None or not comparable or focus == "better":
            self._frames = Frames(frame)
            self.search = search = self._new_search(frame)
        elif focus == "worse":
            return self._reading
        else:
            search.pyramid = self._frames = Frames(*self._frames.frames, frame)
            in_doubt = {
                die for doubt in self._doubts if doubt.chance > LOOK_AGAIN_DOUBT for die in doubt.about
            }
            again = [detection for detection in search.detections if detection in in_doubt]
            self.classifier.forget(again)
            search.look_again(again)
        self._reading = self._read(search)
        return self._reading

    def learnt_box(self) -> BoxModel:
        """Return the box as it is after learning from this roll, which must have dice."""
        assert self.search and self.classification
        return self.classifier.learnt_box(self.search.pyramid, self.classification)

    def _new_search(self, frame: Pyramid) -> DiceSearch:
        size = self._size or self._knowledge.sizes.get(frame.image.shape)
        # Not in a photograph: with no expected count, a die whose pips are lost in glare would go unnoticed.
        pips_only = bool(self._knowledge.pips) and not self._photograph
        return DiceSearch(frame, size, self._expected.dice, pips_only)

    def _read(self, search: DiceSearch) -> Reading:
        self.classification = roll = self._classify(search)
        self._doubts = search.count_doubts()
        if self._photograph:  # A hand may hide a whole die. In a game, the tracker knows what it hides.
            self._doubts.append(search.hand_doubt())
        dice: dict[Detection, Die] = {}
        if roll:
            lenient = roll.box.pips or (roll.palette is None and not self._knowledge.halves)
            self._doubts += [*roll.doubts, *search.mishaps().doubts(LENIENCE_LOG_ODDS * lenient)]
            dice = dict(zip(roll.dice, map(_die, roll.dice, roll.colors, roll.names), strict=True))
        doubt, colors = any_of(self._doubts), roll.color_names if roll else COLORS
        if doubt < UNSURE_DOUBT:
            return Reading(tuple(dice.values()), doubt=doubt, colors=colors)
        reason, blamed = self._blame(search)
        doubtful = tuple(dice.get(detection) or _die(detection, "other", "?") for detection in blamed)
        return Reading(tuple(dice.values()), reason, doubtful, doubt, colors)

    def _classify(self, search: DiceSearch) -> Classification | None:
        if not search.dice:
            return None
        box = self.classifier.box_for(search.pyramid, _top_to_bottom(search.dice))
        if box.symbols and not box.pips:
            self._weigh_symbols(search, box)
        dice = _top_to_bottom(search.dice)
        return self.classifier.classify(search.pyramid, dice, box) if dice else None

    def _weigh_symbols(self, search: DiceSearch, box: BoxModel) -> None:
        """A faint die is surer if it shows one of the box's symbols, and is doubted if it does not."""
        if faint := [die for die in search.dice if die.shape_log_odds < FAINT_LOG_ODDS]:
            # The plainer its shape, the less a strange face counts against a die. Where the game needs every
            # one of them, it counts for nothing: it is likelier a die in glare than clutter.
            faintness = FAINT_LOG_ODDS - np.array([die.shape_log_odds for die in faint])
            needed = len(search.dice) <= (self._expected.dice or 0)
            membership = box.membership(self.classifier.faces(search.pyramid, faint))
            say = membership.clip(-SYMBOL_SAY_LOG_ODDS, SYMBOL_SAY_LOG_ODDS)
            search.add_symbol_evidence(faint, np.maximum(say, 0 if needed else -faintness))

    def _blame(self, search: DiceSearch) -> tuple[str, list[Detection]]:
        """Return the gravest reason for doubt, and the detections that it is about."""
        by_reason = {
            doubt.reason: [d for d in self._doubts if d.reason == doubt.reason] for doubt in self._doubts
        }
        reason = max(by_reason, key=lambda reason: any_of(by_reason[reason]) * _PRIORITY.get(reason, 1))
        least = BLAMED_SHARE * max(doubt.chance for doubt in by_reason[reason])
        about = {
            detection for doubt in by_reason[reason] if doubt.chance > least for detection in doubt.about
        }
        blamed = [detection for detection in search.detections if detection in about]
        if reason in _MAY_BE_GLARE and search.dice:
            crops = {die: die.crop(search.pyramid) for die in search.dice}
            if has_glare([crops[die] for die in blamed if die in crops], list(crops.values())):
                return reasons.GLARE, blamed
        if reason in (reasons.LOOK_ALIKE, reasons.BLURRED):
            faces = self.classifier.faces(search.pyramid, search.dice)
            if reason == reasons.BLURRED or np.median(clarities(faces)) < BLURRED_CLARITY:
                # Faces that are unclear although they are in focus are likelier pawns or counters.
                in_focus = np.median(crispness([face.crop for face in faces])) > IN_FOCUS_CRISPNESS
                reason = reasons.FAINT if in_focus else reasons.BLURRED
        return reason, blamed


def _top_to_bottom(dice: list[Detection]) -> list[Detection]:
    return sorted(dice, key=lambda die: (die.center[1], die.center[0]))


def _die(detection: Detection, color: Color, face: str) -> Die:
    x, y = detection.center.tolist()
    return Die(round(x, 1), round(y, 1), round(detection.size, 1), color, face)
