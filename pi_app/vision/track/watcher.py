"""The watcher turns frames into sights. It runs the tracker on each frame, and the reader when it must."""

from collections.abc import Iterator
from itertools import count
from math import inf

from msgspec.structs import replace

from pi_app.core import reasons
from pi_app.core.dice import ANY_DICE, WHOLE, Roll, Tray
from pi_app.core.events import Moving, Places, Sight, Still, Unsure
from pi_app.vision.arrays import Image
from pi_app.vision.crops import in_tray
from pi_app.vision.reader import Reader
from pi_app.vision.track.association import Association
from pi_app.vision.track.diagnosis import camera_trouble, frame_fault, why_unread
from pi_app.vision.track.foreground import NOISE_DICE, FrameMasks
from pi_app.vision.track.scheduler import BUSY_SETTLE_SECONDS, HAND_LEAVING_SECONDS, ReadScheduler
from pi_app.vision.track.sights import SightQueue
from pi_app.vision.track.study import SETTLE_SECONDS, RollStudy
from pi_app.vision.track.thumbnail import Thumbnail
from pi_app.vision.track.tracker import Tracker
from pi_app.vision.track.tracks import Observation

UNREADABLE_SECONDS = 0.7  # The players are told after this that dice cannot be read, as most clear up sooner.
LONGEST_HOLD_SECONDS = 1.4  # A study holds the other sources' events back for no longer.
SPINNING_SECONDS = 2.0  # A roll waits so long for one more die that is still on the move.
POOR_CAMERA_SECONDS = 3.0  # No throw takes longer, so after this the camera may be to blame.
HAND_COMPLAINT_SECONDS = 10.0  # No call takes longer, so after this a hand is asked to leave.
HAND_DICE = 1.5  # More foreground than this is reported as a hand in the picture.
DROPOUT_SECONDS = 0.5  # Black or blank frames are passed over for so long, as many cameras drop a few.


class Watcher:
    """It has no thread or clock of its own. `tray` is left, top, right and bottom, as shares of the frame.

    `picture` is the frame that was last ruled on. What is `expected` weighs evidence, and spares readings.
    """

    def __init__(self, reader: Reader, tray: Tray = WHOLE, ids: Iterator[int] | None = None) -> None:
        self.picture: Image | None = None
        self.expected = ANY_DICE
        self._reader, self._tray, self._ids = reader, tray, ids or count(1)
        self._sights, self._scheduler = SightQueue(), ReadScheduler(0)
        self._tracker: Tracker | None = None
        self._study: RollStudy | None = None
        self._resting_since = inf  # The tracked dice have lain still since then.
        self._rolling_since = inf  # Something that is no hand has been moving since then.
        self._dropout_since = inf

    @property
    def until(self) -> float:
        """No later call returns an event that is stamped before this."""
        return self._sights.until

    def see(self, t: float, image: Image) -> list[Sight | Places]:
        """Take the next frame, and return what has become known with it."""
        t, sights, tracker = max(t, self.until), self._sights, self._tracker
        view, self._tray_corner = in_tray(image, self._tray)
        self._image, thumbnail = image, Thumbnail(view)
        idle = sights.still and not (self._study or self._scheduler.pending) and self._rolling_since == inf
        if tracker and (idle or tracker.tracks.gone.all()) and not self._may_be_called(tracker):
            self._reader.digest()
        if idle and tracker and tracker.may_skip(t, thumbnail):
            sights.advance(t)
        elif fault := frame_fault(thumbnail, image):
            self._drop_out(t, fault)
            return sights.drain()
        elif tracker and tracker.same_view(thumbnail):
            self._watch(tracker, tracker.update(t, thumbnail))
        else:
            self._start_afresh(t, thumbnail)
        self._dropout_since = inf
        return sights.drain()

    def _may_be_called(self, tracker: Tracker) -> bool:
        """Say whether a verdict may be waiting for the next frame, which learning must not hold up."""
        return len(tracker.tracks.dice) == self.expected.dice and not tracker.tracks.gone.all()

    def _drop_out(self, t: float, fault: str) -> None:
        """Time stands still during a short dropout, so that no deadline falls on a table that nobody saw."""
        self._dropout_since = min(self._dropout_since, t)
        if t >= self._dropout_since + DROPOUT_SECONDS:
            self._sights.add(Unsure(self._dropout_since, fault))
            self._sights.advance(t)
            self._resting_since = inf

    def _start_afresh(self, t: float, thumbnail: Thumbnail) -> None:
        if self._tracker and self._tracker.tracks.in_place.any():  # Their whereabouts are now unknown.
            self._sights.add(Unsure(t, reasons.SHAKING))
        self._tracker, self._scheduler, self._study = Tracker(t, thumbnail), ReadScheduler(t), None
        self._sights.end_stillness(t)
        self._sights.advance(t)

    def _watch(self, tracker: Tracker, masks: FrameMasks) -> None:
        t, tracks, sights = masks.t, tracker.tracks, self._sights
        complete = self.expected.dice == len(tracks.dice) and not (tracks.gone | tracks.moved).any()
        self._notice_movement(tracker, masks, complete)
        if self._study and not self._study.track(masks.frame):
            if self._study.complained:
                sights.add(Moving(t))
            self._study = None
        if self._scheduler.due(masks, tracks, self._study, self.expected.dice):
            # The game's count would set off a long search for a die that has just been taken.
            expected = ANY_DICE if tracks.taken_from else self.expected
            failed, self._study = self._study, RollStudy(self._reader, expected, tracker.recent)
            if failed:
                self._study.take_over(failed)
        elif self._study and not self._study.sure(t):
            self._study.read_on()
        if self._study:
            self._study.leave_out_clutter(masks)
            self._conclude(self._study, tracker, masks, complete)
        elif not self._scheduler.pending:
            self._settle_unread(tracker, masks)
        self._complain_of_long_movement(tracker, t)
        if tracker.tracks.dice:
            # A finger may have reached its die at any time during a dropout.
            sights.add_places(tracker.tracks.places(min(t, self._dropout_since), _hands_in_view(masks)))
        sights.advance(self._known_until(tracker, masks, complete))

    def _notice_movement(self, tracker: Tracker, masks: FrameMasks, complete: bool) -> None:
        t, tracks, sights = masks.t, tracker.tracks, self._sights
        self._rolling_since = min(self._rolling_since, t) if not complete and masks.rolling else inf
        if not tracks.at_rest or (tracks.gone.any() and sights.still):
            sights.end_stillness(min(t, self._dropout_since))
            self._resting_since = inf
        elif t - SPINNING_SECONDS < self._rolling_since < t:
            sights.end_stillness(self._rolling_since)
            self._resting_since = inf
        else:
            self._resting_since = min(self._resting_since, t)

    def _conclude(self, study: RollStudy, tracker: Tracker, masks: FrameMasks, complete: bool) -> None:
        """End the study if it has found the old roll or a sure new one, or say why it cannot."""
        t, association = masks.t, Association(study, tracker.tracks, complete)
        if not association.same_roll:
            study.add_previous_frame()
            association = Association(study, tracker.tracks, complete)
        reading = study.reading
        count_unconfirmed = len(reading.dice) != self.expected.dice
        waiting = masks.rolling and count_unconfirmed and t < study.since + SPINNING_SECONDS
        if association.same_roll:
            association.update_tracks()
            self._scheduler.done(t, None if association.new_dice else study.frame, news=False)
            self._study = None
        elif study.sure(t) and not waiting:
            association.update_tracks()
            self._accept(study, association.all_dice(self._ids), tracker, masks)
        elif (
            t > study.unreadable_since + UNREADABLE_SECONDS
            and reading.reason
            and not (waiting or study.complained)
        ):
            self.picture, study.complained = self._image, True
            reason = why_unread(study, tracker.recent)
            self._sights.add(Unsure(study.since, reason, self._in_whole_frame(reading.doubtful)))

    def _accept(self, study: RollStudy, seen: Observation, tracker: Tracker, masks: FrameMasks) -> None:
        sights, tracks = self._sights, tracker.tracks
        now, before = ({(die.id, die.color, die.face) for die in dice} for dice in (seen.dice, tracks.dice))
        self._reader.learn(study.evidence)
        self._scheduler.done(masks.t, study.frame, news=now != before, taken=tracks.taken_from)
        self._study = None
        if now != before:
            sights.end_stillness(study.since)
            if tracks.dice:
                sights.add_places(tracks.places(study.since, hands=False))
        tracker.adopt(seen, masks)
        if not sights.still:
            self._tell_still(study.since, seen.dice)

    def _settle_unread(self, tracker: Tracker, masks: FrameMasks) -> None:
        """Tell, with no reading, that the tracked dice lie as they did, but for any that were taken."""
        tracks = tracker.tracks
        clearing = tracks.gone.any() and masks.area(masks.motion) > NOISE_DICE
        wait = HAND_LEAVING_SECONDS if clearing else SETTLE_SECONDS
        if not self._sights.still and masks.t >= self._resting_since + wait:
            dice = tracks.lying(masks.frame)
            if tracks.gone.any():
                tracker.adopt(Observation(masks.frame, dice), masks)
            self._tell_still(self._resting_since, dice)

    def _complain_of_long_movement(self, tracker: Tracker, t: float) -> None:
        latest = self._sights.latest
        if isinstance(latest, Moving) and t > latest.t + POOR_CAMERA_SECONDS:
            hidden = t > latest.t + HAND_COMPLAINT_SECONDS and tracker.tracks.covered.any()
            if reason := camera_trouble(tracker.recent, tracker.die_size) or (reasons.HAND if hidden else ""):
                self._sights.add(Unsure(t, reason))

    def _known_until(self, tracker: Tracker, masks: FrameMasks, complete: bool) -> float:
        """Return the time up to which all is told. A roll will be stamped with its first still frame."""
        t, tracks, still = masks.t, tracker.tracks, self._sights.still
        just_taken = t < tracks.taken_at + HAND_LEAVING_SECONDS and tracks.in_place.any()
        if just_taken or (complete and (still or tracks.covered.any())):
            return t  # A verdict may be waiting for this, and no new roll is.
        if self._study and not self._study.complained:
            return max(self._study.since, t - LONGEST_HOLD_SECONDS)
        if self._scheduler.pending:
            return tracker.earlier.t - BUSY_SETTLE_SECONDS
        return t if still and tracks.dice and not masks.rolling else tracker.earlier.t

    def _tell_still(self, since: float, dice: Roll) -> None:
        self.picture = self._image
        self._sights.add(Still(since, self._in_whole_frame(dice)))

    def _in_whole_frame(self, dice: Roll) -> Roll:
        left, top = self._tray_corner
        return tuple(replace(die, x=round(die.x + left, 1), y=round(die.y + top, 1)) for die in dice)


def _hands_in_view(masks: FrameMasks) -> bool:
    reaching_in = masks.area(masks.motion) > NOISE_DICE and not masks.rolling
    return masks.area(masks.arrived) > HAND_DICE or reaching_in
