"""The scheduler decides when to read. Reading is costly, so it waits until something new has come to rest."""

from math import inf

import numpy as np

from pi_app.vision.arrays import Mask
from pi_app.vision.track.difference import LogColorImage
from pi_app.vision.track.foreground import NOISE_DICE, FrameMasks
from pi_app.vision.track.masks import THINNEST_DIE_WIDTHS, dilated, eroded
from pi_app.vision.track.occlusion import DEEPEST_SHADOW_LOG, SAME_LIGHT_LOG
from pi_app.vision.track.stabilizer import StabilizedFrame
from pi_app.vision.track.study import MUCH_SHARPER_RATIO, SETTLE_SECONDS, RollStudy
from pi_app.vision.track.tracks import Tracks

BUSY_SETTLE_SECONDS = 0.35  # Something must lie still for so long, to be read while other things move.
HAND_LEAVING_SECONDS = 0.7  # A hand takes this long to leave the dice, with its shadow.
UNDER_HAND_SECONDS = 6.0  # A partly covered roll is not read for so long, which would hold up a verdict.
FIRST_PAUSE_SECONDS = 0.25  # A pause follows each reading, and doubles after one that brought no news.
LONGEST_PAUSE_SECONDS = 2.0  # The pause grows no longer, so that a change is still noticed soon.
THROW_DICE = 3  # So much that is new is a throw, and waits for no pause.
MOST_OVERLOOKED, OVERLOOKED_RETRIES = 2, 3  # A roll that lacks so few dice is read so many times more.
DIE_MARGIN_WIDTHS = 0.5  # What lies this close to a tracked die is its shadow, and nothing new.


class ReadScheduler:
    """`pending` says that something may have to be read soon."""

    def __init__(self, t: float) -> None:
        self.pending = True
        self._began, self._retries = t, 0
        self._rolled_at = self._handled_at = -inf
        self._covered_since = inf
        self._last_read: LogColorImage | None = None  # Everything in this picture is accounted for.
        self._pause_ends, self._pause = -inf, FIRST_PAUSE_SECONDS

    def due(self, masks: FrameMasks, tracks: Tracks, study: RollStudy | None, expected: int | None) -> bool:
        """Say whether to begin a study with this frame, in place of any that is going on."""
        t, known = masks.t, study.frame.colors if study else self._last_read
        if known is None:
            return t >= self._began + (BUSY_SETTLE_SECONDS if masks.rolling else SETTLE_SECONDS)
        self._note_activity(masks, tracks)
        in_doubt = not study and self._in_doubt(masks, tracks, known, expected)
        unread = _unread(masks, known)
        if masks.area(unread) <= NOISE_DICE:
            self.pending = in_doubt
            return in_doubt and t >= self._pause_ends

        loose, wait = unread & ~masks.hands, BUSY_SETTLE_SECONDS
        handled = t < self._handled_at + HAND_LEAVING_SECONDS and tracks.roll_remains
        if handled and masks.area(_solid(masks, loose, known)) < THROW_DICE / 2:
            # A hand is at the roll, or just leaving it, and parts of it may seem to lie loose.
            wanted = unread if t > self._covered_since + UNDER_HAND_SECONDS else np.zeros_like(unread)
        elif len(tracks.dice) == expected and tracks.in_place.all():
            # The roll is complete, so most of what comes and goes is the hands' shadows.
            wanted = loose = _solid(masks, loose, known)
        else:
            # Dice that lie against a hand cannot be told from it, so it is read too.
            wanted = unread
            landed = masks.area(loose) > NOISE_DICE and not masks.rolling
            if landed or masks.area(masks.motion) < NOISE_DICE:
                wait = 0

        self.pending = in_doubt or masks.area(wanted) > NOISE_DICE
        thrown = not wait and (masks.area(loose) > THROW_DICE or t < self._rolled_at + BUSY_SETTLE_SECONDS)
        if t < self._pause_ends and not thrown:
            return False
        settled = (masks.moved_at <= t - wait).view(np.uint8)
        return in_doubt or masks.area(wanted & settled) > NOISE_DICE > masks.area(loose & ~settled)

    def done(self, t: float, frame: StabilizedFrame | None, news: bool, taken: bool = False) -> None:
        """Note that a study has ended. With no `frame`, it has left something to be read again.

        If a die has been `taken`, the roll is short for a good reason, and none was overlooked.
        """
        self._last_read = frame.colors if frame else self._last_read
        if taken:
            self._retries = 0
        else:
            self._retries = OVERLOOKED_RETRIES if news else self._retries - 1
        self._pause = FIRST_PAUSE_SECONDS if news else min(2 * self._pause, LONGEST_PAUSE_SECONDS)
        self._pause_ends, self._rolled_at = t + self._pause, -inf

    def _note_activity(self, masks: FrameMasks, tracks: Tracks) -> None:
        all_swept = tracks.dice and not tracks.in_place.any() and masks.area(masks.motion) > THROW_DICE
        if masks.rolling or all_swept:
            self._rolled_at = masks.t
        if tracks.under_hand:
            self._covered_since, self._handled_at = min(self._covered_since, masks.t), masks.t
        else:
            self._covered_since = inf
        if tracks.gone.any():
            self._retries = 0

    def _in_doubt(
        self, masks: FrameMasks, tracks: Tracks, known: LogColorImage, expected: int | None
    ) -> bool:
        """Say whether the last reading may be wrong, although nothing new has come."""
        if tracks.vacant.any() or (tracks.at_rest and tracks.templates.contrast_ratio > MUCH_SHARPER_RATIO):
            return True
        if masks.area(masks.motion) > NOISE_DICE:
            return False
        if not tracks.dice:  # A blurred table may have looked empty.
            return masks.frame.colors.sharpness > MUCH_SHARPER_RATIO * known.sharpness
        lacking = (expected or 0) - len(tracks.dice)
        return 0 < lacking <= MOST_OVERLOOKED and bool(tracks.in_place.all()) and self._retries > 0


def _unread(masks: FrameMasks, known: LogColorImage) -> Mask:
    """Return the foreground that is not moving, and was not in the picture that was last read."""
    unread = masks.foreground & ~dilated(masks.dice, DIE_MARGIN_WIDTHS * masks.die_width)
    if masks.area(unread) > NOISE_DICE:
        unread &= masks.since(known).changed & ~dilated(masks.motion, 1)
    return unread


def _solid(masks: FrameMasks, mask: Mask, known: LogColorImage) -> Mask:
    """Return the parts of a mask that may be dice, as no shadow, blur or blockiness explains them."""
    if masks.area(mask) <= NOISE_DICE:
        return mask
    difference, margin = masks.since(known), THINNEST_DIE_WIDTHS * masks.die_width
    no_shadow = (difference.brightness > SAME_LIGHT_LOG) | (difference.brightness < -DEEPEST_SHADOW_LOG)
    return dilated(eroded(mask & (difference.hue_changed | no_shadow), margin), margin)
