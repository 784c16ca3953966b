"""A study reads one roll, from as many frames as that takes."""

from collections.abc import Sequence
from math import dist

import numpy as np

from pi_app.core.dice import Expected
from pi_app.vision.arrays import Floats, Image, Mask
from pi_app.vision.reader import Reader
from pi_app.vision.track import clutter
from pi_app.vision.track.foreground import FrameMasks
from pi_app.vision.track.stabilizer import StabilizedFrame
from pi_app.vision.track.templates import DieTemplates
from pi_app.vision.track.tracks import Observation

SETTLE_SECONDS = 0.09  # Dice must lie still for so long, as one that is about to topple pauses for less.
CREEP_WIDTHS = 0.05  # Noise alone makes them seem to move this far meanwhile.
FEWEST_FRAMES = 2  # The dice must show unmoved in so many frames, although a settled reading uses only one.
DOUBTFUL_FRAMES = 3  # A roll that stays in doubt is read from this many frames in a row.
SHARPER_RATIO = 1.08  # After those, a frame is added only if it has this much more contrast.
MUCH_SHARPER_RATIO = 1.3  # A frame with this much more is worth more than all before it.
RESTART_SECONDS = 0.25  # An unreadable roll is tried afresh after this, and then after twice as long.


class RollStudy:
    """`since` is the time of the first frame in which these dice lay as they do."""

    _templates: DieTemplates
    _frame_count: int
    _sharpest: float
    _restarted_at: float

    def __init__(self, reader: Reader, expected: Expected, recent: Sequence[StabilizedFrame]) -> None:
        self._reader, self._expected = reader, expected
        self._restart_after, self._latest = RESTART_SECONDS, recent[-1]
        self._uncluttered: tuple[Mask, float] | None = None  # These are the cells to read, and a die's width.
        self._size: float | None = None  # of the smallest plain die, once clutter has been left out
        self._tried_without_clutter = False
        self._restart(recent[-1])
        self._began = self.unreadable_since = recent[-1].t
        self.complained = False  # Have the players been told that it cannot be read?
        rested = 1
        while rested < len(recent) and self._lay_so_in(recent[-1 - rested]):
            rested += 1
        self.since = recent[-rested].t
        self._previous = recent[-2] if rested > 1 else None

    @property
    def observation(self) -> Observation:
        return Observation(self.frame, self.reading.dice)

    def sure(self, t: float) -> bool:
        """Say whether the reading can be ruled on."""
        needed = FEWEST_FRAMES if self.reading.settled else DOUBTFUL_FRAMES
        enough = not self.reading.dice or self._frame_count >= needed
        return enough and not (self.reading.reason or self._slid) and t >= self.since + SETTLE_SECONDS

    def add_previous_frame(self) -> None:
        """Use the frame before the first as a second one, which costs no waiting."""
        if self._previous and self.reading.dice and self._began >= self.since + SETTLE_SECONDS:
            self._add(self._previous)
        self._previous = None

    def leave_out_clutter(self, masks: FrameMasks) -> None:
        """Read the thrown dice alone, if the reading has taken things that lay there before for dice."""
        if self._tried_without_clutter:
            return
        kept = clutter.thrown_cells(masks, self.frame, self.reading, self._expected.dice)
        if kept is not None:
            plain = set(self.reading.dice) - set(self.reading.doubtful)
            self._uncluttered, self._size = (kept, masks.die_width), min(die.size for die in plain)
            self._tried_without_clutter = True
            self._restart(self._latest)
            if not self.reading.dice:  # What seemed thrown was no die, so the dice may be among the rest.
                self._uncluttered = self._size = None
                self._restart(self._latest)

    def take_over(self, failed: "RollStudy") -> None:
        """Go on counting from an earlier study's start, if the same die is still in doubt."""
        if any(
            dist((old.x, old.y), (die.x, die.y)) < die.size / 2
            for old in failed.reading.doubtful
            for die in self.reading.doubtful
        ):
            self.unreadable_since = failed.unreadable_since

    def track(self, frame: StabilizedFrame) -> bool:
        """Say whether these dice are still to be seen. While one slides to a stop, the study waits."""
        shows, centres = self._templates.match(frame)
        if shows.all() and not self._unmoved(centres):
            self._templates.centres, self.since, self._slid = centres, frame.t, True
        self._latest = frame
        return bool(shows.all())

    def read_on(self) -> None:
        """Read the frame that was last tracked, if it can add anything."""
        frame, sharpness = self._latest, self._templates.contrast_ratio
        if frame.t < self.since + SETTLE_SECONDS:
            return
        if self._slid or sharpness > MUCH_SHARPER_RATIO:
            self._restart(frame)
        elif self._frame_count < DOUBTFUL_FRAMES or sharpness > self._sharpest * SHARPER_RATIO:
            self._add(frame)
            self._sharpest = max(sharpness, self._sharpest)
        elif frame.t > self._restarted_at + self._restart_after:
            self._restart_after *= 2
            self._restart(frame)

    def _lay_so_in(self, frame: StabilizedFrame) -> bool:
        shows, centres = self._templates.match(frame)
        return bool(shows.all()) and self._unmoved(centres)

    def _unmoved(self, centres: Floats) -> bool:
        shifts = centres - self._templates.centres
        # What all of them do together is the camera's doing.
        common = np.median(shifts, axis=0) if len(centres) > 2 else 0
        return bool((np.hypot(*(shifts - common).T) < CREEP_WIDTHS * self._templates.sizes).all())

    def _restart(self, frame: StabilizedFrame) -> None:
        self._slid = False
        self.frame, self.evidence = frame, self._reader.evidence(self._expected, self._size)
        self._frame_count, self._sharpest, self._restarted_at = 1, 1.0, frame.t
        self._read(frame.image)
        self._cut_templates()

    def _add(self, frame: StabilizedFrame) -> None:
        self._read(frame.aligned_with(self.frame))
        self._frame_count += 1
        if len(self.reading.dice) != len(self._templates.centres):
            self._cut_templates()

    def _read(self, image: Image) -> None:
        if self._uncluttered:
            image = clutter.erased(image, self.frame, *self._uncluttered)
        self.reading = self.evidence.add(image)

    def _cut_templates(self) -> None:
        self._templates = DieTemplates(self.frame, self.observation.centres, self.observation.sizes)
