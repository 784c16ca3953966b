"""The tracks say of each die that was last read whether it is in its place, covered, moved or gone."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from msgspec.structs import replace

from pi_app.core.dice import Roll
from pi_app.core.events import Places
from pi_app.vision.arrays import Flags, Floats
from pi_app.vision.track.camouflage import camouflaged
from pi_app.vision.track.foreground import FrameMasks
from pi_app.vision.track.masks import DieRegions, mean_at
from pi_app.vision.track.occlusion import MAJORITY_SHARE, exposure
from pi_app.vision.track.stabilizer import StabilizedFrame
from pi_app.vision.track.templates import DieTemplates

SLIDING_WIDTHS = 0.09  # A die that goes further from one frame to the next is sliding.
IN_PLACE_WIDTHS = 0.5  # The rules count a die within this of where it was read as unmoved.
TOUCH_SHARE = 0.06  # A fingertip covers this much of the ring beside a die.
TOUCH_HOLD_SECONDS = 0.25  # A finger counts as at a die for so long, so that one poor frame loses no claim.
BARE_SECONDS = 0.03  # A place must be bare for so long, which is two frames at least.
SEARCH_PAUSE_SECONDS = 0.25  # The search for a moved die is costly, so it is repeated no sooner.
RELIT_LOG = 0.25  # With no die in sight, a greater change of light may be a sleeve that fills the picture.
RELIT_SECONDS = 9.0  # Such a change is not believed for so long, by which time any call has been settled.
CHANCE_MATCH_SHARE = 0.2  # After a new throw, up to this share of the dice may match old ones by chance.
TAKEN_SHARE = 1 / 3  # Once this many of the dice are gone, the table is being cleared.


@dataclass(frozen=True)
class Observation:
    """These dice were seen in this frame, and their positions are in its pixels."""

    frame: StabilizedFrame
    dice: Roll

    @property
    def centres(self) -> Floats:
        """Return the dice's places on the table."""
        return self.frame.to_table(np.array([(die.x, die.y) for die in self.dice]).reshape(-1, 2))

    @property
    def sizes(self) -> Floats:
        return np.array([die.size for die in self.dice])


class Tracks:
    """Each array has one value for each of `dice`."""

    def __init__(self, observation: Observation) -> None:
        frame, count = observation.frame, len(observation.dice)
        self.dice = observation.dice
        self.templates = DieTemplates(frame, observation.centres, observation.sizes)
        self.regions = DieRegions(frame, self.templates.centres, observation.sizes)
        self.in_place = self._shows = np.ones(count, bool)
        self.sliding, self.moved, self.gone, self.vacant = np.zeros((4, count), bool)
        self.taken_at = -np.inf  # This is when a die was first seen to be gone.
        self._was_gone = np.zeros(count, bool)  # A die that shows in such a place again may be another.
        self._touched_at = np.full(count, -np.inf)
        self._bare_since = np.full(count, np.inf)
        self._searched_at = np.full(count, -np.inf)
        self._last_with_dice = frame

    @property
    def covered(self) -> Flags:
        return np.asarray(~(self.in_place | self.moved | self.gone))

    @property
    def at_rest(self) -> bool:
        """Say whether each die lies still in its place, or is gone."""
        return bool(((self.in_place & ~self.sliding) | self.gone).all())

    @property
    def roll_remains(self) -> bool:
        """Say whether enough dice have kept their places to show that they have not been thrown again."""
        return bool((self.in_place & ~self._was_gone).sum() > CHANCE_MATCH_SHARE * len(self.dice))

    @property
    def taken_from(self) -> bool:
        """Say whether a die seems to have been taken, while the rest of the roll remains."""
        return bool((self.gone | self.vacant).any()) and self.roll_remains

    @property
    def under_hand(self) -> bool:
        """Say whether a part of the roll is covered, while the roll still lies on the table."""
        clearing = self.gone.sum() >= TAKEN_SHARE * len(self.dice)
        return bool(self.covered.any() and self.roll_remains and not clearing)

    def all_unmoved(self, frame: StabilizedFrame) -> bool:
        shows, centres = self.templates.match(frame)
        steps = _distances(centres, self.templates.centres)
        return bool((shows & (steps < SLIDING_WIDTHS * self.templates.sizes)).all())

    def match(self, frame: StabilizedFrame, changed: bool) -> None:
        """Find out which dice show. If the picture has not `changed`, the same ones do as before."""
        templates = self.templates
        shows, centres = templates.match(frame) if changed else (self._shows, templates.centres)
        astray = _distances(centres, templates.origins) > IN_PLACE_WIDTHS * templates.sizes
        slid = _distances(centres, templates.centres) > SLIDING_WIDTHS * templates.sizes
        self.sliding = self.in_place & slid
        self._shows, self.in_place, templates.centres = shows, shows & ~astray, centres
        self.moved = (self.moved & ~shows) | (shows & astray)
        self._was_gone |= self.gone
        self.gone &= ~shows
        if self.in_place.any():
            self._last_with_dice = frame

    def explain_missing(self, masks: FrameMasks) -> None:
        """Find out what has become of the dice that do not show in their places."""
        t, regions = masks.t, self.regions
        self._touched_at[(mean_at(masks.arrived, regions.beside) > TOUCH_SHARE) | ~self.in_place] = t
        missing = ~(self.in_place | self.gone)
        if not missing.any() or self._relit(masks.frame):
            self._bare_since[:], self.vacant = np.inf, np.zeros_like(missing)
            return
        bare, self.vacant, calm = exposure(masks, missing)
        # A place that is calm looked the same in an earlier frame, which need not be waited for again.
        since = np.minimum(self._bare_since, np.where(calm, t - 2 * BARE_SECONDS, t))
        if (self.vacant | (bare & (t >= since + BARE_SECONDS))).any():
            unhidden = mean_at(camouflaged(masks), regions.core) < MAJORITY_SHARE
            bare, self.vacant = bare & unhidden, self.vacant & unhidden
        self._bare_since = np.where(bare, since, np.inf)
        to_search = (t >= self._bare_since + BARE_SECONDS) & (t >= self._searched_at + SEARCH_PAUSE_SECONDS)
        for n in np.flatnonzero(to_search).tolist():
            others = ~(self.gone | self.moved) & np.isinf(self._bare_since)
            self._searched_at[n] = t
            self.moved[n] = self.templates.shows_nearby(masks.frame, n, self.templates.centres[others])
            self.gone[n] = not self.moved[n]
        if self.taken_at == -np.inf and self.gone.any():
            self.taken_at = t

    def places(self, t: float, hands: bool) -> Places:
        touched = self.in_place & (t < self._touched_at + TOUCH_HOLD_SECONDS)

        def ids(which: Flags) -> tuple[int, ...]:
            return tuple(die.id for die in compress(self.dice, which))

        return Places(t, ids(touched), ids(self.covered), ids(self.moved), ids(self.gone), hands)

    def lying(self, frame: StabilizedFrame) -> Roll:
        """Return the dice that are in their places, in this frame's pixels."""
        pixels = frame.to_frame(self.templates.centres).round(1).tolist()
        dice = (replace(die, x=x, y=y) for die, (x, y) in zip(self.dice, pixels, strict=True))
        return tuple(compress(dice, self.in_place))

    def _relit(self, frame: StabilizedFrame) -> bool:
        """Say whether the light seems to have changed since a die last showed."""
        before = self._last_with_dice
        change = np.abs(np.log(frame.gain / before.gain)).max()
        return bool(change > RELIT_LOG and frame.t < before.t + RELIT_SECONDS)


def _distances(one: Floats, other: Floats) -> Floats:
    return np.asarray(np.hypot(*(one - other).T))
